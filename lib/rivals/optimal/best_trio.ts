/**
 * Splits a class of odd size into one trio and pairs, at the least cost. The
 * cost is the sum of the gaps within the groups, where a trio has three.
 *
 * To try a trio means matching the rest of the class, which is slow. So each
 * trio first gets a lower bound. Take a out of the trio a, b, c, and what
 * remains is a pairing of everyone but a. So
 *
 *     cost ≥ (the best pairing without a) + gap(a, b) + gap(a, c).
 *
 * The same holds for b and for c, and the largest of the three is the bound.
 * Trios are tried in the order of their bounds, until the next bound is no less
 * than the best cost so far. Most classes need one try, or none.
 *
 * A try fixes only two of the trio, and lets the matching pick the third. So
 * one try covers every trio that holds those two.
 */

import { range } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import {
  ALONE,
  copyGroups,
  gapIn,
  mayPair,
  type Pool,
  poolOf,
} from "../pool.ts";
import { BestPairs } from "./best_pairs.ts";

/** Three students who may all pair with each other. */
interface Candidate {
  readonly trio: readonly [number, number, number];
  /** With them as the trio, the class costs at least this. */
  readonly bound: number;
}

/**
 * Returns the best groups, as a `next` array (see pool.ts). Needs a pool of one
 * class with no sides, and its best `pairs`, which leave one student over.
 * `fallback` holds the best groups known, and may leave someone alone. It is
 * returned unless groups that include everyone cost less.
 *
 * In a class larger than `LIMITS.bestTrioStudents`, the first groups that
 * include everyone will do. Each try costs one matching of the class.
 */
export function bestTrio(
  pool: Pool,
  pairs: Int32Array,
  fallback: Int32Array,
): Int32Array {
  const { size } = pool.roster;
  const isLarge = size > LIMITS.bestTrioStudents;
  if (isLarge && !fallback.includes(ALONE)) return fallback;

  let best = fallback;
  let bestCost = costOf(pool, fallback);
  const boundWithout = boundsWithoutEach(pool, pairs);
  const candidates = candidatesBelow(bestCost, pool, boundWithout);
  // A large class may have too many candidates to hold and sort.
  const inOrder = isLarge
    ? candidates
    : [...candidates].sort((one, other) => one.bound - other.bound);
  const triedPairs = new Set<number>();
  const keyOf = (a: number, b: number): number =>
    Math.min(a, b) * size + Math.max(a, b);

  for (const { trio: [a, b, c], bound } of inOrder) {
    if (bound >= bestCost) break;
    const keys = [keyOf(a, b), keyOf(a, c), keyOf(b, c)];
    if (keys.some((key) => triedPairs.has(key))) continue;
    triedPairs.add(keyOf(a, b));
    const next = bestWithTrioOf(pool, a, b);
    const cost = costOf(pool, next);
    if (cost >= bestCost) continue;
    [best, bestCost] = [next, cost];
    if (isLarge) break;
  }
  return best;
}

/**
 * More than any groups can cost. A trio has 3 gaps and the (N − 3) / 2 pairs
 * have one each, which makes (N + 3) / 2 gaps.
 */
function tooCostly({ roster, space }: Pool): number {
  return (roster.size + 3) / 2 * (space.widest + 1);
}

/** The sum of the gaps in all the groups, or `tooCostly` if someone is alone. */
function costOf(pool: Pool, next: Int32Array): number {
  return next.includes(ALONE) ? tooCostly(pool) : sumOfGaps(pool, next);
}

function sumOfGaps(pool: Pool, next: Int32Array): number {
  let sum = 0;
  next.forEach((other, student) => {
    if (other === ALONE) return;
    // Following `next` meets each of a trio's gaps once, but a pair's gap
    // twice.
    const isPair = next[other] === student;
    sum += gapIn(pool, student, other) / (isPair ? 2 : 1);
  });
  return sum;
}

/**
 * By student: a lower bound on the cost of pairing all the others. One matching
 * gives them all, through its duals and heights (see blossoms.ts).
 *
 * The duals sum to the cost of the best `pairs`, plus the penalty for the
 * student who is left over. A pairing of everyone but v costs at least the
 * duals of the blossoms that v is not in. That is the same sum, less v's
 * height.
 *
 * Any penalty gives true bounds, but a large one gives better ones. If the
 * others cannot all pair without v, then v's height stays far below the
 * penalty, and v's bound is too large for any trio.
 */
function boundsWithoutEach(pool: Pool, pairs: Int32Array): Float64Array {
  const penalty = 2 * tooCostly(pool);
  const matching = new BestPairs(pool);
  matching.raisePenalties(() => penalty);
  const cost = sumOfGaps(pool, pairs);
  return matching.heights().map((height) => cost + penalty - height);
}

/**
 * Lazily gives the trios whose bounds are below the `ceiling`, roughly the
 * lowest first.
 */
function* candidatesBelow(
  ceiling: number,
  pool: Pool,
  boundWithout: Float64Array,
): Generator<Candidate> {
  const { size } = pool.roster;
  const students = range(0, size)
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
 * The best groups whose trio holds a and b. If there are none, the result
 * leaves someone alone.
 *
 * The others are matched, and whoever is left over joins a and b. The matching
 * picks that student well, as each one's penalty for being left over includes
 * the cost of joining.
 */
function bestWithTrioOf(pool: Pool, a: number, b: number): Int32Array {
  const { size } = pool.roster;
  const mayJoin = (c: number): boolean =>
    mayPair(pool, a, c) && mayPair(pool, b, c);
  const costToJoin = (c: number): number =>
    mayJoin(c) ? gapIn(pool, a, c) + gapIn(pool, b, c) : tooCostly(pool);

  const others = range(0, size).filter((one) => one !== a && one !== b);
  const matching = new BestPairs(poolOf(pool, others));
  // Adding `tooCostly` to every penalty makes sure that the most pairs are
  // made.
  matching.raisePenalties((k) => tooCostly(pool) + costToJoin(others[k]));
  const next = new Int32Array(size).fill(ALONE);
  copyGroups(matching.finish(), others, next);

  const c = others.find((one) => next[one] === ALONE && mayJoin(one));
  if (c !== undefined) [next[a], next[b], next[c]] = [b, c, a];
  return next;
}
