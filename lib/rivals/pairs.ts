/**
 * Lists every pair of rivals: students whose marks are within the margins of
 * each other (see rule.ts). A spatial index over the marks finds each student's
 * rivals. The roster is first put in name order, so the listing is simply each
 * student in turn, with their later rivals in rising order.
 */

import { range } from "../arrays.ts";
import { progress } from "../progress.ts";
import { choose, type Finder, type Index } from "./index/index.ts";
import { KdFinder } from "./index/kd_finder.ts";
import { NeighbourLists } from "./index/neighbour_lists.ts";
import type { Query } from "./query.ts";
import type { Roster } from "./roster/roster.ts";
import { type UnitMargins, unitMarginsOf } from "./rule.ts";
import { BitSet } from "./select/bit_set.ts";
import {
  type Batch,
  endOfNamesakes,
  inNameOrder,
  type Listing,
  named,
} from "./select/listing.ts";
import { Namesakes, pairsOfNamesakes } from "./select/namesakes.ts";

/** The fastest first. The k-d tree takes whatever the others decline. */
export const FINDERS: readonly Index<Finder>[] = [NeighbourLists, KdFinder];

/**
 * The pairs by first name and then second name. Needs a checked query, and
 * refuses at once a `for` that is nobody's name. The pairs are found lazily, in
 * O(N) memory and, with few subjects, in about O(N + pairs) time.
 */
export function listPairs(given: Roster, query: Query): Listing {
  const margins = unitMarginsOf(query, given);
  const { roster, origins } = inNameOrder(given);
  // Several students may have the name that `for` asks about.
  const batches = query.for === undefined
    ? allPairs(roster, margins, choose(FINDERS, roster, margins))
    : pairsOfNamesakes(
      roster,
      margins,
      named(roster, query.for),
      range(0, roster.size),
    );
  return { roster, origins, batches };
}

/** Each student in turn, with their later rivals. `finder` must hold everyone. */
function* allPairs(
  roster: Roster,
  margins: UnitMargins,
  finder: Finder,
): Generator<Batch> {
  const { size } = roster;
  const found = new Int32Array(size + 1);
  const firsts = new Int32Array(size);
  const sorter = new BitSet(size);
  const namesakes = new Namesakes(roster, margins, finder, sorter);
  for (let student = 0, next; student < size; student = next) {
    next = endOfNamesakes(roster, student);
    // Progress is reported on passing each multiple of 256.
    if (student >> 8 !== next >> 8) progress("listing", student / size);
    if (next - student > 1) {
      yield* namesakes.pairs(student, next);
      continue;
    }
    const count = finder.gather(student, next, found);
    if (count === 0) continue;
    if (!finder.isOrdered) sorter.add(found, count);
    const seconds = finder.isOrdered
      ? found.subarray(0, count)
      : sorter.drain();
    yield { firsts: firsts.fill(student, 0, count), seconds };
  }
}
