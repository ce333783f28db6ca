/**
 * Roots a tree at its midpoint, or on an outgroup: samples that are known to lie
 * outside all the others. Both ways drop any old root, hang the tree from a leaf,
 * choose an edge, and cut it in two at the new root. A fork may also be split into
 * twos. None of this changes the length of a path.
 */

import { type InputError, unexpected } from "../../input_error.ts";
import { listed } from "../../wording.ts";
import { sampleName } from "../island.ts";
import { rounding } from "../precision.ts";
import {
  childrenOf,
  copyOf,
  depthsOf,
  hungFrom,
  levelOrder,
  topOf,
  type Tree,
  unrooted,
} from "./tree.ts";

/** Roots the tree halfway along its longest path. Needs at least two leaves. */
export function rootedAtMidpoint(given: Tree): Tree {
  const tree = unrooted(given);
  // The leaf that is furthest from any leaf is one end of a longest path.
  const [start] = furthestLeaf(hungFrom(tree, 0));
  const hung = hungFrom(tree, start);
  const [end, depths] = furthestLeaf(hung);
  const { parent, length } = hung;
  const half = depths[end] / 2;
  // Climb from the other end until the midpoint is on the edge above `node`. If the
  // path has length 0, only reaching `start` ends the climb.
  let node = end;
  while (parent[node] !== start && depths[parent[node]] >= half) {
    node = parent[node];
  }
  // Rounding drops the noise of subtraction, but must not leave the edge.
  const round = rounding(half);
  const below = Math.min(round(depths[node] - half), length[node]);
  const above = Math.max(0, round(length[node] - below));
  return rootedAbove(hung, node, below, above);
}

/**
 * Roots the tree halfway along the edge that separates the outgroup from the
 * rest. The outgroup must not be empty. Refuses one that has other samples
 * between its members, or that leaves no rest.
 */
export function rootedAtOutgroup(
  given: Tree,
  outgroup: ReadonlySet<number>,
  labels?: readonly string[],
): Tree {
  if (outgroup.size === given.size) {
    throw unexpected("every sample in the outgroup", "some outside it");
  }
  const [first] = outgroup;
  const hung = hungFrom(unrooted(given), first);
  const attachments = attachmentsTo(outgroup, hung);
  if (attachments.length > 1) {
    throw splitOutgroupError(hung, attachments, labels);
  }
  const [branches] = attachments;
  if (branches.length === 1) {
    const half = hung.length[branches[0]] / 2;
    return rootedAbove(hung, branches[0], half, half);
  }
  // The rest is several branches at one fork, so no edge separates it yet. A new
  // fork gathers them, and the root goes on its edge, which has length 0.
  const tree = copyOf(hung, 1);
  const fork = hung.parent.length;
  tree.parent[fork] = hung.parent[branches[0]];
  for (const node of branches) tree.parent[node] = fork;
  return rootedAbove(tree, fork, 0, 0);
}

/**
 * The paths between the outgroup's leaves form a subtree. For each node at which
 * other samples are attached to it, this lists the children that lead to them.
 * The tree must hang from a leaf of the outgroup.
 */
function attachmentsTo(outgroup: ReadonlySet<number>, hung: Tree): number[][] {
  const isOnPath = new Uint8Array(hung.parent.length);
  for (const leaf of outgroup) {
    let node = leaf;
    while (node >= 0 && !isOnPath[node]) {
      isOnPath[node] = 1;
      node = hung.parent[node];
    }
  }
  return childrenOf(hung)
    .filter((_, node) => isOnPath[node])
    .map((children) => children.filter((child) => !isOnPath[child]))
    .filter((children) => children.length > 0);
}

/**
 * Treats the largest attachment as the rest of the tree, and blames the samples
 * in the others.
 */
function splitOutgroupError(
  hung: Tree,
  attachments: readonly number[][],
  labels?: readonly string[],
): InputError {
  const children = childrenOf(hung);
  const leavesBelow = (top: number): number[] =>
    levelOrder(children, top).filter((node) => node < hung.size);
  const groups = attachments.map((branches) => branches.flatMap(leavesBelow));
  groups.sort((a, b) => b.length - a.length);
  const between = groups.slice(1).flat().sort((a, b) => a - b);
  const names = listed(between.map((leaf) => sampleName(leaf, labels)));
  const come = between.length === 1 ? "comes" : "come";
  return unexpected(
    `no edge that parts the outgroup from the rest, as ${names} ${come} between`,
    "an outgroup that is one branch of the tree",
  );
}

/**
 * Puts a root on the edge above `node`. It is `below` from that node, and
 * `above` from its parent.
 */
function rootedAbove(
  given: Tree,
  node: number,
  below: number,
  above: number,
): Tree {
  // A tree of two leaves has one fork, halfway between them, which becomes the root.
  if (given.size === 2) {
    const isLeaf = node < given.size;
    return hungFrom(given, isLeaf ? given.parent[node] : node);
  }
  const tree = copyOf(given, 1);
  const root = given.parent.length;
  tree.parent[root] = tree.parent[node];
  tree.parent[node] = root;
  tree.length[root] = above;
  tree.length[node] = below;
  return hungFrom(tree, root);
}

/**
 * In a tree that hangs from a leaf: the deepest of the others, and each node's
 * depth. In a tie, that leaf is the first, breadth first.
 */
function furthestLeaf(hung: Tree): [leaf: number, depths: Float64Array] {
  const nodes = levelOrder(childrenOf(hung), topOf(hung));
  const depths = depthsOf(hung, nodes);
  const others = nodes.slice(1).filter((node) => node < hung.size);
  return [others.reduce((a, b) => depths[b] > depths[a] ? b : a), depths];
}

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
