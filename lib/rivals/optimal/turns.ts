/**
 * The order in which pricing lets nodes meet. Two nodes meet when one searches
 * while the other is in the index. Every two must meet once, and all those whom a
 * node meets at one time must share the same cycles with it.
 *
 * In its turn, a blossom's nodes meet those of all the earlier turns of a pass.
 * A pass starts deep inside the largest blossom, and works outward. Here the
 * outermost blossoms are ((a b c) d e) and (f g h):
 *
 *     pass   turn      meets        the cycles that they share
 *      1     a         nobody
 *            b         a            (a b c) and ((a b c) d e)
 *            c         a b          the same
 *            d         a b c        ((a b c) d e)
 *            e         a b c d      the same
 *            (f g h)   a b c d e    none
 *      2     f         nobody
 *            g         f            (f g h)
 *            h         f g          the same
 *
 * A cycle that takes its turn whole, as (f g h) does, gets a later pass for its
 * own nodes to meet. It is never the largest of its siblings, so it has at most
 * half the nodes of its pass. No node is thus in more than 1 + log₂ N passes.
 */

import { type Blossom, largestOf } from "./blossom.ts";

/** A blossom's turn to meet the nodes before it. */
export interface Turn {
  readonly part: Blossom;
  /** The sum of the duals of the cycles that hold it, and so hold those nodes too. */
  readonly shared: number;
}

/** The turns of each pass. Needs at least one blossom. O(N) in all. */
export function* passesOver(outermost: readonly Blossom[]): Generator<Turn[]> {
  // The list grows as the loop runs.
  const passes = [passOver(outermost, 0)];
  for (const turns of passes) {
    yield turns;
    for (const { part, shared } of turns) {
      if (part.isCycle) passes.push(passOver(part.parts, shared + part.dual));
    }
  }
}

/** The turns of the `siblings`, but with the largest opened up into its parts, and so on inward. */
function passOver(siblings: readonly Blossom[], shared: number): Turn[] {
  /** The turns at each level, from the outermost inward. */
  const levels: Turn[][] = [];
  while (true) {
    const largest = largestOf(siblings);
    const others = siblings.filter((part) => part !== largest);
    levels.push(others.map((part) => ({ part, shared })));
    if (!largest.isCycle) {
      return [{ part: largest, shared }, ...levels.reverse().flat()];
    }
    siblings = largest.parts;
    shared += largest.dual;
  }
}
