/**
 * rivals from the top. A roster holds the marks as whole numbers, and the rule
 * becomes ranges in the same units. The first index that suits them says who
 * is close. With the roster in name order, the listing is then each student's
 * later rivals, in rising order.
 */
import { range } from "../arrays.ts";
import {
  choose,
  type Counter,
  type Finder,
  type Index,
} from "./index/index.ts";
import { KdCounter } from "./index/kd_counter.ts";
import { KdFinder } from "./index/kd_finder.ts";
import { NeighbourLists } from "./index/neighbour_lists.ts";
import { PrefixSums } from "./index/prefix_sums.ts";
import { type Roster, splitBySide, withoutSides } from "./roster/roster.ts";
import { type Ranges, rangesOf } from "./rule.ts";
import { allPairs } from "./select/all_pairs.ts";
import {
  inNameOrder,
  type Listing,
  named,
  type Query,
} from "./select/listing.ts";
import { pairsOfNamesakes } from "./select/namesakes.ts";

/** The fastest first. The k-d tree takes whatever the others decline. */
export const FINDERS: readonly Index<Finder>[] = [NeighbourLists, KdFinder];
/** The same, for counting. */
export const COUNTERS: readonly Index<Counter>[] = [PrefixSums, KdCounter];

/**
 * The pairs by first name and then second name, in O(N) memory. Refuses a bad
 * query at once, and finds the pairs lazily.
 */
export function listPairs(
  given: Roster,
  query: Query,
): Listing {
  const ranges = rangesOf(query, given);
  const { roster, origins } = inNameOrder(given);
  const batches = query.for === undefined
    ? allPairs(roster, ranges, choose(FINDERS, roster, ranges))
    : pairsOfNamesakes(
      roster,
      ranges,
      named(roster, query.for),
      range(0, roster.size),
    );
  return { roster, origins, batches };
}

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
