import type { Border } from "./island.ts";

/**
 * A tree whose root is the neighbour of leaf 0. The leaves are 0 to `size - 1`,
 * and an inner node that is above no leaf is ignored.
 */
export interface RootedTree {
  readonly size: number;
  /** By node. The root's own entry means nothing. */
  readonly parent: Int32Array;
  /** Of the branch from each node to its parent. */
  readonly length: Float64Array;
}

/** The tree's borders under the statement's numbering. O(n), no recursion. */
export function numberBorders({ size, parent, length }: RootedTree): Border[] {
  const root = parent[0];
  // Climbing from the leaves in order meets each node's children in the order
  // of their lowest leaves. The lists are kept last child first.
  const lastChild = new Int32Array(parent.length);
  const previousSibling = new Int32Array(parent.length);
  for (let leaf = 1; leaf < size; leaf++) {
    for (let node = leaf; node !== root; node = parent[node]) {
      previousSibling[node] = lastChild[parent[node]];
      lastChild[parent[node]] = node;
      if (previousSibling[node] !== 0) break;
    }
  }
  const country = new Int32Array(parent.length);
  const borders: Border[] = [{ from: size + 1, to: 1, toll: length[0] }];
  const pending = [root];
  let nextInland = size + 1;
  for (let node = pending.pop(); node; node = pending.pop()) {
    const to = country[node] = node < size ? node + 1 : nextInland++;
    for (let child = lastChild[node]; child; child = previousSibling[child]) {
      pending.push(child);
    }
    if (node === root) continue;
    borders.push({ from: country[parent[node]], to, toll: length[node] });
  }
  return borders;
}
