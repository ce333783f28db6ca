/**
 * Decides how far a cell may be off the tree, and refuses a larger miss.
 *
 *     cells           no tolerance       with a tolerance
 *     whole numbers   0                  the tolerance
 *     decimals        1e-9 × largest     the tolerance + 1 in the 13th digit
 *                                        of largest
 *
 * The largest distance is known only at the end. But it is at least the depth of
 * the deepest leaf, and at most twice that, which gives the least and the most
 * that may be allowed. A miss up to the least passes. A larger one is kept as a
 * suspect, and is judged at the end, or at once if it is above the most.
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
  /** Only a miss that is the worst so far is kept: no other can be the first to fail. */
  readonly #suspects: Suspect[] = [];
  #worstMiss: number = 0;
  #isWhole: boolean = true;
  /** The depth of the deepest leaf so far. */
  #deepest: number = 0;

  constructor(tree: AdditiveTree, outline: Outline, tolerance?: number) {
    this.#tree = tree;
    this.#outline = outline;
    this.#tolerance = tolerance;
  }

  /** Before a row is fitted: learns what it says of the scale, and judges its diagonal. */
  startRow(row: Row): void {
    const { index, cells, isWhole } = row;
    this.#isWhole &&= isWhole;
    // The depths are in row 0, or in column 0 of a lower triangle.
    if (this.#outline.part === "lower") {
      this.#deepest = Math.max(this.#deepest, cells[0]);
    } else if (index === 0) {
      this.#deepest = cells.reduce((a, b) => Math.max(a, b));
    }
    this.weigh({ row: index, column: index, size: cells[index] }, row);
  }

  /** A miss so small that our own arithmetic may have caused it. */
  negligible(): number {
    // Whole numbers add up exactly. Under a tolerance no miss is ignored, since
    // even the last bits may decide which leaves are followers.
    return this.#allowsOnlyNoise() ? LAST_BITS * this.#deepest : 0;
  }

  /** Judges a miss in `row`. The tree must still be as it was at the miss. */
  weigh(miss: Miss, row: Row): void {
    if (this.willRefuse || miss.size <= this.#worstMiss) return;
    if (miss.size > this.#leastAllowed()) {
      this.#suspects.push({ miss, refusal: this.#explain(miss, row) });
    }
    this.willRefuse = miss.size > this.#mostAllowed();
    this.#worstMiss = miss.size;
  }

  /** Throws the refusal, if it is certain and its column has a label by now. */
  endRow(): void {
    if (this.willRefuse) this.#refuseSuspectAbove(this.#mostAllowed());
  }

  /** Throws the refusal if there is one, now that the `largest` distance is known. */
  finish(largest: number): Accuracy {
    const allowedMiss = this.#allowedMiss(largest);
    this.#refuseSuspectAbove(allowedMiss);
    const worstMiss = this.#worstMiss;
    return { largest, isWhole: this.#isWhole, worstMiss, allowedMiss };
  }

  #allowsOnlyNoise(): boolean {
    return !this.#isWhole && this.#tolerance === undefined;
  }

  /** How far a cell may be off the tree, if this is the `largest` distance. */
  #allowedMiss(largest: number): number {
    if (this.#isWhole) return this.#tolerance ?? 0;
    if (this.#tolerance === undefined) return NOISE * largest;
    return this.#tolerance + 10 ** lastPlace(largest);
  }

  #leastAllowed(): number {
    return this.#allowedMiss(this.#deepest);
  }

  #mostAllowed(): number {
    // In a lower triangle, a far deeper leaf may yet make any miss mere noise.
    const isLower = this.#outline.part === "lower";
    if (isLower && this.#allowsOnlyNoise()) return Infinity;
    return this.#allowedMiss(2 * this.#deepest);
  }

  /** Examines the miss now, but words it later, when its labels are known. */
  #explain(miss: Miss, row: Row): () => InputError {
    const outline = this.#outline;
    if (miss.row === miss.column) {
      const error = diagonalFault(outline, row);
      return () => error;
    }
    const tolerance = this.#tolerance ?? 0;
    const examined = examine(this.#tree, outline.part, row, miss, {
      earlierMiss: this.#worstMiss,
      tolerance,
    });
    return () => refusal(examined, outline, tolerance);
  }

  /** Throws for the first suspect above `allowed`, unless its label is still to come. */
  #refuseSuspectAbove(allowed: number): void {
    const first = this.#suspects.find(({ miss }) => miss.size > allowed);
    if (first === undefined) return;
    const { labels } = this.#outline;
    const awaitsLabel = labels && labels.length <= first.miss.column;
    if (!awaitsLabel) throw first.refusal();
  }
}
