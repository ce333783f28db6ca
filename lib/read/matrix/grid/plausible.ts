/**
 * Picks the trials whose failure is worth reporting, when none has passed. Most
 * have failed only because their layout is not the file's, and their messages
 * would mislead. So this guesses from where the words are whether the table has
 * a header and labels, and keeps the layouts that agree.
 */
import type { CellOptions } from "../../../island/matrix.ts";
import { isWord } from "../../table/decimal_mark.ts";
import type { Trial } from "../layout/trial.ts";
import type { Frame } from "./frame.ts";
import { isName, most, namesAgree } from "./names.ts";
import type { Placement } from "./placement.ts";
import { findHalfEmptySquare } from "./rules.ts";

/**
 * Those of the twenty trials that suit the table's look, with the likelier
 * shape first. There is at least one. O(the frame's cells).
 */
export function plausibleTrials(
  trials: readonly Trial<Placement>[],
  { rows, labelColumn }: Frame,
  options: CellOptions,
): Trial<Placement>[] {
  const firstRow = rows[0].cells.filter(Boolean);
  const labelCells = rows.map(({ cells }) => cells[labelColumn] ?? "");
  // Three rows that each grow longer are a lower triangle's, with no header.
  const [top, next, third] = rows.map(({ cells }) => cells.length);
  const mayBeHeader = !(top < next && next < third);
  const hasBoth = mayBeHeader &&
    trials.some(({ layout }) => hasAgreeingNames(layout));
  const hasHeader = hasBoth ||
    (mayBeHeader && firstRow.length > 1 && most(firstRow, isWord));
  const hasLabels = hasBoth ||
    most(labelCells.slice(hasHeader ? 1 : 0), isName);
  const suited = trials.filter(({ layout: { header, labels } }) =>
    header === hasHeader && labels === hasLabels
  );
  const triangles = suited.filter(({ layout }) => layout.part !== "square");
  const [square] = suited.filter(({ layout }) => layout.part === "square");
  const [first, second] = square.layout.body;
  // It is a triangle if its rows grow, or if it reads as a half-empty square.
  const isTriangle = first?.width < second?.width ||
    (!square.refusal && findHalfEmptySquare(square, options) !== undefined);
  if (!isTriangle) return [square, ...triangles];
  // A square that did read would outrank the triangles and hide their faults.
  return square.refusal ? [...triangles, square] : triangles;
}

/**
 * Whether the placement is a square whose header lists most of its labels or is
 * only placeholders, and whose corner is empty or a name.
 */
function hasAgreeingNames(placement: Placement): boolean {
  const { part, header, labels, corner = "", labelColumn, body } = placement;
  if (part !== "square" || !header || !labels) return false;
  if (corner !== "" && !isName(corner)) return false;
  const names = placement.names.slice(0, body.length + 1);
  return placement.hasPlaceholders ||
    most(
      body,
      ({ cells }) => names.some((name) => namesAgree(cells[labelColumn], name)),
    );
}
