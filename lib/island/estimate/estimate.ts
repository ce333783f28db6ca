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
import { mapResult, type Outline, type RowSink } from "../matrix.ts";
import { KEPT_DIGITS, lastPlace, rounding } from "../precision.ts";
import { depthFirst, topOf, type Tree, treeOf } from "../tree/tree.ts";
import { swapToBalance } from "./balanced_swaps.ts";
import { type Collected, collector } from "./collector.ts";
import { largestMissOf, measureMisses } from "./fit.ts";
import { joinNeighbours } from "./neighbour_joining.ts";
import { partedTwins, withTwinsTogether } from "./twins.ts";
import { joinByAverages } from "./upgma.ts";

/** Holds the rows, in 4n² bytes, and works when all are there. Refuses a miss above the tolerance. */
export function estimator(
  outline: Outline,
  method: FitReport["method"],
  tolerance: number = Infinity,
): RowSink<Tree> {
  return mapResult(collector(outline), (matrix) => {
    const round = rounding(matrix.largest);
    const found = joined(matrix, method);
    const lengths = found.length.map(round);
    const negative = lengths.filter((length, node) =>
      length < 0 && found.parent[node] >= 0
    );
    const length = lengths.map((one) => Math.max(0, one));
    const tree = reuniteTwins(withoutZeroEdges({ ...found, length }), matrix);
    progress("measuring the fit");
    const misses = measureMisses(tree, matrix.triangle);
    const pairs = outline.size * (outline.size - 1) / 2;
    const fit: FitReport = {
      method,
      rmsMiss: round(Math.sqrt(misses.squares / Math.max(1, pairs))),
      largestMiss: round(misses.largest),
      largestMissBetween: [misses.leaves[0] + 1, misses.leaves[1] + 1],
      negativeLengths: negative.length,
      largestAsymmetry: round(matrix.asymmetry),
    };
    if (fit.largestMiss <= tolerance) return { ...tree, fit };
    const miss = largestMissOf(fit, outline.labels, KEPT_DIGITS);
    throw new InputError(
      `found that the ${method} tree misses by ${miss}, wanted no miss above ` +
        `the tolerance of ${tolerance}. Another tree may fit better.`,
    );
  });
}

function joined(
  { triangle, largest }: Collected,
  method: FitReport["method"],
): Tree {
  if (triangle.size === 1) return treeOf({ seaside: 1, borders: [] });
  if (method === "upgma") return joinByAverages(triangle, rounding(largest));
  const tree = joinNeighbours(triangle, largest);
  return method === "bme" ? swapToBalance(tree, triangle, largest) : tree;
}

function reuniteTwins(
  tree: Tree,
  { triangle, largest, firstZeros }: Collected,
): Tree {
  // Only average linkage gives a root. It joins twins first, unless another pair
  // ties with them at 0, and a move would put its leaves at unequal depths.
  if (tree.root !== undefined) return tree;
  const noise = 10 ** lastPlace(largest);
  const twins = partedTwins(tree, triangle, firstZeros, noise);
  if (twins.size === 0) return tree;
  const moved = withTwinsTogether(tree, twins);
  const length = moved.length.map(rounding(largest));
  return withoutZeroEdges({ ...moved, length });
}

/** Merges the two ends of each inner edge of length 0, except for a root's edges. */
function withoutZeroEdges(tree: Tree): Tree {
  const { size, length, root } = tree;
  const isMergedUpward = (node: number): boolean =>
    node >= size && length[node] === 0 && node !== topOf(tree) &&
    tree.parent[node] !== root;
  const parent = tree.parent.slice();
  // Going from the top down, a merged fork's own parent is already up to date.
  for (const node of depthFirst(tree).slice(1)) {
    const fork = parent[node];
    if (isMergedUpward(fork)) parent[node] = parent[fork];
  }
  return { ...tree, parent };
}
