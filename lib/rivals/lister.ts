/** Puts an index's runs in order, for a roster that is in name order. */
import { grow } from "../grow.ts";
import { KdTree } from "./kd_tree.ts";
import { RankSet } from "./rank_set.ts";
import type { Roster } from "./roster.ts";
import type { Reach } from "./rule.ts";
import { type Index, type OnProgress, range, Runs } from "./runs.ts";

/** Up to this many pairs for each student in the roster are sorted in memory. */
const HELD_PAIRS = 4;

/** Some pairs, in order. The next batch overwrites them. */
export interface Batch {
  /** The lower number of each pair. It may run on past the last. */
  readonly firsts: Int32Array;
  readonly seconds: Int32Array;
}

/** Lists in O(N) memory, and time that follows the pairs. */
export class Lister {
  readonly #roster: Roster;
  readonly #reach: Reach;
  readonly #index: Index;
  readonly #runs: Runs = new Runs();
  readonly #found: Int32Array;
  readonly #rivals: RankSet;
  /** By rival: how many namesakes are close, then where their pairs go. */
  readonly #tally: Int32Array;
  #firsts: Int32Array = new Int32Array(0);
  #seconds: Int32Array = new Int32Array(0);

  /** `index` must hold the whole roster. */
  constructor(roster: Roster, reach: Reach, index: Index) {
    this.#roster = roster;
    this.#reach = reach;
    this.#index = index;
    this.#found = new Int32Array(roster.size + 1);
    this.#rivals = new RankSet(roster.size);
    this.#tally = new Int32Array(roster.size);
  }

  /** Every pair. */
  *everyone(onProgress?: OnProgress): Generator<Batch> {
    const { names, size } = this.#roster;
    for (let from = 0, to = 1; from < size; from = to++) {
      while (to < size && names.compare(from, to) === 0) to++;
      if (from >> 8 !== to >> 8) onProgress?.(from / size);
      if (to - from > 1) yield* this.namesakes(from, to, from);
      else {
        const count = this.#gather(this.#index, from, to);
        if (count === 0) continue;
        this.#rivals.add(this.#found, count);
        const firsts = this.#firsts = grow(this.#firsts, count);
        yield {
          firsts: firsts.fill(from, 0, count),
          seconds: this.#rivals.drain(),
        };
      }
    }
  }

  /**
   * The pairs of the students `[from, to)`, who share a name, with those from
   * `first` on. Their lines interleave, in the order of the other student.
   */
  *namesakes(from: number, to: number, first: number): Generator<Batch> {
    const found = this.#found;
    const tally = this.#tally;
    let pairs = 0;
    for (let student = from; student < to; student++) {
      const count = this.#gatherOthers(student, from, first);
      this.#rivals.add(found, count);
      for (let at = 0; at < count; at++) tally[found[at]]++;
      pairs += count;
    }
    const others = this.#rivals.drain();
    if (pairs <= HELD_PAIRS * this.#roster.size) {
      yield this.#sorted(from, to, first, others, pairs);
    } else yield* this.#lookedUp(from, to, others);
    for (let at = 0; at < others.length; at++) tally[others[at]] = 0;
  }

  /** A counting sort of the namesakes' pairs, from their tally. */
  #sorted(
    from: number,
    to: number,
    first: number,
    others: Int32Array,
    pairs: number,
  ): Batch {
    const found = this.#found;
    const tally = this.#tally;
    const firsts = this.#firsts = grow(this.#firsts, pairs);
    const seconds = this.#seconds = grow(this.#seconds, pairs);
    for (let at = 1; at < others.length; at++) {
      tally[others[at]] += tally[others[at - 1]];
    }
    for (let student = to - 1; student >= from; student--) {
      const count = this.#gatherOthers(student, from, first);
      for (let at = 0; at < count; at++) {
        const place = --tally[found[at]];
        firsts[place] = Math.min(student, found[at]);
        seconds[place] = Math.max(student, found[at]);
      }
    }
    return { firsts, seconds: seconds.subarray(0, pairs) };
  }

  /** With too many pairs to hold, each of the others looks the namesakes up. */
  *#lookedUp(from: number, to: number, others: Int32Array): Generator<Batch> {
    const index = new KdTree(this.#roster, this.#reach, range(from, to));
    const same = new Int32Array(to - from);
    for (const other of others) {
      const count = this.#gather(index, other, 0);
      // Sorted only so that the output is the same on every run.
      const close = this.#found.subarray(0, count).sort();
      // The tally leaves out the other and any namesakes after, who come last.
      const copies = same.fill(other, 0, count).subarray(0, this.#tally[other]);
      yield other < from
        ? { firsts: copies, seconds: close }
        : { firsts: close, seconds: copies };
    }
  }

  /** As `gather`, without the student and the namesakes from `from` before. */
  #gatherOthers(student: number, from: number, first: number): number {
    if (first === from) return this.#gather(this.#index, student, student + 1);
    const found = this.#found;
    let kept = 0;
    for (
      const rival of found.subarray(
        0,
        this.#gather(this.#index, student, first),
      )
    ) {
      if (rival < from || rival > student) found[kept++] = rival;
    }
    return kept;
  }

  /** Puts those near `student`, from `first` on, in `found`; returns how many. */
  #gather(index: Index, student: number, first: number): number {
    index.findNear(student, this.#runs);
    const { bounds, length } = this.#runs;
    const { students } = index;
    const found = this.#found;
    const last = first - 1 | 0;
    let count = 0;
    for (let run = 0; run < length; run += 2) {
      for (let at = bounds[run], end = bounds[run + 1]; at < end; at++) {
        // Half are kept, at random, so a sign bit counts them and no branch.
        const rank = found[count] = students[at];
        count = count + (last - rank >>> 31) | 0;
      }
    }
    return count;
  }
}
