import { range } from "../../arrays.ts";
import { InputError } from "../../input_error.ts";
import { cellName, diagonalFault, type Heading, type Row } from "../matrix.ts";
import { Triangle } from "./triangle.ts";

/** How far a square's halves may differ, as a share of the largest distance. */
const MOST_ASYMMETRY = 0.01;
/** Tools that work in single precision leave this much on the diagonal. */
export const DIAGONAL_NOISE = 1e-6;

/** The worst fault of its kind so far. */
interface Flaw {
  readonly size: number;
  readonly error?: InputError;
}

/** Gathers rows into a `Triangle`, taking the mean of a square's two halves. */
export class Collector {
  readonly triangle: Triangle;
  largest: number = 0;
  /** By leaf: the first that is 0 from it, which may be itself. */
  readonly firstZeros: Int32Array;
  readonly #heading: Heading;
  #rows: number = 0;
  #asymmetry: Flaw = { size: 0 };
  #diagonal: Flaw = { size: 0 };

  constructor(heading: Heading) {
    this.#heading = heading;
    this.firstZeros = range(0, heading.size);
    this.triangle = new Triangle(heading.size);
  }

  /** Takes the next row, in O(n). */
  add(row: Row): void {
    const leaf = this.#rows++;
    const { part, size } = this.#heading;
    const { cells } = row;
    this.triangle.reserve(leaf);
    if (cells[leaf] > this.#diagonal.size) {
      const error = diagonalFault(this.#heading, leaf, row);
      this.#diagonal = { size: cells[leaf], error };
    }
    if (part === "square") this.#average(leaf, row);
    if (part === "lower") this.#setColumn(leaf, cells);
    else {
      const start = this.triangle.offset[leaf] + leaf + 1;
      this.triangle.cells.set(cells.subarray(leaf + 1), start);
    }
    const [from, to] = part === "lower" ? [0, leaf] : [leaf + 1, size];
    this.largest = Math.max(this.largest, largestOf(cells, from, to));
    const own = cells.subarray(0, to);
    for (let k = own.indexOf(0, from); k >= 0; k = own.indexOf(0, k + 1)) {
      const later = Math.max(k, leaf);
      this.firstZeros[later] = Math.min(this.firstZeros[later], k, leaf);
    }
  }

  /** Returns how far the halves differed, or refuses a matrix that is not one. */
  finish(): number {
    const [diagonal, asymmetry] = [this.#diagonal, this.#asymmetry];
    if (diagonal.size > DIAGONAL_NOISE * this.largest) throw diagonal.error;
    const share = Number(
      (asymmetry.size / Math.max(this.largest, this.#heading.similarity ?? 0))
        .toPrecision(12),
    );
    if (share > MOST_ASYMMETRY) throw asymmetry.error;
    return asymmetry.size;
  }

  #setColumn(leaf: number, row: Float64Array): void {
    const { cells, offset } = this.triangle;
    for (let k = 0; k < leaf; k++) cells[offset[k] + leaf] = row[k];
  }

  #average(leaf: number, { cells: row, line }: Row): void {
    const { cells, offset } = this.triangle;
    let widest = this.#asymmetry.size;
    let column = -1;
    let mirror = 0;
    for (let k = 0; k < leaf; k++) {
      const held = cells[offset[k] + leaf];
      if (held === row[k]) continue;
      cells[offset[k] + leaf] = (held + row[k]) / 2;
      this.largest = Math.max(this.largest, row[k]);
      if (Math.abs(held - row[k]) <= widest) continue;
      widest = Math.abs(held - row[k]);
      column = k;
      mirror = held;
    }
    if (column < 0) return;
    const { labels } = this.#heading;
    const error = new InputError(
      `found ${cellName(leaf, column, labels)} = ${row[column]} and ` +
        `${cellName(column, leaf, labels)} = ${mirror}, wanted a symmetric ` +
        "matrix, or halves within 1% of the largest distance",
      line,
    );
    this.#asymmetry = { size: widest, error };
  }
}

function largestOf(cells: Float64Array, from: number, to: number): number {
  let largest = 0;
  for (let k = from; k < to; k++) if (cells[k] > largest) largest = cells[k];
  return largest;
}
