/**
 * Decides whether the tree fits the matrix. A miss is how far a cell is from the
 * tree, and the largest that is allowed is:
 *
 *     cells           no tolerance                   with a tolerance
 *     whole numbers   0                              the tolerance
 *     decimals        1e-9 of the largest distance   the tolerance, and our own rounding
 *
 * Only after the last row do we know the largest distance, and whether every cell
 * is whole. So a miss that is too large by the rows so far is kept as a suspect,
 * and `finish` refuses the first suspect that is still too large.
 *
 * A bad file should not be read to its end for that. The largest distance is from
 * one to two times the depth of the deepest leaf, so most misses can be judged at
 * once. With decimals, no tolerance and the deepest leaf at 100:
 *
 *     a miss up to 1e-7   is allowed
 *     one in between      waits for `finish`
 *     one above 2e-7      is refused as soon as its cell can be named
 *
 * A lower triangle is the exception. It shows one more depth in each row, so there
 * a miss among decimals waits for `finish`, unless the largest cell is known.
 */

import { diagonalFault, hasLabel, type Outline, type Row } from "../matrix.ts";
import { lastPlace } from "../precision.ts";
import type { AdditiveTree, Miss } from "./additive_tree.ts";
import type { Accuracy } from "./inner_nodes.ts";
import { refusal } from "./refusal.ts";
import { examine, type ExaminedMiss } from "./witness.ts";

/** The noise that a file's decimals may have, as a share of the largest distance. */
const NOISE = 1e-9;
/** The share that our own sums can be off: the last three bits of a double. */
const LAST_BITS = 2 ** -49;

/** For each row, call `startRow`, then `weigh` for each miss, and then `endRow`. */
export class Judge {
  /** Whether a refusal is certain, so that no more rows need be fitted. */
  willRefuse: boolean = false;
  readonly #tree: AdditiveTree;
  readonly #outline: Outline;
  readonly #tolerance: number | undefined;
  readonly #suspects: ExaminedMiss[] = [];
  #worstMiss: number = 0;
  #hasOnlyIntegers: boolean = true;
  /** The depth of the deepest leaf so far, which is its distance from leaf 0. */
  #deepest: number = 0;

  constructor(tree: AdditiveTree, outline: Outline, tolerance?: number) {
    this.#tree = tree;
    this.#outline = outline;
    this.#tolerance = tolerance;
  }

  /** Learns the row's depths. Its diagonal should be 0, and so is a miss like any other. */
  startRow(row: Row): void {
    const { index, cells } = row;
    this.#hasOnlyIntegers &&= row.hasOnlyIntegers;
    // The depths are in row 0, or in column 0 of a lower triangle.
    if (this.#outline.part === "lower") {
      this.#deepest = Math.max(this.#deepest, cells[0]);
    } else if (index === 0) {
      this.#deepest = cells.reduce((a, b) => Math.max(a, b));
    }
    this.weigh({ row: index, column: index, amount: cells[index] }, row);
  }

  /**
   * The largest miss that the tree need not even report. Sums of decimals are off in
   * their last bits. Those of whole numbers are not, and a tolerance may be 0.
   */
  negligible(): number {
    return this.#allowsOnlyNoise() ? LAST_BITS * this.#deepest : 0;
  }

  /** Only a miss that is the worst so far can be the first that is too large. */
  weigh(miss: Miss, row: Row): void {
    if (this.willRefuse || miss.amount <= this.#worstMiss) return;
    if (miss.amount > this.#surelyAllowed()) {
      // It is examined now, in O(n), while the tree still shows its cause.
      const tolerance = this.#tolerance ?? 0;
      const allowance = { earlierMiss: this.#worstMiss, tolerance };
      const { part } = this.#outline;
      this.#suspects.push(examine(this.#tree, part, row, miss, allowance));
    }
    this.#worstMiss = miss.amount;
    this.willRefuse = miss.amount > this.#mostEverAllowed();
  }

  /** Throws the refusal, if it is certain and its column has a label by now. */
  endRow(): void {
    // It cites the first cell that the rows so far cannot excuse, which may be earlier.
    if (this.willRefuse) this.#refuseAbove(this.#allowed(2 * this.#deepest));
  }

  /** Judges the suspects, now that the `largest` distance is known. */
  finish(largest: number): Accuracy {
    const allowedMiss = this.#allowed(largest);
    this.#refuseAbove(allowedMiss);
    const hasOnlyIntegers = this.#hasOnlyIntegers;
    return {
      largest,
      hasOnlyIntegers,
      worstMiss: this.#worstMiss,
      allowedMiss,
    };
  }

  /** The table at the head of this file, if this is the `largest` distance. */
  #allowed(largest: number): number {
    if (this.#hasOnlyIntegers) return this.#tolerance ?? 0;
    return this.#allowedAmongDecimals(largest);
  }

  #allowedAmongDecimals(largest: number): number {
    if (this.#tolerance === undefined) return NOISE * largest;
    // Our own rounding is one unit in the last digit that a length keeps.
    return this.#tolerance + 10 ** lastPlace(largest);
  }

  /** The 1e-7 of the example: no later row can make such a miss too large. */
  #surelyAllowed(): number {
    return this.#allowed(this.#deepest);
  }

  /** The 2e-7 of the example: the most that later rows could excuse. They may hold decimals. */
  #mostEverAllowed(): number {
    const { part, largest = Infinity } = this.#outline;
    // The noise allowed grows with the depths still to come. A tolerance hardly does.
    const mayGrow = part === "lower" && this.#allowsOnlyNoise();
    return this.#allowedAmongDecimals(2 * (mayGrow ? largest : this.#deepest));
  }

  #allowsOnlyNoise(): boolean {
    return !this.#hasOnlyIntegers && this.#tolerance === undefined;
  }

  /** Refuses the first suspect above `allowed`, once a message can name its column. */
  #refuseAbove(allowed: number): void {
    const outline = this.#outline;
    const first = this.#suspects.find(({ amount }) => amount > allowed);
    if (first === undefined || !hasLabel(first.column, outline)) return;
    const { row: index, column, found: value, line } = first;
    throw index === column
      ? diagonalFault({ index, column, value, line }, outline)
      : refusal(first, outline, this.#tolerance ?? 0);
  }
}
