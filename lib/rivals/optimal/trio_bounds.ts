/**
 * Lower bounds on what a class of odd size costs with a given trio. Take a out
 * of the trio a, b, c, and what remains is a pairing of everyone but a. So
 *
 *     cost ≥ (the best pairing without a) + gap(a, b) + gap(a, c).
 *
 * The same holds for b and for c, and the largest of the three is the bound.
 */

import { range } from "../../arrays.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { gapIn, mayPair, type Pool, poolOf, sumOfGaps } from "../pool.ts";
import { BestPairs } from "./best_pairs.ts";

/** Three students who may all pair with each other. */
export interface Candidate {
  readonly trio: readonly [number, number, number];
  /** With them as the trio, the class costs at least this. */
  readonly bound: number;
}

/**
 * More than any groups can cost. A trio has 3 gaps and the (N − 3) / 2 pairs
 * have one each, which makes (N + 3) / 2 gaps.
 */
export function tooCostly({ roster, space }: Pool): number {
  return (roster.size + 3) / 2 * (space.widest + 1);
}

/**
 * Lazily gives the trios whose bounds are below the `ceiling`, roughly the
 * lowest first. Needs a pool of one class, and its best `pairs`, which leave one
 * student over. Costs one matching of the class, and at most O(N³) more.
 */
export function* candidatesBelow(
  ceiling: number,
  pool: Pool,
  pairs: Int32Array,
): Generator<Candidate> {
  const boundWithout = boundsWithoutEach(pool, pairs);
  const students = range(0, pool.roster.size)
    .filter((student) => boundWithout[student] < ceiling)
    .sort((a, b) => boundWithout[a] - boundWithout[b]);
  // The index knows each student by their rank in `students`.
  const index = new KdNearest(poolOf(pool, students), students.length);
  for (const [rank, a] of students.entries()) {
    // Each trio is found from its first student, who is not needed again.
    index.remove(rank);
    const rivals = index.nearest(rank, ceiling - boundWithout[a])
      .map((otherRank) => students[otherRank]);
    for (const [at, b] of rivals.entries()) {
      const ab = gapIn(pool, a, b);
      for (const c of rivals.subarray(at + 1)) {
        const ac = gapIn(pool, a, c);
        // The rivals come closest first, so no later one does better.
        if (boundWithout[a] + ab + ac >= ceiling) break;
        const bc = gapIn(pool, b, c);
        const bound = Math.max(
          boundWithout[a] + ab + ac,
          boundWithout[b] + ab + bc,
          boundWithout[c] + ac + bc,
        );
        if (bound < ceiling && mayPair(pool, b, c)) {
          yield { trio: [a, b, c], bound };
        }
      }
    }
  }
}

/**
 * By student: a lower bound on the cost of pairing all the others. One matching
 * gives them all, through its duals and heights (see blossom.ts).
 *
 * The duals sum to the cost of the best `pairs`, plus the penalty for the
 * student who is left over. A pairing of everyone but v costs at least the
 * duals of the blossoms that v is not in. That is the same sum, less v's
 * height.
 *
 * Any penalty gives true bounds, but a large one gives better ones. Only the
 * heights of those who could be the one left over rise with it. Anyone else tends
 * to stay below `tooCostly`. With twice that as the penalty, such a student's
 * bound is too large for any trio.
 */
function boundsWithoutEach(pool: Pool, pairs: Int32Array): Float64Array {
  const penalty = 2 * tooCostly(pool);
  const matching = new BestPairs(pool);
  matching.raisePenalties(() => penalty);
  const cost = sumOfGaps(pool, pairs);
  return matching.heights().map((height) => cost + penalty - height);
}
