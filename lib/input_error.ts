/**
 * The errors that refuse input. A message may mention options, which are worded
 * one way for the library and another for a program. So an error's
 * `message` has the library's wording, and its draft is kept aside.
 */

import { asProperty, option, spelled } from "./options.ts";

/** The drafts are kept here, so that the public class shows no field for them. */
const drafts = new WeakMap<InputError, string>();

/**
 * The input is malformed, past a limit, or has no answer. The message gives
 * what was found and what was wanted.
 *
 * @example
 * ```ts
 * import { assertEquals, assertRejects } from "@std/assert";
 * import { InputError, readStudents } from "../mod.ts";
 *
 * const file = new Blob(["1\nada 90 ninety 90\n"]).stream();
 * const error = await assertRejects(() => readStudents(file), InputError);
 * assertEquals(error.line, 2);
 * ```
 */
export class InputError extends Error {
  /** The line at fault, from 1, when the input was text and one line is. */
  readonly line: number | undefined;

  /** Puts `line N: ` before the message when there is a line. */
  constructor(message: string, line?: number) {
    const draft = line === undefined ? message : `line ${line}: ${message}`;
    super(spelled(draft, asProperty));
    drafts.set(this, draft);
    this.name = "InputError";
    this.line = line;
  }
}

/** The options are wrong, whatever the input holds. A program exits with 2. */
export class OptionError extends InputError {}

/** The refusal of an option's value. Both parts must already be safe to print. */
export function wrongOption(
  name: string,
  found: string,
  wanted: string,
): OptionError {
  return new OptionError(`${option(name)}: found ${found}, wanted ${wanted}`);
}

/** The error's message as it was written, with its options not yet worded. */
export function draftOf(error: InputError): string {
  return drafts.get(error) ?? error.message;
}

/** The usual refusal. Both parts must already be safe to print. */
export function unexpected(
  found: string,
  wanted: string,
  line?: number,
): InputError {
  return new InputError(`found ${found}, wanted ${wanted}`, line);
}
