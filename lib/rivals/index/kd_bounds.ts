/**
 * A bound for each node of a k-d tree: no rival in the node has a lower score,
 * which is their gap plus their handicap (see kd_nearest.ts).
 *
 * The bound is the gap to the node's box, plus the lowest handicap in the node.
 * Seen from (0, 0), a box whose nearest corner is (2, 7) has a gap of 2 + 7. If its
 * students' handicaps are 0 and -3, its bound is 6.
 *
 * The students may be split into sides, such as tutors and pupils, who must pair
 * across. Those on the searcher's own side are then left out. If the sides lie far
 * apart, a box's corner is much nearer than any student in it. So there are two more
 * bounds, called projections, and the highest of all counts. They use the fact that
 * a gap is at least the difference between two sums of marks (projection.ts).
 */

import type { Pool } from "../pool.ts";
import { gapToBox } from "./kd_gaps.ts";
import type { KdTree } from "./kd_tree.ts";
import { Projection } from "./projection.ts";
import { Tournament } from "./tournament.ts";

/** Whose rivals are sought, and their coordinates in the tree. Each search sets it anew. */
export interface Searcher {
  student: number;
  readonly query: Float64Array;
}

/** O(N) to build, in O(N) memory. */
export class KdBounds {
  /**
   * Its `keys` are the students' handicaps. Its `bestFor` gives the student in a node
   * who has the lowest, and is not on the searcher's side. Change a handicap only
   * through `setHandicap`.
   */
  readonly handicaps: Tournament;
  readonly #tree: KdTree;
  readonly #subjects: number;
  readonly #projections: readonly Projection[];
  readonly #searcher: Searcher;

  constructor(pool: Pool, tree: KdTree, searcher: Searcher) {
    this.#tree = tree;
    this.#subjects = pool.roster.subjects;
    this.handicaps = new Tournament(tree, pool.roster);
    this.#projections = Projection.bothWays(pool, tree);
    this.#searcher = searcher;
  }

  /** O(log N). */
  setHandicap(student: number, handicap: number): void {
    this.handicaps.setKey(student, handicap);
    for (const projection of this.#projections) {
      projection.setHandicap(student, handicap);
    }
  }

  /** The node's bound. It is infinite if the node can hold no rival. O(subjects). */
  of(node: number): number {
    const { student, query } = this.#searcher;
    const leastHandicapped = this.handicaps.bestFor(node, student);
    // If the node has no such student, that is a spare number with an infinite key.
    const lowestHandicap = this.handicaps.keys[leastHandicapped];
    if (lowestHandicap === Infinity) return Infinity;
    let bound = lowestHandicap +
      gapToBox(this.#tree, node, query, this.#subjects);
    for (let k = 0; k < this.#projections.length; k++) {
      const projected = this.#projections[k].bound(node, student);
      if (projected > bound) bound = projected;
    }
    return bound;
  }

  /** The lowest number that a rival in the node can have, if they score just its `bound`. O(1). */
  lowestNumberAt(node: number, bound: number): number {
    const { student } = this.#searcher;
    // If a projection gave the bound, it knows the answer.
    for (let k = 0; k < this.#projections.length; k++) {
      const projection = this.#projections[k];
      if (projection.bound(node, student) === bound) {
        return projection.lowestNumberAtBound(node, student);
      }
    }
    // Otherwise only those with the lowest handicap can score so little, and this
    // is the lowest-numbered of them.
    return this.handicaps.bestFor(node, student);
  }
}
