/**
 * Finds rivals in rising order, so that they need no sorting. A grid cuts three
 * subjects into blocks one margin wide. Each block keeps a list, in order, of
 * everyone within a margin of it.
 *
 * So a student's rivals are all on the list of the student's own block, and are
 * usually a good part of it. A `CodeFilter` tests each entry with one look-up.
 * Where that test is not exact, those who pass it are then checked by the rule.
 */

import { accumulate } from "../../arrays.ts";
import type { UnitMargins } from "../query.ts";
import { classOf, extremesOf, type Roster } from "../roster/roster.ts";
import { type Axes, type Axis, axisOf, isAffordable, padded } from "./axis.ts";
import type { Finder } from "./kd_tree.ts";

const MOST_ENTRIES = 2 ** 27;
/**
 * The k-d tree is faster where an average list is longer than `FREE_LIST_LENGTH`,
 * plus this many for each rival on it.
 */
const ENTRIES_PER_RIVAL = 100;
const FREE_LIST_LENGTH = 30_000;
const SAMPLED_STUDENTS = 32;

/** An axis that is cut into `count` blocks. */
interface Cut extends Pick<Axis, "ranks"> {
  readonly count: number;
  /** By rank: its block, and the first and the last that are within a margin of it. */
  readonly own: Int32Array;
  readonly first: Int32Array;
  readonly last: Int32Array;
}

/**
 * Nothing, if the lists would be too large, or hold too few rivals. O(N + blocks)
 * in time and memory, as a student is on at most 27 lists.
 */
export function neighbourLists(
  roster: Roster,
  margins: UnitMargins,
): Finder | undefined {
  const { size } = roster;
  const filter = codeFilterFor(roster, margins);
  if (filter === undefined) return;
  const { axes, passes, isExact } = filter;
  const cuts = axes.map(cutIntoBlocks);
  const [x, y, z] = cuts;
  const blocks = x.count * y.count * z.count;
  // A student reaches 2 × radius + 1 coordinates, and a block holds radius + 1.
  // That gives how many blocks they touch on an axis, on average.
  const entries = axes.reduce(
    (all, { radius }, a) =>
      all * Math.min(cuts[a].count, (3 * radius + 1) / (radius + 1)),
    size,
  );
  if (entries > MOST_ENTRIES || !isAffordable(blocks, roster)) return;
  const { starts, students, codes } = listsOf(roster, axes, cuts);

  /** A block's number has the class as its first digit, and then one for each axis. */
  function blockOf(student: number): number {
    let block = classOf(roster, student);
    block = block * x.count + x.own[x.ranks[student]];
    block = block * y.count + y.own[y.ranks[student]];
    return block * z.count + z.own[z.ranks[student]];
  }

  function gather(student: number, first: number, found: Int32Array): number {
    const code = codeOf(axes, student) | 0;
    const block = blockOf(student);
    const end = starts[block + 1] | 0;
    let at = starts[block];
    // A binary search for the first entry from `first` on.
    for (let high = end; at < high;) {
      const middle = at + high >>> 1;
      if (students[middle] < first) at = middle + 1;
      else high = middle;
    }
    let count = 0;
    // Every student is written, but `count` moves on only past one who passes.
    // A branch would be mispredicted, and `| 0` keeps V8 to integers.
    for (at |= 0; at < end; at++) {
      found[count] = students[at];
      count = count + passes[codes[at] - code & 0xffff] | 0;
    }
    if (isExact) return count;
    return keepRivals(roster, margins, student, found, count);
  }

  function sampleHasEnoughRivals(): boolean {
    const found = new Int32Array(size + 1);
    let allowance = SAMPLED_STUDENTS * FREE_LIST_LENGTH;
    for (let n = 0; n < SAMPLED_STUDENTS; n++) {
      const student = Math.floor((n + 0.5) * size / SAMPLED_STUDENTS);
      allowance += ENTRIES_PER_RIVAL * gather(student, 0, found);
      allowance -= starts[blockOf(student) + 1] - starts[blockOf(student)];
    }
    return allowance >= 0;
  }

  // No list is longer than the roster, so a small one needs no check.
  if (size <= FREE_LIST_LENGTH || sampleHasEnoughRivals()) {
    return { isOrdered: true, gather };
  }
}

