/** A square gives each distance twice. These steps choose between the two, or combine them. */

import { unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { plural } from "../../wording.ts";
import { alongside, type Step, survey } from "../matrix.ts";
import { scaleFor } from "../precision.ts";
import { type HeldRow, holding, replay } from "./held_rows.ts";

/** Reads the matrix as the triangle `half`. Refuses the opposite triangle. */
export function keepHalf(half: "lower" | "upper"): Step {
  return (outline, startNext) => {
    if (outline.part === half) return startNext(outline);
    if (outline.part !== "square") {
      throw unexpected(
        `only the ${outline.part} triangle`,
        `a square, or ${option("halves", outline.part)}`,
      );
    }
    const next = startNext({ ...outline, part: half });
    return alongside(next, (row) => survey(row, half));
  };
}

/** Gives a missing cell its mirror's value, in a square of at most this size. */
export function takeMirrors(mostSamples: number, note: Note): Step {
  return (outline, startNext) => {
    const applies = outline.part === "square" && outline.size <= mostSamples;
    if (!applies) return startNext(outline);
    return holding("square", (rows) => {
      const count = copyMirrors(rows);
      if (count > 0) {
        note(`gave ${plural(count, "missing cell")} the mirror's value`);
      }
      return replay(rows, startNext(outline));
    });
  };
}

/** Returns how many cells got a value. */
function copyMirrors(square: readonly HeldRow[]): number {
  let count = 0;
  for (const row of square) {
    if (row.hasOnlyDistances) continue;
    const { index, cells } = row;
    for (let column = 0; column < cells.length; column++) {
      if (!Number.isNaN(cells[column])) continue;
      const mirror = square[column].cells[index];
      if (Number.isNaN(mirror)) continue;
      cells[column] = mirror;
      row.hasOnlyIntegers &&= Number.isInteger(mirror);
      count++;
    }
  }
  return count;
}

/** Gives each cell of a square and its mirror their mean. */
export const takeMeans: Step = (outline, startNext) => {
  if (outline.part !== "square") return startNext(outline);
  return holding("square", (rows) => {
    for (const { index, cells } of rows) {
      for (let column = 0; column < index; column++) {
        const mirrors = rows[column].cells;
        cells[column] = mirrors[index] = meanOf(cells[column], mirrors[index]);
      }
    }
    for (const row of rows) survey(row, "square");
    return replay(rows, startNext(outline));
  });
};

/**
 * The mean of 0.1 and 0.2 must be 0.15, or a threshold of 0.15 would miss it.
 * A negative distance is not hidden in a mean, so that it is still refused.
 */
export function meanOf(a: number, b: number): number {
  if (a === b || !(a >= 0 && b >= 0)) return Math.min(a, b);
  // Keep at least one decimal, since the mean of two whole numbers may end in .5.
  const scale = Math.max(10, scaleFor(Math.max(a, b)));
  return Math.round((a + b) / 2 * scale) / scale;
}
