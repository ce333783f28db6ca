/**
 * A line that starts with a word may be a title, or the first row of a table
 * with labels. A first row is known by how well it fits the rows below it.
 *
 * A row's `width` counts the empty cells at its end, and its length, which is
 * that of its `cells`, does not (see `TableRow`).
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
 * Each row of a lower triangle has one more cell than the last. So each row
 * below votes for a length of the first row: the next row for its own length
 * less 1, the one after for its own less 2, and so on. A row that ends in
 * empty cells votes too low.
 *
 *     a first row     a title        a first row     a title
 *     a               SNPs           a               SNPs
 *     b,3      1      a       0      b,       0      a,0,3,4    3
 *     c,4,5    1      b,3     0      c,4,     0      b,3,0,5    2
 *                     c,4,5   0      d,6,7,8  1      c,4,5,0    1
 *
 * A first row needs one vote for its length, and a majority for that or a lower
 * one, which lets a few faulty rows pass. With no majority, every row must fit.
 */
function startsLowerTriangle(
  first: TableRow,
  below: readonly TableRow[],
): boolean {
  if (most(below, (row) => !startsLike(row, first))) return false;
  const { length } = first.cells;
  const votes = below.map(({ cells }, at) => cells.length - (at + 1));
  // If the very next row is too long, it is likelier the top of the table.
  if (votes[0] > length) return false;
  const majority = majorityOf(votes);
  if (majority === undefined) return growWithEmptyCells(below, length);
  const hasVote = below.some((row, at) =>
    votes[at] === length && startsLike(row, first)
  );
  return hasVote && majority <= length;
}

/** The value that more than half of the votes have, if any. */
function majorityOf(votes: readonly number[]): number | undefined {
  return votes.find((vote) => most(votes, (other) => other === vote));
}

/**
 * Whether each row is one longer than the last, if it may count some of its empty
 * cells. `b,` and `c,4,5` are so below `a`, though their votes are 0 and 1.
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

/**
 * Whether the row has the indent of `first`, as many names, and none of them
 * past the end of `first`, where only distances belong. So `b,3` starts like `a`,
 * but `,b,3`, `x,b,3` and `2,b,3` do not.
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
