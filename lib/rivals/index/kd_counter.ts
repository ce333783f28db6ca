/**
 * Counts pairs in a k-d tree, a leaf at a time. A node wholly within range of
 * the leaf adds the product of their sizes, and one out of range adds nothing.
 *
 * Between that leaf and another which is partly within range, an axis is open if
 * it allows some of their pairs and not others. On an open axis, each student of
 * the other leaf is close to a run of the current leaf's, in their order on that
 * axis. Such a run is the difference of two bitsets, so one AND tests 32 pairs.
 */
import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import type { Roster } from "../roster/roster.ts";
import type { Ranges } from "../rule.ts";
import type { Counter } from "./index.ts";
import { KdTree } from "./kd_tree.ts";

const LEAF_SIZE = 256;
const WORDS = LEAF_SIZE / 32;
const OUT_OF_RANGE = -1;

/** O(N log N) to build, in O(N) memory. */
export class KdCounter implements Counter {
  readonly #tree: KdTree;
  /** Axis by axis, each leaf's coordinates in rising order. */
  readonly #sorted: Float64Array;
  /** Which of the leaf's students has each of them. */
  readonly #owners: Uint8Array;
  /** For each axis and rank: a bitset of the current leaf's students who rank below it. */
  readonly #below: Int32Array;
  /** For each student of the other leaf: a bitset of the current leaf's who are still close. */
  readonly #close: Int32Array = new Int32Array(LEAF_SIZE * WORDS);
  /** The open axes of the two nodes that are being compared. */
  readonly #open: Int32Array;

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
    this.#sorted = new Float64Array(tree.points.length);
    this.#owners = new Uint8Array(tree.points.length);
    this.#below = new Int32Array(axes * (LEAF_SIZE + 1) * WORDS);
    this.#open = new Int32Array(axes);
  }

  /** The time follows the leaves that are partly within range of each other. */
  countPairs(): number {
    const { start, end, after, nodeCount, radius } = this.#tree;
    let pairs = 0;
    // From the last, so that the leaves after the current one are already sorted.
    for (let leaf = nodeCount - 1; leaf >= 0; leaf--) {
      if (after[leaf] > leaf + 1) continue;
      progress("counting", 1 - leaf / nodeCount);
      for (let axis = 0; axis < radius.length; axis++) {
        this.#prepare(leaf, axis);
      }
      const size = end[leaf] - start[leaf];
      for (let node = leaf; node < nodeCount;) {
        const open = this.#findOpenAxes(leaf, node);
        const isDone = open <= 0 || after[node] === node + 1;
        let found = 0;
        if (open === 0) found = size * (end[node] - start[node]);
        else if (open > 0 && isDone) {
          found = this.#countBetween(leaf, node, open);
        }
        // Within one leaf, each finds themselves, and each pair is found twice.
        pairs += node === leaf ? (found - size) / 2 : found;
        node = isDone ? after[node] : node + 1;
      }
    }
    return pairs;
  }

  /** Sorts the leaf on one axis, and makes its bitsets. */
  #prepare(leaf: number, axis: number): void {
    const { points, students, start, end, radius: { length: axes } } =
      this.#tree;
    const [from, size] = [start[leaf], end[leaf] - start[leaf]];
    const first = axis * students.length + from;
    const sorted = this.#sorted.subarray(first, first + size);
    for (let k = 0; k < size; k++) sorted[k] = points[(from + k) * axes + axis];
    sorted.sort();
    // By rank: how many students with that coordinate have been given a place.
    const ties = this.#close.fill(0, 0, size);
    for (let k = 0; k < size; k++) {
      const rank = lowerBound(sorted, points[(from + k) * axes + axis]);
      this.#owners[first + rank + ties[rank]++] = k;
    }
    const below = this.#below;
    for (
      let rank = 0, at = axis * (LEAF_SIZE + 1) * WORDS;
      rank < size;
      rank++
    ) {
      for (let word = 0; word < WORDS; word++, at++) {
        below[at + WORDS] = below[at];
      }
      const owner = this.#owners[first + rank];
      below[at + (owner >> 5)] |= 1 << owner;
    }
  }

  /** Fills `open`, and returns how many there are, or `OUT_OF_RANGE`. */
  #findOpenAxes(a: number, b: number): number {
    const { boxes, radius } = this.#tree;
    let count = 0;
    for (let axis = 0; axis < radius.length; axis++) {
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
        this.#open[count++] = axis;
      }
    }
    return count;
  }

  #countBetween(leaf: number, other: number, open: number): number {
    if (open === 1) return this.#narrow(leaf, other, this.#open[0], false);
    const { start, end } = this.#tree;
    const words = (end[other] - start[other]) * WORDS;
    const close = this.#close.fill(-1, 0, words);
    for (let n = 0; n < open; n++) {
      this.#narrow(leaf, other, this.#open[n], true);
    }
    let pairs = 0;
    for (let at = 0; at < words; at++) pairs = pairs + bitCount(close[at]) | 0;
    return pairs;
  }

  /** Counts the pairs that one axis allows. If it `clearsOthers`, it takes the rest out of `close`. */
  #narrow(
    leaf: number,
    other: number,
    axis: number,
    clearsOthers: boolean,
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
    const sets = axis * (LEAF_SIZE + 1) - first;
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
      if (!clearsOthers) continue;
      const row = owners[at] * WORDS;
      const lower = (sets + low) * WORDS;
      const upper = (sets + high) * WORDS;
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
