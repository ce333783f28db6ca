/**
 * The rules by which a trial of a table fails, though its rows could be read. A
 * table needs more of them than PHYLIP does, as it has no count of its samples.
 */
import type { CellOptions } from "../../../island/matrix.ts";
import { quote } from "../../../wording.ts";
import { isFigure, isNearlyNumber } from "../../table/cell_kinds.ts";
import {
  findDiagonalAsDistances,
  findTypoAsName,
  type Rule,
} from "../layout/rules.ts";
import type { Trial } from "../layout/trial.ts";
import type { Placement } from "./placement.ts";

/** Measured distances can break the triangle inequality, but hardly by this factor. */
const FAR_MORE = 4;

/** A layout must break none of these. */
export const TABLE_RULES: readonly Rule<Placement>[] = [
  findNoNumbers,
  findHalfEmptySquare,
  findUnprovenTriangle,
  findDiagonalAsDistances,
  findTitleAsLabel,
  findNumberInCorner,
  findEmptyCorner,
  findTypoAsName,
];

/**
 * Finds a matrix with no number and no word such as NA. Any list of words can
 * be read as a triangle whose cells are all empty.
 */
function findNoNumbers(trial: Trial): string | undefined {
  const hasNumber = trial.someDistance(Number.isFinite) ||
    trial.alongDiagonal().some(Number.isFinite);
  if (!hasNumber && !trial.hasMissingWord) return "no numbers";
}

/**
 * Finds a square with numbers on only one side of its diagonal, which is really
 * a triangle. It passes if the user has asked for just that half.
 */
export function findHalfEmptySquare(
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
 * If the rows are of full width and the tested cells are all missing, a triangle
 * cannot be told from a sparse square. This rejects the triangle, since to read a
 * square is safe for both.
 */
function findUnprovenTriangle(trial: Trial<Placement>): string | undefined {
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

/**
 * Finds a title or a footer that is read as one more label, and so a diagonal
 * that is read as distances. A step is the distance from one sample to the next.
 * Read as `lower,labels`, the steps from SNPs to c below are 0, 0.1 and 0. But SNPs
 * and c are 40 apart, which breaks the triangle inequality:
 *
 *     SNPs
 *     a,0
 *     b,30,0.1
 *     c,40,50,0
 */
function findTitleAsLabel(
  trial: Trial,
  { similarity = 0 }: CellOptions,
): string | undefined {
  const { part, header, labels, diagonal } = trial.layout;
  if (header || !labels || diagonal) return;
  const isLower = part === "lower";
  const steps = isLower
    ? trial.alongDiagonal(-1).slice(1)
    : trial.alongDiagonal(1).slice(0, -1);
  if (steps.length < 3) return;
  const distanceOf = (cell: number): number => Math.abs(cell - similarity);
  const path = steps.reduce((sum, cell) => sum + distanceOf(cell), 0);
  // The steps join only the samples whose rows were read, so only their cells
  // count. A cell of 0 or less may be a code for no result, and shows nothing.
  for (const [a, b] of trial.pairs()) {
    const cell = isLower ? trial.cell(a, b) : trial.cell(b, a);
    if (cell > 0 && distanceOf(cell) > FAR_MORE * path) {
      return `a diagonal in every row but the ${isLower ? "first" : "last"}`;
    }
  }
}

/**
 * Finds a number in the corner, beside names that are numbers. That is a square
 * of distances whose first cell is not 0, and not a header and labels.
 */
function findNumberInCorner(
  { layout: { corner = "" }, names }: Trial<Placement>,
): string | undefined {
  if (isNearlyNumber(corner) && names.some(isFigure)) {
    return `the number ${quote(corner)} in the corner`;
  }
}

/**
 * Finds a square with no names whose diagonal lacks only its first cell. That
 * cell is a corner, and the first row and column are names:
 *
 *     ,1,2
 *     1,0,5
 *     2,5,0
 */
function findEmptyCorner(trial: Trial<Placement>): string | undefined {
  const { part, header, labels, body, margin } = trial.layout;
  if (part !== "square" || header || labels || body[0].cells[margin]) return;
  const others = trial.alongDiagonal().slice(1);
  if (others.every(Number.isFinite)) return "an empty corner";
}
