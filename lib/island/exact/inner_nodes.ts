/**
 * Turns one branch for each leaf into an ordinary tree. Each fork cuts the
 * branch that it is on, and becomes an inner node there. With n leaves, leaf k's
 * fork is node n + k. So here the forks of leaves 2 and 3 are nodes 6 and 7:
 *
 *     (0)---+---(1)                  (0)---[6]---(1)
 *           '-------+---(2)    =>           '-------[7]---(2)
 *                   '---(3)                          '----(3)
 *
 * Forks at one depth on one branch share a node, as do those that differ only
 * by rounding.
 */
import { range } from "../../arrays.ts";
import { lastPlace, roundTo } from "../precision.ts";
import type { Tree } from "../tree/tree.ts";
import type { AdditiveTree } from "./additive_tree.ts";

/** How exact the cells were, and how well the tree fits them. */
export interface Accuracy {
  /** The largest distance. */
  readonly largest: number;
  /** Whether every cell is a whole number. */
  readonly hasOnlyIntegers: boolean;
  readonly worstMiss: number;
  readonly allowedMiss: number;
}

/**
 * The tree with an inner node at each fork. Some nodes' numbers go unused. No leaf
 * leads to those, so their entries mean nothing. O(n log n).
 */
export function withInnerNodes(tree: AdditiveTree, accuracy: Accuracy): Tree {
  const { size } = tree;
  const place = lastPlace(accuracy.largest);
  const round = (length: number): number =>
    accuracy.hasOnlyIntegers ? length : roundTo(place, length);
  /** By node: first the leaves, and then their forks. */
  const depth = new Float64Array(2 * size);
  depth.set(tree.depth.map(round));
  depth.set(tree.fork.map(round), size);

  const parent = parentsOfNodes(tree, depth, widestMerge(accuracy));
  // Leaf 0 was the root, so it alone is shallower than the node that it hangs from.
  const length = depth.map((_, node) =>
    node === 0 ? depth[parent[0]] : round(depth[node] - depth[parent[node]])
  );
  return { size, parent, length };
}

/**
 * Starts with every node hung from the shallowest fork, and then adds the forks in
 * order of depth. Each is thus the deepest so far on its branch, so it goes just
 * above the leaf that ends that branch. In the drawing, all four leaves start on
 * node 6. Node 7 then goes above leaf 2, and takes leaf 3 as well.
 */
function parentsOfNodes(
  { size, fork, forksOff }: AdditiveTree,
  depth: Float64Array,
  mergeWithin: number,
): Int32Array {
  // Leaves 0 and 1 are the ends of the first branch, and have no fork.
  const leaves = range(2, size).sort((a, b) => fork[a] - fork[b]);
  // The top is its own parent, so in the loop the first fork merges with itself.
  const top = size + leaves[0];
  const parent = new Int32Array(2 * size).fill(top);
  for (const leaf of leaves) {
    const node = size + leaf;
    const branchEnd = forksOff[leaf];
    const nodeAbove = parent[branchEnd];
    if (depth[node] - depth[nodeAbove] > mergeWithin) {
      parent[node] = nodeAbove;
      parent[leaf] = parent[branchEnd] = node;
    } else {
      parent[leaf] = nodeAbove;
    }
  }
  return parent;
}

/** How much deeper than an inner node a fork may be, and still belong to that node. */
function widestMerge(
  { largest, hasOnlyIntegers, worstMiss, allowedMiss }: Accuracy,
): number {
  // An edge no longer than the worst miss may be mere error in the cells. But
  // to merge an edge of length e lengthens some paths by 2e, and worstMiss + 2e
  // must not exceed allowedMiss.
  const room = (allowedMiss - worstMiss) / 2;
  const merge = Math.max(0, Math.min(worstMiss, room));
  // Depths that should be equal may differ in their last bits, and so be rounded 1
  // unit apart in the last place kept. 1.5 units covers that safely, and stays short
  // of 2. It needs no room, as the lengths are no more exact than that place anyway.
  return hasOnlyIntegers ? merge : merge + 1.5 * 10 ** lastPlace(largest);
}
