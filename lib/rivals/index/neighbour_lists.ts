/**
 * Finds rivals in rising order, so that they need no sorting. A grid cuts three
 * subjects into blocks one margin wide. Each block keeps a list, in order, of
 * everyone within a margin of it.
 *
 * So a student's rivals are all on the list of the student's own block, and are
 * usually a good part of it. code_filter.ts tests each entry with one look-up.
 * Where that test is not exact, those who pass it are then checked by the rule.
 */

import { accumulate } from "../../arrays.ts";
import { classOf, type Roster } from "../roster/roster.ts";
import type { Ranges } from "../rule.ts";
import { type Axis, isAffordable } from "./axis.ts";
import { type CodeFilter, codeFilterFor, codeOf } from "./code_filter.ts";
import type { Finder } from "./index.ts";

const MOST_ENTRIES = 2 ** 27;
/**
 * The k-d tree is faster where an average list is longer than `SPARE_ENTRIES`,
 * plus this many for each rival on it.
 */
const ENTRIES_PER_RIVAL = 100;
const SPARE_ENTRIES = 30_000;
const SAMPLE_SIZE = 32;

/** O(N + blocks) in time and memory; a student is on at most 27 lists. */
export class NeighbourLists implements Finder {
  readonly isOrdered: boolean = true;
  readonly #roster: Roster;
  readonly #ranges: Ranges;
  readonly #filter: CodeFilter;
  /** Block b's list is `students[starts[b]..starts[b + 1])`. */
  readonly #starts: Int32Array;
  readonly #students: Int32Array;
  /** The code of each of `students`. */
  readonly #codes: Uint16Array;
  /** The blocks that `findBlocks` last found. */
  readonly #near: Int32Array = new Int32Array(27);

  /** Nothing, if the lists would be too large, or hold too few rivals. */
  static over(
    roster: Roster,
    ranges: Ranges,
  ): NeighbourLists | undefined {
    const filter = codeFilterFor(roster, ranges);
    if (filter === undefined) return;
    let [blocks, entries] = [1, roster.size];
    for (const axis of filter.axes) {
      blocks *= blocksOn(axis);
      // On average, a student is within range of this many blocks on the axis.
      entries *= Math.min(
        blocksOn(axis),
        (3 * axis.radius + 1) / (axis.radius + 1),
      );
    }
    if (entries > MOST_ENTRIES || !isAffordable(blocks, roster)) return;
    const lists = new NeighbourLists(roster, ranges, filter, blocks);
    if (roster.size <= SPARE_ENTRIES || lists.#hasEnoughRivals()) return lists;
  }

  private constructor(
    roster: Roster,
    ranges: Ranges,
    filter: CodeFilter,
    blocks: number,
  ) {
    const { size } = roster;
    this.#roster = roster;
    this.#ranges = ranges;
    this.#filter = filter;
    const near = this.#near;
    const starts = this.#starts = new Int32Array(
      roster.classCount * blocks + 1,
    );
    // A counting sort: count each list's entries, sum the counts to find where
    // each list ends, and fill the lists from the back.
    for (let k = 0; k < size; k++) {
      for (let n = this.#findBlocks(k, 1); n-- > 0;) starts[near[n]]++;
    }
    accumulate(starts);
    const students = this.#students = new Int32Array(starts[starts.length - 1]);
    const codes = this.#codes = new Uint16Array(students.length);
    for (let k = size - 1; k >= 0; k--) {
      const code = codeOf(filter.axes, k);
      for (let n = this.#findBlocks(k, 1); n-- > 0;) {
        const at = --starts[near[n]];
        students[at] = k;
        codes[at] = code;
      }
    }
  }

  gather(student: number, first: number, found: Int32Array): number {
    const students = this.#students;
    const codes = this.#codes;
    const { axes, passes, isExact } = this.#filter;
    const code = codeOf(axes, student) | 0;
    const block = this.#blockOf(student);
    const end = this.#starts[block + 1] | 0;
    let at = this.#starts[block];
    // A binary search for the first entry from `first` on.
    for (let high = end; at < high;) {
      const middle = at + high >>> 1;
      if (students[middle] < first) at = middle + 1;
      else high = middle;
    }
    let count = 0;
    // Every student is written, but `count` moves on only past one who passes.
    // A branch would be mispredicted, and `| 0` keeps the compiler to integers.
    for (at |= 0; at < end; at++) {
      found[count] = students[at];
      count = count + passes[codes[at] - code & 0xffff] | 0;
    }
    if (isExact) return count;
    return keepRivals(this.#roster, this.#ranges, student, found, count);
  }

  /**
   * Whether, for a sample of students, the lists hold enough rivals to be worth
   * their length.
   */
  #hasEnoughRivals(): boolean {
    const { size } = this.#roster;
    const found = new Int32Array(size + 1);
    let allowance = SAMPLE_SIZE * SPARE_ENTRIES;
    for (let n = 0; n < SAMPLE_SIZE; n++) {
      const student = Math.floor((n + 0.5) * size / SAMPLE_SIZE);
      allowance += ENTRIES_PER_RIVAL * this.gather(student, 0, found);
      const block = this.#blockOf(student);
      allowance -= this.#starts[block + 1] - this.#starts[block];
    }
    return allowance >= 0;
  }

  #blockOf(student: number): number {
    this.#findBlocks(student, 0);
    return this.#near[0];
  }

  /**
   * Puts in `near` the blocks within `reach` radii of the student, and returns
   * how many. A block's number has the class as its first digit, and then one
   * digit for each axis.
   */
  #findBlocks(student: number, reach: 0 | 1): number {
    const near = this.#near;
    near[0] = classOf(this.#roster, student);
    let count = 1;
    for (let a = 0; a < 3; a++) {
      const axis = this.#filter.axes[a];
      const { coordinates, ranks, radius } = axis;
      const coordinate = coordinates[ranks[student]];
      const blocks = blocksOn(axis);
      const low = Math.max(0, coordinate - reach * radius) / (radius + 1) | 0;
      const high = Math.min(
        blocks - 1,
        (coordinate + reach * radius) / (radius + 1) | 0,
      );
      // Each block so far is extended by each digit from `low` to `high`. Going
      // backward reads it before it is overwritten.
      for (let step = high - low; step >= 0; step--) {
        for (let n = 0; n < count; n++) {
          near[step * count + n] = near[n] * blocks + low + step;
        }
      }
      count *= high - low + 1;
    }
    return count;
  }
}

function blocksOn({ coordinates, radius }: Axis): number {
  return (coordinates[coordinates.length - 1] / (radius + 1) | 0) + 1;
}

/**
 * Keeps, in order, those of the first `count` in `found` who are rivals of
 * `student`, and returns how many. They must all be in the student's class.
 */
function keepRivals(
  { marks, subjects, sides }: Roster,
  ranges: Ranges,
  student: number,
  found: Int32Array,
  count: number,
): number {
  const margins = ranges.subjects;
  const studentStart = student * subjects;
  const side = sides.length > 0 ? sides[student] : -1;
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const other = found[kept] = found[at];
    // The tests are joined by OR, as branches here would be mispredicted.
    let misses = side < 0 ? 0 : +(sides[other] === side);
    let total = 0;
    for (let s = 0, start = other * subjects; s < subjects; s++) {
      const difference = marks[start + s] - marks[studentStart + s];
      misses |= +(Math.abs(difference) > margins[s]);
      total += difference;
    }
    kept += 1 - (misses | +(Math.abs(total) > ranges.total));
  }
  return kept;
}
