/**
 * Finds the clusters in a matrix's rows. Average linkage holds all the rows,
 * builds the UPGMA tree, and cuts it. Single linkage looks at each row once and
 * keeps none, so it has its own checks of the diagonal and of symmetry.
 */

import type { Note } from "../../options.ts";
import { DiagonalCheck, SINGLE_PRECISION } from "../diagonal.ts";
import { EstimateMethod } from "../estimate/estimate.ts";
import {
  columnsWithDiagonal,
  HALVES_ADVICE,
  mapResult,
  type Outline,
  type Row,
  type RowSink,
} from "../matrix.ts";
import { cutAt } from "./average_linkage.ts";
import { type ClusterRule, type Clusters, noteClusters } from "./clustering.ts";
import { SingleLinkage } from "./single_linkage.ts";

/**
 * Gives the clusters at each threshold, and the notes on them. O(n²) time. O(n)
 * memory under single linkage, and 8n² bytes under average linkage.
 */
export function clusterFinder(
  outline: Outline,
  rule: ClusterRule,
  note: Note,
): RowSink<Clusters[]> {
  const sink = rule.linkage === "single"
    ? new RowLinker(outline, rule.thresholds, note)
    : treeCutter(outline, rule.thresholds, note);
  return mapResult(sink, (found) => {
    noteClusters(found, rule, outline.similarity, note);
    return found;
  });
}

/** Average linkage. */
function treeCutter(
  outline: Outline,
  thresholds: readonly number[],
  note: Note,
): RowSink<Clusters[]> {
  return mapResult(new EstimateMethod(outline, "upgma"), (tree) => {
    if (tree.fit?.largestAsymmetry) {
      note(asymmetryNote("clustered the mean of its two halves"));
    }
    return thresholds.map((threshold) => cutAt(tree, threshold));
  });
}

function asymmetryNote(outcome: string): string {
  return `the matrix is not symmetric: ${outcome}.\n${HALVES_ADVICE}`;
}

/** Hands each row's short distances to single linkage, and checks the matrix on the way. */
class RowLinker implements RowSink<Clusters[]> {
  readonly #outline: Outline;
  readonly #note: Note;
  readonly #linkage: SingleLinkage;
  readonly #diagonal: DiagonalCheck;
  /** This is absent if the rows hold only one half of the matrix. */
  readonly #symmetry: SymmetryCheck | undefined;
  /** The largest distance so far. Both checks allow for rounding in proportion to it. */
  #largest: number = 0;

  constructor(outline: Outline, thresholds: readonly number[], note: Note) {
    const { size, part } = outline;
    this.#outline = outline;
    this.#note = note;
    this.#linkage = new SingleLinkage(size, thresholds);
    this.#diagonal = new DiagonalCheck(outline);
    this.#symmetry = part === "square" ? new SymmetryCheck(size) : undefined;
  }

  add(row: Row): void {
    const { index, cells } = row;
    const [first, end] = columnsWithDiagonal(this.#outline.part, row);
    const { reach } = this.#linkage;
    let largest = this.#largest;
    for (let column = first; column < end; column++) {
      const distance = cells[column];
      if (distance > largest) largest = distance;
      if (distance <= reach) this.#linkage.link(index, column, distance);
    }
    this.#largest = largest;
    this.#diagonal.add(row);
    this.#symmetry?.add(row);
  }

  finish(): Clusters[] {
    this.#diagonal.finish(this.#largest);
    const difference = this.#symmetry?.largestDifference ?? 0;
    if (difference > SINGLE_PRECISION * this.#largest) {
      const outcome =
        "linked two samples if either of their cells is close enough";
      this.#note(asymmetryNote(outcome));
    }
    return this.#linkage.clusters();
  }
}

/**
 * Tests a square matrix for symmetry by checksums, in O(n) memory. If it is
 * symmetric, row i left of the diagonal equals column i above it, so the two have
 * the same sum. The k-th cell of each is multiplied by the k-th weight, which
 * makes it unlikely that two differences cancel.
 */
class SymmetryCheck {
  /** The most by which two such sums have differed. */
  largestDifference: number = 0;
  /** From 1 to 2, in no regular pattern. */
  readonly #weights: Float64Array;
  /** By column: the sum of its cells above the diagonal, so far. */
  readonly #sumsAbove: Float64Array;

  constructor(size: number) {
    this.#weights = new Float64Array(size).map((_, k) => 1 + Math.sin(k) ** 2);
    this.#sumsAbove = new Float64Array(size);
  }

  add({ index, cells }: Row): void {
    const weights = this.#weights;
    const sumsAbove = this.#sumsAbove;
    let sumLeft = 0;
    for (let column = 0; column < index; column++) {
      sumLeft += weights[column] * cells[column];
    }
    const difference = Math.abs(sumLeft - sumsAbove[index]);
    this.largestDifference = Math.max(this.largestDifference, difference);
    const weight = weights[index];
    for (let column = index + 1; column < sumsAbove.length; column++) {
      sumsAbove[column] += weight * cells[column];
    }
  }
}
