/**
 * Where a layout's cells stand in a table. Tools that write the same layout
 * differ in small ways, and the rows show which of those variants they have.
 */
import { isNearlyNumber } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import type { Layout } from "../layout/layout.ts";
import type { Frame } from "./frame.ts";
import { type Header, headerOf } from "./header.ts";
import { isName } from "./names.ts";

/** A layout, placed in its frame. */
export interface Placement extends Layout, Header {
  readonly margin: number;
  readonly labelColumn: number;
  /** The table's column for the matrix's first. A bare upper triangle may leave that out, which makes it -1. */
  readonly firstColumn: number;
  /** The line of the header, or else of the first row. */
  readonly topLine: number;
  /** The first rows below any header. */
  readonly body: readonly TableRow[];
  /** A word or two above the rows are a title, unless the layout has a place for them. */
  readonly hasShortTitle: boolean;
  /** An upper triangle whose rows all start on the left. */
  readonly isFlush: boolean;
  /** Unknown for a lower triangle that no header counts. */
  readonly size: number | undefined;
}

/** O(the frame's rows). Only the reader can tell whether the rows do fit. */
export function placementOf(layout: Layout, frame: Frame): Placement {
  const { part, header, labels, diagonal } = layout;
  const { margin, labelColumn } = frame;
  const hasShortTitle = startsWithShortTitle(layout, frame);
  const rows = frame.rows.slice(hasShortTitle ? 1 : 0);
  const body = rows.slice(header ? 1 : 0);
  const left = labels ? labelColumn + 1 : margin;
  const startsWithNumber = isNearlyNumber(body[0]?.cells[left] ?? "");
  // Nothing stands in the first column of a bare upper triangle, so it may be gone.
  const isBare = part === "upper" && !diagonal && !header && !labels;
  const isFlush = part === "upper" &&
    startOnTheLeft(body, left, isBare || (diagonal && startsWithNumber));
  const isIndented = margin > 0 && !body[1]?.cells[left];
  const lacksFirstColumn = isBare && !isFlush &&
    (startsWithNumber || isIndented);
  const firstColumn = lacksFirstColumn ? left - 1 : left;
  const heading = headerOf(layout, { ...frame, rows }, left);

  function sizeOf(): number | undefined {
    const { names, lacksFirstRow, hasPlaceholders } = heading;
    if (part === "lower") {
      // Without a diagonal the last column has no cells, and may lack its name.
      const mayLackName = labels && !diagonal &&
        (lacksFirstRow || hasPlaceholders);
      return header && !mayLackName ? names.length : undefined;
    }
    if (header) return names.length;
    const cells = widthOf(body, isFlush) - firstColumn;
    return isFlush && !diagonal ? cells + 1 : cells;
  }

  return {
    ...layout,
    ...heading,
    margin,
    labelColumn,
    firstColumn,
    topLine: rows[0].line,
    body,
    hasShortTitle,
    isFlush,
    size: sizeOf(),
  };
}

/** Whether the first row is words, fewer than the samples, that are not the first label. */
function startsWithShortTitle(
  { part, header, labels, diagonal }: Layout,
  { rows: [{ cells }, ...below], labelColumn }: Frame,
): boolean {
  const words = cells.filter(Boolean);
  if (header || below.length === 0 || !words.every(isName)) return false;
  if (part === "lower" && labels && !diagonal && cells[labelColumn]) {
    return false;
  }
  // A bare triangle has one row fewer than it has samples.
  const isBare = !labels && !diagonal &&
    isNearlyNumber(below[0].cells.find(Boolean) ?? "");
  return words.length === 1 || words.length < below.length + (isBare ? 1 : 0);
}

/**
 * Whether an upper triangle's rows get shorter, or have a number where rows that
 * stand in line are blank. Those are blank up to their diagonal, and on it too
 * unless `isWritten`.
 */
function startOnTheLeft(
  body: readonly TableRow[],
  left: number,
  isWritten: boolean,
): boolean {
  if (body.length > 1 && body[1].width < body[0].width) return true;
  return body.some(({ cells }, row) =>
    cells.slice(left, left + row + (isWritten ? 0 : 1)).some(isNearlyNumber)
  );
}

/** The first row's last cells may be empty for missing, which a later row then shows. */
function widthOf(body: readonly TableRow[], isFlush: boolean): number {
  const ends = body.map(({ cells }, row) => cells.length + (isFlush ? row : 0));
  return Math.min(body[0].width, Math.max(...ends));
}
