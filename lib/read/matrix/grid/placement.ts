/**
 * A placement is a layout fitted to one table: it says in which row and column
 * of the table each cell of the matrix stands. Tools that write the same layout
 * differ in small ways, and the first rows show which variant a file has:
 *
 * - whether its first line is a title (ambiguous_title.ts);
 * - how its header lines up with the rows (header.ts);
 * - where an upper triangle's rows start (upper.ts).
 *
 * These are the same three samples as an upper triangle. Columns count from 0:
 *
 *     aligned           flush             without its first column
 *     a,,3,4            a,3,4             3,4
 *     b,,,5             b,5               ,5
 *     c                 c
 *     `firstColumn` 1   `isFlush`         `firstColumn` -1
 */
import type { TableRow } from "../../table/table.ts";
import type { Layout } from "../layout/layout.ts";
import { startsWithAmbiguousTitle } from "./ambiguous_title.ts";
import type { Frame } from "./frame.ts";
import { type Header, headerOf } from "./header.ts";
import { areFlush, startAtSecondColumn } from "./upper.ts";

/** A layout, fitted to a frame: a table's first rows, with its title and margin found. */
export interface Placement extends Layout, Header {
  /** How many empty columns indent the table. */
  readonly margin: number;
  /** The table's column that holds the labels, if the layout has any. */
  readonly labelColumn: number;
  /**
   * The table's column that holds column 0 of the matrix. If the file leaves that
   * column out it can be -1, so that column 1 is the table's column 0.
   */
  readonly firstColumn: number;
  /** The line of the header, or else of the first row. */
  readonly topLine: number;
  /** The first rows below any header. */
  readonly body: readonly TableRow[];
  /** Whether this layout takes the frame's first row for a title. */
  readonly hasAmbiguousTitle: boolean;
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
  const hasAmbiguousTitle = startsWithAmbiguousTitle(
    layout,
    frame.rows,
    labelColumn,
  );
  const rows = frame.rows.slice(hasAmbiguousTitle ? 1 : 0);
  const body = rows.slice(layout.header ? 1 : 0);
  // The distances start in this column, after any margin and labels.
  const left = layout.labels ? labelColumn + 1 : margin;
  const isFlush = areFlush(layout, body, left);
  const skipsColumn = !isFlush && startAtSecondColumn(layout, body, left);
  const placement = {
    ...layout,
    ...headerOf(layout, { ...frame, rows }),
    margin,
    labelColumn,
    firstColumn: skipsColumn ? left - 1 : left,
    topLine: rows[0].line,
    body,
    hasAmbiguousTitle,
    isFlush,
  };
  return { ...placement, size: sizeOf(placement) };
}

/** The number of samples, if the header or the first rows show it. */
function sizeOf(placement: Omit<Placement, "size">): number | undefined {
  const { part, header, labels, diagonal, names } = placement;
  if (part !== "lower") return header ? names.length : sizeByWidth(placement);
  // Without a diagonal the last column has no cells, so papers may leave it out of
  // the header. Each of these has three samples:
  //
  //     `lacksFirstRow`    `hasPlaceholders`
  //     ,a,b               ,1,2
  //     b,3                a
  //     c,4,5              b,3
  //                        c,4,5
  const mayLackName = labels && !diagonal &&
    (placement.lacksFirstRow || placement.hasPlaceholders);
  return header && !mayLackName ? names.length : undefined;
}

/**
 * The first row of a square or an upper triangle spans the matrix. But empty
 * cells at its end may be mere padding, so they count only as far as some row
 * has a cell that is filled. A row's `width` counts them, and its `cells` do not.
 */
function sizeByWidth(
  { body, firstColumn, isFlush, diagonal }: Omit<Placement, "size">,
): number {
  // If flush, row k stands k columns left of where the first row has its cells.
  const filled = body.map(({ cells }, k) => cells.length + (isFlush ? k : 0));
  const columns = Math.min(body[0].width, Math.max(...filled)) - firstColumn;
  // A flush row with no diagonal has no cell for its own sample.
  return isFlush && !diagonal ? columns + 1 : columns;
}
