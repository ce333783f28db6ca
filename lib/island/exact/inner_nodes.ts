import { range } from "../../arrays.ts";
import type { Tree } from "../tree/tree.ts";
import type { AdditiveTree } from "./additive_tree.ts";

/** How depths become branch lengths. */
export interface Rounding {
  /** Forks this close below an inner node belong to that node. */
  readonly merge: number;
  /** Rounds a depth, or a difference of two rounded depths. */
  round(length: number): number;
}

/**
 * Turns the forks into inner nodes, in O(n log n). The node at leaf k's fork is
 * number n + k.
 */
export function withInnerNodes(
  tree: AdditiveTree,
  { merge, round }: Rounding,
): Tree {
  const { size, host, fork } = tree;
  const leaves = range(2, size).sort((a, b) => fork[a] - fork[b]);
  const root = size + leaves[0];
  const depth = new Float64Array(2 * size);
  depth.set(tree.depth.map(round));
  depth.set(fork.map(round), size);
  // Forks come from the top down, so each leaf's parent sinks as they come.
  const parent = new Int32Array(2 * size).fill(root);
  for (const leaf of leaves) {
    const above = parent[host[leaf]];
    if (depth[size + leaf] - depth[above] > merge) {
      parent[size + leaf] = above;
      parent[host[leaf]] = size + leaf;
    }
    parent[leaf] = parent[host[leaf]];
  }
  const length = depth.map((own, node) =>
    node === 0 ? depth[root] : round(own - depth[parent[node]])
  );
  return { size, parent, length };
}
