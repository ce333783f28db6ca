/**
 * Tells the lines of a title from the first row of a table. A table starts with
 * a number, a header, or a labelled row. Any other line is a title if it is too
 * narrow for the table, or if it is mere words above a header or labels.
 */
import type { Note } from "../../../options.ts";
import { listed } from "../../../wording.ts";
import { isNearlyNumber, isNumeric, isWord } from "../../table/decimal_mark.ts";
import type { Table, TableRow } from "../../table/table.ts";
import { isName, most, namesAgree } from "./names.ts";

/** `below` are the next rows, of which there must be one. O(their cells). */
export function isTitle(row: TableRow, below: readonly TableRow[]): boolean {
  const filled = filledCells(row);
  if (isNearlyNumber(filled[0]) || !filled.some(isWord)) return false;
  if (namesTheRows(row, below)) return false;
  if (startsTriangle(row, below) || isLabelledLike(row, below)) return false;
  if (isNarrow(row, below)) return true;
  if (filled.some(isNumeric)) return false;
  return filled[0] === "#" || startsWithHeader(below) || overhangs(row, below);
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
  // A header has each label near its row's number, after any columns to the left.
  const start = names.slice(0, 2 * below.length + 8);
  return most(below, ({ cells }) => {
    const labels = cells.slice(0, 8).filter(isWord);
    return labels.some((label) =>
      start.some((name) => namesAgree(label, name))
    );
  });
}

/**
 * Whether it is the top step of a staircase, in which each row has one more cell
 * than the last. A lone word may so be the first label of a lower triangle.
 */
function startsTriangle(top: TableRow, below: readonly TableRow[]): boolean {
  const stepOf = (at: number): number => top.cells.length + 1 + at;
  /** By row: how many more cells it has than its step. */
  const surplus = below.map(({ cells }, at) => cells.length - stepOf(at));
  if (surplus[0] > 0 || !most(below, (row) => isInLine(row, top))) return false;
  const usual = surplus.find((one) => most(surplus, (other) => other === one));
  if (usual !== undefined) {
    return usual <= 0 &&
      below.some((row, at) => surplus[at] === 0 && isInLine(row, top));
  }
  // Missing cells at the rows' ends may be empty, and hide the steps.
  return below.every(({ width }, at) =>
    surplus[at] <= 0 && width >= stepOf(at)
  );
}

/** Whether the row starts where `top` does, and has as many names. One name may be a number. */
function isInLine(row: TableRow, top: TableRow): boolean {
  const namesIn = ({ cells }: TableRow): number =>
    Math.max(1, cells.filter(isName).length);
  return indentOf(row) === indentOf(top) && namesIn(row) === namesIn(top) &&
    row.cells.findLastIndex(isName) < top.cells.length;
}

/** Whether it is a label and values, like the first row of a square or an upper triangle. */
function isLabelledLike(row: TableRow, below: readonly TableRow[]): boolean {
  const [next] = below;
  const at = row.cells.findLastIndex(isWord);
  const isNextLabelled = Boolean(next.cells[at]) &&
    !isNumeric(next.cells[at]) &&
    next.cells.findLastIndex(isWord) <= at;
  return isNextLabelled && at < row.cells.length - 1 &&
    row.width >= next.width && !areGrowing(below);
}

/** Whether it has fewer cells than the table has samples. */
function isNarrow(row: TableRow, below: readonly TableRow[]): boolean {
  const samples = Math.max(below.length, widestOf(below) - 1);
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

function areGrowing(rows: readonly TableRow[]): boolean {
  return rows[rows.length - 1].width > rows[0].width;
}

function filledCells({ cells }: TableRow): string[] {
  return cells.filter(Boolean);
}

function indentOf({ cells }: TableRow): number {
  return cells.findIndex(Boolean);
}

function widestOf(rows: readonly TableRow[]): number {
  return Math.max(0, ...rows.map(({ cells }) => cells.length));
}
