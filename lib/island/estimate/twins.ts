/**
 * Two samples with equal rows are twins, and belong 0 apart. Where the
 * distances break the triangle inequality, neighbour joining can separate them.
 */

import type { Tree } from "../tree/tree.ts";
import type { Triangle } from "./triangle.ts";

/**
 * Maps each leaf that the tree separates from its first twin to that twin.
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
  for (let leaf = 1; leaf < triangle.size; leaf++) {
    for (let other = firstZeros[leaf]; other < leaf; other++) {
      if (triangle.distance(other, leaf) > noise) continue;
      // If the tree already has the two 0 apart, the leaf need not move, unless
      // the other is itself to be moved.
      const areTogether = parent[other] === parent[leaf] &&
        length[other] + length[leaf] === 0;
      if (areTogether && !parted.has(other)) break;
      if (!haveEqualRows(triangle, other, leaf, noise)) continue;
      parted.set(leaf, other);
      break;
    }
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
