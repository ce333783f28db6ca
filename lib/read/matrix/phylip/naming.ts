/**
 * A naming is a rule for where a PHYLIP row's name ends. Writers differ, and
 * the file does not say which it follows:
 *
 *     relaxed       E_coli 0 3         the first word
 *     tabbed        E coli<tab>0 3     up to the first tab
 *     bytes         E coli K120 3      ten bytes, as in strict PHYLIP
 *     characters                       ten characters, which may be more bytes
 */
import { isLineEnd, skipBlanks, TAB, wordEnd } from "../../bytes.ts";
import type { Scanner } from "../../scanner.ts";

const STRICT_LENGTH = 10;

/** The namings, in order of preference. */
export const NAMINGS = ["relaxed", "tabbed", "bytes", "characters"] as const;

/** One of `NAMINGS`, or no names at all. */
export type Naming = typeof NAMINGS[number] | "none";

/**
 * The offset at which the name ends. The scanner must be at a line's start.
 * O(name).
 */
export function nameEnd({ bytes, at }: Scanner, naming: Naming): number {
  if (naming === "none") return at;
  if (naming === "relaxed") return wordEnd(bytes, skipBlanks(bytes, at));
  if (naming === "tabbed") {
    at = skipBlanks(bytes, at);
    while (bytes[at] !== TAB && !isLineEnd(bytes[at])) at++;
    return at;
  }
  for (let n = 0; n < STRICT_LENGTH && !isLineEnd(bytes[at]); n++) {
    // In UTF-8, each byte of a character but its first has the form 10xxxxxx.
    do at++; while (naming === "characters" && (bytes[at] & 0xc0) === 0x80);
  }
  return at;
}

/** Whether two namings give the current line the same name. */
export function namingsAgree(scanner: Scanner, a: Naming, b: Naming): boolean {
  const after = (naming: Naming): number =>
    skipBlanks(scanner.bytes, nameEnd(scanner, naming));
  return after(a) === after(b);
}
