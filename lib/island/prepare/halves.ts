/** A square gives each distance twice. These steps choose between the two, or combine them. */
import { unexpected } from "../../input_error.ts";
import { option } from "../../options.ts";
import { type Outline, type RowSink, survey } from "../matrix.ts";
import { scaleFor } from "../precision.ts";
import type { HeldRow } from "./held_rows.ts";

/** Reads the matrix as the triangle `half`. Refuses the opposite triangle. O(n) a row. */
export function onlyHalf<Result>(
  outline: Outline,
  half: "lower" | "upper",
  start: (outline: Outline) => RowSink<Result>,
): RowSink<Result> {
  if (outline.part === half) return start(outline);
  if (outline.part !== "square") {
    throw unexpected(
      `only the ${outline.part} triangle`,
      `a square, or ${option("halves", outline.part)}`,
    );
  }
  const next = start({ ...outline, part: half });
  return {
    add(row) {
      survey(row, half);
      next.add(row);
    },
    finish: () => next.finish(),
  };
}

/** Gives a missing cell its mirror's value. Returns how many it gave one. O(n²). */
export function takeMirrors(square: readonly HeldRow[]): number {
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

/** Gives each cell and its mirror their mean. O(n²). */
export function takeMeans(square: readonly HeldRow[]): void {
  for (const { index, cells } of square) {
    for (let column = 0; column < index; column++) {
      const mirrors = square[column].cells;
      cells[column] = mirrors[index] = meanOf(cells[column], mirrors[index]);
    }
  }
  for (const row of square) survey(row, "square");
}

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
