/**
 * Lists rivals in up to three subjects whose marks take few values. The marks
 * are cut into blocks one margin wide, and each block keeps, in order, everyone
 * within reach of it. A student's rivals are then a third of one list, read
 * straight through, and need no sorting.
 */
import { type Axes, axesOf, type Axis, isAffordable, placeOn } from "./axes.ts";
import type { Finder } from "./index.ts";
import type { Roster } from "../roster/roster.ts";
import type { Reach } from "../rule.ts";

/** Marks fold into a 16-bit code, and two codes' difference says if they are close. */
const CODES = 2 ** 16;
const MOST_ENTRIES = 2 ** 27;
/** A rule that keeps less of a list than this is better served by the k-d tree. */
const LEAST_YIELD = 1 / 64;

/** O(N + blocks) in time and memory; a student is on at most 27 lists. */
export class Blocks implements Finder {
  readonly isOrdered: boolean = true;
  readonly #roster: Roster;
  readonly #axes: Axes;
  readonly #isClose: Uint8Array;
  /** Block b's list is `students[starts[b]..starts[b + 1])`. */
  readonly #starts: Int32Array;
  readonly #students: Int32Array;
  /** The code of each of `students`. */
  readonly #codes: Uint16Array;
  readonly #near: Int32Array = new Int32Array(27);

  /** The blocks of the whole roster, unless they would be large or slow. */
  static ifSmall(roster: Roster, reach: Reach): Blocks | undefined {
    const axes = axesOf(roster, reach);
    if (axes === undefined) return;
    const volume = (side: (axis: Axis) => number): number =>
      side(axes[0]) * side(axes[1]) * side(axes[2]);
    const listed = volume(({ reach }) => 3 * reach + 1);
    const blocks = volume(blocksOn);
    const isSmall = volume(offsetsOn) <= CODES &&
      isAffordable(blocks, roster) &&
      roster.size * listed / volume(widthOn) <= MOST_ENTRIES;
    if (!isSmall) return;
    const close = closeCodes(axes, reach.total);
    if (close.length < LEAST_YIELD * listed) return;
    return new Blocks(roster, axes, roster.groupCount * blocks, close);
  }

  private constructor(
    roster: Roster,
    axes: Axes,
    blocks: number,
    close: number[],
  ) {
    this.#roster = roster;
    this.#axes = axes;
    this.#isClose = new Uint8Array(CODES);
    for (const code of close) this.#isClose[code] = 1;
    const near = this.#near;
    const starts = this.#starts = new Int32Array(blocks + 1);
    for (let k = 0; k < roster.size; k++) {
      for (let n = this.#findBlocks(k, 1); n-- > 0;) starts[near[n]]++;
    }
    for (let block = 0; block < blocks; block++) {
      starts[block + 1] += starts[block];
    }
    const students = this.#students = new Int32Array(starts[blocks]);
    const codes = this.#codes = new Uint16Array(starts[blocks]);
    for (let k = roster.size - 1; k >= 0; k--) {
      const code = this.#codeOf(k);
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
    const isClose = this.#isClose;
    const own = this.#codeOf(student);
    this.#findBlocks(student, 0);
    const end = this.#starts[this.#near[0] + 1];
    let at = this.#starts[this.#near[0]];
    for (let high = end; at < high;) {
      const middle = at + high >>> 1;
      if (students[middle] < first) at = middle + 1;
      else high = middle;
    }
    let count = 0;
    // Each is written, and kept by counting it: a branch would be a coin toss.
    for (; at < end; at++) {
      found[count] = students[at];
      count = count + isClose[codes[at] - own & CODES - 1] | 0;
    }
    return count;
  }

  /** Puts in `near` the blocks within so many `margins`; returns how many. */
  #findBlocks(student: number, margins: 0 | 1): number {
    const near = this.#near;
    near[0] = this.#roster.groupOf(student);
    let count = 1;
    for (let a = 0; a < 3; a++) {
      const axis = this.#axes[a];
      const place = placeOn(axis, this.#roster, student);
      const reach = margins * axis.reach;
      const low = Math.max(0, place - reach) / widthOn(axis) | 0;
      const high = Math.min(axis.span - 1, place + reach) / widthOn(axis) | 0;
      const blocks = blocksOn(axis);
      // Backward, so that each block so far is read before it is overwritten.
      for (let step = high - low; step >= 0; step--) {
        for (let n = 0; n < count; n++) {
          near[step * count + n] = near[n] * blocks + low + step;
        }
      }
      count *= high - low + 1;
    }
    return count;
  }

  #codeOf(student: number): number {
    const axes = this.#axes;
    const roster = this.#roster;
    return codeOf(
      axes,
      placeOn(axes[0], roster, student),
      placeOn(axes[1], roster, student),
      placeOn(axes[2], roster, student),
    );
  }
}

/** The codes of the offsets that the rule allows. */
function closeCodes(axes: Axes, totalReach: number): number[] {
  const [{ reach: x }, { reach: y }, { reach: z }] = axes;
  const codes: number[] = [];
  for (let dx = -x; dx <= x; dx++) {
    for (let dy = -y; dy <= y; dy++) {
      for (let dz = -z; dz <= z; dz++) {
        if (Math.abs(dx + dy + dz) <= totalReach) {
          codes.push(codeOf(axes, dx, dy, dz));
        }
      }
    }
  }
  return codes;
}

/** Linear, and different for all the offsets between a block and its list. */
function codeOf(axes: Axes, x: number, y: number, z: number): number {
  return (x * offsetsOn(axes[1]) + y) * offsetsOn(axes[2]) + z & CODES - 1;
}

function offsetsOn({ reach }: Axis): number {
  return 4 * reach + 1;
}

function widthOn({ reach }: Axis): number {
  return reach + 1;
}

function blocksOn(axis: Axis): number {
  return Math.ceil(axis.span / widthOn(axis));
}
