/**
 * Decides how far a cell may be off the tree, and refuses a larger miss.
 *
 *     cells           no tolerance     with a tolerance
 *     whole numbers   0                tolerance
 *     decimals        1e-9 × largest   tolerance + 1 in largest's 13th digit
 *
 * The largest distance is known only at the end. But it lies between the depth
 * of the deepest leaf and twice that, which gives a lower and an upper limit on
 * the allowed miss. A miss within the lower limit passes, and one beyond the
 * upper limit is refused at once. One between them is judged at the end. Each
 * miss beyond the lower limit is called a suspect. (A lower triangle shows its
 * depths only row by row: see `#upperLimit`.)
 *
 * A suspect is examined when it is found, while the tree still shows why. Its
 * refusal is worded later, because a file with no header, such as PHYLIP, gives
 * a column's label only when that leaf's row comes.
 */
import type { InputError } from "../../input_error.ts";
import { diagonalFault, type Outline, type Row } from "../matrix.ts";
import { lastPlace } from "../precision.ts";
import type { AdditiveTree, Miss } from "./additive_tree.ts";
import type { Accuracy } from "./inner_nodes.ts";
import { refusal } from "./refusal.ts";
import { examine } from "./witness.ts";

/** The noise that a file's decimals may have, as a share of the largest distance. */
const NOISE = 1e-9;
/** The share that our own sums can be off: the last three bits of a double. */
const LAST_BITS = 2 ** -49;

/** A miss that may be too large, and how to word its refusal. */
interface Suspect {
  readonly miss: Miss;
  readonly refusal: () => InputError;
}

/** Reads the tree, and never changes it. O(n) for each suspect, else O(1). */
export class Judge {
  /** Whether a miss is surely too large, so that no more rows need be fitted. */
  willRefuse: boolean = false;
  readonly #tree: AdditiveTree;
  readonly #outline: Outline;
  readonly #tolerance: number | undefined;
  /**
   * In the order found, which is also rising order of amount. A lesser miss is not
   * kept, as the greater one before it would be refused first.
   */
  readonly #suspects: Suspect[] = [];
  #worstMiss: number = 0;
  /** Whether every cell so far is a whole number. */
  #hasOnlyIntegers: boolean = true;
  /** The depth of the deepest leaf so far. */
  #deepest: number = 0;

  constructor(tree: AdditiveTree, outline: Outline, tolerance?: number) {
    this.#tree = tree;
    this.#outline = outline;
    this.#tolerance = tolerance;
  }

  /** Before a row is fitted: learns what it says of the scale, and judges its diagonal. */
  startRow(row: Row): void {
    const { index, cells, hasOnlyIntegers } = row;
    this.#hasOnlyIntegers &&= hasOnlyIntegers;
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
    this.#noteIfWorst(miss);
  }

  /**
   * The largest miss that the pass may skip. Sums of decimals are off in their
   * last bits, which is harmless where `NOISE` is allowed. Nothing is skipped in
   * whole numbers, which add up exactly, or under a tolerance, which may be 0.
   */
  negligible(): number {
    return this.#allowsOnlyNoise() ? LAST_BITS * this.#deepest : 0;
  }

  /** Judges a miss in `row`. The tree must still be as it was at the miss. */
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
    this.#noteIfWorst(miss);
  }

  /** Throws the refusal, if it is certain and its column has a label by now. */
  endRow(): void {
    if (!this.willRefuse) return;
    // The blame goes to the first suspect that is too large for the rows so far.
    this.#refuseSuspectAbove(this.#allowedMiss(2 * this.#deepest));
  }

  /** Throws the refusal if there is one, now that the `largest` distance is known. */
  finish(largest: number): Accuracy {
    const allowedMiss = this.#allowedMiss(largest);
    this.#refuseSuspectAbove(allowedMiss);
    const worstMiss = this.#worstMiss;
    return {
      largest,
      hasOnlyIntegers: this.#hasOnlyIntegers,
      worstMiss,
      allowedMiss,
    };
  }

  #allowsOnlyNoise(): boolean {
    return !this.#hasOnlyIntegers && this.#tolerance === undefined;
  }

  /** How far a cell may be off the tree, if this is the `largest` distance. */
  #allowedMiss(
    largest: number,
    hasOnlyIntegers: boolean = this.#hasOnlyIntegers,
  ): number {
    if (hasOnlyIntegers) return this.#tolerance ?? 0;
    if (this.#tolerance === undefined) return NOISE * largest;
    return this.#tolerance + 10 ** lastPlace(largest);
  }

  /** A larger miss is refused without waiting for the last row. */
  #upperLimit(): number {
    // A lower triangle's last row may hold a far larger distance, which would
    // allow more noise. So its decimals are judged only at the end. Whole numbers
    // get no such benefit of the doubt, so that a wrong file fails early.
    const isLower = this.#outline.part === "lower";
    if (isLower && this.#allowsOnlyNoise()) return Infinity;
    // The cells may be whole so far, but a later row may have decimals.
    return this.#allowedMiss(2 * this.#deepest, false);
  }

  #isSuspect({ amount }: Miss): boolean {
    const lowerLimit = this.#allowedMiss(this.#deepest);
    return amount > this.#worstMiss && amount > lowerLimit;
  }

  #noteIfWorst({ amount }: Miss): void {
    if (amount <= this.#worstMiss) return;
    this.#worstMiss = amount;
    this.willRefuse = amount > this.#upperLimit();
  }

  /** Throws for the first suspect above `allowed`, unless its label is still to come. */
  #refuseSuspectAbove(allowed: number): void {
    const first = this.#suspects.find(({ miss }) => miss.amount > allowed);
    if (first === undefined) return;
    const { labels } = this.#outline;
    const awaitsLabel = labels && labels.length <= first.miss.column;
    if (!awaitsLabel) throw first.refusal();
  }
}