/** Block b's list is `students[starts[b]..starts[b + 1])`, and each entry has a code. */
interface Lists {
  readonly starts: Int32Array;
  readonly students: Int32Array;
  readonly codes: Uint16Array;
}

function listsOf(roster: Roster, axes: Axes, [x, y, z]: Cut[]): Lists {
  const near = new Int32Array(27);
  /** Puts in `near` the blocks within a margin of the student, and returns how many. */
  function findBlocksNear(student: number): number {
    const atX = x.ranks[student];
    const atY = y.ranks[student];
    const atZ = z.ranks[student];
    const classStart = classOf(roster, student) * x.count;
    let count = 0;
    for (let i = x.first[atX]; i <= x.last[atX]; i++) {
      for (let j = y.first[atY]; j <= y.last[atY]; j++) {
        const row = ((classStart + i) * y.count + j) * z.count;
        const last = row + z.last[atZ];
        for (let k = row + z.first[atZ]; k <= last; k++) near[count++] = k;
      }
    }
    return count;
  }

  const { size, classCount } = roster;
  const starts = new Int32Array(classCount * x.count * y.count * z.count + 1);
  // A counting sort: count each list's entries, sum the counts to find where
  // each list ends, and fill the lists from the back.
  for (let k = 0; k < size; k++) {
    for (let n = findBlocksNear(k); n-- > 0;) starts[near[n]]++;
  }
  accumulate(starts);
  const students = new Int32Array(starts[starts.length - 1]);
  const codes = new Uint16Array(students.length);
  for (let k = size - 1; k >= 0; k--) {
    const code = codeOf(axes, k);
    for (let n = findBlocksNear(k); n-- > 0;) {
      const at = --starts[near[n]];
      students[at] = k;
      codes[at] = code;
    }
  }
  return { starts, students, codes };
}

/** With a radius of 5, the coordinates 0 to 5 are in block 0, and 6 is in block 1. */
function cutIntoBlocks({ coordinates, ranks, radius }: Axis): Cut {
  const blockAt = (coordinate: number): number => coordinate / (radius + 1) | 0;
  const top = coordinates[coordinates.length - 1];
  return {
    count: blockAt(top) + 1,
    ranks,
    own: coordinates.map(blockAt),
    first: coordinates.map((at) => blockAt(Math.max(0, at - radius))),
    last: coordinates.map((at) => blockAt(Math.min(top, at + radius))),
  };
}

/**
 * Keeps, in order, those of the first `count` in `found` who are rivals of
 * `student`, and returns how many. They must all be in the student's class.
 */
function keepRivals(
  { marks, subjects, sides }: Roster,
  margins: UnitMargins,
  student: number,
  found: Int32Array,
  count: number,
): number {
  const bySubject = margins.subjects;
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
      misses |= +(Math.abs(difference) > bySubject[s]);
      total += difference;
    }
    kept += 1 - (misses | +(Math.abs(total) > margins.total));
  }
  return kept;
}

const CODES = 2 ** 16;
/** By the number of axes, n: the largest radius with (4 × radius + 1)ⁿ ≤ `CODES`. */
const MOST_RADIUS = [0, 16_383, 63, 9];
const SAMPLED_PAIRS = 500;

/**
 * Tests with one look-up whether two students can be rivals.
 *
 * A student with the coordinates x, y and z has the code (x × base + y) × base +
 * z. That is linear, so the difference of two codes is the code of the three
 * differences. In base 21, students who differ by (1, −2, 0) have codes that
 * differ by 21² − 2 × 21 = 399. A table says which differences the rule allows.
 *
 * Far-off students may share a code, but they are never tested: a block is one
 * radius across, and its list reaches one radius further. So a difference lies
 * within two radii of 0, and has 4 × radius + 1 possible values. That is the base:
 * 21 for a radius of 5. Codes are kept modulo 2¹⁶, which is enough to tell all
 * those differences apart.
 *
 * Lets every pair of rivals pass. It tests only three subjects, so others may pass too.
 */
