/**
 * A k-d tree of students, which suits any marks. Each node has the smallest box
 * that holds its students, and splits them near the median of its widest axis.
 * So neither the range of the marks nor an outlier costs anything.
 *
 * A student's rivals are those in a box around them. To find them, a node inside
 * that box is taken whole, and a node outside it is skipped. In a leaf that lies
 * partly inside, each student is tested.
 */

import { grow, range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import type { UnitMargins } from "../query.ts";
import type { Roster } from "../roster/roster.ts";

const PIVOT_SAMPLE = 9;
/** The unit of an axis with a margin of 0. */
const TINY_UNIT = 1e-16;
const NO_AXIS = -1;

/** The dimensions of a tree. */
export interface KdAxes {
  /** By axis: the most by which rivals may differ on it. */
  readonly margins: readonly number[];
  /**
   * By axis: the unit in which widths are compared, so a smaller one is split
   * sooner. Whatever its unit, an axis with a margin of 0 is split first. To list
   * pairs, the units are the margins. To find the nearest, each subject's is 1.
   */
  readonly units: readonly number[];
  /** Writes any student's coordinates, which are whole numbers, from `at` on. */
  locate(student: number, target: Float64Array, at: number): void;
}

/**
 * An axis for each subject, and then for the total and the class if the rule
 * has them. With the margins as units, the nodes tend to the shape of the box
 * that holds a student's rivals.
 */
export function axesOfRule(
  { marks, subjects, classes }: Roster,
  margins: UnitMargins,
): KdAxes {
  const hasTotal = margins.total < Infinity;
  const byAxis = [...margins.subjects];
  if (hasTotal) byAxis.push(margins.total);
  if (classes.length > 0) byAxis.push(0);
  return {
    margins: byAxis,
    units: byAxis,
    locate(student, target, at) {
      let total = 0;
      for (let s = 0; s < subjects; s++) {
        total += target[at++] = marks[student * subjects + s];
      }
      if (hasTotal) target[at++] = total;
      if (classes.length > 0) target[at] = classes[student];
    },
  };
}

/**
 * O(N log N) to build, in O(N) memory. Nodes are numbered in preorder, so the
 * children of an inner node are `node + 1` and `after[node + 1]`.
 */
export class KdTree {
  /** In the order of the leaves. A student's index here is their position. */
  readonly students: Int32Array;
  readonly locate: KdAxes["locate"];
  readonly margins: Float64Array;
  /** The student at position p has their coordinates from `p * axes` on. */
  readonly coordinates: Float64Array;
  /** By node: it holds the positions from `start` up to `end`. */
  start: Int32Array = new Int32Array(0);
  end: Int32Array = new Int32Array(0);
  /** By node: the first node after its subtree. */
  after: Int32Array = new Int32Array(0);
  /**
   * A node's lowest coordinate on an axis is at `2 * (node * axes + axis)`, and
   * its highest comes next.
   */
  boxes: Float64Array = new Float64Array(0);
  nodeCount: number = 0;
  readonly #units: Float64Array;
  readonly #leafSize: number;
  readonly #sample: Float64Array = new Float64Array(PIVOT_SAMPLE);
  #seed: number = 1;

  /** Takes over `students`, and reorders it. */
  constructor(axes: KdAxes, students: Int32Array, leafSize: number) {
    const { margins, units, locate } = axes;
    this.students = students;
    this.locate = locate;
    this.margins = new Float64Array(margins);
    this.#units = this.margins.map((margin, axis) =>
      margin === 0 ? TINY_UNIT : units[axis]
    );
    this.#leafSize = leafSize;
    this.coordinates = new Float64Array(students.length * margins.length);
    for (let at = 0; at < students.length; at++) {
      locate(students[at], this.coordinates, at * margins.length);
    }
    if (students.length > 0) this.#build(0, students.length);
  }

  isLeaf(node: number): boolean {
    return this.after[node] === node + 1;
  }

  /** How many students the node holds. */
  sizeOf(node: number): number {
    return this.end[node] - this.start[node];
  }

  #build(from: number, to: number): void {
    const node = this.nodeCount++;
    if (node === this.start.length) {
      this.start = grow(this.start, this.nodeCount);
      this.end = grow(this.end, this.nodeCount);
      this.after = grow(this.after, this.nodeCount);
      this.boxes = grow(
        this.boxes,
        2 * this.margins.length * this.start.length,
      );
    }
    this.start[node] = from;
    this.end[node] = to;
    if (to - from > 2 ** 12) {
      progress("indexing", from / this.students.length);
    }
    const axis = this.#fitBox(node);
    if (to - from > this.#leafSize) {
      const middle = axis === NO_AXIS
        ? (from + to) >> 1
        : this.#partition(node, axis);
      this.#build(from, middle);
      this.#build(middle, to);
    }
    this.after[node] = this.nodeCount;
  }

  /**
   * Sets the node's box, and returns its widest axis. `NO_AXIS` means that every
   * width is 0, as in a crowd with equal marks, which `#build` then just halves.
   */
  #fitBox(node: number): number {
    const { coordinates, boxes, margins: { length: axes } } = this;
    const end = this.end[node] * axes;
    let widest = NO_AXIS;
    let widestWidth = 0;
    for (let axis = 0; axis < axes; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = this.start[node] * axes + axis; at < end; at += axes) {
        if (coordinates[at] < low) low = coordinates[at];
        if (coordinates[at] > high) high = coordinates[at];
      }
      boxes[2 * (node * axes + axis)] = low;
      boxes[2 * (node * axes + axis) + 1] = high;
      const width = (high - low) / this.#units[axis];
      if (width > widestWidth) widest = axis;
      widestWidth = Math.max(widestWidth, width);
    }
    return widest;
  }

  /**
   * Splits near the median, between distinct values, and returns where the
   * upper half starts. Neither half is empty.
   */
  #partition(node: number, axis: number): number {
    const { coordinates, margins: { length: axes } } = this;
    const sample = this.#sample;
    let [low, high] = [this.start[node], this.end[node] - 1];
    // Random, so that no order of the input unbalances the tree, and seeded,
    // so that the best matching breaks its ties alike on every run.
    for (let n = 0; n < PIVOT_SAMPLE; n++) {
      // The MINSTD generator. `| 0` changes no value. It tells V8 that the seed is
      // an integer, whose remainder is quicker to take.
      this.#seed = this.#seed * 48271 % 0x7fffffff | 0;
      const at = low + this.#seed % (high - low + 1);
      sample[n] = coordinates[at * axes + axis];
    }
    const highest = this.boxes[2 * (node * axes + axis) + 1];
    // A pivot below the highest coordinate leaves someone in the upper half.
    const pivot = Math.min(sample.sort()[PIVOT_SAMPLE >> 1], highest - 1);
    for (;;) {
      while (coordinates[low * axes + axis] <= pivot) low++;
      while (coordinates[high * axes + axis] > pivot) high--;
      if (low > high) return low;
      this.#swap(low, high);
    }
  }

  #swap(a: number, b: number): void {
    const { students, coordinates, margins: { length: axes } } = this;
    const student = students[a];
    students[a] = students[b];
    students[b] = student;
    for (let axis = 0; axis < axes; axis++) {
      const coordinate = coordinates[a * axes + axis];
      coordinates[a * axes + axis] = coordinates[b * axes + axis];
      coordinates[b * axes + axis] = coordinate;
    }
  }
}

