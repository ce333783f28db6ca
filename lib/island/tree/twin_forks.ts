/**
 * Moves twins, which are identical samples, under one fork with edges of length 0.
 * An estimate can part them, where the distances break the triangle inequality.
 * So unlike the other steps in this folder, this one changes some paths' lengths.
 *
 * The twin that stays gets a new fork at the end of its edge, and the others move
 * there. If c is to join a, then ((a:1, b:2):3, c:1, d:4, e:5) becomes
 * (((a:0, c:0):1, b:2):3, d:4, e:5).
 */

import { copyOf, hungFrom, type Tree, unrooted } from "./tree.ts";

/**
 * `twins` maps each leaf that must move to the lower-numbered twin that it joins.
 * The tree must have three leaves or more, and no root. O(n).
 */
export function withTwinsTogether(
  given: Tree,
  twins: ReadonlyMap<number, number>,
): Tree {
  // Leaf 0 never moves, so the tree can hang from it while others do.
  const tree = copyOf(hungFrom(given, 0), twins.size);
  const { parent, length } = tree;
  /** By each leaf that stays: the fork at which its twins join it. */
  const forks = new Map<number, number>();

  /** Adds a fork on the leaf's edge, at distance 0 from the leaf. */
  function addForkBeside(leaf: number): number {
    const fork = given.parent.length + forks.size;
    forks.set(leaf, fork);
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
    return fork;
  }

  for (const [moving, staying] of twins) {
    parent[moving] = forks.get(staying) ?? addForkBeside(staying);
    length[moving] = 0;
  }
  // This also removes any fork that a twin has left with only two edges.
  return unrooted(tree);
}
