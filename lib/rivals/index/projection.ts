/**
 * A lower bound on gaps, for two sides whose marks lie far apart.
 *
 * Add up each student's coordinates, with some fixed sign for each subject. Two
 * students' gap is at least the difference of their sums, and exactly that if
 * one is ahead in every subject, as is usual between far sides.
 *
 * Seen from (0, 0), a node with (10, 20) and (20, 10) has the corner of its box
 * at a gap of 20. Its lowest sum gives the true gap of 30, and so rules the
 * node out sooner.
 */

import type { Pool } from "../pool.ts";
import type { Roster } from "../roster/roster.ts";
import type { KdTree } from "./kd_tree.ts";
import { Tournament } from "./tournament.ts";

/** The bound for searches in one direction, from low sums to high. O(N) memory. */
export class Projection {
  readonly #sums: Float64Array;
  /** A student's key is their sum plus their handicap. */
  readonly #lowest: Tournament;

  /** One for searches from each side toward the other, or none without sides. O(N). */
  static bothWays(pool: Pool, tree: KdTree): Projection[] {
    const { sides } = pool.roster;
    if (sides.length === 0) return [];
    const sums = signedSums(pool);
    return [sums, sums.map((sum) => -sum)].map((oneWay) =>
      new Projection(tree, pool.roster, oneWay)
    );
  }

  private constructor(tree: KdTree, roster: Roster, sums: Float64Array) {
    this.#sums = sums;
    this.#lowest = new Tournament(tree, roster, sums);
  }

  /** O(log N). */
  setHandicap(student: number, handicap: number): void {
    this.#lowest.setKey(student, this.#sums[student] + handicap);
  }

  /** No rival in the node scores less, where a score is gap plus handicap. O(1). */
  bound(node: number, student: number): number {
    return this.#lowest.keys[this.lowestNumberAtBound(node, student)] -
      this.#sums[student];
  }

  /**
   * The lowest number that a rival in the node can have, if their score equals
   * the bound. O(1).
   */
  lowestNumberAtBound(node: number, student: number): number {
    return this.#lowest.bestFor(node, student);
  }
}

/** A subject counts as plus if the first student's side is above the mean in it. */
function signedSums(
  { roster: { size, subjects, sides }, space: { points } }: Pool,
): Float64Array {
  const sums = new Float64Array(size);
  const firstSideSize = sides.filter((side) => side === sides[0]).length;
  for (let s = 0; s < subjects; s++) {
    const column = sums.map((_, k) => points[k * subjects + s] - points[s]);
    let total = 0;
    let firstSideTotal = 0;
    column.forEach((coordinate, k) => {
      total += coordinate;
      if (sides[k] === sides[0]) firstSideTotal += coordinate;
    });
    const sign = firstSideTotal / firstSideSize > total / size ? 1 : -1;
    column.forEach((coordinate, k) => sums[k] += sign * coordinate);
  }
  return sums;
}
