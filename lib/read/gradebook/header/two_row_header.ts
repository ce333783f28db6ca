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
  namesIn: NameFinder,
): Header {
  const [above, row, below] = [-1, 0, 1].map((by) => sample[index + by]);
  const single = new Header(row);
  const nameColumns = namesIn(single);
  if (below && isLowerRow(row, below, nameColumns, namesIn)) {
    return new Header(row, below);
  }
  if (above && isUpperRow(above, row, nameColumns, namesIn)) {
    return new Header(above, row);
  }
  return single;
}

/**
 * Whether `below` is the header's second row. It must name no student, and must
 * add something to the upper row. Numbers there are usually full marks, and are
 * headings only if a merged cell spans some of them:
 *
 *     Name  Quiz
 *           1     2
 */
function isLowerRow(
  { cells: upper }: TableRow,
  below: TableRow,
  nameColumns: readonly number[],
  namesIn: NameFinder,
): boolean {
  const { cells } = below;
  const hasStudent = nameColumns.some((at) =>
    cells[at] && cells[at] !== upper[at]
  );
  if (nameColumns.length === 0 || hasStudent) return false;
  const newCells = cells.filter((cell, at) =>
    !isAbsent(cell) && !isPostingPolicy(cell) && cell !== upper[at]
  );
  const hasNumberUnderMerge = cells.some((cell, at) =>
    at > nameColumns[0] && !upper[at] && isNumeric(cell)
  );
  if (newCells.length === 0) return false;
  if (newCells.some(isNumeric) && !hasNumberUnderMerge) return false;
  // If `below` has a heading for the name in another column, it is the whole
  // header, and the upper row is a title such as "Name:, Ms Li".
  return namesIn(new Header(below)).every((at) => nameColumns.includes(at));
}

/**
 * Whether `above` is the header's first row. It is needed where headings repeat,
 * as Art and Maths do in the example. A row of one cell is only a title.
 */
function isUpperRow(
  above: TableRow,
  { cells }: TableRow,
  nameColumns: readonly number[],
  namesIn: NameFinder,
): boolean {
  const hasName = nameColumns.length > 0;
  // Without a name's heading the row may be a student, whose marks may repeat.
  const headings = hasName ? cells : cells.filter((cell) => !isNumeric(cell));
  const isTitle = above.cells.filter(Boolean).length <= 1;
  if (isTitle || repeatsIn(headings).size === 0) return false;
  // If only `above` has a heading for the name, it is the header, over a student.
  const isHeaderAbove = !hasName && namesIn(new Header(above)).length > 0;
  return !isHeaderAbove;
}
