/**
 * The one trio and the pairs whose gaps sum least, in an odd class.
 *
 * Take a out of the trio a, b, c, and what remains is a pairing of everyone but
 * a. So that trio costs at least the best such pairing, plus a's gaps to b and
 * c. The same holds for b and for c, and the largest of the three is the trio's
 * bound. Trios are tried in the order of their bounds, until the next bound is
 * no less than the best cost so far. Most classes need one try, or none.
 *
 * A try fixes only two of the trio, and the matching of the others picks the
 * third. So it settles every trio that holds those two, and the rest of them
 * are passed over.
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

/** Three students who may all pair. With them as the trio, the class costs at least `bound`. */
interface Candidate {
  readonly trio: readonly [number, number, number];
  readonly bound: number;
}

/**
 * By student: the next around their group. Needs a pool of one class with no
 * sides, and its best `pairs`, which leave one student over. `fallback` is the
 * best arrangement known, which may leave someone alone. It is returned unless
 * one that places everyone costs less.
 *
 * Past `LIMITS.bestTrioStudents`, the first that places everyone will do. Each
 * try costs a matching of the class, and no two students are tried twice.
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
  let least = costOf(pool, fallback);
  const candidates = candidatesBelow(least, pool, boundsWithout(pool, pairs));
  const inOrder = isLarge
    ? candidates
    : [...candidates].sort((one, other) => one.bound - other.bound);
  const tried = new Set<number>();
  const keyOf = (a: number, b: number): number =>
    Math.min(a, b) * size + Math.max(a, b);

  for (const { trio: [a, b, c], bound } of inOrder) {
    if (bound >= least) break;
    const keys = [keyOf(a, b), keyOf(a, c), keyOf(b, c)];
    if (keys.some((key) => tried.has(key))) continue;
    tried.add(keyOf(a, b));
    const next = bestAround(pool, a, b);
    const cost = costOf(pool, next);
    if (cost >= least) continue;
    [best, least] = [next, cost];
    if (isLarge) break;
  }
  return best;
}

/** More than any arrangement costs: one trio and pairs have (N + 3) / 2 gaps. */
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
    // Going round a trio passes each gap once, and round a pair its gap twice.
    const isPair = next[other] === student;
    sum += gapIn(pool, student, other) / (isPair ? 2 : 1);
  });
  return sum;
}

/**
 * By student: a lower bound on the cost of pairing all the others.
 *
 * The duals sum to the cost of the best `pairs`, plus the penalty of the one who
 * is left over. A pairing of everyone but v must still pay for each dual that
 * does not hold v. So it costs at least that sum, less v's height.
 *
 * Any penalty gives true bounds. A high one lifts all who can be left over far
 * above those who cannot, whose bounds then rule them out of every trio.
 */
function boundsWithout(pool: Pool, pairs: Int32Array): Float64Array {
  const penalty = 2 * tooCostly(pool);
  const matching = new BestPairs(pool);
  matching.raisePenalties(() => penalty);
  const cost = sumOfGaps(pool, pairs);
  return matching.heights().map((height) => cost + penalty - height);
}

/** The trios whose bounds are below the `ceiling`, lazily, and roughly the lowest first. */
function* candidatesBelow(
  ceiling: number,
  pool: Pool,
  without: Float64Array,
): Generator<Candidate> {
  const { size } = pool.roster;
  const students = range(0, size)
    .filter((student) => without[student] < ceiling)
    .sort((a, b) => without[a] - without[b]);
  // The index numbers the students by their ranks in that list.
  const index = new KdNearest(poolOf(pool, students), students.length);
  for (const [rank, a] of students.entries()) {
    // Each trio is found from its first student, who is not needed again.
    index.remove(rank);
    const rivals = index.nearest(rank, ceiling - without[a])
      .map((other) => students[other]);
    for (const [at, b] of rivals.entries()) {
      const ab = gapIn(pool, a, b);
      for (const c of rivals.subarray(at + 1)) {
        const ac = gapIn(pool, a, c);
        const bc = gapIn(pool, b, c);
        const bound = Math.max(
          without[a] + ab + ac,
          without[b] + ab + bc,
          without[c] + ac + bc,
        );
        if (bound < ceiling && mayPair(pool, b, c)) {
          yield { trio: [a, b, c], bound };
        }
      }
    }
  }
}

/**
 * The best arrangement whose trio holds a and b, or else one that leaves
 * someone alone. The others are matched, and whoever is left over is the third,
 * so each one's penalty for being left over includes their gaps to a and b.
 */
function bestAround(pool: Pool, a: number, b: number): Int32Array {
  const { size } = pool.roster;
  const mayJoin = (c: number): boolean =>
    mayPair(pool, a, c) && mayPair(pool, b, c);
  const costToJoin = (c: number): number =>
    mayJoin(c) ? gapIn(pool, a, c) + gapIn(pool, b, c) : tooCostly(pool);

  const others = range(0, size).filter((one) => one !== a && one !== b);
  const matching = new BestPairs(poolOf(pool, others));
  matching.raisePenalties((k) => tooCostly(pool) + costToJoin(others[k]));
  const next = new Int32Array(size).fill(ALONE);
  copyGroups(matching.finish(), others, next);

  const c = others.find((one) => next[one] === ALONE && mayJoin(one));
  if (c !== undefined) [next[a], next[b], next[c]] = [b, c, a];
  return next;
}
