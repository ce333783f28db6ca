/**
 * A weighted tree as two arrays: each node's parent, and the length of the edge
 * to it. The leaves come first. The inner nodes, or forks, follow in any order.
 *
 * Parents need a node to lead up to, even in an unrooted tree. That node is the
 * top, and the tree hangs from it. It is the root or, if there is none, the
 * neighbour of leaf 0. So three leaves around one fork have the parents
 * [3, 3, 3, -1], and the top is 3.
 *
 * Nodes are found by climbing from the leaves. So a fork is removed by giving its
 * children another parent: its entries stay in the arrays, but nothing reaches
 * them. Every export here takes O(n) time, and none changes its argument.
 */

import type { Border, FitReport, Island } from "../island.ts";

const NO_NODE = -1;

/** A tree, with or without a root. */
export interface Tree {
  /** The number of leaves. They are the nodes 0 to `size - 1`. */
  readonly size: number;
  /** By node: its parent. The top's own entry is sure to be -1 only after `hungFrom`. */
  readonly parent: Int32Array;
  /** By node: the length of the edge to its parent. */
  readonly length: Float64Array;
  readonly root?: number;
  readonly fit?: FitReport;
}

/** The node from which the tree hangs. */
export function topOf({ root, parent }: Tree): number {
  return root ?? parent[0];
}

/**
 * Every node in preorder, so the top is first. Children come in the order of the
 * lowest leaf number below each. A tree may be too deep for recursion.
 */
export function depthFirst(tree: Tree): number[] {
  const { size, parent } = tree;
  const top = topOf(tree);

  // Climbing from each leaf in turn meets a node's children in just that order.
  // They are linked from the last back to the first, as an array for each node
  // takes many times the memory.
  const lastChild = new Int32Array(parent.length).fill(NO_NODE);
  const previousSibling = new Int32Array(parent.length);
  for (let leaf = 0; leaf < size; leaf++) {
    for (let node = leaf; node !== top; node = parent[node]) {
      previousSibling[node] = lastChild[parent[node]];
      lastChild[parent[node]] = node;
      // An earlier leaf has already climbed the rest of the way.
      if (previousSibling[node] !== NO_NODE) break;
    }
  }

  // The last child goes on the stack first, so the first comes off it first.
  const nodes: number[] = [];
  const stack = [top];
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    nodes.push(node);
    let child = lastChild[node];
    for (; child !== NO_NODE; child = previousSibling[child]) {
      stack.push(child);
    }
  }
  return nodes;
}

/** By node: its children, in the order of `depthFirst`. */
export function childrenOf(tree: Tree): number[][] {
  const children = Array.from(tree.parent, (): number[] => []);
  for (const node of depthFirst(tree).slice(1)) {
    children[tree.parent[node]].push(node);
  }
  return children;
}

/** `top` and every node below it, breadth first. */
export function levelOrder(
  children: readonly number[][],
  top: number,
): number[] {
  const nodes = [top];
  for (const node of nodes) {
    for (const child of children[node]) nodes.push(child);
  }
  return nodes;
}

/**
 * By node: how far it is from the top. `nodes` must list each parent before its
 * children.
 */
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

/** A copy with room for more nodes, which are numbered on from `tree.parent.length`. */
export function copyOf(tree: Tree, spare: number = 0): Tree {
  const parent = new Int32Array(tree.parent.length + spare).fill(NO_NODE);
  const length = new Float64Array(parent.length);
  parent.set(tree.parent);
  length.set(tree.length);
  return { ...tree, parent, length };
}

/**
 * The same tree, hung from `root`, which may be a leaf and is set as its root.
 * Parent and child change places along the path from there to the old top.
 */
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

/**
 * The tree without its root. A fork with only two edges, as a root often is, goes
 * too: its edges become one, and its parent is set to -1. Needs at least two
 * leaves.
 */
export function unrooted(tree: Tree): Tree {
  if (tree.root === undefined) return tree;
  const hung = hungFrom(tree, 0);
  const { parent, length } = hung;
  const children = childrenOf(hung);
  // A tree of two leaves keeps its one fork, as it needs a top.
  for (const node of tree.size > 2 ? depthFirst(hung).slice(1) : []) {
    if (children[node].length !== 1) continue;
    const [child] = children[node];
    parent[child] = parent[node];
    length[child] += length[node];
    parent[node] = NO_NODE;
  }
  const neighbourOfFirst = childrenOf(hung)[0][0];
  return { ...hungFrom(hung, neighbourOfFirst), root: undefined };
}

/** The island's borders as a tree, with country k as node k - 1. */
export function treeOf({ seaside: size, borders, root, fit }: Island): Tree {
  const parent = new Int32Array(borders.length + 1).fill(-1);
  const length = new Float64Array(parent.length);
  for (const { from, to, toll } of borders) {
    parent[to - 1] = from - 1;
    length[to - 1] = toll;
  }
  if (size === 1) return { size, parent, length, root: 0, fit };
  const tree = { size, parent, length, fit };
  return root === undefined ? tree : hungFrom(tree, root - 1);
}

/**
 * The tree as the public `Island` has it. Leaf k is country k + 1, and the forks take
 * the next numbers: depth first from country 1's neighbour, whatever the root.
 */
export function numbered(tree: Tree): Pick<Island, "borders" | "root"> {
  if (tree.size === 1) return { borders: [] };
  const start = tree.parent[0];
  const hung = hungFrom(tree, start);
  const { size, parent, length } = hung;
  const country = new Int32Array(parent.length);
  const borders: Border[] = [];
  let nextInland = size + 1;
  for (const node of depthFirst(hung)) {
    country[node] = node < size ? node + 1 : nextInland++;
    if (node === start) continue;
    const from = country[parent[node]];
    borders.push({ from, to: country[node], toll: length[node] });
  }
  return tree.root === undefined
    ? { borders }
    : { borders, root: country[tree.root] };
}
