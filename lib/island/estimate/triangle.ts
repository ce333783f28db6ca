import { InputError } from "../../input_error.ts";

/** So many rows are gathered at once, which share their cache lines. */
const ROWS_AT_ONCE = 16;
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

  /** Visits each whole row in order, in O(n²). The next row overwrites it. */
  forEachRow(visit: (leaf: number, row: Float64Array) => void): void {
    const { size, offset, cells } = this;
    const block = new Float64Array(ROWS_AT_ONCE * size);
    for (let first = 0; first < size; first += ROWS_AT_ONCE) {
      const end = Math.min(size, first + ROWS_AT_ONCE);
      this.#gatherColumns(first, end, block);
      for (let leaf = first; leaf < end; leaf++) {
        const row = block.subarray((leaf - first) * size).subarray(0, size);
        const right = offset[leaf] + leaf + 1;
        row[leaf] = 0;
        row.set(cells.subarray(right, offset[leaf] + size), leaf + 1);
        visit(leaf, row);
      }
    }
  }

  #gatherColumns(first: number, end: number, block: Float64Array): void {
    const { size, offset, cells } = this;
    for (let a = 0; a < end; a++) {
      const start = offset[a];
      for (let b = Math.max(first, a + 1); b < end; b++) {
        block[(b - first) * size + a] = cells[start + b];
      }
    }
  }
}

function allocate(length: number): Float64Array {
  try {
    return new Float64Array(length);
  } catch {
    const megabytes = Math.ceil(8 * length / 1e6);
    throw new InputError(`the matrix needs ${megabytes} MB, which is not free`);
  }
}
