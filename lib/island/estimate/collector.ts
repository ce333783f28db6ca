/**
 * Gathers the rows of a matrix into a `Triangle`, which holds the cells above
 * the diagonal.
 *
 * A row's cells to the right of the diagonal are copied straight in. Those to
 * the left make a column of the triangle, which is slow to reach. So they wait
 * in a block of rows, and then go in as adjacent columns.
 *
 * In a square, the triangle already holds their mirror images. Where the two
 * differ a little it keeps their mean, and a square far from symmetric is refused.
 */

import { range } from "../../arrays.ts";
import { InputError } from "../../input_error.ts";
import { DiagonalCheck } from "../diagonal.ts";
import {
  cellName,
  HALVES_ADVICE,
  MOST_ASYMMETRY,
  type Outline,
  remarksOnSimilarity,
  type Row,
} from "../matrix.ts";
import { PREFETCH_ROWS, Triangle } from "./triangle.ts";

/** How many rows wait to go in as columns. */
const BLOCK_ROWS = 16;

/** O(n²) time, and 4n² bytes. */
export class Collector {
  readonly triangle: Triangle;
  /** The largest distance so far. */
  largest: number = 0;
  /**
   * By leaf: the lowest-numbered leaf at a distance of 0 from it, or else itself.
   * The search for equal rows starts from there.
   */
  readonly firstZeros: Int32Array;
  readonly #outline: Outline;
  /** The cells left of the diagonal in the last few rows, and those rows' lines. */
  readonly #block: Float64Array;
  readonly #lines: (number | undefined)[] = [];
  readonly #diagonal: DiagonalCheck;
  #worstAsymmetry: Asymmetry | undefined;

  constructor(outline: Outline) {
    this.#outline = outline;
    this.#diagonal = new DiagonalCheck(outline);
    this.#block = new Float64Array(BLOCK_ROWS * outline.size);
    this.firstZeros = range(0, outline.size);
    this.triangle = new Triangle(outline.size);
  }

  /** Takes the next row, in O(n) on average. */
  add(row: Row): void {
    const { part, size } = this.#outline;
    const { index: leaf, cells } = row;
    this.triangle.reserve(leaf);
    this.#diagonal.add(row);
    if (part === "lower") {
      this.#trackLargestAndZeros(leaf, cells, 0, leaf);
    } else {
      this.#trackLargestAndZeros(leaf, cells, leaf + 1, size);
      const right = cells.subarray(leaf + 1);
      this.triangle.cells.set(right, this.triangle.offset[leaf] + leaf + 1);
    }
    if (part === "upper") return;
    this.#block.set(cells.subarray(0, leaf), this.#lines.length * size);
    this.#lines.push(row.line);
    if (this.#lines.length === BLOCK_ROWS || leaf === size - 1) {
      this.#writeColumns(leaf + 1 - this.#lines.length, leaf + 1);
      this.#lines.length = 0;
    }
  }

  /** Returns how far the halves differed. Refuses too much, or a diagonal that is not 0. */
  finish(): number {
    this.#diagonal.finish(this.largest);
    const worst = this.#worstAsymmetry;
    if (worst === undefined) return 0;
    requireSlight(worst, this.largest, this.#outline);
    return worst.difference;
  }

  /** Updates `largest` and `firstZeros` from these columns, in one pass for speed. */
  #trackLargestAndZeros(
    leaf: number,
    cells: Float64Array,
    from: number,
    to: number,
  ): void {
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

  /** Writes the block, which holds the rows `[first, end)`, into the triangle. */
  #writeColumns(first: number, end: number): void {
    const { triangle } = this;
    const { size, cells, offset } = triangle;
    const block = this.#block;
    const isLower = this.#outline.part === "lower";
    for (let k = 0; k < end; k++) {
      // A square must read each cell here, to compare it with its mirror. A lower
      // triangle only writes, which does not stall the processor.
      if (!isLower && k % PREFETCH_ROWS === 0) {
        // A cache line has 8 cells, so these three bring in all 16 columns.
        triangle.prefetch(first, k);
        triangle.prefetch((first + end) >> 1, k);
        triangle.prefetch(end - 1, k);
      }
      const start = offset[k];
      for (let leaf = Math.max(first, k + 1); leaf < end; leaf++) {
        // `Math.imul` and `| 0` only spare the checks for overflow.
        const cell = block[Math.imul(leaf - first, size) + k | 0];
        if (isLower) cells[start + leaf | 0] = cell;
        else if (cells[start + leaf | 0] !== cell) {
          this.#mergeWithMirror(leaf, k, cell, this.#lines[leaf - first]);
        }
      }
    }
  }

  /** Stores the mean of a cell and its mirror image, and notes how far they differed. */
  #mergeWithMirror(
    row: number,
    column: number,
    cell: number,
    line?: number,
  ): void {
    const { cells } = this.triangle;
    const at = this.triangle.indexOf(row, column);
    const mirror = cells[at];
    const difference = Math.abs(mirror - cell);
    cells[at] = (mirror + cell) / 2;
    this.largest = Math.max(this.largest, cell);
    if (difference > (this.#worstAsymmetry?.difference ?? 0)) {
      this.#worstAsymmetry = { row, column, cell, mirror, difference, line };
    }
  }
}

/** A cell below the diagonal that differs from its mirror image above. */
interface Asymmetry {
  readonly row: number;
  readonly column: number;
  readonly cell: number;
  readonly mirror: number;
  readonly difference: number;
  readonly line: number | undefined;
}

/** Refuses an asymmetry that is too much beside the `largest` distance. */
function requireSlight(
  { row, column, cell, mirror, difference, line }: Asymmetry,
  largest: number,
  outline: Outline,
): void {
  const { labels, similarity } = outline;
  const share = difference / Math.max(largest, similarity ?? 0);
  // The rounding lets a difference of just 1% pass, whatever its last bits.
  if (Number(share.toPrecision(12)) <= MOST_ASYMMETRY) return;
  const scale = similarity === undefined ? "distance" : "possible similarity";
  const fault = `found ${cellName(row, column, labels)} = ${cell} and ` +
    `${cellName(column, row, labels)} = ${mirror}, wanted a symmetric ` +
    `matrix, or halves within 1% of the largest ${scale}.`;
  const lines = [fault, ...remarksOnSimilarity(outline), HALVES_ADVICE];
  throw new InputError(lines.join("\n"), line);
}
