/** Students in, pairs or their number out, in time that follows both. */
import { range } from "../arrays.ts";
import { unexpected } from "../input_error.ts";
import { quote } from "../wording.ts";
import { Blocks } from "./index/neighbour_lists.ts";
import type { OnProgress } from "./index/index.ts";
import { KdTree } from "./index/kd_tree.ts";
import { Lattice } from "./index/prefix_sums.ts";
import { type Batch, Lister, lookUp } from "./select/all_pairs.ts";
import { nameOrder } from "./roster/name_order.ts";
import type { Roster } from "./roster/roster.ts";
import { type Reach, reachOf, type Rule } from "./rule.ts";

/** A rule, and whose pairs are wanted. */
export interface Query extends Rule {
  /** Only the pairs with a student of this name, which someone must have. */
  readonly for?: string;
}

/** Every pair, in order, to be read once. */
export interface Listing {
  /** In name order. The batches number students by their place in it. */
  readonly roster: Roster;
  /** Where each of them stood before, unless none has moved. */
  readonly origins?: Int32Array;
  readonly batches: Iterable<Batch>;
}

/** The number of pairs, without visiting them. Refuses a bad query. */
export function countPairs(
  roster: Roster,
  query: Query,
  onProgress?: OnProgress,
): number {
  const reach = reachOf(query, roster);
  if (query.for === undefined) {
    const index = Lattice.ifSmall(roster, reach) ?? treeOf(roster, reach);
    return index.countPairs(onProgress);
  }
  const namesakes = named(roster, query.for);
  const chosen = new KdTree(roster, reach, namesakes);
  let ends = 0;
  for (let k = 0; k < roster.size; k++) ends += chosen.countNear(k);
  // The chosen found themselves, and each other from both ends.
  return ends - namesakes.length - chosen.countPairs();
}

/**
 * The pairs by first name and then second name, in O(N) memory. Refuses a bad
 * query at once, and finds the pairs lazily.
 */
export function listPairs(
  given: Roster,
  query: Query,
  onProgress?: OnProgress,
): Listing {
  const reach = reachOf(query, given);
  const origins = given.keepsOrder ? undefined : nameOrder(given.names);
  const roster = origins ? given.reordered(origins) : given;
  if (query.for !== undefined) {
    const [chosen, all] = [named(roster, query.for), range(0, roster.size)];
    return { roster, origins, batches: lookUp(roster, reach, chosen, all) };
  }
  const finder = Blocks.ifSmall(roster, reach) ?? treeOf(roster, reach);
  const batches = new Lister(roster, reach, finder).batches(onProgress);
  return { roster, origins, batches };
}

function treeOf(roster: Roster, reach: Reach): KdTree {
  return new KdTree(roster, reach, range(0, roster.size));
}

function named({ names }: Roster, name: string): Int32Array {
  const found = names.find(name);
  if (found.length > 0) return found;
  throw unexpected(
    `no student named ${quote(name)}`,
    "the whole name of one who has every mark",
  );
}
