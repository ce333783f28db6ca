import type { FitReport } from "../island.ts";

/**
 * A weighted tree, as methods make it and steps reshape it. The leaves are 0 to
 * `size - 1`, and an inner node that is above no leaf is ignored. It hangs from
 * its root, or without one from the neighbour of leaf 0.
 */
export interface Tree {
  readonly size: number;
  /** By node. The top's own entry means nothing. */
  readonly parent: Int32Array;
  /** Of the edge from each node to its parent. */
  readonly length: Float64Array;
  readonly root?: number;
  readonly fit?: FitReport;
}

/** The node from which the tree hangs. */
export function topOf({ root, parent }: Tree): number {
  return root ?? parent[0];
}

/** By node: its children, in the order of their lowest leaves. O(n). */
export function childrenOf(tree: Tree): number[][] {
  const { size, parent } = tree;
  const top = topOf(tree);
  const children = Array.from(parent, (): number[] => []);
  for (let leaf = 0; leaf < size; leaf++) {
    let node = leaf;
    while (node !== top && children[parent[node]].push(node) === 1) {
      node = parent[node];
    }
  }
  return children;
}

/** Every node from `top` down, level by level. O(n). */
export function downward(children: readonly number[][], top: number): number[] {
  const nodes = [top];
  for (const node of nodes) {
    for (const child of children[node]) nodes.push(child);
  }
  return nodes;
}

/** By node: how far it is from the top. `nodes` must be `downward`. O(n). */
export function depthsOf(
  { parent, length }: Tree,
  nodes: readonly number[],
): Float64Array {
  const depths = new Float64Array(parent.length);
  for (const node of nodes.slice(1)) {
    depths[node] = depths[parent[node]] + length[node];
  }
  return depths;
}

/** A copy with room for more nodes, which are numbered on from `tree.parent.length`. O(n). */
export function copyOf(tree: Tree, spare: number = 0): Tree {
  const parent = new Int32Array(tree.parent.length + spare).fill(-1);
  const length = new Float64Array(parent.length);
  parent.set(tree.parent);
  length.set(tree.length);
  return { ...tree, parent, length };
}

/** The same edges, with any node as the root. O(n). */
export function hungFrom(tree: Tree, root: number): Tree {
  const turned = copyOf(tree);
  const top = topOf(tree);
  for (let node = root; node !== top; node = tree.parent[node]) {
    turned.parent[tree.parent[node]] = node;
    turned.length[tree.parent[node]] = tree.length[node];
  }
  turned.parent[root] = -1;
  return { ...turned, root };
}

/** Forgets the root, and joins its edges if it has just two. O(n). */
export function unrooted(tree: Tree): Tree {
  const { root, size } = tree;
  if (root === undefined) return tree;
  const hung = hungFrom(tree, 0);
  const { parent, length } = hung;
  const below = childrenOf(hung);
  if (below[root].length === 1 && size > 2) {
    const [child] = below[root];
    parent[child] = parent[root];
    length[child] += length[root];
    parent[root] = -1;
  }
  const neighbour = parent[below[0][0]] < 0 ? below[root][0] : below[0][0];
  return { ...hungFrom(hung, neighbour), root: undefined };
}
