/** The fast way through a table's text: a line of plain cells makes no strings. */
import { isLineEnd, SPACE } from "../bytes.ts";
import type { TableReader, TableText } from "./table.ts";

const QUOTE = 34;

/** Offers each line in the scanner's window to the fast path, until it declines one. */
export function readPlainLines(
  text: TableText,
  reader: TableReader<unknown>,
): void {
  const { scanner } = text;
  const takes = (): boolean => {
    const start = scanner.at;
    if (reader.readLine?.(text)) return true;
    scanner.at = start;
    return false;
  };
  while (
    reader.readLine && scanner.hasLine() &&
    (takes() || dropQuotes(text) && takes())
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
  for (let isQuoted = false;; at++) {
    if (isLineEnd(bytes[at])) return isQuoted ? -1 : at;
    if (bytes[at] === QUOTE) isQuoted = !isQuoted;
    else if (bytes[at] === separator && !isQuoted) return at;
  }
}

/**
 * Takes the quotes off the line's cells that need none, in place, and says
 * whether there were any. The line still ends where it did, and means the same.
 */
function dropQuotes(text: TableText): boolean {
  const { scanner, separator } = text;
  const { bytes, at: start } = scanner;
  let [from, to] = [start, start];
  // After padding, a quote may open a cell that holds separators.
  while (bytes[from] !== SPACE) {
    let end = from + 1;
    if (bytes[from] === QUOTE) {
      while (bytes[end] > QUOTE && bytes[end] !== separator) end++;
    }
    const isNeedless = end > from + 1 && bytes[end] === QUOTE &&
      (bytes[end + 1] === separator || isLineEnd(bytes[end + 1]));
    if (isNeedless) from++;
    else if ((end = cellEnd(text, from)) < 0) break;
    while (from < end) bytes[to++] = bytes[from++];
    if (isNeedless) from++;
    if (bytes[from] !== separator) break;
    bytes[to++] = bytes[from++];
  }
  scanner.at += from - to;
  bytes.copyWithin(scanner.at, start, to);
  return from > to;
}
