/**
 * Three changes to a tree's forks, which are its inner nodes: splitting a fork
 * with many children, merging forks with an edge of length 0 between them, and
 * giving identical samples a fork of their own. Each returns a new tree.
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
    // The fork's children form a queue. The first two go under a new node, which
    // joins the back, so a, b, c, d becomes ((a, b), (c, d)). That keeps the tree
    // shallow, for programs that recurse on it.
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

/**
 * Merges the two ends of each inner edge of length 0, except for a root's
 * edges. O(n).
 */
export function withoutZeroEdges(tree: Tree): Tree {
  const { size, length, root } = tree;
  const isMergedUpward = (node: number): boolean =>
    node >= size && length[node] === 0 && node !== topOf(tree) &&
    tree.parent[node] !== root;
  const parent = tree.parent.slice();
  // Going from the top down, a merged fork's own parent is already up to date.
  for (const node of depthFirst(tree).slice(1)) {
    const fork = parent[node];
    if (isMergedUpward(fork)) parent[node] = parent[fork];
  }
  return { ...tree, parent };
}

/**
 * Puts twins, which are identical samples, under one fork with edges of length 0.
 * `twins` maps each leaf that must move to the lower-numbered twin that it joins.
 * The tree must have no root. O(n).
 */
export function withTwinsTogether(
  given: Tree,
  twins: ReadonlyMap<number, number>,
): Tree {
  // Leaf 0 never moves, so the tree can hang from it while others do.
  const tree = copyOf(hungFrom(given, 0), twins.size);
  const { parent, length } = tree;
  /** By each leaf that stays: the fork at which its twins join it. */
  const forks = new Map<number, number>();

  /** Adds a fork on the leaf's edge, at distance 0 from the leaf. */
  function addForkBeside(leaf: number): number {
    const fork = given.parent.length + forks.size;
    forks.set(leaf, fork);
    if (leaf === 0) {
      // Leaf 0 is the top here, so its fork goes below it.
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

  for (const [moving, staying] of twins) {
    parent[moving] = forks.get(staying) ?? addForkBeside(staying);
    length[moving] = 0;
  }
  bypassSingleChildren(tree);
  const [neighbourOfFirst] = childrenOf(tree)[0];
  return { ...hungFrom(tree, neighbourOfFirst), root: undefined };
}

/**
 * Removes each fork that has only one child left, and joins its two edges.
 * Works in place.
 */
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
