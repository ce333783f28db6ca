/**
 * Tells the lines of a title from the first row of a table. A table starts with
 * a number, a header, or a labelled row. Any other line is a title if it is too
 * narrow for the table, or if it has no number and cannot be the header.
 *
 *     Table 2,SNPs        a title: two cells cannot name three samples
 *     ,a,b,c              no title: it lists the labels below
 *     a,0,3,4
 *     b,3,0,5
 *     c,4,5,0
 */
import type { Note } from "../../../options.ts";
import { listed } from "../../../wording.ts";
import { isNearlyNumber, isNumeric, isWord } from "../../table/decimal_mark.ts";
import type { Table, TableRow } from "../../table/table.ts";
import {
  areGrowing,
  startsLowerTriangle,
  startsSquareOrUpper,
} from "./first_row.ts";
import { most, namesAgree } from "./names.ts";

/** Labels, with any row numbers or groups, lie within so many columns. */
const LEFT_COLUMNS = 8;

/**
 * Whether the row is part of a title. `below` are the next rows, of which there
 * must be at least one. O(their cells).
 */
export function isTitle(row: TableRow, below: readonly TableRow[]): boolean {
  const filled = filledCells(row);
  if (isNearlyNumber(filled[0]) || !filled.some(isWord)) return false;
  if (listsTheLabels(row, below)) return false;
  if (startsLowerTriangle(row, below) || startsSquareOrUpper(row, below)) {
    return false;
  }
  if (isTooNarrow(row, below)) return true;
  if (filled.some(isNumeric)) return false;
  const isComment = filled[0] === "#";
  return isComment || startsWithHeader(below) || isTooWide(row, below);
}

/** Says which lines above `topLine` were passed over, if any were. */
export function noteTitle({ head }: Table, topLine: number, note: Note): void {
  const title = head.filter(({ line }) => line < topLine);
  if (title.length === 0) return;
  note(`took ${listed(title.map(({ line }) => `line ${line}`))} for a title`);
}

/**
 * Whether the row is a header that names most of the rows below it. O(those
 * rows, squared).
 */
export function listsTheLabels(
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

/** Whether the row has fewer cells than the table has samples. */
function isTooNarrow(row: TableRow, below: readonly TableRow[]): boolean {
  const widest = Math.max(0, ...below.map(({ cells }) => cells.length));
  // The rows count the samples too. But a stray row must not cost a table its
  // header, so only a lower triangle's may outnumber the columns.
  const isGrowing = below.some(({ cells }) =>
    cells.length > below[0].cells.length
  );
  const rows = isGrowing ? below.length : Math.min(below.length, widest);
  const samples = Math.max(rows, widest - 1);
  // A header of several names may leave its corner and other cells empty.
  const { length } = filledCells(row);
  return (length > 2 ? row.cells.length : length) < samples;
}

/**
 * Whether a header comes before the first number in the rows. A header lists
 * the labels, or is several words and as wide as the table.
 */
function startsWithHeader(rows: readonly TableRow[]): boolean {
  for (const [at, row] of rows.entries()) {
    if (listsTheLabels(row, rows.slice(at + 1))) return true;
    if (row.cells.some(isNumeric)) return false;
    const hasSeveralWords = row.cells.filter(isWord).length > 1;
    if (hasSeveralWords && !isTooNarrow(row, rows.slice(at + 1))) return true;
  }
  return false;
}

/** Whether the row is too wide to be the header of the rows below. */
function isTooWide(row: TableRow, below: readonly TableRow[]): boolean {
  if (below.some(({ width }) => row.cells.length <= width + 1)) return false;
  // A lower triangle's header is rightly wider than its first rows. But if
  // those rows have labels, a header would have listed them.
  return !areGrowing(below) ||
    most(below, (one) => isWord(filledCells(one)[0]));
}

function filledCells({ cells }: TableRow): string[] {
  return cells.filter(Boolean);
}
