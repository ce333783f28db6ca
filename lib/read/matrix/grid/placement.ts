/**
 * Where a layout's cells stand in a table. Tools that write the same layout
 * differ in small ways, and the rows show which of those variants they have.
 * Here are three ways to write one upper triangle with no names:
 *
 *     in line        flush        with no first column
 *     ,3,4           3,4          3,4
 *     ,,5            5            ,5
 */
import { isNearlyNumber } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import type { Layout } from "../layout/layout.ts";
import type { Frame } from "./frame.ts";
import { type TableTop, topOf } from "./header.ts";
import { isName } from "./names.ts";

/** A layout, placed in its frame. */
export interface Placement extends Layout, TableTop {
  readonly margin: number;
  readonly labelColumn: number;
  /** The table's column for the matrix's first, or -1 if the table leaves that out. */
  readonly firstColumn: number;
  /** The line of the header, or else of the first row. */
  readonly topLine: number;
  /** The first rows below any header. */
  readonly body: readonly TableRow[];
  /** Whether the frame starts with a word or two that this layout takes for a title. */
  readonly hasShortTitle: boolean;
  /** Whether it is an upper triangle whose rows all start on the left. */
  readonly isFlush: boolean;
  /** Unknown for a lower triangle that no header counts. */
  readonly size: number | undefined;
}

/** O(the frame's rows). Only the reader can tell whether the rows do fit. */
export function placementOf(layout: Layout, frame: Frame): Placement {
  const { margin, labelColumn } = frame;
  const hasShortTitle = startsWithShortTitle(layout, frame);
  const rows = frame.rows.slice(hasShortTitle ? 1 : 0);
  const body = rows.slice(layout.header ? 1 : 0);
  const left = layout.labels ? labelColumn + 1 : margin;
  const isFlush = layout.part === "upper" && startOnTheLeft(layout, body, left);
  const isShifted = !isFlush && hasEmptyFirstColumn(layout, body, left);
  const placement = {
    ...layout,
    ...topOf(layout, { ...frame, rows }),
    margin,
    labelColumn,
    firstColumn: isShifted ? left - 1 : left,
    topLine: rows[0].line,
    body,
    hasShortTitle,
    isFlush,
  };
  return { ...placement, size: sizeOf(placement) };
}

/** Whether the first row is words, fewer than the samples, that are not the first label. */
function startsWithShortTitle(
  layout: Layout,
  { rows: [{ cells }, ...below], labelColumn }: Frame,
): boolean {
  const { part, header, labels, diagonal } = layout;
  const words = cells.filter(Boolean);
  if (header || below.length === 0 || !words.every(isName)) return false;
  const isFirstLabel = part === "lower" && labels && !diagonal &&
    cells[labelColumn];
  if (isFirstLabel) return false;
  // A bare triangle that starts with a number has one row fewer than samples.
  const lacksRow = isBare(layout) &&
    isNearlyNumber(below[0].cells.find(Boolean) ?? "");
  return words.length === 1 || words.length < below.length + (lacksRow ? 1 : 0);
}

/** Whether an upper triangle's rows get shorter, or have a number where rows in line are blank. */
function startOnTheLeft(
  layout: Layout,
  body: readonly TableRow[],
  left: number,
): boolean {
  if (body.length > 1 && body[1].width < body[0].width) return true;
  // Rows in line are blank up to their diagonal, and on it too unless it is written.
  const mayHaveNumberThere = isBare(layout) ||
    (layout.diagonal && isNearlyNumber(body[0]?.cells[left] ?? ""));
  return body.some(({ cells }, row) => {
    const end = left + row + (mayHaveNumberThere ? 0 : 1);
    return cells.slice(left, end).some(isNearlyNumber);
  });
}

/** A bare upper triangle's first column is empty, so it is gone or was taken for a margin. */
function hasEmptyFirstColumn(
  layout: Layout,
  [first, second]: readonly TableRow[],
  left: number,
): boolean {
  if (layout.part !== "upper" || !isBare(layout)) return false;
  return isNearlyNumber(first.cells[left] ?? "") ||
    (left > 0 && !second?.cells[left]);
}

function sizeOf(placement: Omit<Placement, "size">): number | undefined {
  const { part, header, labels, diagonal, names, body, isFlush } = placement;
  if (part === "lower") {
    // Without a diagonal the last column has no cells, and may lack its name.
    const mayLackName = labels && !diagonal &&
      (placement.lacksFirstRow || placement.hasPlaceholders);
    return header && !mayLackName ? names.length : undefined;
  }
  if (header) return names.length;
  // The first row's last cells may be empty for missing, which a later row then shows.
  const ends = body.map(({ cells }, row) => cells.length + (isFlush ? row : 0));
  const cells = Math.min(body[0].width, Math.max(...ends)) -
    placement.firstColumn;
  return isFlush && !diagonal ? cells + 1 : cells;
}

/** Whether it is a triangle of distances alone: no names, and no diagonal. */
function isBare({ header, labels, diagonal }: Layout): boolean {
  return !header && !labels && !diagonal;
}
