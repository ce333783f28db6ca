/**
 * The tree that methods make and steps reshape: a parent and a length for each
 * node. Such a tree always hangs from some node, its top. That is its root or,
 * if it has none, the neighbour of leaf 0. No function here changes its argument.
 */

import type { FitReport } from "../island.ts";

const NO_NODE = -1;

/** The leaves are 0 to `size - 1`. An inner node that is above no leaf is ignored. */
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

/**
 * Every node from the top down, each followed by all that are below it. Of a
 * node's children, that with the lowest leaf comes first. O(n), no recursion.
 */
export function depthFirst(tree: Tree): number[] {
  const { size, parent } = tree;
  const top = topOf(tree);
  // Climbing from each leaf in turn meets a node's children in just that order.
  // They are kept as a linked list, from the last back to the first.
  const lastChild = new Int32Array(parent.length).fill(NO_NODE);
  const previousSibling = new Int32Array(parent.length);
  for (let leaf = 0; leaf < size; leaf++) {
    for (let node = leaf; node !== top; node = parent[node]) {
      previousSibling[node] = lastChild[parent[node]];
      lastChild[parent[node]] = node;
      // A lower leaf has already climbed the rest of the way.
      if (previousSibling[node] !== NO_NODE) break;
    }
  }
  const nodes: number[] = [];
  const pending = [top];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    nodes.push(node);
    let child = lastChild[node];
    for (; child !== NO_NODE; child = previousSibling[child]) {
      pending.push(child);
    }
  }
  return nodes;
}

/** By node: its children, in the order of their lowest leaves. O(n). */
export function childrenOf(tree: Tree): number[][] {
  const children = Array.from(tree.parent, (): number[] => []);
  for (const node of depthFirst(tree).slice(1)) {
    children[tree.parent[node]].push(node);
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
  const parent = new Int32Array(tree.parent.length + spare).fill(NO_NODE);
  const length = new Float64Array(parent.length);
  parent.set(tree.parent);
  length.set(tree.length);
  return { ...tree, parent, length };
}

/** The same edges, with any node as the root. Those on its way to the old top turn round. O(n). */
export function hungFrom(tree: Tree, root: number): Tree {
  const turned = copyOf(tree);
  const top = topOf(tree);
  for (let node = root; node !== top; node = tree.parent[node]) {
    turned.parent[tree.parent[node]] = node;
    turned.length[tree.parent[node]] = tree.length[node];
  }
  turned.parent[root] = NO_NODE;
  return { ...turned, root };
}

/** Forgets the root, and joins its edges if it has just two. Needs two leaves. O(n). */
export function unrooted(tree: Tree): Tree {
  const { root, size } = tree;
  if (root === undefined) return tree;
  const hung = hungFrom(tree, 0);
  const { parent, length } = hung;
  const children = childrenOf(hung);
  let [neighbourOfFirst] = children[0];
  // Two leaves keep the node between them, as the tree must hang from one.
  if (children[root].length === 1 && size > 2) {
    const [child] = children[root];
    parent[child] = parent[root];
    length[child] += length[root];
    parent[root] = NO_NODE;
    if (neighbourOfFirst === root) neighbourOfFirst = child;
  }
  return { ...hungFrom(hung, neighbourOfFirst), root: undefined };
}
