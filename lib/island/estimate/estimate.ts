/** From rows to an estimated tree, and the report of its fit. */
import { InputError } from "../../input_error.ts";
import { progress } from "../../progress.ts";
import type { FitReport, Tree } from "../island.ts";
import type { Heading, Row } from "../matrix.ts";
import { numberBorders, type RootedTree } from "../numbering.ts";
import { lastPlace, roundTo } from "../precision.ts";
import { swapToBalance } from "./balanced_swaps.ts";
import { Collector } from "./collector.ts";
import { measureMisses } from "./misses.ts";
import { joinNeighbours } from "./neighbour_joining.ts";
import { largestMissOf } from "./report.ts";

/** Holds the rows as they come, in 4n² bytes, and works when all are there. */
export class EstimateMethod {
  readonly #heading: Heading;
  readonly #method: FitReport["method"];
  readonly #tolerance: number | undefined;
  readonly #collector: Collector;

  constructor(
    heading: Heading,
    method: FitReport["method"],
    tolerance?: number,
  ) {
    this.#heading = heading;
    this.#method = method;
    this.#tolerance = tolerance;
    this.#collector = new Collector(heading);
  }

  /** Takes the next row. */
  add(row: Row): void {
    this.#collector.add(row);
  }

  /** The tree. Refuses a lopsided matrix, and a miss above the tolerance. */
  finish(): Tree {
    const asymmetry = this.#collector.finish();
    const { triangle, largest } = this.#collector;
    const place = lastPlace(largest);
    const round = (value: number): number =>
      Number.isInteger(2 * value) ? value : roundTo(place, value);

    let tree = joinNeighbours(triangle, largest);
    if (this.#method === "bme") {
      tree = swapToBalance(tree, triangle, largest);
    }
    const lengths = tree.length.map(round);
    const negative = lengths.filter((length, node) =>
      length < 0 && tree.parent[node] >= 0
    );
    const length = lengths.map((length) => Math.max(0, length));
    const borders = numberBorders(withoutZeroEdges({ ...tree, length }));

    progress("measuring the fit");
    const misses = measureMisses(borders, triangle);
    const fit: FitReport = {
      method: this.#method,
      rmsMiss: round(misses.rms),
      largestMiss: round(misses.largest),
      largestMissBetween: [misses.leaves[0] + 1, misses.leaves[1] + 1],
      negativeLengths: negative.length,
      largestAsymmetry: round(asymmetry),
    };
    this.#requireTolerance(fit);
    return { borders, fit };
  }

  #requireTolerance(fit: FitReport): void {
    if (fit.largestMiss <= (this.#tolerance ?? Infinity)) return;
    const miss = largestMissOf(fit, this.#heading.labels, 13);
    throw new InputError(
      `found that the ${fit.method} tree misses by ${miss}, wanted no miss ` +
        `above the tolerance of ${this.#tolerance}. Another tree may fit better.`,
    );
  }
}

/** An inner edge of length 0 shows nothing, so its two ends become one node. */
function withoutZeroEdges(tree: RootedTree): RootedTree {
  const { size, parent, length } = tree;
  const isMerged = (node: number): boolean =>
    node >= size && node !== parent[0] && length[node] === 0;
  const kept = parent.slice();
  for (let node = 0; node < kept.length; node++) {
    const passed = [node];
    let above = kept[node];
    for (; isMerged(above); above = kept[above]) passed.push(above);
    for (const below of passed) kept[below] = above;
  }
  return { size, parent: kept, length };
}
