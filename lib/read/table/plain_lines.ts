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
 * start of the first that it declines.
 */
export function readPlainLines(
  text: TableText,
  reader: TableReader<unknown>,
): void {
  const { scanner } = text;
  /** Leaves the scanner at the line's end if it was read, and otherwise at its start. */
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
  // Each turn copies one cell leftward, from `read` to `write`.
  let [read, write] = [start, start];
  for (;;) {
    const closingQuote = needlessQuoteEnd(bytes, read, separator);
    if (closingQuote >= 0) {
      for (read++; read < closingQuote;) bytes[write++] = bytes[read++];
      read++;
    } else {
      // `cellEnd` would miss a quote that follows a space.
      const end = bytes[read] === SPACE ? -1 : cellEnd(text, read);
      if (end < 0) break;
      while (read < end) bytes[write++] = bytes[read++];
    }
    if (bytes[read] !== separator) break;
    bytes[write++] = bytes[read++];
  }
  // The copied cells move right, to close the gap before the rest of the line.
  const dropped = read - write;
  scanner.at += dropped;
  bytes.copyWithin(scanner.at, start, write);
  return dropped > 0;
}

/** Where the closing quote is, if the whole cell at `start` is one word in quotes; else -1. */
function needlessQuoteEnd(
  bytes: Uint8Array,
  start: number,
  separator: number,
): number {
  if (bytes[start] !== QUOTE) return -1;
  let end = start + 1;
  // Blanks and line ends have lower codes than a quote. So has "!", which just keeps its quotes.
  while (bytes[end] > QUOTE && bytes[end] !== separator) end++;
  const endsCell = bytes[end + 1] === separator || isLineEnd(bytes[end + 1]);
  return end > start + 1 && bytes[end] === QUOTE && endsCell ? end : -1;
}
