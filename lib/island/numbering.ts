import type { Border } from "./island.ts";
import type { Skeleton } from "./skeleton.ts";

/** How the skeleton's depths become tolls. */
export interface Rounding {
  /** Forks this close below an inland country belong to that country. */
  readonly merge: number;
  /** Rounds a depth, or a difference of two rounded depths. */
  round(length: number): number;
}

interface Node {
  readonly depth: number;
  /** Set for a seaside country. */
  readonly country?: number;
  readonly children: Node[];
  /** The lowest leaf at or below it. */
  readonly leaf: number;
}

/**
 * The skeleton's borders under the statement's numbering. O(n log n), without
 * recursion.
 */
export function numberBorders(tree: Skeleton, rounding: Rounding): Border[] {
  const root = buildNodes(tree, rounding);
  let nextNumber = tree.size + 1;
  const borders: Border[] = [{ from: nextNumber, to: 1, toll: root.depth }];
  const pending: [from: number, parent: Node, child: Node][] = [];
  const enter = (from: number, parent: Node): void => {
    parent.children.sort((a: Node, b: Node): number => b.leaf - a.leaf);
    for (const child of parent.children) pending.push([from, parent, child]);
  };
  enter(nextNumber++, root);
  for (let step = pending.pop(); step; step = pending.pop()) {
    const [from, parent, child] = step;
    const to = child.country ?? nextNumber++;
    borders.push({
      from,
      to,
      toll: rounding.round(child.depth - parent.depth),
    });
    enter(to, child);
  }
  return borders;
}

/** Makes a node of each distinct fork; returns the one next to leaf 0. */
function buildNodes(tree: Skeleton, { merge, round }: Rounding): Node {
  const { size, depth, host, fork } = tree;
  const guests = Array.from(
    { length: size - 2 },
    (_: unknown, index: number): number => index + 2,
  ).sort((a: number, b: number): number => fork[a] - fork[b]);
  const root: Node = { depth: round(fork[guests[0]]), leaf: 1, children: [] };
  // Forks come from the top down, so each branch grows at its lower end.
  const lowest: Node[] = new Array<Node>(size).fill(root);
  for (const guest of guests) {
    const leaf = host[guest];
    const node: Node = { depth: round(fork[guest]), leaf, children: [] };
    if (node.depth - lowest[leaf].depth > merge) {
      lowest[leaf].children.push(node);
      lowest[leaf] = node;
    }
    lowest[guest] = lowest[leaf];
  }
  for (let leaf = 1; leaf < size; leaf++) {
    const end = round(depth[leaf]);
    lowest[leaf].children.push({
      depth: end,
      country: leaf + 1,
      leaf,
      children: [],
    });
  }
  return root;
}
