/**
 * A line that starts with a word may be a title, or the first row of a table
 * with labels. A first row is known by how well it fits the rows below it.
 */
import { isNumeric, isWord } from "../../table/cell_kinds.ts";
import type { TableRow } from "../../table/table.ts";
import { isName, most } from "./names.ts";

/** Whether it is such a row. There must be a row below. O(their cells). */
export function isFirstRow(row: TableRow, below: readonly TableRow[]): boolean {
  return startsLowerTriangle(row, below) || startsSquareOrUpper(row, below);
}

/** Whether the rows get wider, as those of a lower triangle do unless it is padded. */
export function areGrowing(rows: readonly TableRow[]): boolean {
  return rows[rows.length - 1].width > rows[0].width;
}

/**
 * Each row of a lower triangle has one more cell than the last, so each implies
 * a length for the first row. Here `a` has that length, and `SNPs` does not:
 *
 *     a                         SNPs
 *     b,3      implies 1        a        implies 0
 *     c,4,5    implies 1        b,3      implies 0
 *
 * A row whose last distances are empty implies too little, but never too much.
 */
function startsLowerTriangle(
  first: TableRow,
  below: readonly TableRow[],
): boolean {
  if (most(below, (row) => !startsLike(row, first))) return false;
  const { length } = first.cells;
  const implied = below.map(({ cells }, at) => cells.length - (at + 1));
  if (implied[0] > length) return false;
  const agreed = implied.find((one) => most(implied, (other) => other === one));
  if (agreed === undefined) return growWithEmptyCells(below, length);
  // Most rows may fall short, as long as one bears the length out.
  return agreed <= length &&
    below.some((row, at) => implied[at] === length && startsLike(row, first));
}

/**
 * Whether the rows grow by one from `firstLength`, if each may count as many of
 * the empty cells at its end as it needs.
 */
function growWithEmptyCells(
  rows: readonly TableRow[],
  firstLength: number,
): boolean {
  return rows.every(({ cells, width }, at) => {
    const wanted = firstLength + at + 1;
    return cells.length <= wanted && wanted <= width;
  });
}

/** Whether the row has the indent of `first`, and its names in the same cells. */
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
 * the next row has a label in the same column and is no wider.
 */
function startsSquareOrUpper(
  first: TableRow,
  below: readonly TableRow[],
): boolean {
  const [next] = below;
  if (next.width > first.width || areGrowing(below)) return false;
  const labelAt = first.cells.findLastIndex(isWord);
  if (labelAt === first.cells.length - 1) return false;
  const nextLabel = next.cells[labelAt] ?? "";
  return nextLabel !== "" && !isNumeric(nextLabel) &&
    !next.cells.slice(labelAt + 1).some(isWord);
}
