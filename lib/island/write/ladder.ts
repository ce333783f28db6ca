/** Gives each node of a rooted tree its row in a figure, with small clades first. */

import { childrenOf, downward, topOf, type Tree } from "../tree/tree.ts";

/** A tree in rows. */
export interface Ladder {
  /** Level by level from the root. */
  readonly nodes: readonly number[];
  /** By node, the smallest first. */
  readonly children: readonly number[][];
  /** By node. Leaves have the rows 0, 1, 2 and so on. */
  readonly rows: Float64Array;
}

/** O(n log n), no recursion. */
export function ladderOf(tree: Tree): Ladder {
  const top = topOf(tree);
  const children = childrenOf(tree);
  // Of two equal halves, the one without the first sample goes on top.
  if (children[top].length === 2 && tree.size > 2) children[top].reverse();
  const nodes = downward(children, top);
  const upward = nodes.toReversed();
  const leaves = new Int32Array(children.length).fill(1, 0, tree.size);
  for (const node of upward) {
    if (node !== top) leaves[tree.parent[node]] += leaves[node];
  }
  const rows = new Float64Array(children.length);
  for (const node of nodes) {
    let next = rows[node];
    for (const child of children[node].sort((a, b) => leaves[a] - leaves[b])) {
      rows[child] = next;
      next += leaves[child];
    }
  }
  for (const node of upward) {
    const { 0: first, length, [length - 1]: last } = children[node];
    if (length > 0) rows[node] = (rows[first] + rows[last]) / 2;
  }
  return { nodes, children, rows };
}
