/**
 * Steps that give a tree a root. Each forgets any root that it had, hangs it
 * from a leaf, finds an edge, and cuts that in two at the new root. So no path
 * changes its length.
 */

import { type InputError, unexpected } from "../../input_error.ts";
import { listed } from "../../wording.ts";
import { countryName } from "../island.ts";
import { rounding } from "../precision.ts";
import {
  childrenOf,
  copyOf,
  depthsOf,
  downward,
  hungFrom,
  type Tree,
  unrooted,
} from "./tree.ts";

/** Halfway along the longest path. Needs two leaves. O(n). */
export function rootedAtMidpoint(given: Tree): Tree {
  const tree = unrooted(given);
  // The leaf that is furthest from any leaf is one end of a longest path.
  const start = furthestFrom(tree, 0).leaf;
  const { hung, depths, leaf: end } = furthestFrom(tree, start);
  const { parent, length } = hung;
  const half = depths[end] / 2;
  let node = end;
  while (parent[node] !== start && depths[parent[node]] >= half) {
    node = parent[node];
  }
  const round = rounding(half);
  const below = Math.min(round(depths[node] - half), length[node]);
  const above = Math.max(0, round(length[node] - below));
  return rootedAbove(hung, node, below, above);
}

/**
 * Halfway along the edge that parts the outgroup's leaves from the rest. Where
 * they share a fork with others, that edge is new, and has length 0. Refuses if
 * there is no such edge. O(n).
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
  const exits = exitsFrom(outgroup, hung);
  if (exits.length > 1) throw splitOutgroup(hung, exits, labels);
  const [rest] = exits;
  if (rest.length === 1) {
    const half = hung.length[rest[0]] / 2;
    return rootedAbove(hung, rest[0], half, half);
  }
  const tree = copyOf(hung, 1);
  const fork = hung.parent.length;
  tree.parent[fork] = hung.parent[rest[0]];
  for (const node of rest) tree.parent[node] = fork;
  return rootedAbove(tree, fork, 0, 0);
}

/**
 * The places where other samples branch off the paths within the outgroup. Each
 * is given as the children that branch off there. The tree must hang from a
 * leaf of the outgroup.
 */
function exitsFrom(outgroup: ReadonlySet<number>, hung: Tree): number[][] {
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

/** The exit with most samples is taken for the rest. Those at the others come between. */
function splitOutgroup(
  hung: Tree,
  exits: readonly number[][],
  labels?: readonly string[],
): InputError {
  const children = childrenOf(hung);
  const leavesBelow = (top: number): number[] =>
    downward(children, top).filter((node) => node < hung.size);
  const groups = exits.map((exit) => exit.flatMap(leavesBelow));
  groups.sort((a, b) => b.length - a.length);
  const between = groups.slice(1).flat().sort((a, b) => a - b);
  const names = listed(between.map((leaf) => countryName(leaf + 1, labels)));
  const come = between.length === 1 ? "comes" : "come";
  return unexpected(
    `no edge that parts the outgroup from the rest, as ${names} ${come} between`,
    "an outgroup that is one branch of the tree",
  );
}

/** Cuts the edge above `node` at a new root, into the lengths `below` and `above` it. */
function rootedAbove(
  given: Tree,
  node: number,
  below: number,
  above: number,
): Tree {
  // Two leaves already have an inner node halfway between them.
  if (given.size === 2) {
    return hungFrom(given, node < 2 ? given.parent[node] : node);
  }
  const tree = copyOf(given, 1);
  const root = given.parent.length;
  tree.parent[root] = tree.parent[node];
  tree.parent[node] = root;
  tree.length[root] = above;
  tree.length[node] = below;
  return hungFrom(tree, root);
}

/** The tree hung from `start`, its depths, and the first of the other leaves that lie deepest. */
function furthestFrom(
  tree: Tree,
  start: number,
): { hung: Tree; depths: Float64Array; leaf: number } {
  const hung = hungFrom(tree, start);
  const nodes = downward(childrenOf(hung), start);
  const depths = depthsOf(hung, nodes);
  const others = nodes.slice(1).filter((node) => node < tree.size);
  const leaf = others.reduce((a, b) => depths[b] > depths[a] ? b : a);
  return { hung, depths, leaf };
}
