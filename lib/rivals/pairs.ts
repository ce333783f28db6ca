/**
 * Lists every pair of rivals: students whose marks are within the margins of
 * each other. A spatial index over the marks finds each student's
 * rivals. The roster is first put in name order, so the listing is simply each
 * student in turn, with their later rivals in rising order.
 */

import { grow, range } from "../arrays.ts";
import { progress } from "../progress.ts";
import { type Finder, KdFinder } from "./index/kd_tree.ts";
import { neighbourLists } from "./index/neighbour_lists.ts";
import { type Query, type UnitMargins, unitMarginsOf } from "./query.ts";
import type { Roster } from "./roster/roster.ts";
import {
  type Batch,
  endOfNamesakes,
  inNameOrder,
  type Listing,
  named,
} from "./select/listing.ts";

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
    ? allPairs(roster, margins)
    : pairsOfNamesakes(
      roster,
      margins,
      named(roster, query.for),
      range(0, roster.size),
    );
  return { roster, origins, batches };
}

/** Each student in turn, with their later rivals. */
function* allPairs(roster: Roster, margins: UnitMargins): Generator<Batch> {
  const finder = neighbourLists(roster, margins) ??
    new KdFinder(roster, margins);
  const { size } = roster;
  const found = new Int32Array(size + 1);
  const firsts = new Int32Array(size);
  const sorter = new BitSet(size);
  const listNamesakes = namesakeLister(roster, margins, finder);
  for (let student = 0, next; student < size; student = next) {
    next = endOfNamesakes(roster, student);
    // Progress is reported on passing each multiple of 256.
    if (student >> 8 !== next >> 8) progress("listing", student / size);
    if (next - student > 1) {
      yield* listNamesakes(student, next);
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

/** Up to this many pairs for each student in the roster are sorted in memory. */
const HELD_PAIRS = 4;

/**
 * Namesakes are students with the same name. Say that one ada's rival is cy, and
 * the next ada's is bo. To list each ada in turn would put "ada cy" before "ada bo".
 * So their pairs are sorted together, by the other name.
 *
 * If the pairs are few, they are sorted in memory. Otherwise the search is
 * turned round: each rival, in name order, looks for the namesakes.
 *
 * Gives a function that lists the pairs of the namesakes `[from, to)` with each
 * other and with later students.
 */
function namesakeLister(
  roster: Roster,
  margins: UnitMargins,
  finder: Finder,
): (from: number, to: number) => Generator<Batch> {
  const found = new Int32Array(roster.size + 1);
  const sorter = new BitSet(roster.size);
  // By rival: how many of the namesakes they pair with. It is all 0 between calls.
  const tally = new Int32Array(roster.size);
  let firsts = new Int32Array(0);
  let seconds = new Int32Array(0);

  /** Fills the `tally` and the `sorter`, and returns the number of pairs. */
  function countPairs(from: number, to: number): number {
    let pairs = 0;
    for (let student = from; student < to; student++) {
      const count = finder.gather(student, student + 1, found);
      sorter.add(found, count);
      for (let at = 0; at < count; at++) tally[found[at]]++;
      pairs += count;
    }
    return pairs;
  }

  /** A counting sort of the pairs by their second students, who are the `others`. */
  function sortPairs(from: number, to: number, others: Int32Array): void {
    // Running totals turn the tally into the position where each rival's pairs
    // end. The pairs are then filled in from the back.
    for (let at = 1; at < others.length; at++) {
      tally[others[at]] += tally[others[at - 1]];
    }
    for (let student = to - 1; student >= from; student--) {
      const count = finder.gather(student, student + 1, found);
      for (let at = 0; at < count; at++) {
        const position = --tally[found[at]];
        firsts[position] = student;
        seconds[position] = found[at];
      }
    }
  }

  return function* (from, to) {
    const pairs = countPairs(from, to);
    const others = sorter.drain();
    if (pairs <= HELD_PAIRS * roster.size) {
      firsts = grow(firsts, pairs);
      seconds = grow(seconds, pairs);
      sortPairs(from, to, others);
      yield { firsts, seconds: seconds.subarray(0, pairs) };
    } else yield* pairsOfNamesakes(roster, margins, range(from, to), others);
    for (let at = 0; at < others.length; at++) tally[others[at]] = 0;
  };
}

/**
 * The pairs of some `namesakes` with `others`, who may include them. Both must be
 * in rising order. Each of the others looks the namesakes up, so memory is
 * O(namesakes).
 */
function* pairsOfNamesakes(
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

/**
 * Sorts small whole numbers without comparing them: a bitset, with two levels
 * of summary bits above it so that a sparse set is quick to sweep. A shift
 * takes its count modulo 32, so `1 << 37` is bit 5, which stands for 37 in word
 * 1.
 */
class BitSet {
  /** A bit for each number. */
  readonly #words: Int32Array;
  /** A bit for each of the `words`, set if that word is not 0. */
  readonly #middles: Int32Array;
  /** A bit for each of the `middles`, set if that one needs a sweep. */
  readonly #tops: Int32Array;
  readonly #sorted: Int32Array;

  /** For numbers below `size`. */
  constructor(size: number) {
    this.#tops = new Int32Array((size >> 15) + 1);
    this.#middles = new Int32Array(this.#tops.length << 5);
    this.#words = new Int32Array(this.#middles.length << 5);
    this.#sorted = new Int32Array(size);
  }

  /** Adds the first `count` of `numbers`. */
  add(numbers: Int32Array, count: number): void {
    const words = this.#words;
    const middles = this.#middles;
    const tops = this.#tops;
    for (let at = 0; at < count; at++) {
      const number = numbers[at];
      words[number >> 5] |= 1 << number;
      middles[number >> 10] |= 1 << (number >> 5);
    }
    // With this many, sweeping every middle word costs less than noting which.
    if (count > middles.length) {
      tops.fill(-1);
      return;
    }
    for (let at = 0; at < count; at++) {
      tops[numbers[at] >> 15] |= 1 << (numbers[at] >> 10);
    }
  }

  /** Empties the set into a rising list, which the next call overwrites. */
  drain(): Int32Array {
    const tops = this.#tops;
    let count = 0;
    for (let t = 0; t < tops.length; t++) {
      // `top &= top - 1` clears the lowest set bit: 0b1100 becomes 0b1000.
      for (let top = tops[t]; top !== 0; top &= top - 1) {
        count = this.#drainMiddle(t << 5 | lowestBit(top), count);
      }
      tops[t] = 0;
    }
    return this.#sorted.subarray(0, count);
  }

  /** Appends the numbers under one middle word to the first `count`, and returns the new count. */
  #drainMiddle(m: number, count: number): number {
    const words = this.#words;
    const sorted = this.#sorted;
    for (let middle = this.#middles[m]; middle !== 0; middle &= middle - 1) {
      const w = m << 5 | lowestBit(middle);
      for (let word = words[w]; word !== 0; word &= word - 1) {
        sorted[count++] = w << 5 | lowestBit(word);
      }
      words[w] = 0;
    }
    this.#middles[m] = 0;
    return count;
  }
}

/** The position of the lowest set bit, which `bits & -bits` keeps alone: 2 for 0b1100. */
function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
