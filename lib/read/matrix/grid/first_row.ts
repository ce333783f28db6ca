/**
 * A line that starts with a word may be a title, or the first row of a table
 * with labels. These tests recognise such a row by how well it fits the rows
 * below it. Each needs at least one row below, and takes O(their cells).
 */
import { isNumeric, isWord } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import { isName, most } from "./names.ts";

/**
 * Whether `first` starts a lower triangle, in which each row has one more cell
 * than the last. A row's surplus is how many more cells it has than that rule
 * gives it. On the left `a` is a first row, and on the right `SNPs` is not:
 *
 *     a          surplus        SNPs       surplus
 *     b,3        0              a          -1
 *     c,4,5      0              b,3        -1
 *
 * A row whose last distances are empty falls short, so the test allows some
 * rows to. At least one must then have just the expected length.
 */
export function startsLowerTriangle(
  first: TableRow,
  below: readonly TableRow[],
): boolean {
  const expectedLength = (at: number): number => first.cells.length + 1 + at;
  const surplus = below.map(({ cells }, at) =>
    cells.length - expectedLength(at)
  );
  if (surplus[0] > 0 || most(below, (row) => !startsLike(row, first))) {
    return false;
  }
  const usualSurplus = surplus.find((one) =>
    most(surplus, (other) => other === one)
  );
  if (usualSurplus === undefined) {
    // No surplus is shared by most rows, as when many end in empty cells. Each
    // row must then reach its length with those cells, which `width` counts,
    // and not pass it without them.
    return below.every(({ width }, at) =>
      surplus[at] <= 0 && width >= expectedLength(at)
    );
  }
  return usualSurplus <= 0 &&
    below.some((row, at) => surplus[at] === 0 && startsLike(row, first));
}

/**
 * Whether `first` starts a square or an upper triangle, as `a,0,3,4` does above
 * `b,3,0,5`. It must have cells after its label, and the next row must have a
 * label in the same column and be no wider.
 */
export function startsSquareOrUpper(
  first: TableRow,
  below: readonly TableRow[],
): boolean {
  const [next] = below;
  const labelAt = first.cells.findLastIndex(isWord);
  const nextLabel = next.cells[labelAt] ?? "";
  const isNextLabelled = nextLabel !== "" && !isNumeric(nextLabel) &&
    next.cells.findLastIndex(isWord) <= labelAt;
  const hasCellsAfterLabel = labelAt < first.cells.length - 1;
  return isNextLabelled && hasCellsAfterLabel && first.width >= next.width &&
    !areGrowing(below);
}

/** Whether the rows get wider, as those of a lower triangle do unless it is padded. */
export function areGrowing(rows: readonly TableRow[]): boolean {
  return rows[rows.length - 1].width > rows[0].width;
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
