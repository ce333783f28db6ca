/** The rules for a table, which has no count to check a layout against. */
import type { CellOptions } from "../../../island/matrix.ts";
import { quote } from "../../../wording.ts";
import { isFigure, isNearlyNumber } from "../../table/decimal_mark.ts";
import {
  edgeIsNoDiagonal,
  namesAreNoTypos,
  type Rule,
} from "../layout/rules.ts";
import type { Trial } from "../layout/trial.ts";
import type { Placement } from "./placement.ts";

/** A layout must break none of these. */
export const TABLE_RULES: readonly Rule<Placement>[] = [
  hasValues,
  squareHasBothHalves,
  triangleShowsItsHalf,
  edgeIsNoDiagonal,
  cornerIsNoDistance,
  diagonalHasItsCorner,
  namesAreNoTypos,
];

/** Else any list of words would pass for a triangle with every cell empty. */
function hasValues(trial: Trial): string | undefined {
  const hasNumber = trial.someDistance(Number.isFinite) ||
    trial.alongDiagonal().some(Number.isFinite);
  if (!hasNumber && !trial.hasMissingWord) return "no numbers";
}

/** Else every triangle would pass for a square with cells missing. */
export function squareHasBothHalves(
  trial: Trial,
  { halves }: CellOptions,
): string | undefined {
  if (trial.layout.part !== "square") return;
  const pairs = [...trial.pairs()];
  const hasLower = pairs.some(([a, b]) => Number.isFinite(trial.cell(a, b)));
  const hasUpper = pairs.some(([a, b]) => Number.isFinite(trial.cell(b, a)));
  if (hasLower === hasUpper || halves === (hasLower ? "lower" : "upper")) {
    return;
  }
  return "a square with one half missing";
}

/**
 * Else a sparse square would pass for a padded triangle, if its first samples
 * have no distance among them. Read as a square, a triangle loses nothing.
 */
function triangleShowsItsHalf(trial: Trial<Placement>): string | undefined {
  const { part, isFlush, lacksFirstRow, body: [first, second] } = trial.layout;
  if (part === "square" || isFlush || lacksFirstRow || trial.isWholeFile) {
    return;
  }
  if (first?.width !== second?.width) return;
  const isShown = [...trial.pairs()].some(([a, b]) =>
    Number.isFinite(trial.cell(a, b)) || Number.isFinite(trial.cell(b, a))
  );
  if (!isShown) return "no distance among the first samples";
}

/** Else a first cell that is not 0 would turn a row and a column into names. */
function cornerIsNoDistance(
  { layout: { corner = "" }, names }: Trial<Placement>,
): string | undefined {
  if (isNearlyNumber(corner) && names.some(isFigure)) {
    return `the number ${quote(corner)} in the corner`;
  }
}

/** Names that are numbers, around an empty corner, would pass for one more sample. */
function diagonalHasItsCorner(trial: Trial<Placement>): string | undefined {
  const { part, header, labels, body, margin } = trial.layout;
  if (part !== "square" || header || labels || body[0].cells[margin]) return;
  const others = trial.alongDiagonal().slice(1);
  if (others.every(Number.isFinite)) return "an empty corner";
}
