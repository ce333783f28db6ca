import { unexpected } from "../../input_error.ts";
import { quote } from "../../wording.ts";
import { nameOrder } from "../roster/name_order.ts";
import { reordered, type Roster } from "../roster/roster.ts";
import type { Rule } from "../rule.ts";

/** A rule, and whose pairs are wanted. */
export interface Query extends Rule {
  /** Only the pairs with a student of this name, which someone must have. */
  readonly for?: string;
}

/** Some pairs, in order. The next batch overwrites them. */
export interface Batch {
  /** It may run on past the last pair. */
  readonly firsts: Int32Array;
  readonly seconds: Int32Array;
}

/** A roster in name order. */
export interface Ordered {
  readonly roster: Roster;
  /** Where each of its students stood before, unless none has moved. */
  readonly origins?: Int32Array;
}

/** Pairs in order, to be read once. Students go by their place in `roster`. */
export interface Listing extends Ordered {
  readonly batches: Iterable<Batch>;
}

/** From here on, students compare by name just as they do by number. O(N). */
export function inNameOrder(given: Roster): Ordered {
  const origins = given.keepsOrder ? undefined : nameOrder(given.names);
  return {
    roster: origins ? reordered(given, origins) : given,
    origins,
  };
}

/** The students of this name, in rising order. Refuses if there is none. O(N). */
export function named({ names }: Roster, name: string): Int32Array {
  const found = names.find(name);
  if (found.length > 0) return found;
  throw unexpected(
    `no student named ${quote(name)}`,
    "the whole name of one who has every mark",
  );
}

/** In a roster in name order, where the run of this student's namesakes ends. */
export function endOfNamesakes({ names, size }: Roster, from: number): number {
  let to = from + 1;
  while (to < size && names.compare(from, to) === 0) to++;
  return to;
}

/** How many pairs there are, which uses the listing up. */
export function lengthOf({ batches }: Listing): number {
  let length = 0;
  for (const { seconds } of batches) length += seconds.length;
  return length;
}
