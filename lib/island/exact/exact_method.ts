/** Judges a matrix: which misses are allowed, and what tree results. */
import { diagonalFault, type Outline, type Row } from "../matrix.ts";
import { lastPlace, roundTo } from "../precision.ts";
import type { Tree } from "../tree/tree.ts";
import { AdditiveTree } from "./additive_tree.ts";
import { type Rounding, withInnerNodes } from "./inner_nodes.ts";
import { OnePass } from "./one_pass.ts";
import { refusal } from "./refusal.ts";
import { Repair } from "./repair.ts";
import { examine } from "./witness.ts";

/** A miss past the slack. Its refusal waits until its column has a label. */
interface PendingRefusal {
  readonly miss: number;
  readonly column: number;
  error(): Error;
}

/** Floating-point noise, as a share of the largest distance. */
const NOISE = 1e-9;
/** The part of it that our own sums make, which is not worth a look. */
const LAST_BITS = 2 ** -49;

/** Fits a tree to rows as they come, in O(n²) time and O(n) memory. */
export class ExactMethod {
  readonly #outline: Outline;
  readonly #tolerance: number | undefined;
  readonly #tree: AdditiveTree;
  readonly #repair: Repair;
  readonly #pass: OnePass;
  /**
   * Misses past the slack, smallest first. The slack grows with the largest
   * distance, so a later row may yet excuse the first of them.
   */
  readonly #pending: PendingRefusal[] = [];
  #row: Row | undefined;
  #isWhole: boolean = true;
  /** From half the largest distance so far up to all of it. */
  #deepest: number = 0;
  #isRefused: boolean = false;

  /** Without a tolerance, whole numbers must fit exactly. */
  constructor(outline: Outline, tolerance?: number) {
    this.#outline = outline;
    this.#tolerance = tolerance;
    this.#tree = new AdditiveTree(outline.size);
    this.#repair = new Repair(this.#tree, this.#note.bind(this));
    this.#pass = new OnePass(this.#tree, outline.part, this.#repair);
  }

  /** Takes the next row, or throws an `InputError` if it does not fit. */
  add(row: Row): void {
    const leaf = row.index;
    if (!this.#isRefused) {
      this.#row = row;
      this.#isWhole &&= row.isWhole;
      if (this.#outline.part === "lower") this.#deepen(row.cells[0]);
      else if (leaf === 0) row.cells.forEach(this.#deepen, this);
      // Under a tolerance, even the last bits may settle which tree results.
      if (!this.#isWhole && this.#tolerance === undefined) {
        this.#tree.noise = LAST_BITS * this.#deepest;
      }
      this.#repair.report(leaf, leaf, row.cells[leaf]);
      this.#pass.add(leaf, row.cells);
    }
    if (this.#isRefused) this.#refuseAbove(this.#slack(2 * this.#deepest));
  }

  /** The tree, once every row has been added. May throw as `add` does. */
  finish(): Tree {
    const tree = this.#tree;
    const largest = tree.diameter();
    this.#refuseAbove(this.#slack(largest));
    return withInnerNodes(tree, this.#rounding(largest));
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
    const { part } = this.#outline;
    this.#pending.push({
      miss,
      column,
      error: this.#explain(row, column, miss),
    });
    // Only in a lower triangle can far larger distances still be to come.
    const mayBeNoise = part === "lower" && !this.#isWhole &&
      this.#tolerance === undefined;
    this.#isRefused = !mayBeNoise && miss > this.#slack(2 * this.#deepest);
  }

  /** Examines a miss now, while the tree still shows why. */
  #explain(row: number, column: number, miss: number): () => Error {
    const outline = this.#outline;
    if (row === column) {
      const error = diagonalFault(outline, row, this.#row as Row);
      return () => error;
    }
    const misfit = examine(
      this.#tree,
      outline.part,
      this.#row as Row,
      { row, column, miss, earlierMiss: this.#repair.worstMiss },
      this.#tolerance ?? 0,
    );
    return () => refusal(misfit, outline, this.#tolerance);
  }

  #refuseAbove(slack: number): void {
    const { labels } = this.#outline;
    const first = this.#pending.find(({ miss }) => miss > slack);
    // PHYLIP names a column only when its row comes, so wait for that.
    if (first && !(labels && labels.length <= first.column)) {
      throw first.error();
    }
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
