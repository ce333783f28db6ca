/**
 * Whole rows of a triangle, a block of four at a time, for sweeps that do the
 * same sums for each row. The rows are interleaved, and each is called a lane.
 * The block of rows 1 to 4 reads:
 *
 *     d(1,0) d(2,0) d(3,0) d(4,0)   d(1,1) d(2,1) d(3,1) d(4,1)   d(1,2) ...
 *
 * A row's cells to the left of the diagonal are a column of the triangle, which
 * is slow to read. So they are gathered once and kept, in another 4n² bytes.
 */
import { allocate, type Triangle } from "./triangle.ts";

/** How many rows make a block. */
export const LANES = 4;

/** The triangle must not change while this is in use. */
export class RowBlocks {
  readonly size: number;
  readonly #triangle: Triangle;
  /** By a block's first row: its cells as far as its last row's diagonal. */
  readonly #lefts: Map<number, Float64Array> = new Map();

  constructor(triangle: Triangle) {
    this.size = triangle.size;
    this.#triangle = triangle;
  }

  /** Puts d(first + lane, k) at `k * LANES + lane`, in O(n). For `| 0`, see `Triangle`. */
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
    const triangle = this.#triangle;
    const left = allocate((first + lanes) * LANES);
    for (let k = 0; k < first + lanes; k++) {
      for (let lane = 0; lane < lanes; lane++) {
        left[k * LANES + lane] = triangle.distance(first + lane, k);
      }
    }
    this.#lefts.set(first, left);
    return left;
  }
}
