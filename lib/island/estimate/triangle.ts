/**
 * A symmetric matrix, held as the cells above its diagonal, row after row.
 * With four samples, they are at these places:
 *
 *          b = 1  2  3     offset
 *     a = 0    0  1  2       -1
 *     a = 1       3  4        1
 *     a = 2          5        2
 *
 * A row's cells are side by side, and are quick to read. A column's cells lie
 * far apart, so each one is a wait for main memory. Those waits are the largest
 * part of an estimate's time.
 *
 * The hot loops over these cells write `a + k | 0`, which is `(a + k) | 0`. That
 * changes no value, and only spares V8 a check for overflow.
 */
import { InputError } from "../../input_error.ts";

/** Each time that the cells outgrow their array, it gets this many times longer. */
const GROWTH = 32;
/** How many rows of a column to prefetch at a time. */
export const PREFETCH_ROWS = 64;

/** 4n² bytes. */
export class Triangle {
  readonly size: number;
  /** For a < b, d(a,b) is `cells[offset[a] + b]`. */
  readonly offset: Int32Array;
  cells: Float64Array = new Float64Array(0);
  /** Takes what `prefetch` reads, or V8 would leave the reading out. */
  readonly #prefetched: Float64Array = new Float64Array(1);

  /** Holds no cell until `reserve` is called. Needs `size` ≤ 65,536. */
  constructor(size: number) {
    this.size = size;
    this.offset = new Int32Array(size).map((_, a) =>
      a * (2 * size - a - 3) / 2 - 1
    );
  }

  /** Where d(a,b) is in `cells`. Needs two different samples, in either order. */
  indexOf(a: number, b: number): number {
    return a < b ? this.offset[a] + b : this.offset[b] + a;
  }

  /** d(a,b), for any two samples. */
  distance(a: number, b: number): number {
    return a === b ? 0 : this.cells[this.indexOf(a, b)];
  }

  /**
   * Makes room for the rows up to `row`. A file that only claims to be large
   * then costs little. The copying is a small part of O(n²).
   */
  reserve(row: number): void {
    const needed = this.offset[row] + this.size;
    if (needed <= this.cells.length) return;
    // The lengths are full, full / GROWTH, and so on, so the last wastes nothing.
    let length = this.size * (this.size - 1) / 2;
    while (length >= GROWTH * needed) length = Math.ceil(length / GROWTH);
    const longer = allocate(length);
    longer.set(this.cells);
    this.cells = longer;
  }

  /** Swaps two samples, in the rows from `first` on. Needs `first` ≤ a ≤ b. */
  swap(a: number, b: number, first: number): void {
    if (a === b) return;
    const { size, cells, offset } = this;
    const [rowA, rowB] = [offset[a], offset[b]];
    for (let k = first; k < a; k++) {
      swapCells(cells, offset[k] + a, offset[k] + b);
    }
    // Between the two, a's distances are in its row and b's are in its column.
    for (let from = a + 1; from < b; from += PREFETCH_ROWS) {
      this.prefetch(b, from);
      const to = Math.min(b, from + PREFETCH_ROWS);
      for (let k = from; k < to; k++) {
        swapCells(cells, rowA + k | 0, offset[k] + b | 0);
      }
    }
    for (let k = b + 1; k < size; k++) {
      swapCells(cells, rowA + k | 0, rowB + k | 0);
    }
  }

  /**
   * Brings a column's cells into the cache, for `PREFETCH_ROWS` rows from
   * `from`. In a loop this short, the processor waits for many of them at once.
   */
  prefetch(column: number, from: number): void {
    const { cells, offset } = this;
    const to = Math.min(column, from + PREFETCH_ROWS);
    let sum = 0;
    for (let k = from; k < to; k++) sum += cells[offset[k] + column | 0];
    this.#prefetched[0] = sum;
  }
}

/** An array of zeros. Refuses a matrix for which the system has no room. */
export function allocate(length: number): Float64Array {
  try {
    return new Float64Array(length);
  } catch {
    const megabytes = Math.ceil(8 * length / 1e6);
    throw new InputError(`the matrix needs ${megabytes} MB, which is not free`);
  }
}

function swapCells(cells: Float64Array, a: number, b: number): void {
  const held = cells[a];
  cells[a] = cells[b];
  cells[b] = held;
}