/** An index that lists each student's rivals. */
export interface Finder {
  /** Whether `gather` gives rivals in rising order. */
  readonly isOrdered: boolean;
  /**
   * Puts in `found` the rivals of `student` whose numbers are `first` or more,
   * and returns how many. Without sides, the student counts as their own rival.
   *
   * `found` needs room for one more than the roster, as a candidate is written
   * there before it is tested.
   */
  gather(student: number, first: number, found: Int32Array): number;
}

const FINDER_LEAF_SIZE = 16;
/** The side of a node whose students are on several. */
const MIXED = -1;
/** The side of a student where there are no sides. It equals no node's. */
const NO_SIDE = -2;

// How many of a node's students are rivals. With `SOME`, any number may be.
const NONE = 0;
const SOME = 1;
const ALL = 2;

export class KdFinder implements Finder {
  readonly isOrdered: boolean = false;
  readonly #tree: KdTree;
  readonly #sides: Int32Array;
  /** By node: the side that all its students are on, or `MIXED`. */
  readonly #soleSides: Int32Array;
  /** The coordinates of the student who searches. */
  readonly #query: Float64Array;

  /** Finds only `students`, which it takes over. Any student of the roster may search. */
  constructor(
    roster: Roster,
    margins: UnitMargins,
    students: Int32Array = range(0, roster.size),
  ) {
    const axes = axesOfRule(roster, margins);
    const tree = this.#tree = new KdTree(axes, students, FINDER_LEAF_SIZE);
    this.#sides = roster.sides;
    this.#soleSides = soleSidesOf(tree, roster.sides);
    this.#query = new Float64Array(tree.margins.length);
  }

