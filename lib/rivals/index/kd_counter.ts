/**
 * Counts pairs in a k-d tree, by comparing each leaf with itself and the later
 * nodes. A node wholly within range of the leaf adds the product of their
 * sizes, and one out of range adds nothing.
 *
 * That leaves the other leaves that are partly within range. Call an axis open
 * if it may allow some pairs between the two leaves and forbid others. With the
 * current leaf sorted on that axis, those close to one student of the other
 * leaf form a run. If the marks are 3, 8, 9 and 20 and the margin is 5, a
 * student with 10 is close to ranks 1 and 2.
 *
 * As a bitset, that run is those below rank 3 without those below rank 1, and
 * both of these are made beforehand. A student's rivals are the AND of their
 * runs on all the open axes, so one operation tests 32 pairs.
 */

import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import type { Roster } from "../roster/roster.ts";
import type { Ranges } from "../rule.ts";
import type { Counter } from "./index.ts";
import { KdTree } from "./kd_tree.ts";

const LEAF_SIZE = 256;
/** The length of a bitset, which has a bit for each student of a leaf. */
const WORDS = LEAF_SIZE / 32;
const OUT_OF_RANGE = -1;

/** O(N log N) to build, in O(N) memory. */
export class KdCounter implements Counter {
  readonly #tree: KdTree;
  /** Axis by axis, each leaf's coordinates in rising order. */
  readonly #sorted: Float64Array;
  /** Beside each of `sorted`: whose it is, as a position within the leaf. */
  readonly #owners: Uint8Array;
  /** For each axis and rank: a bitset of the current leaf's students who rank below it. */
  readonly #below: Int32Array;
  /** For each student of the other leaf: a bitset of the current leaf's who are still close. */
  readonly #close: Int32Array = new Int32Array(LEAF_SIZE * WORDS);
  /** By rank, while a leaf is sorted: how many students with that coordinate have been seen. */
  readonly #ties: Int32Array = new Int32Array(LEAF_SIZE);
  /** The open axes of the two nodes that are being compared. */
  readonly #openAxes: Int32Array;

  /** It suits any roster. */
  static over(
    roster: Roster,
    ranges: Ranges,
  ): KdCounter {
    const shape = { leafSize: LEAF_SIZE };
    return new KdCounter(
      new KdTree(roster, ranges, range(0, roster.size), shape),
    );
  }

  private constructor(tree: KdTree) {
    const axes = tree.radius.length;
    this.#tree = tree;
    this.#sorted = new Float64Array(tree.coordinates.length);
    this.#owners = new Uint8Array(tree.coordinates.length);
    this.#below = new Int32Array(axes * (LEAF_SIZE + 1) * WORDS);
    this.#openAxes = new Int32Array(axes);
  }

  /** The time follows the leaves that are partly within range of each other. */
  countPairs(): number {
    const { start, end, after, nodeCount, radius } = this.#tree;
    let pairs = 0;
    // From the last, so that the leaves after the current one are already sorted.
    for (let leaf = nodeCount - 1; leaf >= 0; leaf--) {
      if (!this.#tree.isLeaf(leaf)) continue;
      progress("counting", 1 - leaf / nodeCount);
      for (let axis = 0; axis < radius.length; axis++) {
        this.#sortLeaf(leaf, axis);
      }
      const size = end[leaf] - start[leaf];
      for (let node = leaf; node < nodeCount;) {
        const openCount = this.#findOpenAxes(leaf, node);
        // Only an inner node that is partly within range needs a closer look.
        const skipsChildren = openCount <= 0 || after[node] === node + 1;
        let found = 0;
        if (openCount === 0) found = size * (end[node] - start[node]);
        else if (openCount > 0 && skipsChildren) {
          found = this.#countBetween(leaf, node, openCount);
        }
        // Within one leaf, each finds themselves, and each pair is found twice.
        pairs += node === leaf ? (found - size) / 2 : found;
        node = skipsChildren ? after[node] : node + 1;
      }
    }
    return pairs;
  }

  /** Sorts the leaf on one axis, and makes its bitsets. */
  #sortLeaf(leaf: number, axis: number): void {
    const { coordinates, students, start, end, radius: { length: axes } } =
      this.#tree;
    const [from, size] = [start[leaf], end[leaf] - start[leaf]];
    const first = axis * students.length + from;
    const sorted = this.#sorted.subarray(first, first + size);
    for (let k = 0; k < size; k++) {
      sorted[k] = coordinates[(from + k) * axes + axis];
    }
    sorted.sort();
    // The sort loses the owners, so each student looks their coordinate up.
    const ties = this.#ties.fill(0, 0, size);
    for (let k = 0; k < size; k++) {
      const rank = lowerBound(sorted, coordinates[(from + k) * axes + axis]);
      this.#owners[first + rank + ties[rank]++] = k;
    }
    const below = this.#below;
    // Each bitset is a copy of the one before, with one more student.
    for (
      let rank = 0, at = axis * (LEAF_SIZE + 1) * WORDS;
      rank < size;
      rank++
    ) {
      for (let word = 0; word < WORDS; word++, at++) {
        below[at + WORDS] = below[at];
      }
      const owner = this.#owners[first + rank];
      // A shift counts modulo 32, so student 37 is bit 5 of word 1.
      below[at + (owner >> 5)] |= 1 << owner;
    }
  }

