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
import {
  cellName,
  DiagonalCheck,
  HALVES_ADVICE,
  MOST_ASYMMETRY,
  type Outline,
  remarksOnSimilarity,
  type Row,
  type RowSink,
} from "../matrix.ts";
import { PREFETCH_ROWS, Triangle } from "./triangle.ts";

/** How many rows wait to go in as columns. */
const BLOCK_ROWS = 16;

/** A matrix, and what was seen of it on the way in. */
export interface Collected {
  readonly triangle: Triangle;
  /**
   * By leaf: the lowest-numbered leaf at a distance of 0 from it, or else itself.
   * The search for equal rows starts from there.
   */
  readonly firstZeros: Int32Array;
  largest: number;
  /** The most by which a cell and its mirror image differ. */
  asymmetry: number;
  /** That cell, which is below the diagonal, and its mirror's value. */
  worst?: { row: number; column: number; cell: number; mirror: number };
}

/** O(n²) time, and 4n² bytes. Refuses a diagonal that is not 0. */
export function collector(outline: Outline): RowSink<Collected> {
  const { part, size } = outline;
  const triangle = new Triangle(size);
  const firstZeros = range(0, size);
  const matrix: Collected = { triangle, firstZeros, largest: 0, asymmetry: 0 };
  const block = new Float64Array(BLOCK_ROWS * size);
  const lines: Row["line"][] = [];
  const diagonal = new DiagonalCheck();
  return {
    add(row) {
      const { index: leaf, cells } = row;
      triangle.reserve(leaf);
      diagonal.add(row);
      lines.push(row.line);
      if (part === "lower") {
        trackLargestAndZeros(matrix, row, 0, leaf);
      } else {
        trackLargestAndZeros(matrix, row, leaf + 1, size);
        const right = cells.subarray(leaf + 1);
        triangle.cells.set(right, triangle.offset[leaf] + leaf + 1);
      }
      if (part === "upper") return;
      const place = leaf % BLOCK_ROWS;
      block.set(cells.subarray(0, leaf), place * size);
      if (place === BLOCK_ROWS - 1 || leaf === size - 1) {
        writeColumns(matrix, block, leaf - place, leaf + 1, part === "lower");
      }
    },
    finish() {
      diagonal.finish(matrix.largest, outline);
      requireSymmetry(matrix, outline, lines);
      return matrix;
    },
  };
}

/** Updates `largest` and `firstZeros` from these columns, in one pass for speed. */
function trackLargestAndZeros(
  matrix: Collected,
  { index: leaf, cells }: Row,
  from: number,
  to: number,
): void {
  const { firstZeros } = matrix;
  let { largest } = matrix;
  for (let k = from; k < to; k++) {
    if (cells[k] > largest) largest = cells[k];
    if (cells[k] > 0) continue;
    const later = Math.max(k, leaf);
    firstZeros[later] = Math.min(firstZeros[later], k, leaf);
  }
  matrix.largest = largest;
}

/** Writes the block, which holds the rows `[first, end)`, into the triangle. */
function writeColumns(
  matrix: Collected,
  block: Float64Array,
  first: number,
  end: number,
  isLower: boolean,
): void {
  const { triangle } = matrix;
  const { size, cells, offset } = triangle;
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
    for (let row = Math.max(first, k + 1); row < end; row++) {
      // `Math.imul` and `| 0` only spare the checks for overflow.
      const cell = block[Math.imul(row - first, size) + k | 0];
      const at = start + row | 0;
      if (isLower) cells[at] = cell;
      else if (cells[at] !== cell) {
        const mirror = cells[at];
        cells[at] = (mirror + cell) / 2;
        matrix.largest = Math.max(matrix.largest, cell);
        if (Math.abs(mirror - cell) <= matrix.asymmetry) continue;
        matrix.asymmetry = Math.abs(mirror - cell);
        matrix.worst = { row, column: k, cell, mirror };
      }
    }
  }
}

/** Refuses an asymmetry that is too much beside the largest distance. */
function requireSymmetry(
  { largest, asymmetry, worst }: Collected,
  outline: Outline,
  lines: readonly Row["line"][],
): void {
  const { labels, similarity } = outline;
  const share = asymmetry / Math.max(largest, similarity ?? 0);
  // The rounding lets a difference of just 1% pass, whatever its last bits.
  if (!worst || Number(share.toPrecision(12)) <= MOST_ASYMMETRY) return;
  const { row, column, cell, mirror } = worst;
  const scale = similarity === undefined ? "distance" : "possible similarity";
  const fault = `found ${cellName(row, column, labels)} = ${cell} and ` +
    `${cellName(column, row, labels)} = ${mirror}, wanted a symmetric ` +
    `matrix, or halves within ${
      100 * MOST_ASYMMETRY
    }% of the largest ${scale}.`;
  const message = [fault, ...remarksOnSimilarity(outline), HALVES_ADVICE];
  throw new InputError(message.join("\n"), lines[row]);
}
