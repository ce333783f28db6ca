/**
 * Lines a header up with the rows below it. R leaves out the corner, and a paper
 * leaves out the first row of a lower triangle, which has no distances:
 *
 *     ,a,b,c        a,b,c         ,a,b
 *     a             a             b,3
 *     b,3           b,3           c,4,5
 *     c,4,5         c,4,5
 */
import { isNearlyNumber } from "../../table/decimal_mark.ts";
import type { Layout } from "../layout/layout.ts";
import type { Frame } from "./frame.ts";
import { arePlaceholders, namesAgree } from "./names.ts";

/** How a table starts. */
export interface Header {
  /** The columns' names, if it has a header. */
  readonly names: readonly string[];
  /** Whether those are only V1, V2 or 1, 2, so that the labels name the samples. */
  readonly hasPlaceholders: boolean;
  /** The cell before the names, where there are labels too and it is not left out. */
  readonly corner?: string;
  readonly lacksFirstRow: boolean;
}

/** `left` is the table's column for the first distances. O(the frame's rows). */
export function headerOf(
  { part, header, labels, diagonal }: Layout,
  { rows, margin, labelColumn }: Frame,
  left: number,
): Header {
  const body = rows.slice(header ? 1 : 0);
  const mayLackFirstRow = part === "lower" && !diagonal && (header || !labels);
  // Each row then reaches to where its diagonal would be.
  const reachDiagonal = body.some(({ cells }, row) =>
    isNearlyNumber(cells[left + row] ?? "")
  );
  const top = header ? rows[0].cells : [];
  if (!(header && labels)) {
    // Its first row may also be a lone NA, above two cells.
    const startsMissing = /[a-z]/i.test(body[0]?.cells[left] ?? "") &&
      body[0].width < body[1]?.width;
    const lacksFirstRow = mayLackFirstRow && (reachDiagonal || startsMissing);
    return { names: top.slice(margin), hasPlaceholders: false, lacksFirstRow };
  }

  const rowLabels = body.map(({ cells }) => cells[labelColumn]);
  const lacksFirstRow = mayLackFirstRow &&
    (reachDiagonal || namesAgree(rowLabels[0], top[left + 1]));
  for (let start = margin; start <= left && !lacksFirstRow; start++) {
    const names = top.slice(start);
    if (!arePlaceholders(names, rowLabels[0])) continue;
    const corner = start === left ? top[labelColumn] : undefined;
    return { names, hasPlaceholders: true, corner, lacksFirstRow };
  }
  const agreeFrom = (start: number): boolean =>
    rowLabels.some((label, row) =>
      namesAgree(label, top[start + row + (lacksFirstRow ? 1 : 0)])
    );
  let start = left;
  while (start >= margin && !agreeFrom(start)) start--;
  if (start < margin) start = left;
  const corner = start === left ? top[labelColumn] : undefined;
  return {
    names: top.slice(start),
    hasPlaceholders: false,
    corner,
    lacksFirstRow,
  };
}
