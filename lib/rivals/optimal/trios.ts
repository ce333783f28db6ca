/**
 * Places those whom the best pairs of a class leave over. Each joins a pair, if
 * one allows it. That is only a first answer when just one is left, as other
 * pairs may make room for a better trio, or for the only one.
 */

import { range } from "../../arrays.ts";
import { KdFinder } from "../index/kd_finder.ts";
import { ALONE, gapIn, type Pool } from "../pool.ts";
import { bestTrio } from "./best_trio.ts";

/**
 * By student: the next around their pair or trio, or `ALONE`. Needs a pool of
 * one class with no sides, and its best `pairs`.
 */
export function withTrios(pool: Pool, pairs: Int32Array): Int32Array {
  const left = range(0, pairs.length).filter((one) => pairs[one] === ALONE);
  if (left.length === 0) return pairs;
  const joined = joinPairs(pool, pairs, left);
  return left.length === 1 ? bestTrio(pool, pairs, joined) : joined;
}

/**
 * Each of those `left` joins the pair to which their two gaps sum least. No two
 * want the same pair, or the four would have made two pairs. O(their rivals).
 */
function joinPairs(
  pool: Pool,
  pairs: Int32Array,
  left: Int32Array,
): Int32Array {
  const { roster, ranges, haveMet } = pool;
  const finder = KdFinder.over(roster, ranges);
  const found = new Int32Array(roster.size + 1);
  const next = pairs.slice();
  for (const student of left) {
    const close = found.subarray(0, finder.gather(student, 0, found)).sort();
    const rivals = new Set(close.filter((one) => !haveMet?.(student, one)));
    let closest = ALONE;
    let least = Infinity;
    for (const one of rivals) {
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
