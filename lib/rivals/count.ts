/** Counts the pairs that `listPairs` would give. */

import { range } from "../arrays.ts";
import { choose, type Counter, type Index } from "./index/index.ts";
import { KdCounter } from "./index/kd_counter.ts";
import { KdFinder } from "./index/kd_finder.ts";
import { PrefixSums } from "./index/prefix_sums.ts";
import { type Roster, splitBySide, withoutSides } from "./roster/roster.ts";
import { type Ranges, rangesOf } from "./rule.ts";
import { named, type Query } from "./select/listing.ts";

/** The fastest first. The k-d tree takes whatever the other declines. */
export const COUNTERS: readonly Index<Counter>[] = [PrefixSums, KdCounter];

/** The number of pairs, without visiting them. Refuses a bad query. */
export function countPairs(
  roster: Roster,
  query: Query,
): number {
  if (roster.sides.length > 0) {
    return countPairs(withoutSides(roster), query) -
      countPairs(splitBySide(roster), query);
  }
  const ranges = rangesOf(query, roster);
  return query.for === undefined
    ? choose(COUNTERS, roster, ranges).countPairs()
    : countFor(roster, ranges, named(roster, query.for));
}

function countFor(roster: Roster, ranges: Ranges, chosen: Int32Array): number {
  const index = new KdFinder(roster, ranges, chosen);
  const ends = (students: Int32Array): number =>
    students.reduce((sum, student) => sum + index.gather(student, 0), 0);
  // The chosen find themselves, and each other from both ends.
  return ends(range(0, roster.size)) - (ends(chosen) + chosen.length) / 2;
}
