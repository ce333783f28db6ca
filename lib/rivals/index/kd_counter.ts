/**
 * Counts pairs in a k-d tree, by comparing each leaf with itself and the later
 * nodes. A node wholly within range of the leaf adds the product of their
 * sizes, and one out of range adds nothing. An inner node that is partly within
 * range is left to its children. Two leaves that are partly within range are
 * compared by `LeafPairs`.
 */

import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import type { UnitMargins } from "../query.ts";
import type { Roster } from "../roster/roster.ts";
import { bitCount } from "./bit_count.ts";
import { axesOfRule, KdTree } from "./kd_tree.ts";

/** The most students that a leaf may have. */
const LEAF_SIZE = 256;
/** The length of a bitset, which has a bit for each student of a leaf. */
const WORDS = LEAF_SIZE / 32;
/** An axis has a bitset for each rank, and one more for the whole leaf. */
const BITSETS = LEAF_SIZE + 1;

/** It suits any roster, in O(N) memory. Most of the time goes on `LeafPairs`. */
export function countInTree(roster: Roster, margins: UnitMargins): number {
  const axes = axesOfRule(roster, margins);
  const tree = new KdTree(axes, range(0, roster.size), LEAF_SIZE);
  const { after, nodeCount } = tree;
  const leafPairs = new LeafPairs(tree);
  const openAxes = new Int32Array(tree.margins.length);

  function countBetween(leaf: number, node: number): number {
    const openCount = findOpenAxes(tree, leaf, node, openAxes);
    if (openCount === OUT_OF_RANGE) return 0;
    if (openCount === 0) return tree.sizeOf(leaf) * tree.sizeOf(node);
    if (tree.isLeaf(node)) {
      return leafPairs.countWith(node, openAxes, openCount);
    }
    return countBetween(leaf, node + 1) + countBetween(leaf, after[node + 1]);
  }

  let pairs = 0;
  // `setCurrent` sorts a leaf, and `countWith` needs the later leaf sorted
  // already. So the loop runs backward.
  for (let leaf = nodeCount - 1; leaf >= 0; leaf--) {
    if (!tree.isLeaf(leaf)) continue;
    progress("counting", 1 - leaf / nodeCount);
    leafPairs.setCurrent(leaf);
    // Within one leaf, each finds themselves, and each pair is found twice.
    pairs += (countBetween(leaf, leaf) - tree.sizeOf(leaf)) / 2;
    for (let node = after[leaf]; node < nodeCount; node = after[node]) {
      pairs += countBetween(leaf, node);
    }
  }
  return pairs;
}

const OUT_OF_RANGE = -1;

/**
 * Lists the axes that may allow some pairs between two nodes and forbid others, and
 * returns how many there are. That is 0 if all their pairs are close, and
 * `OUT_OF_RANGE` if none can be.
 */
function findOpenAxes(
  { boxes, margins }: KdTree,
  a: number,
  b: number,
  openAxes: Int32Array,
): number {
  let count = 0;
  for (let axis = 0; axis < margins.length; axis++) {
    // On this axis, a spans boxes[i] to boxes[i + 1], and b likewise from j.
    const i = 2 * (a * margins.length + axis);
    const j = 2 * (b * margins.length + axis);
    const least = Math.max(boxes[i] - boxes[j + 1], boxes[j] - boxes[i + 1]);
    const most = Math.max(boxes[i + 1] - boxes[j], boxes[j + 1] - boxes[i]);
    if (least > margins[axis]) return OUT_OF_RANGE;
    if (most > margins[axis]) openAxes[count++] = axis;
  }
  return count;
}

/**
 * Counts the pairs between two leaves of a k-d tree. One of them, the current
 * leaf, is compared with many others.
 *
 * With the current leaf sorted on an axis, those close to one student of the
 * other leaf form a run. If the marks are 3, 8, 9 and 20 and the margin is 5, a
 * student with 10 is close to 8 and 9. Those are ranks 1 and 2, counting from 0.
 *
 * For each rank r, `below[r]` is a bitset of the students before it. So that run
 * is `below[3]` XOR `below[1]`. A student's rivals are the AND of their runs on
 * all the axes, so one operation tests 32 pairs.
 */
