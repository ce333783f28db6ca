import { InputError } from "../../input_error.ts";

const GROWTH = 32;

/** A symmetric matrix, held as the cells above its diagonal: 4n² bytes. */
export class Triangle {
  readonly size: number;
  /** For a < b, d(a,b) is `cells[offset[a] + b]`. */
  readonly offset: Int32Array;
  cells: Float64Array = new Float64Array(0);

  /** Holds no cell until `reserve` is called. Needs `size` ≤ 65,536. */
  constructor(size: number) {
    this.size = size;
    this.offset = new Int32Array(size).map((_, a) =>
      a * (2 * size - a - 3) / 2 - 1
    );
  }

  /** Makes room for the rows up to `row`. The copying is a small part of O(n²). */
  reserve(row: number): void {
    const needed = this.offset[row] + this.size;
    if (needed <= this.cells.length) return;
    let length = this.size * (this.size - 1) / 2;
    while (length >= GROWTH * needed) length = Math.ceil(length / GROWTH);
    const longer = allocate(length);
    longer.set(this.cells);
    this.cells = longer;
  }
}

/** Refuses a matrix for which the system has no room. */
export function allocate(length: number): Float64Array {
  try {
    return new Float64Array(length);
  } catch {
    const megabytes = Math.ceil(8 * length / 1e6);
    throw new InputError(`the matrix needs ${megabytes} MB, which is not free`);
  }
}
