/**
 * Ladderizes a rooted tree: at each fork, the child with fewer leaves goes above.
 * Each leaf then has a row of its own in the figure, and a fork stands halfway
 * between its first child and its last.
 */

import { childrenOf, levelOrder, topOf, type Tree } from "../tree/tree.ts";

/** A tree in rows. */
export interface Ladder {
  readonly tree: Tree;
  /** Every node, breadth first from the root. */
  readonly nodes: readonly number[];
  /** By node: its children, from the fewest leaves to the most. */
  readonly children: readonly number[][];
  /** By node: its row. Leaves have the rows 0, 1, 2 and so on. */
  readonly rows: Float64Array;
}

/** O(n log n), no recursion. */
export function ladderOf(tree: Tree): Ladder {
  const children = childrenOf(tree);
  const nodes = levelOrder(children, topOf(tree));
  const forks = nodes.filter((node) => children[node].length > 0);

  const leafCounts = new Int32Array(children.length).fill(1, 0, tree.size);
  for (const fork of forks.toReversed()) {
    for (const child of children[fork]) leafCounts[fork] += leafCounts[child];
    children[fork].sort((a, b) => leafCounts[a] - leafCounts[b]);
  }

  // On the way down, each node takes the row of its first leaf.
  const rows = new Float64Array(children.length);
  for (const fork of forks) {
    let next = rows[fork];
    for (const child of children[fork]) {
      rows[child] = next;
      next += leafCounts[child];
    }
  }

  // On the way up, each fork moves to the middle of its children.
  for (const fork of forks.toReversed()) {
    const below = children[fork];
    rows[fork] = (rows[below[0]] + rows[below[below.length - 1]]) / 2;
  }
  return { tree, nodes, children, rows };
}