  /** Without `found` it only counts, and `first` must be 0. */
  gather(student: number, first: number, found?: Int32Array): number {
    const tree = this.#tree;
    const { students, start, end, after, nodeCount } = tree;
    const side = this.#sides.length > 0 ? this.#sides[student] : NO_SIDE;
    tree.locate(student, this.#query, 0);
    let count = 0;
    for (let node = 0; node < nodeCount;) {
      const rivals = this.#rivalsIn(node, side);
      if (rivals === SOME && !tree.isLeaf(node)) {
        node++; // Down to its first child.
        continue;
      }
      if (rivals === ALL && !found) count += tree.sizeOf(node);
      else if (rivals !== NONE) {
        for (let at = start[node]; at < end[node]; at++) {
          // Every student is written, but `count` moves on only past a rival.
          // This avoids a branch that would be mispredicted.
          if (found) found[count] = students[at];
          count += +(students[at] >= first) &
            (rivals === ALL ? 1 : this.#isRival(at, side));
        }
      }
      node = after[node];
    }
    return count;
  }

  /** `NONE`, `SOME` or `ALL`, as far as the node's box and sides can tell. */
  #rivalsIn(node: number, side: number): number {
    if (this.#soleSides[node] === side) return NONE;
    const { boxes, margins } = this.#tree;
    const query = this.#query;
    let areAllRivals = this.#soleSides[node] !== MIXED;
    let at = 2 * node * margins.length;
    for (let axis = 0; axis < margins.length; axis++) {
      const low = boxes[at++] - query[axis];
      const high = boxes[at++] - query[axis];
      if (low > margins[axis] || high < -margins[axis]) return NONE;
      areAllRivals &&= low >= -margins[axis] && high <= margins[axis];
    }
    return areAllRivals ? ALL : SOME;
  }

  /** 1 for a rival, or else 0. The tests are joined by OR, as branches would be mispredicted. */
  #isRival(position: number, side: number): number {
    const { students, coordinates, margins } = this.#tree;
    const query = this.#query;
    const axes = margins.length;
    let misses = side === NO_SIDE
      ? 0
      : +(this.#sides[students[position]] === side);
    for (let axis = 0; axis < axes; axis++) {
      misses |= +(Math.abs(coordinates[position * axes + axis] - query[axis]) >
        margins[axis]);
    }
    return 1 - misses;
  }
}

/** By node: the side that all its students are on, or `MIXED`. Without sides, all are 0. */
function soleSidesOf(tree: KdTree, sides: Int32Array): Int32Array {
  const { students, start, end, after, nodeCount } = tree;
  const soleSides = new Int32Array(nodeCount);
  if (sides.length === 0) return soleSides;
  for (let node = nodeCount - 1; node >= 0; node--) {
    const parts = tree.isLeaf(node)
      ? students.subarray(start[node], end[node]).map((one) => sides[one])
      : [soleSides[node + 1], soleSides[after[node + 1]]];
    const isSole = parts.every((side: number) => side === parts[0]);
    soleSides[node] = isSole ? parts[0] : MIXED;
  }
  return soleSides;
}
