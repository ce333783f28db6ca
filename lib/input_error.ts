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
    super(line === undefined ? message : `line ${line}: ${message}`);
    this.name = "InputError";
    this.line = line;
  }
}

/** The usual refusal. Both parts must already be safe to print. */
export function unexpected(
  found: string,
  wanted: string,
  line?: number,
): InputError {
  return new InputError(`found ${found}, wanted ${wanted}`, line);
}
