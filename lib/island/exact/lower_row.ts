/**
 * Fits a row of a lower triangle, which has only the cells between a leaf and
 * the earlier ones. Those are all in the tree already. So the leaf forks off the
 * path to whichever of them it follows deepest, and nothing else moves:
 *
 *     row   cells      what it shows
 *      1    3          Leaf 1 has depth 3.
 *      2    7  8       Leaf 2 has depth 7, and parts from 1 at depth 1.
 *      3    8  9  5    Leaf 3 has depth 8. It parts from 1 at depth 1, and from
 *                      2 at depth 5. So it forks off branch 2, at depth 5.
 */
import type { AdditiveTree, Miss } from "./additive_tree.ts";

/** Adds `leaf` to a tree that has all the earlier ones, and returns its row's worst miss. O(n). */
export function fitLowerRow(
  tree: AdditiveTree,
  leaf: number,
  cells: Float64Array,
): Miss {
  tree.depth[leaf] = cells[0];
  // A leaf that follows no other stays where every leaf starts, at depth 0.
  let followed = tree.forksOff[leaf];
  let fork = 0;
  for (let k = 1; k < leaf; k++) {
    const parting = tree.wantedParting(leaf, k, cells[k]);
    if (parting <= fork) continue;
    followed = k;
    fork = parting;
  }
  tree.attach(leaf, followed, fork);
  return tree.worstMiss(leaf, cells, tree.compare(leaf, cells, leaf));
}
