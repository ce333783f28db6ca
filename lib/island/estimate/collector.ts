import { range } from "../../arrays.ts";
import { InputError } from "../../input_error.ts";
import { DiagonalCheck } from "../diagonal.ts";
import { HALVES_ADVICE, remarksOnSimilarity } from "../exact/refusal.ts";
import { cellName, type Outline, type Row } from "../matrix.ts";
import { Triangle } from "./triangle.ts";

/** How far a square's halves may differ, as a share of the largest distance. */
const MOST_ASYMMETRY = 0.01;
/** Tools that work in single precision leave this much on the diagonal. */
export const DIAGONAL_NOISE = 1e-6;

/** A cell below the diagonal that differs from its mirror image above. */
interface Asymmetry {
  readonly row: number;
  readonly column: number;
  readonly cell: number;
  readonly mirror: number;
  readonly difference: number;
  readonly line: number | undefined;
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
      this.#writeColumns(leaf + 1);
    }
  }

  /** Returns how far the halves differed, or refuses a matrix that is not one. */
  finish(): number {
    this.#diagonal.finish(this.largest);
    const worst = this.#worstAsymmetry;
    if (worst === undefined) return 0;
    const scale = Math.max(this.largest, this.#outline.similarity ?? 0);
    const share = Number((worst.difference / scale).toPrecision(12));
    if (share > MOST_ASYMMETRY) throw asymmetryRefusal(worst, this.#outline);
    return worst.difference;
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

  #writeColumns(end: number): void {
    const { size, cells, offset } = this.triangle;
    const block = this.#block;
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

  #average(row: number, column: number, cell: number, line?: number): void {
    const { cells, offset } = this.triangle;
    const mirror = cells[offset[column] + row];
    const difference = Math.abs(mirror - cell);
    cells[offset[column] + row] = (mirror + cell) / 2;
    this.largest = Math.max(this.largest, cell);
    if (difference > (this.#worstAsymmetry?.difference ?? 0)) {
      this.#worstAsymmetry = { row, column, cell, mirror, difference, line };
    }
  }
}

function asymmetryRefusal(
  { row, column, cell, mirror, line }: Asymmetry,
  outline: Outline,
): InputError {
  const { labels, similarity } = outline;
  const scale = similarity === undefined ? "distance" : "possible similarity";
  const fault = `found ${cellName(row, column, labels)} = ${cell} and ` +
    `${cellName(column, row, labels)} = ${mirror}, wanted a symmetric ` +
    `matrix, or halves within 1% of the largest ${scale}.`;
  const lines = [fault, ...remarksOnSimilarity(outline), HALVES_ADVICE];
  return new InputError(lines.join("\n"), line);
}
