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
import { isName, most, namesAgree } from "./names.ts";

/** Labels, with any row numbers or groups, lie within so many columns. */
const LEFT_COLUMNS = 8;

/**
 * Whether the row is part of a title. `rest` are the next rows. O(their cells).
 */
export function isTitle(row: TableRow, rest: readonly TableRow[]): boolean {
  const filled = filledCells(row);
  if (isNearlyNumber(filled[0]) || !filled.some(isWord)) return false;
  const below = rest.filter((one) => !isComment(one));
  if (below.length === 0) return isComment(row);
  if (listsTheLabels(row, below)) return false;
  if (isComment(row)) return true;
  if (startsLowerTriangle(row, below) || startsSquareOrUpper(row, below)) {
    return false;
  }
  if (isTooNarrow(row, below)) return true;
  if (filled.some(isNumeric)) return false;
  return startsWithHeader(below) || isTooWide(row, below);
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
  const surplus = row.cells.length -
    Math.max(...below.map(({ width }) => width));
  // If the rows have labels, a header would have listed them.
  if (most(below, ({ cells }) => cells.some(isName))) return surplus > 1;
  // A lower triangle's header is rightly wider than its first rows, and an upper
  // one's is two cells wider if a row was lost.
  return surplus > 2 && !areGrowing(below);
}

/** A lone # may also head a column of row numbers, but then numbers follow it. */
function isComment(row: TableRow): boolean {
  return filledCells(row)[0] === "#" && !row.cells.some(isNumeric);
}

function filledCells({ cells }: TableRow): string[] {
  return cells.filter(Boolean);
}