  /**
   * Lists the open axes of two nodes in `openAxes`, and returns how many. That
   * is 0 if all their pairs are close, and `OUT_OF_RANGE` if none can be.
   */
  #findOpenAxes(a: number, b: number): number {
    const { boxes, radius } = this.#tree;
    let count = 0;
    for (let axis = 0; axis < radius.length; axis++) {
      // On this axis, a spans boxes[i] to boxes[i + 1], and b likewise from j.
      const [i, j] = [
        2 * (a * radius.length + axis),
        2 * (b * radius.length + axis),
      ];
      const margin = radius[axis];
      if (
        boxes[i] - boxes[j + 1] > margin || boxes[j] - boxes[i + 1] > margin
      ) {
        return OUT_OF_RANGE;
      }
      if (
        boxes[i + 1] - boxes[j] > margin || boxes[j + 1] - boxes[i] > margin
      ) {
        this.#openAxes[count++] = axis;
      }
    }
    return count;
  }

  /**
   * The pairs between the current leaf and another, once `openAxes` is filled.
   */
  #countBetween(leaf: number, other: number, openCount: number): number {
    // With one open axis, the lengths of the runs are the answer.
    if (openCount === 1) {
      return this.#sweep(leaf, other, this.#openAxes[0], false);
    }
    const { start, end } = this.#tree;
    const words = (end[other] - start[other]) * WORDS;
    // -1 has every bit set, so all pairs start as close.
    const close = this.#close.fill(-1, 0, words);
    for (let n = 0; n < openCount; n++) {
      this.#sweep(leaf, other, this.#openAxes[n], true);
    }
    let pairs = 0;
    for (let at = 0; at < words; at++) pairs = pairs + bitCount(close[at]) | 0;
    return pairs;
  }

  /**
   * Goes up both leaves on one axis, and finds the run `[low, high)` for each
   * student of the other leaf. Returns the sum of the runs' lengths. If it
   * `updatesClose`, it also ANDs each run into that student's bitset.
   */
  #sweep(
    leaf: number,
    other: number,
    axis: number,
    updatesClose: boolean,
  ): number {
    const { students, start, end, radius } = this.#tree;
    const sorted = this.#sorted;
    const owners = this.#owners;
    const below = this.#below;
    const close = this.#close;
    const margin = radius[axis];
    const base = axis * students.length;
    const first = base + start[leaf];
    const last = base + end[leaf];
    // Added to a position in `sorted`, this gives the number of its bitset in `below`.
    const toBitset = axis * (LEAF_SIZE + 1) - first;
    let low = first;
    let high = first;
    let pairs = 0;
    for (
      let at = base + start[other], stop = base + end[other];
      at < stop;
      at++
    ) {
      while (low < last && sorted[at] - sorted[low] > margin) low++;
      while (high < last && sorted[high] - sorted[at] <= margin) high++;
      // `| 0` keeps the compiler to 32-bit integers, here and below.
      pairs = pairs + high - low | 0;
      if (!updatesClose) continue;
      const row = owners[at] * WORDS;
      const lower = (toBitset + low) * WORDS;
      const upper = (toBitset + high) * WORDS;
      for (let word = 0; word < WORDS; word++) {
        close[row + word | 0] &= below[upper + word | 0] ^
          below[lower + word | 0];
      }
    }
    return pairs;
  }
}

/** The first position of a `value` that is there. */
function lowerBound(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let size = sorted.length; size > 1; size -= size >> 1) {
    // With -1 for true and 0 for false, the AND adds half or nothing, without a branch.
    low += size >> 1 & -(sorted[low + (size >> 1) - 1] < value);
  }
  return low;
}

/** How many of the 32 bits are set: it adds them up in twos, in fours, and then in bytes. */
export function bitCount(bits: number): number {
  bits = bits - (bits >>> 1 & 0x55555555) | 0;
  bits = (bits & 0x33333333) + (bits >>> 2 & 0x33333333) | 0;
  return Math.imul(bits + (bits >>> 4) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
