/**
 * Lists the pairs of namesakes, who are students with the same name. Say that
 * one ada's rival is cy, and the next ada's is bo. To list each ada in turn would
 * put "ada cy" before "ada bo". So their pairs are sorted together, by the other
 * name.
 *
 * If the pairs are few, they are sorted in memory. Otherwise the search is
 * turned round: each rival, in name order, looks for the namesakes.
 */

import { grow, range } from "../../arrays.ts";
import type { Finder } from "../index/index.ts";
import { KdFinder } from "../index/kd_finder.ts";
import type { Roster } from "../roster/roster.ts";
import type { UnitMargins } from "../rule.ts";
import type { BitSet } from "./bit_set.ts";
import type { Batch } from "./listing.ts";

/** Up to this many pairs for each student in the roster are sorted in memory. */
const HELD_PAIRS = 4;

/** O(N) memory, for a roster in name order. */
export class Namesakes {
  readonly #roster: Roster;
  readonly #margins: UnitMargins;
  readonly #finder: Finder;
  readonly #found: Int32Array;
  readonly #sorter: BitSet;
  /**
   * By rival: how many of the namesakes they pair with. It is all 0 between
   * calls to `pairs`.
   */
  readonly #tally: Int32Array;
  #firsts: Int32Array = new Int32Array(0);
  #seconds: Int32Array = new Int32Array(0);

  /** `finder` must hold the whole roster, and `sorter` be empty between calls. */
  constructor(
    roster: Roster,
    margins: UnitMargins,
    finder: Finder,
    sorter: BitSet,
  ) {
    this.#roster = roster;
    this.#margins = margins;
    this.#finder = finder;
    this.#found = new Int32Array(roster.size + 1);
    this.#sorter = sorter;
    this.#tally = new Int32Array(roster.size);
  }

  /** The pairs of the namesakes `[from, to)` with each other and later students. */
  *pairs(from: number, to: number): Generator<Batch> {
    const found = this.#found;
    const tally = this.#tally;
    let pairs = 0;
    for (let student = from; student < to; student++) {
      const count = this.#gatherLater(student);
      this.#sorter.add(found, count);
      for (let at = 0; at < count; at++) tally[found[at]]++;
      pairs += count;
    }
    const others = this.#sorter.drain();
    if (pairs <= HELD_PAIRS * this.#roster.size) {
      yield this.#sorted(from, to, others, pairs);
    } else {
      const namesakes = range(from, to);
      yield* pairsOfNamesakes(this.#roster, this.#margins, namesakes, others);
    }
    for (let at = 0; at < others.length; at++) tally[others[at]] = 0;
  }

  /** A counting sort of the pairs by their second students, who are the `others`. */
  #sorted(from: number, to: number, others: Int32Array, pairs: number): Batch {
    const found = this.#found;
    const firsts = this.#firsts = grow(this.#firsts, pairs);
    const seconds = this.#seconds = grow(this.#seconds, pairs);
    // Running totals turn the tally into the position where each rival's pairs
    // end. The pairs are then filled in from the back.
    const ends = this.#tally;
    for (let at = 1; at < others.length; at++) {
      ends[others[at]] += ends[others[at - 1]];
    }
    for (let student = to - 1; student >= from; student--) {
      const count = this.#gatherLater(student);
      for (let at = 0; at < count; at++) {
        const position = --ends[found[at]];
        firsts[position] = student;
        seconds[position] = found[at];
      }
    }
    return { firsts, seconds: seconds.subarray(0, pairs) };
  }

  #gatherLater(student: number): number {
    return this.#finder.gather(student, student + 1, this.#found);
  }
}

/**
 * The pairs of some `namesakes` with `others`, who may include them. Both must be
 * in rising order. Each of the others looks the namesakes up, so memory is
 * O(namesakes).
 */
export function* pairsOfNamesakes(
  roster: Roster,
  margins: UnitMargins,
  namesakes: Int32Array,
  others: Int32Array,
): Generator<Batch> {
  const { length } = namesakes;
  // Read this first, as the index reorders the namesakes.
  const lowest = namesakes[0];
  const index = new KdFinder(roster, margins, namesakes);
  const found = new Int32Array(length + 1);
  const copiesOfOther = new Int32Array(length);
  for (const other of others) {
    let count = index.gather(other, 0, found);
    if (count === 0) continue;
    const close = found.subarray(0, count).sort();
    if (other < lowest) {
      yield { firsts: copiesOfOther.fill(other, 0, count), seconds: close };
      continue;
    }
    // If `other` is a namesake too, only the earlier namesakes are kept, so
    // that each of their pairs is listed once.
    while (count > 0 && close[count - 1] >= other) count--;
    yield {
      firsts: close,
      seconds: copiesOfOther.subarray(0, count).fill(other),
    };
  }
}
