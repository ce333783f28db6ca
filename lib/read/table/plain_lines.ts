/**
 * The fast path through a table's text. A reader's `readLine` takes a line
 * straight from the bytes, and makes no strings, but declines anything unusual.
 * Some programs quote every cell, so a declined line is offered once more without
 * its needless quotes. If it is declined again, it is left for the full parser.
 */
import { isLineEnd, SPACE } from "../bytes.ts";
import type { TableReader, TableText } from "./table.ts";

const QUOTE = 34;

/**
 * Offers each line in the scanner's window to the fast path, and stops at the
 * start of the first that it declines. O(bytes).
 */
export function readPlainLines(
  text: TableText,
  reader: TableReader<unknown>,
): void {
  const { scanner } = text;
  /** Leaves the scanner at the line's end if it was read, and else at its start. */
  const tryLine = (): boolean => {
    const start = scanner.at;
    if (reader.readLine?.(text)) return true;
    scanner.at = start;
    return false;
  };
  while (
    reader.readLine && scanner.hasLine() &&
    (tryLine() || (dropQuotes(text) && tryLine()))
  ) {
    scanner.endLine(scanner.at);
  }
}

/** Where the cell at `at` ends, or -1 if it is quoted and runs past its line. */
export function cellEnd(
  { scanner: { bytes }, separator }: TableText,
  at: number,
): number {
  if (bytes[at] !== QUOTE) {
    while (bytes[at] !== separator && !isLineEnd(bytes[at])) at++;
    return at;
  }
  // A doubled quote within the cell turns `isQuoted` off and straight on again.
  for (let isQuoted = false;; at++) {
    if (isLineEnd(bytes[at])) return isQuoted ? -1 : at;
    if (bytes[at] === QUOTE) isQuoted = !isQuoted;
    else if (bytes[at] === separator && !isQuoted) return at;
  }
}

/**
 * Takes the needless quotes off the scanner's line, and says whether there were
 * any. The line is rewritten in place. It must still end where it did, so its
 * start moves right, and `scanner.at` moves with it:
 *
 *     "ann","a,b","7"
 *         ann,"a,b",7
 */
function dropQuotes(text: TableText): boolean {
  const { scanner, separator } = text;
  const { bytes, at: start } = scanner;
  // Each turn copies one cell leftward, from `read` to `write`. The loop stops at
  // a cell that starts with a space, since `cellEnd` would miss a quote after it.
  let [read, write] = [start, start];
  while (bytes[read] !== SPACE) {
    let end = read + 1;
    if (bytes[read] === QUOTE) {
      // Tabs, line ends and spaces have lower codes, so `> QUOTE` stops at them too.
      while (bytes[end] > QUOTE && bytes[end] !== separator) end++;
    }
    // Quotes are needless around one plain word that is the whole cell.
    const hasNeedlessQuotes = end > read + 1 && bytes[end] === QUOTE &&
      (bytes[end + 1] === separator || isLineEnd(bytes[end + 1]));
    if (hasNeedlessQuotes) {
      read++; // Skip the opening quote.
    } else {
      end = cellEnd(text, read);
      if (end < 0) break;
    }
    while (read < end) bytes[write++] = bytes[read++];
    if (hasNeedlessQuotes) read++; // Skip the closing quote.
    if (bytes[read] !== separator) break;
    bytes[write++] = bytes[read++];
  }
  // The copied cells move right, to close the gap before the rest of the line.
  const dropped = read - write;
  scanner.at += dropped;
  bytes.copyWithin(scanner.at, start, write);
  return dropped > 0;
}
