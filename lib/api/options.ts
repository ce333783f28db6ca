/** Checks a caller's options. From JavaScript they may have any name, and be of any type. */
import { OptionError } from "../input_error.ts";
import { asProperty, type Note, spelled } from "../options.ts";
import { describe, listed, quote } from "../wording.ts";

/** The option of the functions that read, build or match. */
export interface NoteOptions {
  /** Hears what the programs would say on standard error: a title passed over, a row left out. */
  readonly onNote?: (note: string) => void;
}

/**
 * The options, or `{}` if none were given. Refuses a string, and an option that is
 * not among the `known`. A number passes, as `classes.map(countRivals)` gives one.
 */
export function knownOptions<Options extends object>(
  options: Options | undefined,
  known: readonly (keyof Options & string)[],
): Partial<Options> {
  if (typeof options === "string") {
    throw refusal(describe(options), "an object of options");
  }
  const unknown = Object.keys(options ?? {}).find((key) =>
    !known.some((one) => one === key)
  );
  if (unknown === undefined) return options ?? {};
  throw refusal(
    `the unknown option ${quote(unknown)}`,
    `one of ${listed(known)}`,
  );
}

/** Refuses an option that is given, and is not of its type. */
export function requireType(
  type: "string" | "function" | "boolean",
  options: Record<string, unknown>,
): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || typeof value === type) continue;
    throw refusal(describe(value), `a ${type} for ${name}`);
  }
}

/** Refuses an option that is given, and is neither a string nor an array of them. */
export function requireLists(options: Record<string, unknown>): void {
  for (const [name, value = ""] of Object.entries(options)) {
    if ([value].flat().every((item) => typeof item === "string")) continue;
    throw refusal(
      describe(value),
      `a string or an array of strings for ${name}`,
    );
  }
}

function refusal(found: string, wanted: string): OptionError {
  return new OptionError(`found ${found}, wanted ${wanted}`);
}

/**
 * Passes notes on to `onNote`. An option in a note is spelled as a property,
 * not as a flag.
 */
export function noteFor({ onNote }: NoteOptions): Note {
  requireType("function", { onNote });
  return (text) => onNote?.(spelled(text, asProperty));
}
