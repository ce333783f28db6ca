/**
 * Tells whether a line that starts with a word is the first row of a table with
 * labels. Each test is O(the cells below).
 */
import { isNumeric, isWord } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import { isName, most } from "./names.ts";

/**
 * Whether it starts a lower triangle, in which each row has one more cell than
 * the last. Here `a` does, as the rows below reach 2 and 3 cells:
 *
 *     SNPs      the rows below should have 2, 3 and 4 cells, and each is one short
 *     a
 *     b,3
 *     c,4,5
 */
export function startsLowerTriangle(
  top: TableRow,
  below: readonly TableRow[],
): boolean {
  const lengthFor = (at: number): number => top.cells.length + 1 + at;
  /** By row: how many more cells it has than it should. */
  const surplus = below.map(({ cells }, at) => cells.length - lengthFor(at));
  if (surplus[0] > 0 || !most(below, (row) => startsLike(row, top))) {
    return false;
  }
  const usual = surplus.find((one) => most(surplus, (other) => other === one));
  if (usual === undefined) {
    // Missing cells at the rows' ends may be empty, which hides their lengths.
    return below.every(({ width }, at) =>
      surplus[at] <= 0 && width >= lengthFor(at)
    );
  }
  return usual <= 0 &&
    below.some((row, at) => surplus[at] === 0 && startsLike(row, top));
}

/** Whether it starts a square or an upper triangle: a label and values, as wide as the next row. */
export function startsWideTable(
  top: TableRow,
  below: readonly TableRow[],
): boolean {
  const [next] = below;
  const labelAt = top.cells.findLastIndex(isWord);
  const nextLabel = next.cells[labelAt] ?? "";
  const isNextLabelled = nextLabel !== "" && !isNumeric(nextLabel) &&
    next.cells.findLastIndex(isWord) <= labelAt;
  const hasValues = labelAt < top.cells.length - 1;
  return isNextLabelled && hasValues && top.width >= next.width &&
    !areGrowing(below);
}

/** Whether the rows get wider, as those of a lower triangle do unless it is padded. */
export function areGrowing(rows: readonly TableRow[]): boolean {
  return rows[rows.length - 1].width > rows[0].width;
}

/** Whether the row has the indent of `top`, and its names in the same cells. */
function startsLike(row: TableRow, top: TableRow): boolean {
  const indentOf = ({ cells }: TableRow): number => cells.findIndex(Boolean);
  // A row whose label is a number counts as having one name.
  const namesIn = ({ cells }: TableRow): number =>
    Math.max(1, cells.filter(isName).length);
  return indentOf(row) === indentOf(top) && namesIn(row) === namesIn(top) &&
    row.cells.findLastIndex(isName) < top.cells.length;
}
