/** Steps that change a tree's forks. Each is O(n). */

import {
  childrenOf,
  copyOf,
  downward,
  hungFrom,
  topOf,
  type Tree,
} from "./tree.ts";

/**
 * Resolves each fork of more than two children, with edges of length 0. A tree
 * without a root gets one where it hangs.
 */
export function withBinaryForks(given: Tree): Tree {
  const tree = copyOf(given, given.size);
  let spare = given.parent.length;
  childrenOf(given).forEach((queue, fork) => {
    // Pairing from the front keeps a large fork shallow, for readers that recurse.
    for (let at = 0; at + 2 < queue.length; at += 2) {
      tree.parent[queue[at]] = tree.parent[queue[at + 1]] = spare;
      tree.parent[spare] = fork;
      queue.push(spare++);
    }
  });
  return { ...tree, root: topOf(given) };
}

/** An inner edge of length 0 shows nothing, so its ends become one node. A root keeps its edges. */
export function withoutZeroEdges(tree: Tree): Tree {
  const { size, parent, length, root } = tree;
  const top = topOf(tree);
  const isMerged = (node: number): boolean =>
    node >= size && node !== top && parent[node] !== root && length[node] === 0;
  const kept = parent.slice();
  for (let node = 0; node < kept.length; node++) {
    const passed = [node];
    let above = kept[node];
    for (; isMerged(above); above = kept[above]) passed.push(above);
    for (const below of passed) kept[below] = above;
  }
  return { ...tree, parent: kept };
}

/** Moves each leaf next to an earlier one, its twin, 0 apart. The tree must have no root. */
export function withTwinsTogether(
  given: Tree,
  twins: ReadonlyMap<number, number>,
): Tree {
  const tree = copyOf(hungFrom(given, 0), twins.size);
  const { parent, length } = tree;
  const forks = new Map<number, number>();
  for (const [leaf, twin] of twins) {
    if (!forks.has(twin)) {
      // The twin's edge now ends at a new fork. Leaf 0 is the top, so its edge is its neighbour's.
      const fork = given.parent.length + forks.size;
      const moved = twin === 0 ? given.parent[0] : twin;
      forks.set(twin, fork);
      parent[fork] = parent[moved];
      parent[moved] = fork;
      if (twin > 0) [length[fork], length[twin]] = [length[twin], 0];
    }
    parent[leaf] = forks.get(twin) as number;
    length[leaf] = 0;
  }
  // The forks that they left may have a single child.
  const children = childrenOf(tree);
  for (const node of downward(children, 0).slice(1)) {
    if (children[node].length !== 1) continue;
    parent[children[node][0]] = parent[node];
    length[children[node][0]] += length[node];
  }
  const [neighbour] = childrenOf(tree)[0];
  return { ...hungFrom(tree, neighbour), root: undefined };
}
