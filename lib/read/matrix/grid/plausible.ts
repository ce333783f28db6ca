/**
 * Picks the trials whose failure is worth reporting, when none has passed. Most
 * have failed only because their layout is not the file's, and their messages
 * would mislead. So this guesses from where the words are whether the table has
 * a header and labels, and keeps the layouts that agree.
 */
import { most } from "../../../arrays.ts";
import type { CellOptions } from "../../../island/matrix.ts";
import { isWord } from "../../table/cell_kinds.ts";
import type { Trial } from "../layout/trial.ts";
import type { Frame } from "./frame.ts";
import { isName, namesAgree } from "./names.ts";
import type { Placement } from "./placement.ts";
import { findHalfEmptySquare } from "./rules.ts";

/**
 * Those of the twenty trials that suit the table's look, with the likelier
 * shape first. There is at least one. O(the frame's cells).
 */
export function plausibleTrials(
  trials: readonly Trial<Placement>[],
  frame: Frame,
  options: CellOptions,
): Trial<Placement>[] {
  const { header, labels } = guessNames(trials, frame);
  const suited = trials.filter(({ layout }) =>
    layout.header === header && layout.labels === labels
  );
  const triangles = suited.filter(({ layout }) => layout.part !== "square");
  const [square] = suited.filter(({ layout }) => layout.part === "square");
  if (!looksLikeTriangle(square, options)) return [square, ...triangles];
  // A square that did read would outrank the triangles and hide their faults.
  return square.refusal ? [...triangles, square] : triangles;
}

/** Whether the table seems to have a header, and labels. */
function guessNames(
  trials: readonly Trial<Placement>[],
  { rows, labelColumn }: Frame,
): { header: boolean; labels: boolean } {
  const labelCells = rows.map(({ cells }) => cells[labelColumn] ?? "");
  // Three rows that each grow longer are a lower triangle's, with no header.
  const [first, second, third] = rows.map(({ cells }) => cells.length);
  if (first < second && second < third) {
    return { header: false, labels: most(labelCells, isName) };
  }
  if (trials.some(({ layout }) => hasAgreeingNames(layout))) {
    return { header: true, labels: true };
  }
  const topCells = rows[0].cells.filter(Boolean);
  const header = topCells.length > 1 && most(topCells, isWord);
  return { header, labels: most(labelCells.slice(header ? 1 : 0), isName) };
}

/** Whether the rows that were tried as a square grow, or leave half of it empty. */
function looksLikeTriangle(
  square: Trial<Placement>,
  options: CellOptions,
): boolean {
  const [first, second] = square.layout.body;
  if (first?.width < second?.width) return true;
  return !square.refusal && findHalfEmptySquare(square, options) !== undefined;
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
