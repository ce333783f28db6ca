/**
 * A bound on gaps, for two sides whose marks lie far apart.
 *
 * Add up each student's coordinates, with some fixed sign for each subject. Two
 * students' gap is at least the difference of their sums. It is exactly that if
 * one of them is ahead in every subject, as is usual between far sides. There a
 * node's box rules out little, and its lowest sum rules out nearly all.
 */

import type { Pool } from "../pool.ts";
import type { KdTree } from "./kd_tree.ts";
import { Tournament } from "./tournament.ts";

/** The students' signed sums, and the lowest in each node with its handicap. O(N) memory. */
export class Projection {
  readonly #sums: Float64Array;
  readonly #lowest: Tournament;

  /** One for searches from each side toward the other, or none without sides. O(N). */
  static bothWays(pool: Pool, tree: KdTree): Projection[] {
    const { sides } = pool.roster;
    if (sides.length === 0) return [];
    const sums = signedSums(pool);
    return [sums, sums.map((sum) => -sum)].map((oneWay) =>
      new Projection(tree, sides, oneWay)
    );
  }

  private constructor(tree: KdTree, sides: Int32Array, sums: Float64Array) {
    this.#sums = sums;
    this.#lowest = new Tournament(tree, sides, sums);
  }

  /** O(log N). */
  setHandicap(student: number, handicap: number): void {
    this.#lowest.setKey(student, this.#sums[student] + handicap);
  }

  /** No rival in the node has a lower gap from the student, with their handicap. O(1). */
  bound(node: number, student: number): number {
    return this.#lowest.keys[this.firstAtBound(node, student)] -
      this.#sums[student];
  }

  /** No rival in the node with a lower number than this can equal the bound. O(1). */
  firstAtBound(node: number, student: number): number {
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
