/**
 * Converts between a `Tree` and the public `Island`. Leaf k is the seaside country
 * k + 1. The inner nodes are the inland countries. They take the next numbers as
 * the contest wants: depth first from country 1's neighbour, whatever the root.
 */

import type { Border, Island } from "../island.ts";
import { depthFirst, hungFrom, hungFromFirstFork, type Tree } from "./tree.ts";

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

/** The tree's borders, and the country at its root if it has one. No recursion. */
export function numbered(tree: Tree): Pick<Island, "borders" | "root"> {
  if (tree.size === 1) return { borders: [] };
  const start = tree.parent[0];
  const hung = hungFromFirstFork(tree);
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
