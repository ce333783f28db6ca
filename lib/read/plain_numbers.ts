/**
 * Reads plain numbers straight from bytes, which is most of island's work. A plain
 * number starts with a digit, and has no sign or quotes.
 *
 * There are three readers, each slower than the last and able to read more:
 *
 *     readShortWholes     7 and 1250
 *     readShortDecimals   those, 1234567 and 0.125
 *     readLongNumbers     those, 0.123456789012, 1.5e-05, and a line's last number
 *
 * Whatever all three leave is for the caller to read as text.
 */
import { readLongNumbers } from "./digits/long_numbers.ts";
import type { Numbers, Punctuation } from "./digits/run.ts";
import { readShortDecimals, readShortWholes } from "./digits/short_numbers.ts";
import type { Scanner } from "./scanner.ts";

export type { Numbers, Punctuation };

/**
 * Reads a run of numbers into the row, as `run.ts` describes, and returns the first
 * column that it did not fill. O(bytes).
 */
export function readPlainNumbers(
  scanner: Scanner,
  row: Numbers,
  column: number,
  end: number,
  punctuation: Punctuation,
): number {
  if (row.hasOnlyIntegers) {
    column = readShortWholes(scanner, row, column, end, punctuation);
  }
  // The other two take turns, and are done when the slower can read nothing.
  for (;;) {
    const next = readShortDecimals(scanner, row, column, end, punctuation);
    column = readLongNumbers(scanner, row, next, end, punctuation);
    if (column === next) return column;
  }
}
