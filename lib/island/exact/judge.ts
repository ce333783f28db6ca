/**
 * Refuses a matrix at its first miss that is too large.
 *
 * What is too large is known only at the end (see miss_limits.ts). So a miss
 * that is not surely allowed is kept as a suspect. The suspects are judged at the
 * end, or as soon as one is surely too large.
 *
 * A suspect is examined when it is found, while the tree still shows why. Its
 * refusal is worded later, because a file with no header, such as PHYLIP, gives
 * a column's label only when that leaf's row comes.
 */
import type { InputError } from "../../input_error.ts";
import { diagonalFault, type Outline, type Row } from "../matrix.ts";
import type { AdditiveTree, Miss } from "./additive_tree.ts";
import { examine } from "./examine.ts";
import type { Accuracy } from "./inner_nodes.ts";
import { MissLimits } from "./miss_limits.ts";
import { refusal } from "./refusal.ts";

/** A miss that may be too large, and how to word its refusal. */
interface Suspect {
  readonly miss: Miss;
  readonly refusal: () => InputError;
}

/** Reads the tree, and never changes it. O(n) for each suspect, else O(1). */
export class Judge {
  /** Whether a miss is above `refusedAbove`, so that no more rows need be fitted. */
  willRefuse: boolean = false;
  readonly limits: MissLimits;
  readonly #tree: AdditiveTree;
  readonly #outline: Outline;
  readonly #tolerance: number;
  /**
   * In the order found, which is also rising order of amount. A lesser miss is not
   * kept, as the greater one before it would be refused first.
   */
  readonly #suspects: Suspect[] = [];
  #worstMiss: number = 0;

  constructor(tree: AdditiveTree, outline: Outline, tolerance?: number) {
    this.limits = new MissLimits(outline.part, tolerance);
    this.#tree = tree;
    this.#outline = outline;
    this.#tolerance = tolerance ?? 0;
  }

  /** Before a row is fitted: updates the limits, and judges its diagonal, which should be 0. */
  startRow(row: Row): void {
    this.limits.see(row);
    const { index, cells } = row;
    const miss = { row: index, column: index, amount: cells[index] };
    if (this.#isSuspect(miss)) {
      const error = diagonalFault(this.#outline, row);
      this.#suspects.push({ miss, refusal: () => error });
    }
    this.#noteIfWorst(miss);
  }

  /** Judges a miss in `row`. The tree must still be as it was at the miss. */
  weigh(miss: Miss, row: Row): void {
    if (this.willRefuse) return;
    if (this.#isSuspect(miss)) {
      const outline = this.#outline;
      const tolerance = this.#tolerance;
      const allowance = { earlierMiss: this.#worstMiss, tolerance };
      const examined = examine(this.#tree, outline.part, row, miss, allowance);
      const word = (): InputError => refusal(examined, outline, tolerance);
      this.#suspects.push({ miss, refusal: word });
    }
    this.#noteIfWorst(miss);
  }

  /** Throws the refusal, if it is certain and its column has a label by now. */
  endRow(): void {
    if (this.willRefuse) {
      this.#refuseSuspectAbove(this.limits.mostAllowedSoFar());
    }
  }

  /** Throws the refusal if there is one, now that the `largest` distance is known. */
  finish(largest: number): Accuracy {
    const allowedMiss = this.limits.allowed(largest);
    this.#refuseSuspectAbove(allowedMiss);
    const { hasOnlyIntegers } = this.limits;
    return {
      largest,
      hasOnlyIntegers,
      worstMiss: this.#worstMiss,
      allowedMiss,
    };
  }

  #isSuspect({ amount }: Miss): boolean {
    return amount > this.#worstMiss && amount > this.limits.surelyAllowed();
  }

  #noteIfWorst({ amount }: Miss): void {
    if (amount <= this.#worstMiss) return;
    this.#worstMiss = amount;
    this.willRefuse = amount > this.limits.refusedAbove();
  }

  /** Throws for the first suspect above `allowed`, unless its label is still to come. */
  #refuseSuspectAbove(allowed: number): void {
    const first = this.#suspects.find(({ miss }) => miss.amount > allowed);
    if (first === undefined) return;
    // The file's reader adds to `labels` row by row. They are undefined if the
    // leaves only have numbers.
    const { labels } = this.#outline;
    const awaitsLabel = labels && labels.length <= first.miss.column;
    if (!awaitsLabel) throw first.refusal();
  }
}
