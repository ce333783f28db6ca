import { range } from "../../arrays.ts";
import { InputError } from "../../input_error.ts";
import { cellName, diagonalFault, type Outline, type Row } from "../matrix.ts";
import { Triangle } from "./triangle.ts";

/** How far a square's halves may differ, as a share of the largest distance. */
const MOST_ASYMMETRY = 0.01;
/** Tools that work in single precision leave this much on the diagonal. */
export const DIAGONAL_NOISE = 1e-6;

/** The worst fault of its kind so far. */
interface Flaw {
  readonly size: number;
  readonly error?: () => InputError;
}

/** A column's cells lie far apart in memory, so this many are written side by side. */
const BLOCK_ROWS = 16;

/** Gathers rows into a `Triangle`, taking the mean of a square's two halves. */
export class Collector {
  readonly triangle: Triangle;
  largest: number = 0;
  /** By leaf: the first that is 0 from it, which may be itself. */
  readonly firstZeros: Int32Array;
  readonly #outline: Outline;
  /** The cells left of the diagonal in the last few rows, and those rows' lines. */
  readonly #block: Float64Array;
  readonly #lines: (number | undefined)[] = [];
  #rows: number = 0;
  #asymmetry: Flaw = { size: 0 };
  #diagonal: Flaw = { size: 0 };

  constructor(outline: Outline) {
    this.#outline = outline;
    this.#block = new Float64Array(BLOCK_ROWS * outline.size);
    this.firstZeros = range(0, outline.size);
    this.triangle = new Triangle(outline.size);
  }

  /** Takes the next row, in O(n) on average. */
  add(row: Row): void {
    const leaf = this.#rows++;
    const { part, size } = this.#outline;
    const { cells } = row;
    this.triangle.reserve(leaf);
    if (cells[leaf] > this.#diagonal.size) {
      const error = diagonalFault(this.#outline, leaf, row);
      this.#diagonal = { size: cells[leaf], error: () => error };
    }
    if (part === "lower") this.#survey(leaf, cells, 0, leaf);
    else {
      this.#survey(leaf, cells, leaf + 1, size);
      this.triangle.cells.set(
        cells.subarray(leaf + 1),
        this.triangle.offset[leaf] + leaf + 1,
      );
    }
    if (part === "upper") return;
    this.#block.set(cells.subarray(0, leaf), this.#lines.length * size);
    if (this.#lines.push(row.line) === BLOCK_ROWS || leaf === size - 1) {
      this.#writeColumns();
    }
  }

  /** Returns how far the halves differed, or refuses a matrix that is not one. */
  finish(): number {
    const [diagonal, asymmetry] = [this.#diagonal, this.#asymmetry];
    if (diagonal.size > DIAGONAL_NOISE * this.largest) throw diagonal.error?.();
    const share = Number(
      (asymmetry.size / Math.max(this.largest, this.#outline.similarity ?? 0))
        .toPrecision(12),
    );
    if (share > MOST_ASYMMETRY) throw asymmetry.error?.();
    return asymmetry.size;
  }

  #survey(leaf: number, cells: Float64Array, from: number, to: number): void {
    const { firstZeros } = this;
    let { largest } = this;
    for (let k = from; k < to; k++) {
      if (cells[k] > largest) largest = cells[k];
      if (cells[k] > 0) continue;
      const later = Math.max(k, leaf);
      firstZeros[later] = Math.min(firstZeros[later], k, leaf);
    }
    this.largest = largest;
  }

  #writeColumns(): void {
    const { size, cells, offset } = this.triangle;
    const block = this.#block;
    const end = this.#rows;
    const first = end - this.#lines.length;
    const isLower = this.#outline.part === "lower";
    for (let k = 0; k < end; k++) {
      for (
        let leaf = Math.max(first, k + 1), start = offset[k];
        leaf < end;
        leaf++
      ) {
        const cell = block[Math.imul(leaf - first, size) + k | 0];
        if (isLower) cells[start + leaf | 0] = cell;
        else if (cells[start + leaf | 0] !== cell) {
          this.#average(leaf, k, cell, this.#lines[leaf - first]);
        }
      }
    }
    this.#lines.length = 0;
  }

  #average(leaf: number, column: number, cell: number, line?: number): void {
    const { cells, offset } = this.triangle;
    const mirror = cells[offset[column] + leaf];
    const size = Math.abs(mirror - cell);
    cells[offset[column] + leaf] = (mirror + cell) / 2;
    this.largest = Math.max(this.largest, cell);
    if (size <= this.#asymmetry.size) return;
    const { labels } = this.#outline;
    const error = (): InputError =>
      new InputError(
        `found ${cellName(leaf, column, labels)} = ${cell} and ` +
          `${cellName(column, leaf, labels)} = ${mirror}, wanted a symmetric ` +
          "matrix, or halves within 1% of the largest distance",
        line,
      );
    this.#asymmetry = { size, error };
  }
}
