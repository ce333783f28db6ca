/**
 * Steps that change a tree's forks: splitting large ones, merging those that
 * are 0 apart, and making one for identical samples. Each gives a new tree.
 */

import {
  childrenOf,
  copyOf,
  depthFirst,
  hungFrom,
  topOf,
  type Tree,
} from "./tree.ts";

/**
 * Resolves each fork of more than two children, with edges of length 0. A tree
 * without a root gets one at its top. O(n).
 */
export function withBinaryForks(given: Tree): Tree {
  const tree = copyOf(given, given.size);
  let nextNode = given.parent.length;
  for (const [fork, queue] of childrenOf(given).entries()) {
    // The first two children go under a new node, which joins the back of the
    // queue. That keeps a large fork shallow, for programs that recurse on it.
    for (let front = 0; queue.length - front > 2; front += 2) {
      const node = nextNode++;
      tree.parent[queue[front]] = node;
      tree.parent[queue[front + 1]] = node;
      tree.parent[node] = fork;
      queue.push(node);
    }
  }
  return { ...tree, root: topOf(given) };
}

/** An inner edge of length 0 shows nothing, so its ends become one node. A root keeps its edges. O(n). */
export function withoutZeroEdges(tree: Tree): Tree {
  const { size, length, root } = tree;
  const isMergedUpward = (node: number): boolean =>
    node >= size && length[node] === 0 && node !== topOf(tree) &&
    tree.parent[node] !== root;
  const parent = tree.parent.slice();
  // From the top down, so that a merged fork already knows where it has gone.
  for (const node of depthFirst(tree).slice(1)) {
    const fork = parent[node];
    if (isMergedUpward(fork)) parent[node] = parent[fork];
  }
  return { ...tree, parent };
}

/**
 * `twins` maps a leaf to an earlier one that is the same sample. Each such leaf
 * moves to a fork beside that one, 0 apart. The tree must have no root. O(n).
 */
export function withTwinsTogether(
  given: Tree,
  twins: ReadonlyMap<number, number>,
): Tree {
  // Leaf 0 never moves, so the tree can hang from it while others do.
  const tree = copyOf(hungFrom(given, 0), twins.size);
  const { parent, length } = tree;
  const forks = new Map<number, number>();

  /** A new fork on the leaf's edge, 0 from the leaf. */
  function forkBeside(leaf: number): number {
    const fork = given.parent.length + forks.size;
    forks.set(leaf, fork);
    if (leaf === 0) {
      const neighbour = given.parent[0];
      parent[fork] = parent[neighbour];
      parent[neighbour] = fork;
    } else {
      parent[fork] = parent[leaf];
      length[fork] = length[leaf];
      parent[leaf] = fork;
      length[leaf] = 0;
    }
    return fork;
  }

  for (const [leaf, twin] of twins) {
    parent[leaf] = forks.get(twin) ?? forkBeside(twin);
    length[leaf] = 0;
  }
  bypassSingleChildren(tree);
  const [neighbourOfFirst] = childrenOf(tree)[0];
  return { ...hungFrom(tree, neighbourOfFirst), root: undefined };
}

/** A fork that has lost all children but one is no fork. Changes the tree in place. */
function bypassSingleChildren(tree: Tree): void {
  const { parent, length } = tree;
  const children = childrenOf(tree);
  for (const node of depthFirst(tree).slice(1)) {
    if (children[node].length !== 1) continue;
    const [child] = children[node];
    parent[child] = parent[node];
    length[child] += length[node];
  }
}
