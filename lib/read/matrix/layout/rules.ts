/**
 * The rules for any matrix, in a table or below a count. The reader has already
 * refused a layout unless the rows have its widths, a number stands wherever a
 * distance belongs, and header and labels agree. These rules catch a layout
 * that reads the rows, and still is not the file's.
 */
import type { CellOptions } from "../../../island/matrix.ts";
import { quote } from "../../../wording.ts";
import { isNearlyNumber, isNumeric, isWord } from "../../table/decimal_mark.ts";
import type { Layout } from "./layout.ts";
import type { Trial } from "./trial.ts";

/** Returns nothing if the trial passes, and else what was found against it. */
export type Rule<Kind extends Layout = Layout> = (
  trial: Trial<Kind>,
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

/**
 * A triangle's edge is its cells next to the diagonal. If they are all 0, they
 * are the diagonal itself, unless every sample is alike. Labels that are words
 * leave no such doubt.
 */
export function edgeIsNoDiagonal(
  trial: Trial,
  { similarity: expected = 0 }: CellOptions,
): string | undefined {
  const { part, header, labels, diagonal } = trial.layout;
  if (diagonal || (labels && !header && trial.names.every(isWord))) return;
  const edge = trial.alongDiagonal(part === "lower" ? -1 : 1);
  const written = edge.filter(Number.isFinite);
  const isLikeDiagonal = written.length >= Math.min(2, edge.length - 1) &&
    written.every((cell) => cell === expected);
  if (isLikeDiagonal && trial.someDistance((cell) => cell !== expected)) {
    return "a diagonal where distances belong";
  }
}

/** With no diagonal, one mistyped distance would turn its row or column into names. */
export function namesAreNoTypos({ layout, names }: Trial): string | undefined {
  const { header, labels, diagonal } = layout;
  if (diagonal || header === labels || names.length < 3) return;
  const others = names.filter((name) => !isNumeric(name));
  if (others.length === 1 && isNearlyNumber(others[0])) {
    return `${quote(others[0])} among numbers`;
  }
}
