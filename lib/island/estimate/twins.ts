/**
 * Two samples with equal rows are twins, and belong 0 apart. Where the
 * distances break the triangle inequality, neighbour joining can separate them.
 */

import type { Tree } from "../tree/tree.ts";
import type { Triangle } from "./triangle.ts";

/**
 * Finds the leaves that the tree has separated from their first twin. The result
 * gives that twin for each.
 *
 * Cells within `noise` are equal. `firstZeros` gives, by leaf, the first leaf
 * that is 0 from it. At most O(n) for each pair of leaves that are 0 apart.
 */
export function partedTwins(
  { parent, length }: Tree,
  triangle: Triangle,
  firstZeros: Int32Array,
  noise: number,
): Map<number, number> {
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
  return parted;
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
