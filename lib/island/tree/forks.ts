/**
 * Two opposite changes to a tree's forks, which are its inner nodes. One splits a
 * fork with many children into several, with edges of length 0 between them. The
 * other merges such forks into one. Neither changes the length of any path.
 */

import { childrenOf, copyOf, depthFirst, topOf, type Tree } from "./tree.ts";

/**
 * Resolves each fork of more than two children, with edges of length 0. A tree
 * without a root gets one at its top.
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
 * edges.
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