class LeafPairs {
  readonly #tree: KdTree;
  /** Axis by axis, each leaf's coordinates in rising order. */
  readonly #sorted: Float64Array;
  /** Beside each of `sorted`: whose it is, as a position within the leaf. */
  readonly #owners: Uint8Array;
  /** By rank, while a leaf is sorted: how many with that coordinate were seen. */
  readonly #ties: Int32Array = new Int32Array(LEAF_SIZE);
  #current: number = 0;
  /** For each axis and rank: a bitset of the current leaf's students below it. */
  readonly #below: Int32Array;
  /** For each student of the other leaf: a bitset of those who are still close. */
  readonly #close: Int32Array = new Int32Array(LEAF_SIZE * WORDS);

  constructor(tree: KdTree) {
    this.#tree = tree;
    this.#sorted = new Float64Array(tree.coordinates.length);
    this.#owners = new Uint8Array(tree.coordinates.length);
    this.#below = new Int32Array(tree.margins.length * BITSETS * WORDS);
  }

  setCurrent(leaf: number): void {
    this.#current = leaf;
    for (let axis = 0; axis < this.#tree.margins.length; axis++) {
      this.#sort(leaf, axis);
      this.#makeBitsets(leaf, axis);
    }
  }

  /**
   * The pairs between the current leaf and `other` that are close on the first
   * `count` of `axes`. The other leaf must have been the current one before, or
   * be it now.
   */
  countWith(other: number, axes: Int32Array, count: number): number {
    // With one axis, the lengths of the runs are the answer.
    if (count === 1) return this.#sweep(other, axes[0]);
    const words = this.#tree.sizeOf(other) * WORDS;
    // -1 has every bit set, so all pairs start as close.
    const close = this.#close.fill(-1, 0, words);
    for (let n = 0; n < count; n++) this.#sweep(other, axes[n], close);
    let pairs = 0;
    for (let at = 0; at < words; at++) pairs = pairs + bitCount(close[at]) | 0;
    return pairs;
  }

  /** Where the leaf's coordinates on the axis start, in `sorted` and `owners`. */
  #startOf(leaf: number, axis: number): number {
    return axis * this.#tree.students.length + this.#tree.start[leaf];
  }

  #sort(leaf: number, axis: number): void {
    const { coordinates, start, margins: { length: axes } } = this.#tree;
    const [from, size] = [start[leaf], this.#tree.sizeOf(leaf)];
    const first = this.#startOf(leaf, axis);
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
  }

  /** Each bitset is a copy of the one before, with one more student. */
  #makeBitsets(leaf: number, axis: number): void {
    const below = this.#below;
    const first = this.#startOf(leaf, axis);
    for (let rank = 0; rank < this.#tree.sizeOf(leaf); rank++) {
      const next = (axis * BITSETS + rank + 1) * WORDS;
      for (let at = next; at < next + WORDS; at++) {
        below[at] = below[at - WORDS];
      }
      const owner = this.#owners[first + rank];
      // A shift counts modulo 32, so student 37 is bit 5 of word 1.
      below[next + (owner >> 5)] |= 1 << owner;
    }
  }

  /**
   * Goes up both leaves on one axis, and finds the run `[low, high)` for each
   * student of the other leaf. Returns the sum of the runs' lengths. Given
   * `close`, it also ANDs each run into that student's bitset there.
   */
  #sweep(other: number, axis: number, close?: Int32Array): number {
    const sorted = this.#sorted;
    const owners = this.#owners;
    const below = this.#below;
    const margin = this.#tree.margins[axis];
    const first = this.#startOf(this.#current, axis);
    const end = first + this.#tree.sizeOf(this.#current);
    const otherFirst = this.#startOf(other, axis);
    const otherEnd = otherFirst + this.#tree.sizeOf(other);
    // Added to a position in `sorted`, this gives the number of its bitset.
    const toBitset = axis * BITSETS - first;
    let low = first;
    let high = first;
    let pairs = 0;
    for (let at = otherFirst; at < otherEnd; at++) {
      while (low < end && sorted[at] - sorted[low] > margin) low++;
      while (high < end && sorted[high] - sorted[at] <= margin) high++;
      // `| 0` keeps V8 to 32-bit integers, here and below.
      pairs = pairs + high - low | 0;
      if (close === undefined) continue;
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
