/**
 * A placement is a layout fitted to one table: it says in which row and column
 * of the table each cell of the matrix stands. Tools that write the same layout
 * differ in small ways, and the first rows show which variant a file has. Here
 * are three ways to write one `upper` triangle of three samples:
 *
 *     aligned            flush              aligned, no first column
 *     ,3,4               3,4                3,4
 *     ,,5                5                  ,5
 *     `firstColumn` 0    `isFlush`          `firstColumn` -1
 *
 * A triangle like this one, with no names and no diagonal, is called bare.
 */
import { isNearlyNumber } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import type { Layout } from "../layout/layout.ts";
import type { Frame } from "./frame.ts";
import { type Header, headerOf } from "./header.ts";
import { isName } from "./names.ts";

/** A layout, fitted to a frame. `margin` and `labelColumn` are the frame's. */
export interface Placement extends Layout, Header {
  readonly margin: number;
  readonly labelColumn: number;
  /**
   * The table's column that holds column 0 of the matrix, or -1 if that is left
   * out.
   */
  readonly firstColumn: number;
  /** The line of the header, or else of the first row. */
  readonly topLine: number;
  /** The first rows below any header. */
  readonly body: readonly TableRow[];
  /**
   * Whether the frame starts with a few words that this layout takes for a
   * title. The frame kept them because another layout may need them as names.
   */
  readonly hasShortTitle: boolean;
  /** Whether it is an upper triangle whose rows all start on the left. */
  readonly isFlush: boolean;
  /**
   * The number of samples. A lower triangle may not show it until its last row.
   */
  readonly size: number | undefined;
}

/**
 * Fits the layout to the frame, in O(the frame's rows). It always gives a
 * placement: only a reader can tell whether the rows obey it.
 */
export function placementOf(layout: Layout, frame: Frame): Placement {
  const { margin, labelColumn } = frame;
  const hasShortTitle = startsWithShortTitle(layout, frame);
  const rows = frame.rows.slice(hasShortTitle ? 1 : 0);
  const body = rows.slice(layout.header ? 1 : 0);
  // The distances start in this column, after any margin and labels.
  const left = layout.labels ? labelColumn + 1 : margin;
  const isFlush = layout.part === "upper" && areFlush(layout, body, left);
  const skipsColumn = !isFlush && startsAtSecondColumn(layout, body, left);
  const placement = {
    ...layout,
    ...headerOf(layout, { ...frame, rows }),
    margin,
    labelColumn,
    firstColumn: skipsColumn ? left - 1 : left,
    topLine: rows[0].line,
    body,
    hasShortTitle,
    isFlush,
  };
  return { ...placement, size: sizeOf(placement) };
}

/**
 * Whether the first row is a title under this layout: it holds only names, they
 * are too few for the samples, and the layout has no use for them.
 */
function startsWithShortTitle(
  layout: Layout,
  { rows: [{ cells }, ...below], labelColumn }: Frame,
): boolean {
  const { part, header, labels, diagonal } = layout;
  const words = cells.filter(Boolean);
  if (header || below.length < 2) return false;
  // Above labels that are words, a lone number such as a year is a title too.
  const isLoneNumber = labels && words.length === 1 &&
    below.every((row) => isName(row.cells[labelColumn] ?? ""));
  if (!isLoneNumber && !words.every(isName)) return false;
  // The first row of such a triangle is a label alone.
  const isFirstLabel = part === "lower" && labels && !diagonal &&
    cells[labelColumn];
  if (isFirstLabel) return false;
  // A bare triangle that starts with a number has one row fewer than samples.
  const lacksRow = isBare(layout) &&
    isNearlyNumber(below[0].cells.find(Boolean) ?? "");
  const samples = below.length + (lacksRow ? 1 : 0);
  return words.length === 1 || words.length < samples;
}

/**
 * Whether an upper triangle's rows are flush: they get shorter, or they have a
 * number where aligned rows would be blank.
 */
function areFlush(
  layout: Layout,
  body: readonly TableRow[],
  left: number,
): boolean {
  if (body.length > 1 && body[1].width < body[0].width) return true;
  // An aligned row is blank before its diagonal. The diagonal's place holds a
  // number only if the diagonal is written, or if a bare triangle has moved
  // left by leaving out its first column.
  const mayFillDiagonal = isBare(layout) ||
    (layout.diagonal && isNearlyNumber(body[0]?.cells[left] ?? ""));
  return body.some(({ cells }, row) => {
    const blanks = mayFillDiagonal ? row : row + 1;
    return cells.slice(left, left + blanks).some(isNearlyNumber);
  });
}

/**
 * Whether the table's column `left` holds the matrix's second column. The first
 * column of a bare upper triangle is empty, so the writer may have left it out,
 * or the frame may have counted it as margin.
 */
function startsAtSecondColumn(
  layout: Layout,
  [first, second]: readonly TableRow[],
  left: number,
): boolean {
  if (layout.part !== "upper" || !isBare(layout)) return false;
  return isNearlyNumber(first.cells[left] ?? "") ||
    (left > 0 && !second?.cells[left]);
}

/** The number of samples, if the header or the first rows show it. */
function sizeOf(placement: Omit<Placement, "size">): number | undefined {
  const { part, header, labels, diagonal, names, body, isFlush } = placement;
  if (part === "lower") {
    // Without a diagonal the last column has no cells, and may lack its name.
    const mayLackName = labels && !diagonal &&
      (placement.lacksFirstRow || placement.hasPlaceholders);
    return header && !mayLackName ? names.length : undefined;
  }
  if (header) return names.length;
  // The first row spans the matrix, but empty cells at its end may be mere
  // padding. They count only as far as some row has a cell that is filled.
  const ends = body.map(({ cells }, row) => cells.length + (isFlush ? row : 0));
  const end = Math.min(body[0].width, Math.max(...ends));
  const columns = end - placement.firstColumn;
  // A flush row with no diagonal has no cell for its own sample.
  return isFlush && !diagonal ? columns + 1 : columns;
}

/** Whether it is a triangle of distances alone: no names, and no diagonal. */
function isBare({ header, labels, diagonal }: Layout): boolean {
  return !header && !labels && !diagonal;
}
