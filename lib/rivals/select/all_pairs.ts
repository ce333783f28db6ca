/** Puts pairs in order, for a roster that is in name order. */
import { grow, range } from "../../arrays.ts";
import type { OnProgress } from "../../progress.ts";
import type { Finder } from "../index/index.ts";
import { KdFinder } from "../index/kd_finder.ts";
import type { Roster } from "../roster/roster.ts";
import type { Reach } from "../rule.ts";
import { type Batch, endOfNamesakes } from "./listing.ts";
import { RankSet } from "./rank_set.ts";

/** Up to this many pairs for each student in the roster are sorted in memory. */
const HELD_PAIRS = 4;

/** Lists every pair in O(N) memory, and time that follows the pairs. */
export class AllPairs {
  readonly #roster: Roster;
  readonly #reach: Reach;
  readonly #finder: Finder;
  readonly #found: Int32Array;
  readonly #rivals: RankSet;
  /** By rival: how many namesakes are close, then where their pairs go. */
  readonly #tally: Int32Array;
  #firsts: Int32Array = new Int32Array(0);
  #seconds: Int32Array = new Int32Array(0);

  /** `finder` must hold the whole roster. */
  constructor(roster: Roster, reach: Reach, finder: Finder) {
    this.#roster = roster;
    this.#reach = reach;
    this.#finder = finder;
    this.#found = new Int32Array(roster.size + 1);
    this.#rivals = new RankSet(roster.size);
    this.#tally = new Int32Array(roster.size);
  }

  /** To be read once. */
  *batches(onProgress?: OnProgress): Generator<Batch> {
    const { size } = this.#roster;
    for (let from = 0, to; from < size; from = to) {
      to = endOfNamesakes(this.#roster, from);
      if (from >> 8 !== to >> 8) onProgress?.("listing", from / size);
      if (to - from > 1) yield* this.#namesakes(from, to);
      else {
        const count = this.#gatherLater(from);
        if (count > 0) yield this.#batchOf(from, count);
      }
    }
  }

  /** One student's pairs with the `count` just found. */
  #batchOf(student: number, count: number): Batch {
    const firsts = this.#firsts = grow(this.#firsts, count);
    firsts.fill(student, 0, count);
    if (this.#finder.isOrdered) {
      return { firsts, seconds: this.#found.subarray(0, count) };
    }
    this.#rivals.add(this.#found, count);
    return { firsts, seconds: this.#rivals.drain() };
  }

  /** Students who share a name have their lines interleaved, by the other. */
  *#namesakes(from: number, to: number): Generator<Batch> {
    const found = this.#found;
    const tally = this.#tally;
    let pairs = 0;
    for (let student = from; student < to; student++) {
      const count = this.#gatherLater(student);
      this.#rivals.add(found, count);
      for (let at = 0; at < count; at++) tally[found[at]]++;
      pairs += count;
    }
    const others = this.#rivals.drain();
    if (pairs <= HELD_PAIRS * this.#roster.size) {
      yield this.#sorted(from, to, others, pairs);
    } else {
      const namesakes = range(from, to);
      yield* pairsOfNamesakes(this.#roster, this.#reach, namesakes, others);
    }
    for (let at = 0; at < others.length; at++) tally[others[at]] = 0;
  }

  /** A counting sort of the namesakes' pairs, from their tally. */
  #sorted(from: number, to: number, others: Int32Array, pairs: number): Batch {
    const found = this.#found;
    const tally = this.#tally;
    const firsts = this.#firsts = grow(this.#firsts, pairs);
    const seconds = this.#seconds = grow(this.#seconds, pairs);
    for (let at = 1; at < others.length; at++) {
      tally[others[at]] += tally[others[at - 1]];
    }
    for (let student = to - 1; student >= from; student--) {
      const count = this.#gatherLater(student);
      for (let at = 0; at < count; at++) {
        const place = --tally[found[at]];
        firsts[place] = student;
        seconds[place] = found[at];
      }
    }
    return { firsts, seconds: seconds.subarray(0, pairs) };
  }

  #gatherLater(student: number): number {
    return this.#finder.gather(student, student + 1, this.#found);
  }
}

/**
 * The pairs of some `namesakes` with `others`, both in rising order. Each of
 * the others looks the namesakes up, so memory follows the namesakes alone.
 */
export function* pairsOfNamesakes(
  roster: Roster,
  reach: Reach,
  namesakes: Int32Array,
  others: Int32Array,
): Generator<Batch> {
  const { length } = namesakes;
  const [lowest, highest] = [namesakes[0], namesakes[length - 1]];
  const index = new KdFinder(roster, reach, namesakes);
  const found = new Int32Array(length + 1);
  const copies = new Int32Array(length);
  for (const other of others) {
    let count = index.gather(other, 0, found);
    if (count === 0) continue;
    // Two namesakes pair once, and the output is the same on every run.
    const close = found.subarray(0, count).sort();
    while (other >= lowest && other <= highest && close[count - 1] >= other) {
      count--;
    }
    const same = copies.subarray(0, count).fill(other);
    yield other < lowest
      ? { firsts: same, seconds: close.subarray(0, count) }
      : { firsts: close, seconds: same };
  }
}
