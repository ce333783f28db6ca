/** Students in, pairs or their number out, in time that follows both. */
import { unexpected } from "../input_error.ts";
import { quote } from "../wording.ts";
import { KdTree } from "./kd_tree.ts";
import { Lattice } from "./lattice.ts";
import { type Batch, Lister } from "./lister.ts";
import { nameOrder } from "./name_order.ts";
import type { Roster } from "./roster.ts";
import { type Reach, reachOf, type Rule } from "./rule.ts";
import { type Index, type OnProgress, range, Runs } from "./runs.ts";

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
    return indexOf(roster, reach).countPairs(onProgress);
  }
  const chosen = new KdTree(roster, reach, named(roster, query.for));
  const runs = new Runs();
  let ends = 0;
  for (let student = 0; student < roster.size; student++) {
    chosen.findNear(student, runs);
    ends += runs.students;
  }
  // The chosen found themselves, and each other from both ends.
  return ends - chosen.students.length - chosen.countPairs();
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
  const chosen = query.for === undefined ? undefined : named(roster, query.for);
  const lister = new Lister(roster, reach, indexOf(roster, reach));
  const batches = chosen
    ? lister.namesakes(chosen[0], chosen[0] + chosen.length, 0)
    : lister.everyone(onProgress);
  return { roster, origins, batches };
}

function indexOf(roster: Roster, reach: Reach): Index {
  return Lattice.ifSmall(roster, reach) ??
    new KdTree(roster, reach, range(0, roster.size));
}

function named({ names }: Roster, name: string): Int32Array {
  const found = names.find(name);
  if (found.length > 0) return found;
  throw unexpected(
    `no student named ${quote(name)}`,
    "the whole name of one who has every mark",
  );
}
