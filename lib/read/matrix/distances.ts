/** Puts distances into a row. What is missing or below 0 is judged later. */
import { unexpected } from "../../input_error.ts";
import type { Row } from "../../island/matrix.ts";
import { LIMITS, TOO_LARGE } from "../../limits.ts";
import { quote } from "../../wording.ts";
import { isLineEnd, POINT, skipBlanks, SPACE, TAB, wordEnd } from "../bytes.ts";
import { isMissing, isNumber } from "../numbers.ts";
import {
  type Numbers,
  type Punctuation,
  readPlainNumbers,
} from "../plain_numbers.ts";
import type { Scanner } from "../scanner.ts";

const SPACES: Punctuation = { separator: SPACE, point: POINT };
const TABS: Punctuation = { separator: TAB, point: POINT };

/** Readies the row to be that of `leaf`, which starts on `line`. */
export function startRow(row: Row, leaf: number, line?: number): void {
  row.index = leaf;
  row.line = line;
  row.isWhole = row.isPlain = true;
  row.missingAs = undefined;
  row.cells[leaf] = NaN;
}

/** The number that `text` spells, or NaN if it says that there is none. */
export function parseDistance(
  text: string,
  line: number | undefined,
  place: () => string,
): number {
  const value = isNumber(text) ? Number(text) + 0 : NaN;
  if (Math.abs(value) < TOO_LARGE || isMissing(text)) return value;
  const wanted = isNumber(text)
    ? `a distance below the limit of 1e${LIMITS.digits}, to stay exact`
    : /^[\d.,]+ ?\D+$/.test(text)
    ? `a distance, without the ${quote(text.replace(/^[\d., ]+/, ""))}`
    : "a distance";
  throw unexpected(`${quote(text)} ${place()}`, wanted, line);
}

/** Sets one cell of `leaf`'s row. `names` are the columns', if they are known. */
export function setCell(
  row: Row,
  leaf: number,
  column: number,
  text: string,
  line: number | undefined,
  names?: readonly string[],
): void {
  const value = row.cells[column] = parseDistance(
    text,
    line,
    () => `in column ${names?.[column] ? quote(names[column]) : column + 1}`,
  );
  if (Number.isNaN(value)) {
    if (column === leaf) return;
    row.missingAs ??= text;
  } else if (!Number.isInteger(value)) row.isWhole = false;
  if (!(value >= 0)) row.isPlain = false;
}

/** Reads on while blanks part plain numbers, as `readPlainNumbers` does. */
export function readSpacedNumbers(
  scanner: Scanner,
  row: Numbers,
  column: number,
  end: number,
): number {
  const { bytes } = scanner;
  scanner.at = skipBlanks(bytes, scanner.at);
  const style = bytes[wordEnd(bytes, scanner.at)] === TAB ? TABS : SPACES;
  return readPlainNumbers(scanner, row, column, end, style);
}

/**
 * Reads the rest of the line into `leaf`'s row from `column` on, and returns
 * the column after the last. Distances past the row's end are only counted.
 */
export function readDistances(
  scanner: Scanner,
  row: Row,
  leaf: number,
  column: number,
): number {
  const { bytes, line } = scanner;
  for (;;) {
    const start = scanner.at = skipBlanks(bytes, scanner.at);
    if (isLineEnd(bytes[start])) break;
    column = readSpacedNumbers(scanner, row, column, LIMITS.lineBytes);
    if (scanner.at > start) continue;
    scanner.at = wordEnd(bytes, start);
    setCell(row, leaf, column++, scanner.text(start, scanner.at), line);
  }
  scanner.endLine(scanner.at);
  return column;
}
