/** Puts distances into a row, and keeps track of one that is missing. */
import { InputError, unexpected } from "../../input_error.ts";
import { emptyRow, type Row } from "../../island/matrix.ts";
import { LIMITS, TOO_LARGE } from "../../limits.ts";
import { quote } from "../../wording.ts";
import { isLineEnd, POINT, skipBlanks, SPACE, TAB, wordEnd } from "../bytes.ts";
import { isMissing, isNumber } from "../numbers.ts";
import type { Scanner } from "../scanner.ts";
import { readPlainNumbers } from "./plain_numbers.ts";
import type { Punctuation } from "./short_numbers.ts";

const SPACES: Punctuation = { separator: SPACE, point: POINT };
const TABS: Punctuation = { separator: TAB, point: POINT };

/** A row as it is being read. */
export interface DraftRow extends Row {
  index: number;
  /** The first cell that is missing. On the diagonal, that counts as 0. */
  gap?: { readonly column: number; readonly text: string };
}

/** A row for a matrix of this size. */
export function draftRow(size: number): DraftRow {
  return { ...emptyRow(size), index: 0, gap: undefined };
}

/** Readies the row to be number `index`, which starts on `line`. */
export function startRow(row: DraftRow, index: number, line?: number): void {
  row.index = index;
  row.line = line;
  row.isWhole = true;
  row.gap = undefined;
  row.cells[index] = 0;
}

/** The distance that `text` spells, or NaN if it says that there is none. */
export function parseDistance(
  text: string,
  line: number | undefined,
  place: () => string,
): number {
  const value = isNumber(text) ? Number(text) : NaN;
  if (value >= 0 && value < TOO_LARGE) return Math.abs(value);
  if (isMissing(text)) return NaN;
  const wanted = value < 0
    ? "a distance that is not negative"
    : value > 0
    ? `a distance below the limit of 1e${LIMITS.digits}, to stay exact`
    : "a distance";
  throw unexpected(`${quote(text)} ${place()}`, wanted, line);
}

/** Sets one cell from its text. `names` are the columns', if they are known. */
export function setCell(
  row: DraftRow,
  column: number,
  text: string,
  line: number | undefined,
  names?: readonly string[],
): void {
  const value = parseDistance(
    text,
    line,
    () => `in column ${names?.[column] ? quote(names[column]) : column + 1}`,
  );
  if (Number.isNaN(value) && column !== row.index) row.gap ??= { column, text };
  row.cells[column] = value || 0;
  if (!Number.isInteger(value || 0)) row.isWhole = false;
}

/** Reads on while blanks part plain numbers, as `readPlainNumbers` does. */
export function readSpacedNumbers(
  scanner: Scanner,
  row: Row,
  column: number,
  end: number,
): number {
  const { bytes } = scanner;
  scanner.at = skipBlanks(bytes, scanner.at);
  const style = bytes[wordEnd(bytes, scanner.at)] === TAB ? TABS : SPACES;
  return readPlainNumbers(scanner, row, column, end, style);
}

/**
 * Reads the rest of the line into the row from `column` on, and returns the
 * column after the last. Distances past the row's end are only counted.
 */
export function readDistances(
  scanner: Scanner,
  row: DraftRow,
  column: number,
): number {
  const { bytes, line } = scanner;
  for (;;) {
    const start = scanner.at = skipBlanks(bytes, scanner.at);
    if (isLineEnd(bytes[start])) break;
    column = readSpacedNumbers(scanner, row, column, LIMITS.lineBytes);
    if (scanner.at > start) continue;
    scanner.at = wordEnd(bytes, start);
    setCell(row, column++, scanner.text(start, scanner.at), line);
  }
  scanner.endLine(scanner.at);
  return column;
}

/**
 * The rows, up to one with a missing cell, which is refused by name. That may
 * take reading on to the row that names its column.
 */
export async function* wholeRows(
  rows: AsyncIterable<DraftRow> | Iterable<DraftRow>,
  labels: readonly string[] | undefined,
): AsyncGenerator<Row> {
  let first: DraftRow | undefined;
  try {
    for await (const row of rows) {
      if (!first && row.gap) first = { ...row };
      if (!first?.gap) yield row;
      else if (!labels || first.gap.column < labels.length) break;
    }
  } catch (error) {
    if (!(first && error instanceof InputError)) throw error;
  }
  if (!first?.gap) return;
  const [a, b] = [first.index, first.gap.column].map((leaf) =>
    labels?.[leaf] ? quote(labels[leaf]) : String(leaf + 1)
  );
  const place = `in column ${b} of row ${a}`;
  throw missingDistance(first.gap.text, place, first.line);
}

/** The refusal of a cell that says there is no distance. */
export function missingDistance(
  text: string,
  place: string,
  line?: number,
): InputError {
  const shown = text === "" ? "an empty cell" : quote(text);
  const found = `a missing distance (${shown}) ${place}`;
  return unexpected(found, "a number for every pair", line);
}
