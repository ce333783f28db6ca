/**
 * Two samples with equal rows are twins, and belong 0 apart. Where the distances
 * break the triangle inequality, neighbour joining can separate them. This finds
 * such twins, and moves them under one fork with edges of length 0.
 */

import { copyOf, hungFrom, type Tree, unrooted } from "../tree/tree.ts";
import type { Triangle } from "./triangle.ts";

/**
 * By first twin: the later ones that the tree has separated from it.
 *
 * Cells within `noise` are equal. `firstZeros` gives, by leaf, the first leaf
 * that is 0 from it. At most O(n) for each pair of leaves that are 0 apart.
 */
export function partedTwins(
  { parent, length }: Tree,
  triangle: Triangle,
  firstZeros: Int32Array,
  noise: number,
): Map<number, number[]> {
  const parted = new Map<number, number>();

  function areTogether(a: number, b: number): boolean {
    return parent[a] === parent[b] && length[a] + length[b] === 0;
  }

  /** The earlier twin that `leaf` must move to, if there is one. */
  function twinToJoin(leaf: number): number | undefined {
    for (let other = firstZeros[leaf]; other < leaf; other++) {
      if (triangle.distance(other, leaf) > noise) continue;
      // The leaf is in place if it is already beside one that will not move.
      if (areTogether(other, leaf) && !parted.has(other)) return undefined;
      if (haveEqualRows(triangle, other, leaf, noise)) return other;
    }
  }

  for (let leaf = 1; leaf < triangle.size; leaf++) {
    const twin = twinToJoin(leaf);
    if (twin !== undefined) parted.set(leaf, twin);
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
export function withTwinsTogether(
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
