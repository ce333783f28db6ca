/** Steps that give a tree a root. No path changes its length. Each is O(n). */

import { unexpected } from "../../input_error.ts";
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

/** Halfway along the longest path. Needs two leaves. */
export function rootedAtMidpoint(given: Tree): Tree {
  const tree = unrooted(given);
  const { hung, depths, leaf } = furthestFrom(tree, furthestFrom(tree, 0).leaf);
  const half = depths[leaf] / 2;
  let far = leaf;
  while (hung.parent[far] !== hung.root && depths[hung.parent[far]] >= half) {
    far = hung.parent[far];
  }
  const round = rounding(half);
  const below = Math.min(round(depths[far] - half), hung.length[far]);
  return rootedAbove(
    hung,
    far,
    below,
    Math.max(0, round(hung.length[far] - below)),
  );
}

/**
 * Halfway along the edge that parts these leaves from the rest. Where they share
 * a fork with others, that edge has length 0. Refuses if there is no such edge.
 */
export function rootedAtOutgroup(
  given: Tree,
  outgroup: ReadonlySet<number>,
  labels?: readonly string[],
): Tree {
  const { size } = given;
  if (outgroup.size === size) {
    throw unexpected("every sample in the outgroup", "some outside it");
  }
  const [first] = outgroup;
  const hung = hungFrom(unrooted(given), first);
  const children = childrenOf(hung);
  const isOutward = new Uint8Array(children.length);
  for (const leaf of outgroup) {
    for (
      let node = leaf;
      node >= 0 && !isOutward[node];
      node = hung.parent[node]
    ) isOutward[node] = 1;
  }
  // The other samples, by the place at which they leave the paths within the outgroup.
  const branches = children.filter((_, node) => isOutward[node])
    .map((below) => below.filter((node) => !isOutward[node]))
    .filter(({ length }) => length > 0);
  if (branches.length > 1) {
    const between = branches.map((tops) =>
      tops.flatMap((top) => downward(children, top)).filter((node) =>
        node < size
      )
    )
      .sort((a, b) => b.length - a.length).slice(1).flat().sort((a, b) =>
        a - b
      );
    const names = listed(between.map((leaf) => countryName(leaf + 1, labels)));
    throw unexpected(
      `no edge that parts the outgroup from the rest, as ${names} ${
        between.length === 1 ? "comes" : "come"
      } between`,
      "an outgroup that is one branch of the tree",
    );
  }
  const [rest] = branches;
  if (rest.length === 1) {
    return rootedAbove(
      hung,
      rest[0],
      hung.length[rest[0]] / 2,
      hung.length[rest[0]] / 2,
    );
  }
  const tree = copyOf(hung, 1);
  const fork = hung.parent.length;
  tree.parent[fork] = hung.parent[rest[0]];
  for (const node of rest) tree.parent[node] = fork;
  return rootedAbove(tree, fork, 0, 0);
}

/** Cuts the edge above `node` in two, at a new root. */
function rootedAbove(
  given: Tree,
  node: number,
  below: number,
  above: number,
): Tree {
  // Two leaves already have a node halfway between them.
  if (given.size === 2) {
    return hungFrom(given, Math.max(node, given.parent[node]));
  }
  const tree = copyOf(given, 1);
  const root = given.parent.length;
  tree.parent[root] = tree.parent[node];
  tree.parent[node] = root;
  tree.length[root] = above;
  tree.length[node] = below;
  return hungFrom(tree, root);
}

/** The tree hung from `start`, and the first of the other leaves that lie deepest. */
function furthestFrom(
  tree: Tree,
  start: number,
): { hung: Tree; depths: Float64Array; leaf: number } {
  const hung = hungFrom(tree, start);
  const nodes = downward(childrenOf(hung), start);
  const depths = depthsOf(hung, nodes);
  const leaf = nodes.slice(1).filter((node) => node < tree.size).reduce((
    a,
    b,
  ) => depths[b] > depths[a] ? b : a);
  return { hung, depths, leaf };
}
