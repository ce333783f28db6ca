/** Where a PHYLIP row's name ends. No header says, and writers differ. */
import { isLineEnd, skipBlanks, TAB, wordEnd } from "../../bytes.ts";
import type { Scanner } from "../../scanner.ts";

const STRICT_LENGTH = 10;

/**
 * A relaxed name is the first word, and a tabbed one ends at the first tab. A
 * strict name has ten bytes or, from some writers, ten characters.
 */
export const NAMINGS = ["relaxed", "tabbed", "bytes", "characters"] as const;

/** One of `NAMINGS`, or no names at all. */
export type Naming = typeof NAMINGS[number] | "none";

/** Where the current line's name ends. */
export function nameEnd({ bytes, at }: Scanner, naming: Naming): number {
  if (naming === "none") return at;
  if (naming === "relaxed") return wordEnd(bytes, skipBlanks(bytes, at));
  if (naming === "tabbed") {
    at = skipBlanks(bytes, at);
    while (bytes[at] !== TAB && !isLineEnd(bytes[at])) at++;
    return at;
  }
  for (let n = 0; n < STRICT_LENGTH && !isLineEnd(bytes[at]); n++) {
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
