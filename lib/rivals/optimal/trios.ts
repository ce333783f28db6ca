/**
 * Makes trios for the students whom the best pairs of a class leave over. Each
 * joins the closest pair that they may join, if there is one.
 *
 * When just one student is left over, `bestTrio` then tries to do better.
 * Pairing the others differently may give a cheaper trio, or allow one where
 * these pairs allow none.
 */

import { range } from "../../arrays.ts";
import { KdFinder } from "../index/kd_finder.ts";
import {
  ALONE,
  copyGroups,
  gapIn,
  mayPair,
  type Pool,
  poolOf,
} from "../pool.ts";
import { BestPairs } from "./best_pairs.ts";
import { bestTrio } from "./best_trio.ts";

/**
 * Returns the groups as a `next` array (see pool.ts). Needs a pool of one class
 * with no sides, and its best `pairs`. It may cost several more matchings.
 */
export function withTrios(pool: Pool, pairs: Int32Array): Int32Array {
  const leftOver = range(0, pairs.length).filter((one) => pairs[one] === ALONE);
  if (leftOver.length === 0) return pairs;
  const joined = joinPairs(pool, pairs, leftOver);
  if (leftOver.length === 1) return bestTrio(pool, pairs, joined);

  // The margins strand someone. If the others have one trio, a better one may
  // still spare them a repeat.
  const placed = range(0, pairs.length).filter((one) => joined[one] !== ALONE);
  const hasOneTrio = placed.length === pairs.length - leftOver.length + 1;
  if (pool.repeatCost !== undefined && hasOneTrio) {
    const others = poolOf(pool, placed);
    const groups = withTrios(others, new BestPairs(others).finish());
    copyGroups(groups, placed, joined);
  }
  return joined;
}

/**
 * Each student in `leftOver` joins the pair to which their two gaps sum least.
 * No two can join the same pair, or the four would have made two pairs.
 * O(N log N + their rivals).
 */
function joinPairs(
  pool: Pool,
  pairs: Int32Array,
  leftOver: Int32Array,
): Int32Array {
  const { roster, margins } = pool;
  const finder = KdFinder.over(roster, margins);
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
