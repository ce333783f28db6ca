/**
 * Tells the lines of a title from the first row of a table. A table starts with
 * a number, a header, or a labelled row. Any other line is a title if it is too
 * narrow for the table, or if it is mere words above a header or labels.
 */
import type { Note } from "../../../options.ts";
import { listed } from "../../../wording.ts";
import { isNearlyNumber, isNumeric, isWord } from "../../table/decimal_mark.ts";
import type { Table, TableRow } from "../../table/table.ts";
import {
  areGrowing,
  startsLowerTriangle,
  startsWideTable,
} from "./first_row.ts";
import { most, namesAgree } from "./names.ts";

/** Labels, with any row numbers or groups, lie within so many columns. */
const LEFT_COLUMNS = 8;

/** `below` are the next rows, of which there must be one. O(their cells). */
export function isTitle(row: TableRow, below: readonly TableRow[]): boolean {
  const filled = filledCells(row);
  if (isNearlyNumber(filled[0]) || !filled.some(isWord)) return false;
  if (namesTheRows(row, below)) return false;
  if (startsLowerTriangle(row, below) || startsWideTable(row, below)) {
    return false;
  }
  if (isNarrow(row, below)) return true;
  if (filled.some(isNumeric)) return false;
  const isComment = filled[0] === "#";
  return isComment || startsWithHeader(below) || overhangs(row, below);
}

/** Says which lines above `topLine` were passed over, if any were. */
export function noteTitle({ head }: Table, topLine: number, note: Note): void {
  const title = head.filter(({ line }) => line < topLine);
  if (title.length === 0) return;
  note(`took ${listed(title.map(({ line }) => `line ${line}`))} for a title`);
}

/** Whether it is a header that holds the labels of most rows. */
export function namesTheRows(
  { cells: names }: TableRow,
  below: readonly TableRow[],
): boolean {
  // Only the header's first names can be those of the first rows.
  const start = names.slice(0, below.length + LEFT_COLUMNS);
  return most(below, ({ cells }) => {
    const labels = cells.slice(0, LEFT_COLUMNS).filter(isWord);
    return labels.some((label) =>
      start.some((name) => namesAgree(label, name))
    );
  });
}

/** Whether it has fewer cells than the table has samples. */
function isNarrow(row: TableRow, below: readonly TableRow[]): boolean {
  const widest = Math.max(0, ...below.map(({ cells }) => cells.length));
  const samples = Math.max(below.length, widest - 1);
  // A header of several names may leave its corner and other cells empty.
  const { length } = filledCells(row);
  return (length > 2 ? row.cells.length : length) < samples;
}

/** Whether a row of several words, as wide as the table, comes before any number. */
function startsWithHeader(rows: readonly TableRow[]): boolean {
  for (const [at, row] of rows.entries()) {
    if (namesTheRows(row, rows.slice(at + 1))) return true;
    if (row.cells.some(isNumeric)) return false;
    const isWordy = row.cells.filter(isWord).length > 1;
    if (isWordy && !isNarrow(row, rows.slice(at + 1))) return true;
  }
  return false;
}

/** Whether it is too wide for a header. A lower triangle's first rows are no measure of that. */
function overhangs(row: TableRow, below: readonly TableRow[]): boolean {
  if (below.some(({ width }) => row.cells.length <= width + 1)) return false;
  return !areGrowing(below) ||
    most(below, (one) => isWord(filledCells(one)[0]));
}

function filledCells({ cells }: TableRow): string[] {
  return cells.filter(Boolean);
}
