/**
 * Samples with equal rows are one sample twice. Where the distances break the
 * triangle inequality, neighbour joining can still part them.
 */

import type { Tree } from "../tree/tree.ts";
import type { Triangle } from "./triangle.ts";

/**
 * Each such leaf that is not beside its first twin, and that twin. Cells within
 * `noise` are equal. O(n) for each leaf whose `firstZeros` entry is another leaf.
 */
export function partedTwins(
  { parent, length }: Tree,
  { size, cells, offset }: Triangle,
  firstZeros: Int32Array,
  noise: number,
): Map<number, number> {
  const between = (a: number, b: number): number =>
    a === b ? 0 : cells[a < b ? offset[a] + b : offset[b] + a];
  const areEqual = (a: number, b: number): boolean => {
    let k = 0;
    while (k < size && Math.abs(between(a, k) - between(b, k)) <= noise) k++;
    return k === size;
  };
  const twins = new Map<number, number>();
  for (let leaf = 1; leaf < size; leaf++) {
    for (let twin = firstZeros[leaf]; twin < leaf; twin++) {
      if (between(twin, leaf) > noise) continue;
      if (
        parent[twin] === parent[leaf] && length[twin] + length[leaf] === 0 &&
        !twins.has(twin)
      ) break;
      if (!areEqual(twin, leaf)) continue;
      twins.set(leaf, twin);
      break;
    }
  }
  return twins;
}
