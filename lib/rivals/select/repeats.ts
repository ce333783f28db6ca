/**
 * Places everyone when the earlier groups leave too few new pairs.
 *
 * A class that falls short is matched again, and this time two who have met may
 * pair, at a cost above any sum of gaps. So the cheapest groups have the fewest
 * repeats, and among those the least sum of gaps. Four students with marks of 1,
 * 2, 30 and 31 have no gap above 30, and a repeat costs 4 × 31.
 */

import { weightedSpace, type Weights } from "../gaps.ts";
import { ALONE, classesOf, copyGroups, type Pool, poolOf } from "../pool.ts";
import type { Roster } from "../roster/roster.ts";

/** Groups as a `next` array, and the pool in which they were made. */
interface Grouping {
  readonly pool: Pool;
  readonly next: Int32Array;
}

/**
 * Needs the best groups with no repeats, and `groupClass`, which finds the best
 * for one class. Costs one more matching of each class that falls short.
 */
export function withRepeats(
  fresh: Grouping,
  weights: Weights | undefined,
  groupClass: (classmates: Pool) => Int32Array,
): Grouping {
  const { roster } = fresh.pool;
  const short = classesOf(roster)
    .filter((members) => fallsShort(roster, members, fresh.next));
  if (short.length === 0) return fresh;

  const largest = short.reduce((most, { length }) => Math.max(most, length), 0);
  const pool = allowingRepeats(fresh.pool, weights, largest);
  const again = fresh.next.slice();
  const next = fresh.next.slice();
  for (const members of short) {
    copyGroups(groupClass(poolOf(pool, members)), members, again);
    // If the margins are what stands in the way, repeats may gain nothing.
    const gains = !fallsShort(roster, members, again) ||
      countAlone(members, again) < countAlone(members, next);
    if (gains) members.forEach((one) => next[one] = again[one]);
  }
  return { pool, next };
}

/** The same students, where a repeat outweighs all the gaps of a class of this size. */
function allowingRepeats(
  pool: Pool,
  weights: Weights | undefined,
  classSize: number,
): Pool {
  // Even in trios, a class has no more gaps than students. Each may be a repeat.
  const gapsInSum = classSize * (classSize + 1);
  const space = weightedSpace(pool.roster, pool.margins, weights, gapsInSum);
  const repeatCost = classSize * (space.widest + 1);
  const widest = space.widest + repeatCost;
  return { ...pool, space: { ...space, widest }, repeatCost };
}

/** Whether a class has fewer groups than it would with no margins and no history. */
export function fallsShort(
  { sides }: Roster,
  members: Int32Array,
  next: Int32Array,
): boolean {
  const inPairs = members.filter((one) => next[next[one]] === one).length;
  const alone = countAlone(members, next);
  const inTrios = members.length - inPairs - alone;
  if (sides.length === 0) {
    return members.length > 1 && (alone > 0 || inTrios > 3);
  }
  return alone > Math.max(members.length % 2, surplusOf(sides, members));
}

/** By how many the largest side of a class outnumbers all the others. It may be negative. */
export function surplusOf(sides: Int32Array, members: Int32Array): number {
  let largest = 0;
  for (const side of Map.groupBy(members, (one) => sides[one]).values()) {
    largest = Math.max(largest, side.length);
  }
  return largest - (members.length - largest);
}

function countAlone(members: Int32Array, next: Int32Array): number {
  return members.filter((one) => next[one] === ALONE).length;
}
