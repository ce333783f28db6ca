/**
 * Makes trios for the students whom the best pairs of a class leave over. Each
 * joins the closest pair that they may join, if there is one.
 *
 * Margins may split a class into parts with no rivals between them, as when one
 * student is far from all the others. Where just one of a part is left over,
 * `bestTrio` then tries to do better. Pairing the others differently may give a
 * cheaper trio, or allow one where these pairs allow none.
 */

import { range } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import { KdFinder } from "../index/kd_tree.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import {
  ALONE,
  aloneIn,
  copyGroups,
  gapIn,
  mayPair,
  type Pool,
  poolOf,
  sumOfGaps,
} from "../pool.ts";
import { BestPairs } from "./best_pairs.ts";

/**
 * Returns the groups as a `next` array. Needs a pool of one class
 * with no sides, and its best `pairs`. It may cost several more matchings.
 */
export function withTrios(pool: Pool, pairs: Int32Array): Int32Array {
  const leftOver = aloneIn(pairs);
  if (leftOver.length === 0) return pairs;
  const joined = joinPairs(pool, pairs, leftOver);
  if (leftOver.length === 1) return bestTrio(pool, pairs, joined);

  const ranks = new Int32Array(pairs.length);
  for (const members of partsHolding(leftOver, pool)) {
    const alone = members.filter((one) => pairs[one] === ALONE);
    if (members.length <= 3 || alone.length > 1) continue;
    members.forEach((one, rank) => ranks[one] = rank);
    const inPart = (next: Int32Array): Int32Array =>
      members.map((one) => next[one] === ALONE ? ALONE : ranks[next[one]]);
    const best = bestTrio(poolOf(pool, members), inPart(pairs), inPart(joined));
    copyGroups(best, members, joined);
  }
  return joined;
}

/** The connected components of the graph of rivals that hold these students, each in rising order. */
function* partsHolding(
  students: Int32Array,
  pool: Pool,
): Generator<Int32Array> {
  const unseen = new KdNearest(pool, 1);
  for (const student of students) {
    if (!unseen.has(student)) continue;
    unseen.remove(student);
    const part = [student];
    // Depth first, so that most searches end close by.
    const path = [student];
    for (let last; (last = path.pop()) !== undefined;) {
      const rival = unseen.nearest(last).at(0);
      if (rival === undefined) continue;
      unseen.remove(rival);
      part.push(rival);
      path.push(last, rival);
    }
    yield Int32Array.from(part).sort();
  }
}

/**
 * Each student in `leftOver` joins the pair to which their two gaps sum least.
 * No two can join the same pair, or the four would have made two pairs.
 */
function joinPairs(
  pool: Pool,
  pairs: Int32Array,
  leftOver: Int32Array,
): Int32Array {
  const { roster, margins } = pool;
  const finder = new KdFinder(roster, margins);
  const found = new Int32Array(roster.size + 1);
  const next = pairs.slice();
  for (const student of leftOver) {
    const close = found.subarray(0, finder.gather(student, 0, found)).sort();
    const rivals = new Set(close.filter((one) => mayPair(pool, student, one)));
    let closest = ALONE;
    let least = Infinity;
    for (const one of rivals) {
      // The student must be a rival of both members of the pair.
      if (!rivals.has(pairs[one])) continue;
      const sum = gapIn(pool, student, one) + gapIn(pool, student, pairs[one]);
      if (sum < least) [closest, least] = [one, sum];
    }
    if (closest === ALONE) continue;
    next[student] = pairs[closest];
    next[closest] = student;
  }
  return next;
}

/**
 * Splits a class of odd size into one trio and pairs, at the least cost. The
 * cost is the sum of the gaps within the groups, where a trio has three.
 *
 * To try a trio means matching the rest of the class, which is slow. So each
 * trio first gets a lower bound, from `candidatesBelow`. Trios are tried in the
 * order of their bounds, until the next bound is no less than the best cost so
 * far. Most classes need one try, or none.
 *
 * A try fixes only two of the trio, and lets the matching pick the third. So
 * one try covers every trio that holds those two.
 *
 * Needs the best `pairs`, which leave one student over. `fallback` holds the best
 * groups known, and may leave someone alone. It is returned unless groups that
 * include everyone cost less.
 */
function bestTrio(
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

/**
 * As `bestTrio`, for a class with too many candidates to hold and sort. Any groups
 * will do that include everyone with the fewest repeats.
 */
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

/** Three students who may all pair with each other. */
interface Candidate {
  readonly trio: readonly [number, number, number];
  /** With them as the trio, the class costs at least this. */
  readonly bound: number;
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
 * More than any groups can cost. A trio has 3 gaps and the (N − 3) / 2 pairs
 * have one each, which makes (N + 3) / 2 gaps.
 */
function tooCostly({ roster, space }: Pool): number {
  return (roster.size + 3) / 2 * (space.widest + 1);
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

/**
 * Lower bounds on what a class of odd size costs with a given trio. Take a out
 * of the trio a, b, c, and what remains is a pairing of everyone but a. So
 *
 *     cost ≥ (the best pairing without a) + gap(a, b) + gap(a, c).
 *
 * The same holds for b and for c, and the largest of the three is the bound.
 *
 * Lazily gives the trios whose bounds are below the `ceiling`, roughly the
 * lowest first. Costs one matching of the class, and at most O(N³) more.
 */
function* candidatesBelow(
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
 * gives them all, through its duals and heights.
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
