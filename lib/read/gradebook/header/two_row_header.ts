/**
 * Tells when a header has two rows. The upper one then groups the lower one's
 * headings, and the name's heading may be in either:
 *
 *     Name  Term 1         Term 2
 *           Art     Maths  Art     Maths
 */
import { isNumeric } from "../../table/cell_kinds.ts";
import type { TableRow } from "../../table/table.ts";
import { Header, repeatsIn } from "./header.ts";
import { isAbsent, isPostingPolicy } from "../words.ts";

/** Gives the columns that a header has for the name. */
type NameFinder = (header: Header) => readonly number[];

/** The header that row `index` would make, with the row above or below if one belongs. O(cells). */
export function headerAt(
  sample: readonly TableRow[],
  index: number,
  nameColumnsOf: NameFinder,
): Header {
  const [above, row, below] = [-1, 0, 1].map((by) => sample[index + by]);
  const single = Header.of(row);
  const nameColumns = nameColumnsOf(single);
  if (below && isLowerRow(row, below, nameColumns, nameColumnsOf)) {
    return Header.of(row, below);
  }
  if (above && isUpperRow(above, row, nameColumns, nameColumnsOf)) {
    return Header.of(above, row);
  }
  return single;
}

/** Whether `below` is the second row of a header whose first has the `nameColumns`. */
function isLowerRow(
  { cells: upper }: TableRow,
  below: TableRow,
  nameColumns: readonly number[],
  nameColumnsOf: NameFinder,
): boolean {
  if (nameColumns.length === 0) return false;
  const hasStudentsName = nameColumns.some((at) =>
    below.cells[at] && below.cells[at] !== upper[at]
  );
  if (hasStudentsName || !addsHeadings(upper, below.cells, nameColumns[0])) {
    return false;
  }
  // A heading for the name in another column makes `below` the whole header. The
  // upper row is then a title, such as "Name:, Ms Li".
  const hasOtherName = nameColumnsOf(Header.of(below)).some((at) =>
    !nameColumns.includes(at)
  );
  return !hasOtherName;
}

/**
 * Whether the `lower` cells add something to the `upper`. Numbers there are usually
 * full marks. They are headings only if one stands under a blank, to the right of
 * the name. Such a blank is what is left of a merged cell:
 *
 *     No  Name  Quiz
 *               1     2
 */
function addsHeadings(
  upper: readonly string[],
  lower: readonly string[],
  nameColumn: number,
): boolean {
  const added = lower.filter((cell, at) =>
    !isAbsent(cell) && !isPostingPolicy(cell) && cell !== upper[at]
  );
  if (!added.some(isNumeric)) return added.length > 0;
  return lower.some((cell, at) =>
    at > nameColumn && !upper[at] && isNumeric(cell)
  );
}

/**
 * Whether `above` is the first row of a header. It joins the header only if a
 * heading below it is repeated. A row of one cell is only a title.
 *
 *           Term 1         Term 2
 *     Name  Art     Maths  Art     Maths
 */
function isUpperRow(
  above: TableRow,
  { cells }: TableRow,
  nameColumns: readonly number[],
  nameColumnsOf: NameFinder,
): boolean {
  const hasName = nameColumns.length > 0;
  // Without a name's heading the row may be a student, whose marks may repeat.
  const headings = hasName ? cells : cells.filter((cell) => !isNumeric(cell));
  const isTitle = above.cells.filter(Boolean).length <= 1;
  if (isTitle || repeatsIn(headings).size === 0) return false;
  // If only `above` has a heading for the name, it is the header, over a student.
  const isHeaderAbove = !hasName && nameColumnsOf(Header.of(above)).length > 0;
  return !isHeaderAbove;
}
