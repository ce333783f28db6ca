/**
 * A span is where one row's distances stand. Columns are counted in two ways:
 * the row `b,3,0,5` holds the matrix's columns `[0, 3)` in the table's columns
 * `[1, 4)`. A row must fill its span, and hold no distance outside it.
 */
import { unexpected } from "../../../input_error.ts";
import { columnsOf, type Row } from "../../../island/matrix.ts";
import { option } from "../../../options.ts";
import { plural, quote } from "../../../wording.ts";
import type { TableRow } from "../../table/table.ts";
import type { CellParser } from "../distances.ts";
import { nameOfLayout } from "../layout/layout.ts";
import type { Placement } from "./placement.ts";

/** Row `index` holds the matrix's columns `[from, to)`. Add `shift` to get the table's. */
export interface Span {
  readonly index: number;
  readonly from: number;
  readonly to: number;
  readonly shift: number;
}

/** The span of a row that has been started. O(1). */
export function spanOf(placement: Placement, { index, cells }: Row): Span {
  const [from, to] = columnsOf(placement, index, cells.length);
  const shift = placement.firstColumn - (placement.isFlush ? from : 0);
  return { index, from, to, shift };
}

/** Refuses a row that ends before its span does, or after the matrix. O(1). */
export function requireWidth(
  { cells, width, line }: TableRow,
  { index, from, to, shift }: Span,
  { part, diagonal, isFlush, size }: Placement,
): void {
  const distancesUpTo = (end: number): string =>
    plural(Math.max(0, end - shift - from), "distance");
  // The very last cell of a square is its diagonal, which may be left off.
  const end = part === "square" && index === to - 1 ? to - 1 : to;
  if (from < to && width < end + shift) {
    const found = `a row that is cut short, with ${distancesUpTo(width)}`;
    throw unexpected(found, String(to - from), line);
  }
  if (size !== undefined && cells.length > size + shift) {
    throw unexpected(distancesUpTo(cells.length), String(to - from), line);
  }
  // Padding makes `c,4,0,` as wide as `c,4,5,0`, but leaves its diagonal empty.
  if (part !== "square" && diagonal && !isFlush && !cells[index + shift]) {
    const found = "a row that is cut short";
    throw unexpected(found, "it to reach the diagonal", line);
  }
}

/** Refuses any cell in the margin, and a distance in a triangle's other half. O(row). */
export function requireNothingOutside(
  { cells, line }: TableRow,
  { from, to, shift }: Span,
  placement: Placement,
  parser: CellParser,
): void {
  const { margin, firstColumn } = placement;
  const outside = cells.findIndex((cell, at) => {
    if (at < margin) return cell !== "";
    const isInSpan = at >= from + shift && at < to + shift;
    return at >= firstColumn && !isInSpan && !parser.isMissing(cell);
  });
  if (outside < 0) return;
  const place = `column ${outside + 1} of the table`;
  const wanted = outside < margin
    ? "nothing to the left of the table"
    : `nothing outside the ${placement.part} triangle${
      squareAdvice(placement)
    }`;
  throw unexpected(`${quote(cells[outside])} in ${place}`, wanted, line);
}

/** Offers to read a square, if the first rows are equally wide. */
function squareAdvice(placement: Placement): string {
  const [first, second] = placement.body;
  if (!second || first.width !== second.width) return "";
  const square = nameOfLayout({ ...placement, part: "square" });
  return `; ${option("layout", square)} reads a square`;
}
