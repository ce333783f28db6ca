/** Puts pairs in order, for a roster that is in name order. */
import { progress } from "../../progress.ts";
import type { Finder } from "../index/index.ts";
import type { Roster } from "../roster/roster.ts";
import type { Ranges } from "../rule.ts";
import { BitSet } from "./bit_set.ts";
import { type Batch, endOfNamesakes } from "./listing.ts";
import { Namesakes } from "./namesakes.ts";

/**
 * Every pair: each student in turn, with their later rivals in rising order.
 * O(N) memory, and time that follows the pairs. `finder` must hold everyone.
 */
export function* allPairs(
  roster: Roster,
  ranges: Ranges,
  finder: Finder,
): Generator<Batch> {
  const { size } = roster;
  const found = new Int32Array(size + 1);
  const firsts = new Int32Array(size);
  const sorter = new BitSet(size);
  const namesakes = new Namesakes(roster, ranges, finder, sorter);
  for (let student = 0, next; student < size; student = next) {
    next = endOfNamesakes(roster, student);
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
