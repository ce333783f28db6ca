/**
 * From rows to an estimated tree. The rows are gathered, and a method joins
 * them into a tree. That is then tidied: lengths are rounded, negative ones
 * become 0, inner edges of length 0 go, and twins, which are leaves with equal
 * rows, are put together. The report of fit measures the tidied tree, since
 * that is the one that is printed.
 */

import { InputError } from "../../input_error.ts";
import { progress } from "../../progress.ts";
import type { FitReport } from "../island.ts";
import type { Outline, Row } from "../matrix.ts";
import { KEPT_DIGITS, lastPlace, rounding } from "../precision.ts";
import { withoutZeroEdges } from "../tree/forks.ts";
import { treeOf } from "../tree/numbering.ts";
import type { Tree } from "../tree/tree.ts";
import { swapToBalance } from "./balanced_swaps.ts";
import { Collector } from "./collector.ts";
import { largestMissOf, measureMisses } from "./fit.ts";
import { joinNeighbours } from "./neighbour_joining.ts";
import { partedTwins, withTwinsTogether } from "./twins.ts";
import { joinByAverages } from "./upgma.ts";

/** Holds the rows as they come, in 4n² bytes, and works when all are there. */
export class EstimateMethod {
  readonly #outline: Outline;
  readonly #method: FitReport["method"];
  readonly #tolerance: number | undefined;
  readonly #collector: Collector;

  constructor(
    outline: Outline,
    method: FitReport["method"],
    tolerance?: number,
  ) {
    this.#outline = outline;
    this.#method = method;
    this.#tolerance = tolerance;
    this.#collector = new Collector(outline);
  }

  /** Takes the next row. */
  add(row: Row): void {
    this.#collector.add(row);
  }

  /** The tree. Refuses a square that is far from symmetric, and a miss above the tolerance. */
  finish(): Tree {
    const asymmetry = this.#collector.finish();
    const { triangle, largest } = this.#collector;
    const round = rounding(largest);
    const found = this.#build(round);
    const lengths = found.length.map(round);
    const negative = lengths.filter((length, node) =>
      length < 0 && found.parent[node] >= 0
    );
    const clamped = lengths.map((length) => Math.max(0, length));
    const tree = this.#reuniteTwins(
      withoutZeroEdges({ ...found, length: clamped }),
      round,
    );
    progress("measuring the fit");
    const misses = measureMisses(tree, triangle);
    const fit: FitReport = {
      method: this.#method,
      rmsMiss: round(misses.rms),
      largestMiss: round(misses.largest),
      largestMissBetween: [misses.leaves[0] + 1, misses.leaves[1] + 1],
      negativeLengths: negative.length,
      largestAsymmetry: round(asymmetry),
    };
    this.#requireTolerance(fit);
    return { ...tree, fit };
  }

  #build(round: (length: number) => number): Tree {
    const { triangle, largest } = this.#collector;
    if (triangle.size === 1) return treeOf({ seaside: 1, borders: [] });
    if (this.#method === "upgma") return joinByAverages(triangle, round);
    const tree = joinNeighbours(triangle, largest);
    return this.#method === "bme"
      ? swapToBalance(tree, triangle, largest)
      : tree;
  }

  #reuniteTwins(tree: Tree, round: (length: number) => number): Tree {
    // Only average linkage gives a root. It joins twins first, unless another pair
    // ties with them at 0, and a move would put its leaves at unequal depths.
    if (tree.root !== undefined) return tree;
    const { triangle, largest, firstZeros } = this.#collector;
    const noise = 10 ** lastPlace(largest);
    const twins = partedTwins(tree, triangle, firstZeros, noise);
    if (twins.size === 0) return tree;
    const moved = withTwinsTogether(tree, twins);
    return withoutZeroEdges({ ...moved, length: moved.length.map(round) });
  }

  #requireTolerance(fit: FitReport): void {
    if (fit.largestMiss <= (this.#tolerance ?? Infinity)) return;
    const miss = largestMissOf(fit, this.#outline.labels, KEPT_DIGITS);
    throw new InputError(
      `found that the ${fit.method} tree misses by ${miss}, wanted no miss ` +
        `above the tolerance of ${this.#tolerance}. Another tree may fit better.`,
    );
  }
}
