/**
 * rivals from the top. A roster holds the marks as whole numbers, and the rule
 * becomes ranges in the same units. The first index that suits them says who
 * is close. With the roster in name order, the listing is then each student's
 * later rivals, in rising order.
 */
import { range } from "../arrays.ts";
import { choose, type Finder, type Index } from "./index/index.ts";
import { KdFinder } from "./index/kd_finder.ts";
import { NeighbourLists } from "./index/neighbour_lists.ts";
import type { Roster } from "./roster/roster.ts";
import { rangesOf } from "./rule.ts";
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
