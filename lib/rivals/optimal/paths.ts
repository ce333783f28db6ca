/**
 * The paths that search.ts follows when it changes its tree. A path is a list
 * of edges, each of which leads to the blossom that the next one leaves.
 *
 * The way up the tree takes two edges at a time: an even blossom's `mateEdge`
 * leads to an odd one, whose `parentEdge` leads to an even one again. The root
 * has no `mateEdge`.
 */

import type { Blossom } from "./blossom.ts";
import type { Blossoms } from "./blossoms.ts";
import { NO_EDGE, reverse } from "./graph.ts";

/**
 * The cycle that an edge between two even blossoms closes. It leads from their
 * common ancestor down to one end, over the edge, and up again. For an edge from
 * u to v:
 *
 *     paths[0]    v → u → ... → ancestor
 *     paths[1]    u → v → ... → ancestor
 *     the cycle   the first backward, and then the second from v on
 *
 * The two ends climb by turns, so it costs O(the cycle's length), however deep
 * the tree is.
 */
export function cycleThrough(blossoms: Blossoms, edge: number): number[] {
  const paths = [[reverse(edge)], [edge]];
  const topOf = (path: number[]): Blossom =>
    blossoms.atEndOf(path[path.length - 1]);
  const seen = new Set(paths.map(topOf));
  let ancestor: Blossom | undefined;
  for (let turn = 0; ancestor === undefined; turn = 1 - turn) {
    const { mateEdge } = topOf(paths[turn]);
    if (mateEdge === NO_EDGE) continue; // This path has reached the root.
    paths[turn].push(mateEdge, blossoms.atEndOf(mateEdge).parentEdge);
    const top = topOf(paths[turn]);
    if (seen.has(top)) ancestor = top;
    seen.add(top);
  }
  // One path may have climbed past the ancestor before the other got there.
  for (const path of paths) while (topOf(path) !== ancestor) path.length -= 2;
  return [...backward(paths[0]), ...paths[1].slice(1)];
}

/**
 * Of the two ways round a cycle from one part to another, the one with an even
 * number of links. With parts 0 to 4, it leads from 3 to 0 through 4, and from
 * 2 to 0 through 1. O(parts).
 */
export function evenWayRound(
  { links }: Blossom,
  from: number,
  to: number,
): number[] {
  const round = [...links.slice(from), ...links.slice(0, from)];
  const ahead = (to - from + links.length) % links.length;
  return ahead % 2 === 0 ? round.slice(0, ahead) : backward(round.slice(ahead));
}

/**
 * Swaps the matched and unmatched edges from an even node up to the root. That
 * frees the node, which is then matched by `edge`, or left alone if that is
 * `NO_EDGE`. O(the path).
 */
export function augment(blossoms: Blossoms, node: number, edge: number): void {
  // Each `mateEdge` is the way up, so it is read before `match` overwrites it.
  let { mateEdge } = blossoms.of(node);
  if (edge === NO_EDGE) blossoms.setMate(node, NO_EDGE);
  else blossoms.match(edge);
  while (mateEdge !== NO_EDGE) {
    const { parentEdge } = blossoms.atEndOf(mateEdge);
    mateEdge = blossoms.atEndOf(parentEdge).mateEdge;
    blossoms.match(parentEdge);
  }
}

function backward(path: readonly number[]): number[] {
  return path.map(reverse).reverse();
}
