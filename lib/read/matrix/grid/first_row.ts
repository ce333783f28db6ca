/**
 * A line that starts with a word may be a title, or the first row of a table
 * with labels. A first row is known by how well it fits the rows below it.
 *
 * A row's `width` includes any empty cells at its end, and its length, which is
 * that of its `cells`, does not (see `TableRow`).
 */
import { most } from "../../../arrays.ts";
import { isNumeric, isWord } from "../../table/cell_kinds.ts";
import type { TableRow } from "../../table/table.ts";
import { isName } from "./names.ts";

/** Whether the row is a table's first, and not a title. There must be a row below. O(their cells). */
export function isFirstRow(row: TableRow, below: readonly TableRow[]): boolean {
  return startsLowerTriangle(row, below) || startsSquareOrUpper(row, below);
}

/** Whether the last row is wider than the first, as in a lower triangle that is not padded. */
export function areGrowing(rows: readonly TableRow[]): boolean {
  return rows[rows.length - 1].width > rows[0].width;
}

/**
 * Each row of a lower triangle is one cell longer than the one before. So if
 * `first` starts one, the length of every row below is known. A row's excess is
 * how much longer it is than that. Here each excess stands beside its row:
 *
 *     a first row      a title           a first row      a title
 *     a                SNPs              a                SNPs
 *     b,3      0       a        -1       b,       -1      a,0,3,4   +2
 *     c,4,5    0       b,3      -1       c,4,     -1      b,3,0,5   +1
 *                      c,4,5    -1       d,6,7,8   0      c,4,5,0    0
 *
 * A true triangle need not have 0 in every row. Missing cells at a row's end make
 * it short, as in the third example. A few rows may be faulty too, and the grid's
 * reader will refuse those later, with their line numbers.
 */
function startsLowerTriangle(
  first: TableRow,
  below: readonly TableRow[],
): boolean {
  if (most(below, (row) => !startsLike(row, first))) return false;
  const { length } = first.cells;
  const excesses = below.map(({ cells }, at) =>
    cells.length - (length + at + 1)
  );
  // If the very next row is too long, it is likelier the top of the table.
  if (excesses[0] > 0) return false;
  const usualExcess = majorityOf(excesses);
  // With no majority, the lengths show no staircase. Then empty cells must explain
  // every short row.
  if (usualExcess === undefined) return areShortOnlyByEmptyCells(below, length);
  // Under a triangle's title, as in the second example, every row is short. So it
  // takes one row of full length to show that missing cells are the cause.
  const hasFullRow = below.some((row, at) =>
    excesses[at] === 0 && startsLike(row, first)
  );
  return usualExcess <= 0 && hasFullRow;
}

/** The value that more than half of them have, if any. */
function majorityOf(values: readonly number[]): number | undefined {
  return values.find((value) => most(values, (other) => other === value));
}

/**
 * Whether no row is too long, and each short one has enough empty cells at its end
 * to make up its length. That holds for `b,` and `c,4,5` under `a`.
 */
function areShortOnlyByEmptyCells(
  rows: readonly TableRow[],
  firstLength: number,
): boolean {
  return rows.every(({ cells, width }, at) => {
    const wanted = firstLength + at + 1;
    return cells.length <= wanted && wanted <= width;
  });
}

/**
 * Whether the row has its names where `first` does. `b,3` starts like `a`, and
 * these rows do not:
 *
 *     ,b,3     another indent
 *     x,b,3    more names
 *     2,b,3    a name to the right of `a`, where only distances belong
 */
function startsLike(row: TableRow, first: TableRow): boolean {
  const indentOf = ({ cells }: TableRow): number => cells.findIndex(Boolean);
  // A row whose label is a number counts as having one name.
  const namesIn = ({ cells }: TableRow): number =>
    Math.max(1, cells.filter(isName).length);
  return indentOf(row) === indentOf(first) && namesIn(row) === namesIn(first) &&
    row.cells.findLastIndex(isName) < first.cells.length;
}

/**
 * `a,0,3,4` starts a square above `b,3,0,5`. It has cells after its label, and
 * the next row has a label in the same column. Neither shape widens downward, though
 * missing cells may make a row short, so this compares widths.
 */
function startsSquareOrUpper(
  first: TableRow,
  below: readonly TableRow[],
): boolean {
  const [next] = below;
  if (next.width > first.width || areGrowing(below)) return false;
  const labelAt = first.cells.findLastIndex(isWord);
  if (labelAt === first.cells.length - 1) return false;
  // A sample may be named NA, which `isWord` would take for a missing cell.
  const nextLabel = next.cells[labelAt] ?? "";
  return nextLabel !== "" && !isNumeric(nextLabel) &&
    !next.cells.slice(labelAt + 1).some(isWord);
}
