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
import {
  copyOf,
  depthFirst,
  hungFrom,
  topOf,
  type Tree,
  treeOf,
  unrooted,
} from "../tree/tree.ts";
import { swapToBalance } from "./balanced_swaps.ts";
import { type Collected, collector } from "./collector.ts";
import { largestMissOf, measureMisses } from "./fit.ts";
import { joinNeighbours } from "./neighbour_joining.ts";
import type { Triangle } from "./triangle.ts";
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

/**
 * Twins belong 0 apart. Where the distances break the triangle inequality, neighbour
 * joining can separate them. They then move under one fork, with edges of length 0.
 */
function reuniteTwins(tree: Tree, matrix: Collected): Tree {
  // Only average linkage gives a root. It joins twins first, unless another pair
  // ties with them at 0, and a move would put its leaves at unequal depths.
  if (tree.root !== undefined) return tree;
  const twins = partedTwins(tree, matrix);
  if (twins.size === 0) return tree;
  const moved = withTwinsTogether(tree, twins);
  const length = moved.length.map(rounding(matrix.largest));
  return withoutZeroEdges({ ...moved, length });
}

/**
 * By first twin: the later ones that the tree has separated from it. At most O(n)
 * for each pair of leaves that are 0 apart.
 */
function partedTwins(
  { parent, length }: Tree,
  { triangle, largest, firstZeros }: Collected,
): Map<number, number[]> {
  const noise = 10 ** lastPlace(largest);
  /** By leaf that must move: the twin that it joins. */
  const parted = new Map<number, number>();
  for (let leaf = 1; leaf < triangle.size; leaf++) {
    for (let other = firstZeros[leaf]; other < leaf; other++) {
      if (triangle.distance(other, leaf) > noise) continue;
      const areTogether = parent[other] === parent[leaf] &&
        length[other] + length[leaf] === 0;
      // The leaf is in place if it is already beside one that will not move.
      if (areTogether && !parted.has(other)) break;
      if (!haveEqualRows(triangle, other, leaf, noise)) continue;
      parted.set(leaf, other);
      break;
    }
  }
  return Map.groupBy(parted.keys(), (leaf) => parted.get(leaf) as number);
}

function haveEqualRows(
  triangle: Triangle,
  a: number,
  b: number,
  noise: number,
): boolean {
  for (let k = 0; k < triangle.size; k++) {
    const difference = triangle.distance(a, k) - triangle.distance(b, k);
    if (Math.abs(difference) > noise) return false;
  }
  return true;
}

/**
 * The twin that stays gets a new fork at the end of its edge, and the others move
 * there. If c is to join a, then ((a:1, b:2):3, c:1, d:4, e:5) becomes
 * (((a:0, c:0):1, b:2):3, d:4, e:5).
 *
 * The tree must have three leaves or more, and no root. O(n).
 */
function withTwinsTogether(
  given: Tree,
  twins: ReadonlyMap<number, readonly number[]>,
): Tree {
  // Leaf 0 never moves, so the tree can hang from it while others do.
  const tree = copyOf(hungFrom(given, 0), twins.size);
  const { parent, length } = tree;
  let fork = given.parent.length;
  for (const [leaf, moving] of twins) {
    if (leaf === 0) {
      // Leaf 0 is the top here, so its fork goes below it. A new edge has length 0.
      const neighbour = given.parent[0];
      parent[fork] = leaf;
      parent[neighbour] = fork;
    } else {
      parent[fork] = parent[leaf];
      length[fork] = length[leaf];
      parent[leaf] = fork;
      length[leaf] = 0;
    }
    for (const twin of moving) [parent[twin], length[twin]] = [fork, 0];
    fork++;
  }
  // This also removes any fork that a twin has left with only two edges.
  return unrooted(tree);
}
