/** Pairs as the writers take them, and the order of names that they come in. */

import { unexpected } from "../../input_error.ts";
import { quote } from "../../wording.ts";
import { nameOrder } from "../roster/name_order.ts";
import { reordered, type Roster } from "../roster/roster.ts";

/** Some pairs, in order. The next batch overwrites them. */
export interface Batch {
  /** This may be longer than `seconds`, whose length is the number of pairs. */
  readonly firsts: Int32Array;
  readonly seconds: Int32Array;
}

/** A roster in name order. */
export interface Ordered {
  readonly roster: Roster;
  /** By student: their number in the roster as given. Absent if nobody has moved. */
  readonly origins?: Int32Array;
}

/** Pairs in order, to be read once. Students go by their place in `roster`. */
export interface Listing extends Ordered {
  readonly batches: Iterable<Batch>;
}

/** The roster sorted by name, unless it `keepsOrder`. Pairs are then listed by number. */
export function inNameOrder(given: Roster): Ordered {
  const origins = given.keepsOrder ? undefined : nameOrder(given.names);
  return {
    roster: origins ? reordered(given, origins) : given,
    origins,
  };
}

/** The students of this name, in rising order. Refuses if there is none. */
export function named({ names }: Roster, name: string): Int32Array {
  const found = names.find(name);
  if (found.length > 0) return found;
  throw unexpected(
    `no student named ${quote(name)}`,
    "the whole name of one who has every mark",
  );
}

/** The first student after `from` with another name. Needs a roster in name order. */
export function endOfNamesakes({ names, size }: Roster, from: number): number {
  let to = from + 1;
  while (to < size && names.compare(from, to) === 0) to++;
  return to;
}

/** How many pairs there are. The listing cannot be read again afterwards. */
export function lengthOf({ batches }: Listing): number {
  let length = 0;
  for (const { seconds } of batches) length += seconds.length;
  return length;
}
