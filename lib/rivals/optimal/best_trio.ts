/**
 * Splits a class of odd size into one trio and pairs, at the least cost. The
 * cost is the sum of the gaps within the groups, where a trio has three.
 *
 * To try a trio means matching the rest of the class, which is slow. So each
 * trio first gets a lower bound, from trio_bounds.ts. Trios are tried in the
 * order of their bounds, until the next bound is no less than the best cost so
 * far. Most classes need one try, or none.
 *
 * A try fixes only two of the trio, and lets the matching pick the third. So
 * one try covers every trio that holds those two.
 */

import { range } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import {
  ALONE,
  copyGroups,
  gapIn,
  mayPair,
  type Pool,
  poolOf,
  sumOfGaps,
} from "../pool.ts";
import { BestPairs } from "./best_pairs.ts";
import { type Candidate, candidatesBelow, tooCostly } from "./trio_bounds.ts";

/**
 * Returns the best groups, as a `next` array (see pool.ts). Needs a pool of one
 * class with no sides, and its best `pairs`, which leave one student over.
 * `fallback` holds the best groups known, and may leave someone alone. It is
 * returned unless groups that include everyone cost less.
 *
 * In a class larger than `LIMITS.bestTrioStudents`, any groups will do that include
 * everyone with the fewest repeats. Each try costs one matching of the class.
 */
export function bestTrio(
  pool: Pool,
  pairs: Int32Array,
  fallback: Int32Array,
): Int32Array {
  const { size } = pool.roster;
  if (size > LIMITS.bestTrioStudents) return goodTrio(pool, pairs, fallback);

  let best = fallback;
  let bestCost = costOf(pool, fallback);
  const candidates = [...candidatesBelow(bestCost, pool, pairs)]
    .sort((one, other) => one.bound - other.bound);
  for (const { trio: [a, b], bound } of untried(candidates, size)) {
    if (bound >= bestCost) break;
    const next = bestWithTrioOf(pool, a, b);
    const cost = costOf(pool, next);
    if (cost < bestCost) [best, bestCost] = [next, cost];
  }
  return best;
}

/** For a large class, which may have too many candidates to hold and sort. */
function goodTrio(
  pool: Pool,
  pairs: Int32Array,
  known: Int32Array,
): Int32Array {
  // Only groups that place everyone, or have fewer repeats, cost less than this.
  const cost = costOf(pool, known);
  const ceiling = known.includes(ALONE)
    ? cost
    : cost - cost % (pool.repeatCost ?? Infinity);
  if (ceiling === 0) return known;
  const candidates = candidatesBelow(ceiling, pool, pairs);
  for (const { trio: [a, b] } of untried(candidates, pool.roster.size)) {
    const next = bestWithTrioOf(pool, a, b);
    if (costOf(pool, next) < ceiling) return goodTrio(pool, pairs, next);
  }
  return known;
}

/** Skips each trio that holds the first two of one before it, as that try covered it. */
function* untried(
  candidates: Iterable<Candidate>,
  size: number,
): Generator<Candidate> {
  const tried = new Set<number>();
  const keyOf = (a: number, b: number): number =>
    Math.min(a, b) * size + Math.max(a, b);
  for (const candidate of candidates) {
    const [a, b, c] = candidate.trio;
    const keys = [keyOf(a, b), keyOf(a, c), keyOf(b, c)];
    if (keys.some((key) => tried.has(key))) continue;
    tried.add(keyOf(a, b));
    yield candidate;
  }
}

/** The sum of the gaps in all the groups, or `tooCostly` if someone is alone. */
function costOf(pool: Pool, next: Int32Array): number {
  return next.includes(ALONE) ? tooCostly(pool) : sumOfGaps(pool, next);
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
  // With `tooCostly` in every penalty, the most pairs are made.
  matching.raisePenalties((k) => tooCostly(pool) + costToJoin(others[k]));
  const next = new Int32Array(size).fill(ALONE);
  copyGroups(matching.finish(), others, next);

  const c = others.find((one) => next[one] === ALONE && mayJoin(one));
  if (c !== undefined) [next[a], next[b], next[c]] = [b, c, a];
  return next;
}
