/**
 * A layout may read a file's rows and still be the wrong one. A rule looks for
 * one sign of that. The rules here serve both tables and PHYLIP.
 *
 * They need not check what the reader has: that the rows have the right widths,
 * that a number stands wherever a distance belongs, and that header and labels
 * agree.
 */
import type { CellOptions } from "../../../island/matrix.ts";
import { quote } from "../../../wording.ts";
import { isNearlyNumber, isNumeric, isWord } from "../../table/cell_kinds.ts";
import type { Layout } from "./layout.ts";
import type { Trial } from "./trial.ts";

/**
 * Returns the fault that it finds, worded to follow "found" in a message, or
 * nothing if the trial passes. A rule takes at most O(the trial's cells).
 */
export type Rule<Tried extends Layout = Layout> = (
  trial: Trial<Tried>,
  options: CellOptions,
) => string | undefined;

/** Tools that work in single precision leave this much on the diagonal. */
const NOISE = 1e-6;

/** Whether every cell that is written on the diagonal is `expected`. */
export function diagonalIs(trial: Trial, expected: number): boolean {
  return !trial.alongDiagonal().some((cell) =>
    Math.abs(cell - expected) > NOISE
  );
}

/** Whether the diagonal has four cells or more, and all but one are `expected`. */
export function diagonalIsButForOne(trial: Trial, expected: number): boolean {
  const cells = trial.alongDiagonal();
  const right = cells.filter((cell) => Math.abs(cell - expected) <= NOISE);
  return cells.length > 3 && right.length === cells.length - 1;
}

/**
 * Finds a diagonal that the layout reads as distances. As `lower`, these rows
 * would be four samples, each at distance 0 from the next:
 *
 *     0
 *     3,0
 *     4,5,0
 *
 * That is believed only if all the other distances are 0 too.
 */
export function findDiagonalAsDistances(
  trial: Trial,
  { similarity: expected = 0 }: CellOptions,
): string | undefined {
  const { part, header, labels, diagonal } = trial.layout;
  if (diagonal) return;
  // Labels that are words show that each row is a sample. Below a header they do
  // not settle it, as a lower triangle may then leave out its first row.
  if (labels && !header && trial.names.every(isWord)) return;
  const nextToDiagonal = trial.alongDiagonal(part === "lower" ? -1 : 1);
  const written = nextToDiagonal.filter(Number.isFinite);
  // Two such cells are needed, unless the triangle is too small to have two.
  const isLikeDiagonal =
    written.length >= Math.min(2, nextToDiagonal.length - 1) &&
    written.every((cell) => cell === expected);
  if (isLikeDiagonal && trial.someDistance((cell) => cell !== expected)) {
    return "a diagonal where distances belong";
  }
}

/**
 * Finds a row or column of distances that is read as names because one of them
 * is mistyped, as in `3,4x,5`. A diagonal, or a header and labels together,
 * would have exposed that already.
 */
export function findTypoAsName({ layout, names }: Trial): string | undefined {
  const { header, labels, diagonal } = layout;
  const isNamedOnce = header !== labels;
  if (diagonal || !isNamedOnce || names.length < 3) return;
  const others = names.filter((name) => !isNumeric(name));
  if (others.length === 1 && isNearlyNumber(others[0])) {
    return `${quote(others[0])} among numbers`;
  }
}
