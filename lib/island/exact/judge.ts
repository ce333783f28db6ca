/**
 * Decides whether the tree fits the matrix. A miss is how far a cell is from the
 * tree, and the largest that is allowed is:
 *
 *     cells           no tolerance                   with a tolerance
 *     whole numbers   0                              the tolerance
 *     decimals        1e-9 of the largest distance   the tolerance, and our own rounding
 *
 * The largest distance is known only at the end, and a bad file should be refused
 * before that. But it lies between the depth of the deepest leaf and twice that.
 * So with decimals, no tolerance and the deepest leaf at 100:
 *
 *     a miss up to 1e-7   is allowed, and forgotten
 *     one in between      is kept as a suspect, and judged at the end
 *     one above 2e-7      is refused at once
 *
 * A refusal names the first miss that is too large.
 */

import type { InputError } from "../../input_error.ts";
import { diagonalFault, hasLabel, type Outline, type Row } from "../matrix.ts";
import { lastPlace } from "../precision.ts";
import type { AdditiveTree, Miss } from "./additive_tree.ts";
import type { Accuracy } from "./inner_nodes.ts";
import { refusal } from "./refusal.ts";
import { examine } from "./witness.ts";

/** The noise that a file's decimals may have, as a share of the largest distance. */
const NOISE = 1e-9;
/** The share that our own sums can be off: the last three bits of a double. */
const LAST_BITS = 2 ** -49;

/** A miss that may be too large. */
interface Suspect {
  readonly miss: Miss;
  /** Worded late, since PHYLIP gives a column's label only when that leaf's row comes. */
  readonly refusal: () => InputError;
}

/** Reads the tree, and never changes it. O(n) for each suspect. */
export class Judge {
  /** Whether a refusal is certain, so that no more rows need be fitted. */
  willRefuse: boolean = false;
  readonly #tree: AdditiveTree;
  readonly #outline: Outline;
  readonly #tolerance: number | undefined;
  /** Each is larger than all before it, since a smaller one would never be named. */
  readonly #suspects: Suspect[] = [];
  #worstMiss: number = 0;
  #hasOnlyIntegers: boolean = true;
  /** The depth of the deepest leaf so far. */
  #deepest: number = 0;

  constructor(tree: AdditiveTree, outline: Outline, tolerance?: number) {
    this.#tree = tree;
    this.#outline = outline;
    this.#tolerance = tolerance;
  }

  /** Before a row is fitted: learns its depths, and weighs its diagonal, which should be 0. */
  startRow(row: Row): void {
    const { index, cells } = row;
    this.#hasOnlyIntegers &&= row.hasOnlyIntegers;
    // The depths are in row 0, or in column 0 of a lower triangle.
    if (this.#outline.part === "lower") {
      this.#deepest = Math.max(this.#deepest, cells[0]);
    } else if (index === 0) {
      this.#deepest = cells.reduce((a, b) => Math.max(a, b));
    }
    const miss = { row: index, column: index, amount: cells[index] };
    if (this.#isSuspect(miss)) {
      const error = diagonalFault(this.#outline, row);
      this.#suspects.push({ miss, refusal: () => error });
    }
    this.#recordIfWorst(miss);
  }

  /**
   * The largest miss that the tree need not even report. Sums of decimals are off in
   * their last bits. Those of whole numbers are not, and a tolerance may be 0.
   */
  negligible(): number {
    return this.#allowsOnlyNoise() ? LAST_BITS * this.#deepest : 0;
  }

  /** Weighs a miss in `row`. A suspect is examined now, while the tree still shows its cause. */
  weigh(miss: Miss, row: Row): void {
    if (this.willRefuse) return;
    if (this.#isSuspect(miss)) {
      const outline = this.#outline;
      const tolerance = this.#tolerance ?? 0;
      const allowance = { earlierMiss: this.#worstMiss, tolerance };
      const examined = examine(this.#tree, outline.part, row, miss, allowance);
      const word = (): InputError => refusal(examined, outline, tolerance);
      this.#suspects.push({ miss, refusal: word });
    }
    this.#recordIfWorst(miss);
  }

  /** Throws the refusal, if it is certain and its column has a label by now. */
  endRow(): void {
    if (this.willRefuse) this.#refuseAbove(this.#allowed(2 * this.#deepest));
  }

  /** Judges the suspects, now that the `largest` distance is known. */
  finish(largest: number): Accuracy {
    const allowedMiss = this.#allowed(largest);
    this.#refuseAbove(allowedMiss);
    return {
      largest,
      hasOnlyIntegers: this.#hasOnlyIntegers,
      worstMiss: this.#worstMiss,
      allowedMiss,
    };
  }

  #isSuspect({ amount }: Miss): boolean {
    return amount > this.#worstMiss && amount > this.#allowed(this.#deepest);
  }

  #recordIfWorst({ amount }: Miss): void {
    if (amount <= this.#worstMiss) return;
    this.#worstMiss = amount;
    // A lower triangle shows one more depth in each row, and the noise allowed grows
    // with that. A tolerance hardly does, so there the rows so far decide.
    const mayBeExcused = this.#outline.part === "lower" &&
      this.#allowsOnlyNoise();
    // Even if every cell so far is whole, a later one may be a decimal.
    const limit = this.#allowedForDecimals(2 * this.#deepest);
    this.willRefuse = !mayBeExcused && amount > limit;
  }

  #refuseAbove(allowed: number): void {
    const first = this.#suspects.find(({ miss }) => miss.amount > allowed);
    if (first && hasLabel(first.miss.column, this.#outline)) {
      throw first.refusal();
    }
  }

  /** The largest miss allowed, if this is the `largest` distance. */
  #allowed(largest: number): number {
    if (this.#hasOnlyIntegers) return this.#tolerance ?? 0;
    return this.#allowedForDecimals(largest);
  }

  #allowedForDecimals(largest: number): number {
    if (this.#tolerance === undefined) return NOISE * largest;
    // Our own rounding is one unit in the last digit that a length keeps.
    return this.#tolerance + 10 ** lastPlace(largest);
  }

  #allowsOnlyNoise(): boolean {
    return !this.#hasOnlyIntegers && this.#tolerance === undefined;
  }
}
