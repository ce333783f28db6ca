import { allocate, type Triangle } from "./triangle.ts";

/** How many rows make a block. */
export const LANES = 4;

/**
 * Whole rows of a triangle, several side by side. The cells to the left of the
 * diagonal are scattered over memory, so they are gathered once, and kept: that
 * takes another 4n² bytes.
 */
export class RowBlocks {
  readonly size: number;
  readonly #triangle: Triangle;
  readonly #lefts: Map<number, Float64Array> = new Map();

  constructor(triangle: Triangle) {
    this.size = triangle.size;
    this.#triangle = triangle;
  }

  /** Puts d(first + lane, k) at `k * LANES + lane`, in O(n). */
  copy(first: number, block: Float64Array): void {
    const { size, offset, cells } = this.#triangle;
    const lanes = Math.min(LANES, size - first);
    block.set(this.#lefts.get(first) ?? this.#gatherLeft(first, lanes));
    for (let lane = 0; lane < lanes; lane++) {
      const start = offset[first + lane];
      for (let k = first + lanes; k < size; k++) {
        block[k * LANES + lane | 0] = cells[start + k | 0];
      }
    }
  }

  #gatherLeft(first: number, lanes: number): Float64Array {
    const { offset, cells } = this.#triangle;
    const left = allocate((first + lanes) * LANES);
    for (let k = 0; k < first + lanes; k++) {
      for (let lane = 0, leaf = first; lane < lanes; lane++, leaf++) {
        if (k === leaf) continue;
        left[k * LANES + lane] =
          cells[k < leaf ? offset[k] + leaf : offset[leaf] + k];
      }
    }
    this.#lefts.set(first, left);
    return left;
  }
}
