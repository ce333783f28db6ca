/** An estimate takes a square whose halves differ a little, and refuses one that is far from symmetric. */
import { InputError } from "../../input_error.ts";
import {
  cellName,
  HALVES_ADVICE,
  MOST_ASYMMETRY,
  type Outline,
  remarksOnSimilarity,
} from "../matrix.ts";

/** A cell below the diagonal that differs from its mirror image above. */
export interface Asymmetry {
  readonly row: number;
  readonly column: number;
  readonly cell: number;
  readonly mirror: number;
  readonly difference: number;
  readonly line: number | undefined;
}

/** Refuses an asymmetry that is too much beside the `largest` distance. O(1). */
export function requireSlight(
  { row, column, cell, mirror, difference, line }: Asymmetry,
  largest: number,
  outline: Outline,
): void {
  const { labels, similarity } = outline;
  const share = difference / Math.max(largest, similarity ?? 0);
  // The rounding lets a difference of just 1% pass, whatever its last bits.
  if (Number(share.toPrecision(12)) <= MOST_ASYMMETRY) return;
  const scale = similarity === undefined ? "distance" : "possible similarity";
  const fault = `found ${cellName(row, column, labels)} = ${cell} and ` +
    `${cellName(column, row, labels)} = ${mirror}, wanted a symmetric ` +
    `matrix, or halves within 1% of the largest ${scale}.`;
  const lines = [fault, ...remarksOnSimilarity(outline), HALVES_ADVICE];
  throw new InputError(lines.join("\n"), line);
}
