/**
 * Lines a header up with the rows below it. R leaves out the corner, and a paper
 * leaves out the first row of a lower triangle, which has no distances:
 *
 *     ,a,b,c        a,b,c         ,a,b
 *     a             a             b,3
 *     b,3           b,3           c,4,5
 *     c,4,5         c,4,5
 */
import { range } from "../../../arrays.ts";
import { isNearlyNumber } from "../../table/decimal_mark.ts";
import type { Layout } from "../layout/layout.ts";
import type { Frame } from "./frame.ts";
import { arePlaceholders, namesAgree } from "./names.ts";

/** How a table starts. */
export interface TableTop {
  /** The columns' names, if it has a header. */
  readonly names: readonly string[];
  /** Whether those are only V1, V2 or 1, 2, so that the labels name the samples. */
  readonly hasPlaceholders: boolean;
  /** The cell before the names, where there are labels too and it is not left out. */
  readonly corner?: string;
  readonly lacksFirstRow: boolean;
}

/** O(the frame's rows). */
export function topOf(layout: Layout, frame: Frame): TableTop {
  const { rows: [{ cells: header }, ...body], margin, labelColumn } = frame;
  const lacksFirstRow = leavesOutFirstRow(layout, frame);
  if (!(layout.header && layout.labels)) {
    const names = layout.header ? header.slice(margin) : [];
    return { names, hasPlaceholders: false, lacksFirstRow };
  }
  // The names stand above their columns, or further left if there is no corner.
  const afterCorner = labelColumn + 1;
  const starts = Array.from(range(margin, afterCorner + 1));
  const labels = body.map(({ cells }) => cells[labelColumn]);
  const firstIndex = lacksFirstRow ? 1 : 0;
  const ofPlaceholders = starts.find((start) =>
    !lacksFirstRow && arePlaceholders(header.slice(start), labels[0])
  );
  const ofNames = starts.findLast((start) =>
    labels.some((label, row) =>
      namesAgree(label, header[start + firstIndex + row])
    )
  );
  const start = ofPlaceholders ?? ofNames ?? afterCorner;
  return {
    names: header.slice(start),
    hasPlaceholders: ofPlaceholders !== undefined,
    corner: start === afterCorner ? header[labelColumn] : undefined,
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
  // Each row then has one more distance, where its diagonal would be.
  if (body.some(({ cells }, row) => isNearlyNumber(cells[left + row] ?? ""))) {
    return true;
  }
  // Those distances may all be missing. The first label or a lone NA tells then.
  const [first, second] = body;
  if (labels) {
    return namesAgree(first?.cells[labelColumn], rows[0].cells[left + 1]);
  }
  return /[a-z]/i.test(first?.cells[left] ?? "") && first.width < second?.width;
}
