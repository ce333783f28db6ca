/**
 * Tells when a header has two rows. The upper one then groups the lower one's
 * headings, and the name's heading may be in either:
 *
 *     Name  Term 1         Term 2
 *           Art     Maths  Art     Maths
 */
import { isNumeric } from "../table/decimal_mark.ts";
import type { TableRow } from "../table/table.ts";
import { Header, repeatsIn } from "./header.ts";
import { isAbsent, isPostingPolicy } from "./words.ts";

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
  const names = namesIn(single);
  if (below && isLowerRow(row, below, names, namesIn)) {
    return new Header(row, below);
  }
  if (above && isUpperRow(above, row, names, namesIn)) {
    return new Header(above, row);
  }
  return single;
}

/** A lower row has no student's name in it, and holds words, or numbers under a merged cell. */
function isLowerRow(
  { cells: upper }: TableRow,
  below: TableRow,
  names: readonly number[],
  namesIn: NameFinder,
): boolean {
  const { cells } = below;
  const hasStudent = names.some((at) => cells[at] && cells[at] !== upper[at]);
  if (names.length === 0 || hasStudent) return false;
  const added = cells.filter((cell, at) =>
    !isAbsent(cell) && !isPostingPolicy(cell) && cell !== upper[at]
  );
  const isUnderMerged = cells.some((cell, at) =>
    at > names[0] && !upper[at] && isNumeric(cell)
  );
  if (added.length === 0) return false;
  if (added.some(isNumeric) && !isUnderMerged) return false;
  // With a name's heading of its own it is the header, under a title such as "Name:, Ms Li".
  return namesIn(new Header(below)).every((at) => names.includes(at));
}

/** A row whose headings repeat needs the one above to tell them apart, unless that is a title. */
function isUpperRow(
  above: TableRow,
  { cells }: TableRow,
  names: readonly number[],
  namesIn: NameFinder,
): boolean {
  const hasName = names.length > 0;
  // Without a name's heading the row may be a student, whose marks may repeat.
  const headings = hasName ? cells : cells.filter((cell) => !isNumeric(cell));
  const isTitle = above.cells.filter(Boolean).length <= 1;
  if (isTitle || repeatsIn(headings).size === 0) return false;
  return hasName || namesIn(new Header(above)).length === 0;
}
