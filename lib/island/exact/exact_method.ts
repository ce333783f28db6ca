/** Judges a matrix: which misses are allowed, and what tree results. */
import { unexpected } from "../../input_error.ts";
import { describe } from "../../wording.ts";
import { AdditiveTree } from "./additive_tree.ts";
import { type Rounding, withInnerNodes } from "./inner_nodes.ts";
import { OnePass } from "./one_pass.ts";
import { Repair } from "./repair.ts";
import type { Reconstruction } from "../island.ts";
import type { Matrix, Row } from "../matrix.ts";
import { numberBorders } from "../numbering.ts";
import { lastPlace, roundTo } from "../precision.ts";
import { refusal } from "./refusal.ts";
import { examine, type Misfit } from "./witness.ts";

/** Floating-point noise, as a share of the largest distance. */
const NOISE = 1e-9;

/** Fits a tree to rows as they come, in O(n²) time and O(n) memory. */
export class ExactMethod {
  readonly #matrix: Omit<Matrix, "rows">;
  readonly #tolerance: number | undefined;
  readonly #tree: AdditiveTree;
  readonly #repair: Repair;
  readonly #pass: OnePass;
  readonly #lines: (number | undefined)[] = [];
  /**
   * Misses past the slack, smallest first. The slack grows with the largest
   * distance, so a later row may yet excuse the first of them.
   */
  readonly #misfits: Misfit[] = [];
  #row: Row | undefined;
  #isWhole: boolean = true;
  /** From half the largest distance so far up to all of it. */
  #deepest: number = 0;
  #isRefused: boolean = false;

  /** Without a tolerance, whole numbers must fit exactly. */
  constructor(matrix: Omit<Matrix, "rows">, tolerance?: number) {
    if (
      tolerance !== undefined && !(Number.isFinite(tolerance) && tolerance >= 0)
    ) {
      throw unexpected(describe(tolerance), "a tolerance of 0 or more");
    }
    this.#matrix = matrix;
    this.#tolerance = tolerance;
    this.#tree = new AdditiveTree(matrix.size);
    this.#repair = new Repair(this.#tree, this.#note.bind(this));
    this.#pass = new OnePass(this.#tree, matrix.layout, this.#repair);
  }

  /** Takes the next row, or throws an `InputError` that proves no tree fits. */
  add(row: Row): void {
    const leaf = this.#lines.push(row.line) - 1;
    if (!this.#isRefused) {
      this.#row = row;
      this.#isWhole &&= row.isWhole;
      if (this.#matrix.layout === "lower") this.#deepen(row.cells[0]);
      else if (leaf === 0) row.cells.forEach(this.#deepen, this);
      this.#repair.report(leaf, leaf, row.cells[leaf]);
      this.#pass.add(leaf, row.cells);
    }
    if (this.#isRefused) this.#refuseAbove(this.#slack(2 * this.#deepest));
  }

  /** The tree, once every row has been added. May throw as `add` does. */
  finish(): Reconstruction {
    const tree = this.#tree;
    const largest = tree.diameter();
    this.#refuseAbove(this.#slack(largest));
    const { size: seaside, labels } = this.#matrix;
    const borders = numberBorders(
      withInnerNodes(tree, this.#rounding(largest)),
    );
    const island = labels ? { seaside, labels, borders } : { seaside, borders };
    return { island, lines: this.#lines };
  }

  #deepen(distance: number): void {
    this.#deepest = Math.max(this.#deepest, distance);
  }

  /** How far a cell may be from the tree. */
  #slack(largest: number): number {
    if (this.#isWhole) return this.#tolerance ?? 0;
    if (this.#tolerance === undefined) return NOISE * largest;
    return this.#tolerance + 10 ** lastPlace(largest);
  }

  #note(row: number, column: number, miss: number): void {
    if (this.#isRefused || miss <= this.#slack(this.#deepest)) return;
    const { layout } = this.#matrix;
    this.#misfits.push(
      examine(this.#tree, layout, this.#row as Row, [row, column], miss),
    );
    // Only in a lower triangle can far larger distances still be to come.
    const mayBeNoise = layout === "lower" && !this.#isWhole &&
      this.#tolerance === undefined;
    this.#isRefused = !mayBeNoise && miss > this.#slack(2 * this.#deepest);
  }

  #refuseAbove(slack: number): void {
    const { labels } = this.#matrix;
    const misfit = this.#misfits.find(({ miss }) => miss > slack);
    // PHYLIP names a column only when its row comes, so wait for that.
    if (!misfit || (labels && labels.length <= misfit.column)) return;
    throw refusal(misfit, labels, this.#tolerance);
  }

  /** Merges forks that only noise parts, as far as the slack has room. */
  #rounding(largest: number): Rounding {
    const { worstMiss } = this.#repair;
    const room = (this.#slack(largest) - worstMiss) / 2;
    const merge = Math.max(0, Math.min(worstMiss, room));
    if (this.#isWhole) {
      return {
        merge,
        round: (exact) => exact,
      };
    }
    const place = lastPlace(largest);
    return {
      merge: merge + 1.5 * 10 ** place,
      round: (length) => roundTo(place, length),
    };
  }
}

/** Reads the matrix to its end and fits its tree. */
export async function fitMatrix(
  matrix: Matrix,
  tolerance?: number,
): Promise<Reconstruction> {
  const fit = new ExactMethod(matrix, tolerance);
  for await (const row of matrix.rows) fit.add(row);
  return fit.finish();
}