interface CodeFilter {
  readonly axes: Axes;
  /**
   * By the difference of two codes, modulo 2¹⁶: 1 if the students can be
   * rivals, or else 0. They must be at most two radii apart on each axis.
   */
  readonly passes: Uint8Array;
  /** Whether only rivals pass. */
  readonly isExact: boolean;
}

/**
 * The filter on the three subjects that rule out most pairs, or nothing if one
 * of them has no axis.
 */
function codeFilterFor(
  roster: Roster,
  margins: UnitMargins,
): CodeFilter | undefined {
  if (roster.size === 0) return;
  const subjects = bySelectivity(roster, margins);
  const [chosen, others] = [subjects.slice(0, 3), subjects.slice(3)];
  const axes = padded(
    chosen.map((s) =>
      axisOf(roster, s, margins.subjects[s], MOST_RADIUS[chosen.length])
    ),
    roster,
  );
  if (axes === undefined) return;
  // The codes miss the other subjects, and differences finer than a step. Those
  // can change a total by this much, so the filter adds it to the total's margin.
  let totalError = axes.reduce((sum, { step }) => sum + step - 1, 0);
  for (const s of others) {
    const [lowest, highest] = extremesOf(roster, s);
    totalError += Math.min(margins.subjects[s], highest - lowest);
  }
  // Another subject with a margin of 0 adds no error, yet the codes do not test it.
  const isExact = totalError === 0 && roster.sides.length === 0 &&
    others.every((s) => margins.subjects[s] > 0);
  return { axes, passes: passTable(axes, margins.total + totalError), isExact };
}

function codeOf(axes: Axes, student: number): number {
  const { 0: x, 1: y, 2: z } = axes;
  return encode(
    axes,
    x.coordinates[x.ranks[student]],
    y.coordinates[y.ranks[student]],
    z.coordinates[z.ranks[student]],
  );
}

/** The code of three coordinates, or of three differences. */
function encode(axes: Axes, x: number, y: number, z: number): number {
  const row = Math.imul(x, 4 * axes[1].radius + 1) + y;
  return (Math.imul(row, 4 * axes[2].radius + 1) + z) & (CODES - 1);
}

function passTable(axes: Axes, totalMargin: number): Uint8Array {
  const [x, y, z] = axes;
  const passes = new Uint8Array(CODES);
  for (let dx = -x.radius; dx <= x.radius; dx++) {
    for (let dy = -y.radius; dy <= y.radius; dy++) {
      const firstTwo = dx * x.step + dy * y.step;
      const middle = encode(axes, dx, dy, 0);
      for (let dz = -z.radius; dz <= z.radius; dz++) {
        passes[(middle + dz) & (CODES - 1)] =
          +(Math.abs(firstTwo + dz * z.step) <= totalMargin);
      }
    }
  }
  return passes;
}

/**
 * The subjects, starting with the one in which the fewest of a sample of pairs
 * are close. Up to three keep their order, as all will be used.
 */
function bySelectivity(
  { marks, size, subjects }: Roster,
  margins: UnitMargins,
): number[] {
  if (subjects <= 3) return [...margins.subjects.keys()];
  const close = margins.subjects.map((margin, s) => {
    let count = 0;
    for (let n = 0; n < SAMPLED_PAIRS; n++) {
      // Irrational strides spread the sample evenly, with no random numbers.
      const [a, b] = [Math.SQRT2, Math.PI].map((stride) =>
        Math.floor(n * stride % 1 * size) * subjects + s
      );
      if (Math.abs(marks[a] - marks[b]) <= margin) count++;
    }
    return count;
  });
  return [...close.keys()].sort((a, b) => close[a] - close[b]);
}
