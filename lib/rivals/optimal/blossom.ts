/**
 * Edmonds' blossom method finds the matching whose edges weigh least. It also finds
 * a lower bound on that weight, and is done when the two meet. These are its
 * words, which this whole folder uses.
 *
 * - A blossom is one node of the graph, or a cycle of an odd number of smaller
 *   blossoms, its parts. A cycle acts as one node: whichever of its nodes is
 *   matched outward, the others can pair up around it. That node is its base.
 * - A blossom's dual is a price for leaving it. An edge's weight must cover the
 *   sum of the duals of all the blossoms that it leaves or enters. A matching of
 *   every node has an edge out of each blossom, so it costs at least the sum of
 *   all the duals. A node's dual may be negative, but not a cycle's.
 * - A node's height is the sum of the duals of the blossoms that hold it.
 * - An edge's slack is its weight, less the duals of the blossoms that hold
 *   just one of its ends. No slack is negative. An edge with a slack of 0 is
 *   tight, as the edges of the matching and of the cycles always are.
 * - A node's penalty is the cost of leaving it unmatched. No height is above
 *   its node's penalty.
 * - An edge is a number, which also gives its direction. `reverse` turns it round.
 *
 * Say that a, b, c and d each have a dual of 1, and the cycle (a b c) has 3.
 * Then a's height is 4. The edge ab is tight if it weighs 2. The edge ad leaves
 * the cycle, so it is tight if it weighs 5.
 */

import { NO_EDGE } from "./graph.ts";

/** One empty list, shared by all the blossoms that are a single node. */
const NONE: readonly never[] = [];

/** One node, or a cycle. */
export class Blossom {
  /** In order around the cycle. */
  parts: readonly Blossom[] = NONE;
  /** The edges of the cycle. `links[k]` leads from part k to the next. */
  links: readonly number[] = NONE;
  /** How many nodes it holds. */
  size: number = 1;
  /** Its nodes run from `first` to `last` in the linked list `Blossoms.next`. */
  first: number;
  last: number;
  /** The node that stands for it in `Blossoms`. */
  leader: number;
  /** While it is outermost: its base, and the matched edge out of that node. */
  base: number;
  mateEdge: number = NO_EDGE;
  /** While it is at an odd depth in a search's tree: its edge toward the root. */
  parentEdge: number = NO_EDGE;
  /** While a search moves the dual, this is its value at time 0: see `Blossoms`. */
  dual: number = 0;

  constructor(node: number) {
    this.first = node;
    this.last = node;
    this.leader = node;
    this.base = node;
  }

  get isCycle(): boolean {
    return this.size > 1;
  }
}

/** The largest, or the first of those that tie. Needs at least one. */
export function largestOf(blossoms: readonly Blossom[]): Blossom {
  return blossoms.reduce((a, b) => b.size > a.size ? b : a);
}
