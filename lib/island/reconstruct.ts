import { unexpected } from "../input_error.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { describe } from "../wording.ts";
import { ExactMethod } from "./exact/exact_method.ts";
import type { Island } from "./island.ts";
import { emptyRow } from "./matrix.ts";
import { checkedLabels, requireLength, requireSize } from "./validate.ts";

/** What else `reconstructIsland` may be told. */
export interface ReconstructOptions {
  /** A distinct name for each row. */
  readonly labels?: readonly string[];
  /** How far a distance may be from the tree. */
  readonly tolerance?: number;
}

/**
 * The one tree whose leaves are these distances apart, in O(n²) time and O(n)
 * memory. Needs a square matrix of size 3 or more. Without a tolerance, whole
 * numbers must fit exactly, and decimals to 1e-9 of the largest distance.
 * Throws an `InputError` that proves it when no tree fits.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { reconstructIsland } from "../../mod.ts";
 *
 * const island = reconstructIsland([[0, 3, 4], [3, 0, 5], [4, 5, 0]]);
 * assertEquals(island.borders, [
 *   { from: 4, to: 1, toll: 1 },
 *   { from: 4, to: 2, toll: 2 },
 *   { from: 4, to: 3, toll: 3 },
 * ]);
 * ```
 */
export function reconstructIsland(
  distances: readonly ArrayLike<number>[],
  options?: ReconstructOptions,
): Island {
  if (!Array.isArray(distances)) {
    throw unexpected(describe(distances), "an array of rows");
  }
  const size = distances.length;
  requireSize(size);
  const labels = checkedLabels(options?.labels, size);
  const fit = new ExactMethod(
    { size, layout: "square", labels },
    options?.tolerance,
  );
  const row = emptyRow(size);
  for (const [index, cells] of distances.entries()) {
    requireLength(cells, size, `distances in row ${index + 1}`);
    row.isWhole = true;
    for (let column = 0; column < size; column++) {
      const value: unknown = cells[column];
      if (!(typeof value === "number" && value >= 0 && value < TOO_LARGE)) {
        throw unexpected(
          `${describe(value)} in row ${index + 1}, column ${column + 1}`,
          `a distance from 0 to below 1e${LIMITS.digits}`,
        );
      }
      row.cells[column] = Math.abs(value);
      if (!Number.isInteger(value)) row.isWhole = false;
    }
    fit.add(row);
  }
  return fit.finish().island;
}
