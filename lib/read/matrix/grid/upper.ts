/**
 * Tools write an upper triangle in three ways, and its first rows show which.
 * These are the same three samples:
 *
 *     aligned        flush        aligned, without its first column
 *     ,3,4           3,4          3,4
 *     ,,5            5            ,5
 *
 * The last way is only for a bare triangle, with no names and no diagonal: no other
 * has an empty first column to drop.
 *
 * Below, `left` is the table's first column after any margin and labels.
 */
import { isNearlyNumber } from "../../table/cell_kinds.ts";
import type { TableRow } from "../../table/table.ts";
import { isBare, type Layout } from "../layout/layout.ts";

/** Fewer rows than this may end in one more empty cell each by chance. */
const STAIRCASE_ROWS = 16;

/**
 * Whether the rows are a flush upper triangle's: they get shorter, or one has a
 * number where an aligned row would be blank. O(their cells).
 */
export function areFlush(
  layout: Layout,
  rows: readonly TableRow[],
  left: number,
): boolean {
  if (layout.part !== "upper") return false;
  if (rows.length > 1 && rows[1].width < rows[0].width) return true;
  if (areLongStaircase(rows, left)) return true;
  // Row k of an aligned triangle starts with at least this many blanks:
  // - k if the diagonal is filled, as `,0,5` does below `0,3,4`;
  // - k if it is bare, as its first column may be left out;
  // - otherwise k + 1, as the diagonal is blank too.
  const hasFilledDiagonal = layout.diagonal && hasNumberAt(rows[0], left);
  const extraBlanks = hasFilledDiagonal || isBare(layout) ? 0 : 1;
  return rows.some(({ cells }, k) =>
    cells.slice(left, left + k + extraBlanks).some(isNearlyNumber)
  );
}

/** Whether rows that are not flush hold the matrix's second column at `left`. */
export function startAtSecondColumn(
  layout: Layout,
  [first, second]: readonly TableRow[],
  left: number,
): boolean {
  if (layout.part !== "upper" || !isBare(layout)) return false;
  // In `,3,4` above `,,5`, the frame took the empty first column for a margin.
  // A second row such as `,-,-,5` shows fillers, and then no column is empty.
  const isInMargin = left > 0 && !second?.cells[left];
  return isInMargin || hasNumberAt(first, left);
}

/** Whether each row has one filled cell fewer, as `NA,NA,NA`, `NA,NA,` and `NA,,` have. */
function areLongStaircase(rows: readonly TableRow[], left: number): boolean {
  return rows.length >= STAIRCASE_ROWS &&
    rows.every(({ cells }, k) =>
      cells[left] && cells.length === rows[0].cells.length - k
    );
}

function hasNumberAt(row: TableRow | undefined, column: number): boolean {
  return isNearlyNumber(row?.cells[column] ?? "");
}
