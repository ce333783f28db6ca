/**
 * Lines a header up with the rows below it. The corner is the header's cell
 * above the labels, and R leaves it out. Papers leave out the first row of a
 * lower triangle, which has no distances.
 *
 *     in full       no corner     no first row
 *     ,a,b,c        a,b,c         ,a,b
 *     a             a             b,3
 *     b,3           b,3           c,4,5
 *     c,4,5         c,4,5
 */
import { range } from "../../../arrays.ts";
import { isNearlyNumber } from "../../table/cell_kinds.ts";
import type { Layout } from "../layout/layout.ts";
import type { Frame } from "./frame.ts";
import { arePlaceholders, namesAgree } from "./names.ts";

/** A table's header, as one layout reads it. */
export interface Header {
  /** The columns' names, if it has a header. */
  readonly names: readonly string[];
  /** Whether those are only V1, V2 or 1, 2, so that the labels name the samples. */
  readonly hasPlaceholders: boolean;
  /** The corner, if there are both header and labels and it is not left out. */
  readonly corner?: string;
  /** Whether it is a lower triangle that starts with its second sample. */
  readonly lacksFirstRow: boolean;
}

/**
 * The header under this layout. If the layout has none, it has no names. O(the
 * frame's rows).
 */
export function headerOf(layout: Layout, frame: Frame): Header {
  const { rows: [{ cells }, ...body], margin, labelColumn } = frame;
  const lacksFirstRow = leavesOutFirstRow(layout, frame);
  if (!(layout.header && layout.labels)) {
    const names = layout.header ? cells.slice(margin) : [];
    return { names, hasPlaceholders: false, lacksFirstRow };
  }
  const labels = body.map((row) => row.cells[labelColumn]);
  const startsPlaceholders = (column: number): boolean =>
    !lacksFirstRow && arePlaceholders(cells.slice(column), labels[0]);
  const startsNames = (column: number): boolean => {
    const ofFirstLabel = lacksFirstRow ? column + 1 : column;
    return labels.some((label, k) =>
      namesAgree(label, cells[ofFirstLabel + k])
    );
  };
  // The names start after the corner, or further left if there is none. If two
  // starts are possible, take the left one for placeholders, as 0 in `0,1,2` is no
  // corner. Take the right one for names, as the first a in `a,a,b` is a corner.
  const afterCorner = labelColumn + 1;
  const columns = Array.from(range(margin, afterCorner + 1));
  const start = columns.find(startsPlaceholders) ??
    columns.findLast(startsNames) ?? afterCorner;
  return {
    names: cells.slice(start),
    hasPlaceholders: startsPlaceholders(start),
    corner: start === afterCorner ? cells[labelColumn] : undefined,
    lacksFirstRow,
  };
}

/** Whether a lower triangle with no diagonal starts at its second sample. */
function leavesOutFirstRow(
  { part, header, labels, diagonal }: Layout,
  { rows, margin, labelColumn }: Frame,
): boolean {
  // With labels alone, nothing else could name the first sample.
  if (part !== "lower" || diagonal || (labels && !header)) return false;
  const body = rows.slice(header ? 1 : 0);
  const left = labels ? labelColumn + 1 : margin;
  // If the first row is left out, distances stand where the diagonal would.
  if (body.some(({ cells }, row) => isNearlyNumber(cells[left + row] ?? ""))) {
    return true;
  }
  // Those distances may all be missing. With labels, the first row is still known
  // to be left out if the first label is the header's second name.
  const [first, next] = body;
  if (labels) {
    const secondName = rows[0].cells[left + 1];
    return namesAgree(first?.cells[labelColumn], secondName);
  }
  // `NA` above `4,NA` is a distance, whereas a dash may stand for the diagonal.
  const hasLetter = /[a-z]/i.test(first?.cells[left] ?? "");
  return hasLetter && first.width < next?.width;
}
