import { range } from "../arrays.ts";
import type { Border } from "./island.ts";
import type { Skeleton } from "./skeleton.ts";

/** How the skeleton's depths become tolls. */
export interface Rounding {
  /** Forks this close below an inland country belong to that country. */
  readonly merge: number;
  /** Rounds a depth, or a difference of two rounded depths. */
  round(length: number): number;
}

/**
 * The tree in flat arrays. Leaves keep their numbers, and each fork that makes
 * an inland country is known by its leaf's number plus n.
 */
interface Nodes {
  readonly root: number;
  readonly depth: Float64Array;
  readonly parent: Int32Array;
}

/**
 * The skeleton's borders under the statement's numbering. O(n log n), without
 * recursion.
 */
export function numberBorders(tree: Skeleton, rounding: Rounding): Border[] {
  const { size } = tree;
  const { root, depth, parent } = buildNodes(tree, rounding);
  // Climbing from the leaves in order meets each node's children in the order
  // of their lowest leaves. The lists are kept last child first.
  const lastChild = new Int32Array(2 * size);
  const elder = new Int32Array(2 * size);
  for (let leaf = 1; leaf < size; leaf++) {
    for (let node = leaf; node !== root; node = parent[node]) {
      elder[node] = lastChild[parent[node]];
      lastChild[parent[node]] = node;
      if (elder[node] !== 0) break;
    }
  }
  const country = new Int32Array(2 * size);
  const borders: Border[] = [{ from: size + 1, to: 1, toll: depth[root] }];
  const pending = [root];
  let nextInland = size + 1;
  for (let node = pending.pop(); node; node = pending.pop()) {
    country[node] = node < size ? node + 1 : nextInland++;
    for (let child = lastChild[node]; child; child = elder[child]) {
      pending.push(child);
    }
    if (node === root) continue;
    const toll = rounding.round(depth[node] - depth[parent[node]]);
    borders.push({ from: country[parent[node]], to: country[node], toll });
  }
  return borders;
}

function buildNodes(tree: Skeleton, { merge, round }: Rounding): Nodes {
  const { size, host, fork } = tree;
  const guests = range(2, size)
    .sort((a: number, b: number): number => fork[a] - fork[b]);
  const root = size + guests[0];
  const depth = new Float64Array(2 * size);
  depth.set(tree.depth.map(round));
  depth.set(fork.map(round), size);
  // Forks come from the top down, so each leaf's parent sinks as they come.
  const parent = new Int32Array(2 * size).fill(root);
  for (const guest of guests) {
    const above = parent[host[guest]];
    if (depth[size + guest] - depth[above] > merge) {
      parent[size + guest] = above;
      parent[host[guest]] = size + guest;
    }
    parent[guest] = parent[host[guest]];
  }
  return { root, depth, parent };
}
