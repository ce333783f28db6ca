import type { Border, Island } from "../island.ts";
import { hungFrom, type Tree } from "./tree.ts";

/** Between a `Tree` and the public `Island`, with the statement's numbering. */

/** The island's borders as a tree, with country k as node k - 1. O(n). */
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

/** The tree's borders, and the country at its root if it has one. O(n), no recursion. */
export function numbered(tree: Tree): Pick<Island, "borders" | "root"> {
  if (tree.size === 1) return { borders: [] };
  const top = tree.parent[0];
  const { size, parent, length } = tree.root === undefined
    ? tree
    : hungFrom(tree, top);
  // Climbing from the leaves in order meets each node's children in the order
  // of their lowest leaves. The lists are kept last child first.
  const lastChild = new Int32Array(parent.length);
  const previousSibling = new Int32Array(parent.length);
  for (let leaf = 1; leaf < size; leaf++) {
    for (let node = leaf; node !== top; node = parent[node]) {
      previousSibling[node] = lastChild[parent[node]];
      lastChild[parent[node]] = node;
      if (previousSibling[node] !== 0) break;
    }
  }
  const country = new Int32Array(parent.length);
  const borders: Border[] = [{ from: size + 1, to: 1, toll: length[0] }];
  const pending = [top];
  let nextInland = size + 1;
  for (let node = pending.pop(); node; node = pending.pop()) {
    const to = country[node] = node < size ? node + 1 : nextInland++;
    for (let child = lastChild[node]; child; child = previousSibling[child]) {
      pending.push(child);
    }
    if (node === top) continue;
    borders.push({ from: country[parent[node]], to, toll: length[node] });
  }
  return tree.root === undefined
    ? { borders }
    : { borders, root: country[tree.root] };
}
