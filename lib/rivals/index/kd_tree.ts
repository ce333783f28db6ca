/**
 * A k-d tree of students, which suits any marks. Each subject is an axis. With
 * the total and the class as two more axes, a student's rivals are those in a
 * box around them. Splits follow the data, so neither the range of the marks
 * nor an outlier costs anything.
 *
 * This file only builds the tree. kd_finder.ts, kd_counter.ts and kd_nearest.ts
 * search it.
 */

import { grow } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import type { Roster } from "../roster/roster.ts";
import type { Ranges } from "../rule.ts";

const PIVOT_SAMPLE = 9;
/** A unit so small that its axis is split before any other. */
const TINY_UNIT = 1e-16;
const NO_AXIS = -1;

/** What a tree is built for. */
export interface Shape {
  readonly leafSize: number;
  /**
   * A `Space`'s points, if the tree is for finding the nearest. Its boxes then
   * tend to be cubes. Otherwise they tend to the proportions of the margins.
   */
  readonly points?: Float64Array;
}

/**
 * O(N log N) to build, in O(N) memory. Nodes are in preorder, so the children
 * of an inner node are `node + 1` and `after[node + 1]`.
 */
export class KdTree {
  /** In the order of the leaves. A node holds those from `start` up to `end`. */
  readonly students: Int32Array;
  /**
   * By axis: the most by which rivals may differ on it. The axes are the weighted
   * points if there are any, the marks, and then the total and the class if the
   * rule has them.
   */
  readonly radius: Float64Array;
  /**
   * The student at position p has their coordinates from `p * axes` on. All are
   * whole numbers.
   */
  readonly coordinates: Float64Array;
  start: Int32Array = new Int32Array(0);
  end: Int32Array = new Int32Array(0);
  /** The node after each subtree: `node + 1` for a leaf. */
  after: Int32Array = new Int32Array(0);
  /**
   * A node's lowest coordinate on an axis is at `2 * (node * axes + axis)`, and
   * its highest comes next.
   */
  boxes: Float64Array = new Float64Array(0);
  nodeCount: number = 0;
  readonly #roster: Roster;
  readonly #shape: Shape;
  readonly #hasTotal: boolean;
  /** The `Shape`'s points, unless they are the marks themselves. */
  readonly #weighted: Float64Array | undefined;
  /** By axis: what a box's width is divided by, when the widest axis is chosen. */
  readonly #units: Float64Array;
  readonly #sample: Float64Array = new Float64Array(PIVOT_SAMPLE);
  #seed: number = 1;

  /** Takes over `students`, and reorders it. */
  constructor(
    roster: Roster,
    ranges: Ranges,
    students: Int32Array,
    shape: Shape,
  ) {
    const { classes } = roster;
    this.students = students;
    this.#roster = roster;
    this.#shape = shape;
    this.#hasTotal = ranges.total < Infinity;
    this.#weighted = shape.points === roster.marks ? undefined : shape.points;
    this.radius = new Float64Array([
      ...this.#weighted ? ranges.subjects.map(() => Infinity) : [],
      ...ranges.subjects,
      ...this.#hasTotal ? [ranges.total] : [],
      ...classes.length > 0 ? [0] : [],
    ]);
    this.#units = this.radius.map((_, axis) => this.#unitOf(axis));
    const axes = this.radius.length;
    this.coordinates = new Float64Array(students.length * axes);
    for (let at = 0; at < students.length; at++) {
      this.locate(students[at], this.coordinates, at * axes);
    }
    if (students.length > 0) this.#build(0, students.length);
  }

  isLeaf(node: number): boolean {
    return this.after[node] === node + 1;
  }

  /** Writes the coordinates of any student in the roster, from `at` on. */
  locate(student: number, target: Float64Array, at: number = 0): void {
    const { marks, subjects, classes } = this.#roster;
    let total = 0;
    for (let s = 0; this.#weighted && s < subjects; s++) {
      target[at++] = this.#weighted[student * subjects + s];
    }
    for (let s = 0; s < subjects; s++) {
      total += target[at++] = marks[student * subjects + s];
    }
    if (this.#hasTotal) target[at++] = total;
    if (classes.length > 0) target[at] = classes[student];
  }

  /**
   * The smaller an axis's unit, the sooner it is split. With an infinite unit,
   * it never is.
   */
  #unitOf(axis: number): number {
    const { subjects } = this.#roster;
    const margin = this.radius[axis];
    if (margin === 0) return TINY_UNIT;
    if (!this.#shape.points) return margin;
    if (axis < subjects) return 1;
    // Beside weighted points, the marks are never split. Beside unweighted marks, the
    // total is, but it spreads about as far as all the subjects together.
    return this.#weighted ? Infinity : subjects;
  }

  #build(from: number, to: number): void {
    const node = this.nodeCount++;
    if (node === this.start.length) this.#makeRoom();
    this.start[node] = from;
    this.end[node] = to;
    if (to - from > 2 ** 12) {
      progress("indexing", from / this.students.length);
    }
    const axis = this.#fitBox(node);
    if (to - from > this.#shape.leafSize) {
      const middle = axis === NO_AXIS
        ? (from + to) >> 1
        : this.#partition(node, axis);
      this.#build(from, middle);
      this.#build(middle, to);
    }
    this.after[node] = this.nodeCount;
  }

  #makeRoom(): void {
    this.start = grow(this.start, this.nodeCount);
    this.end = grow(this.end, this.nodeCount);
    this.after = grow(this.after, this.nodeCount);
    this.boxes = grow(this.boxes, 2 * this.radius.length * this.start.length);
  }

  /** Sets the node's box. Returns its widest axis, or `NO_AXIS` if no split would part the students. */
  #fitBox(node: number): number {
    const { coordinates, boxes, radius: { length: axes } } = this;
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
    const { coordinates, radius: { length: axes } } = this;
    const sample = this.#sample;
    let [low, high] = [this.start[node], this.end[node] - 1];
    // Random, so that no order of the input unbalances the tree, and seeded,
    // so that the best matching breaks its ties alike on every run.
    for (let n = 0; n < PIVOT_SAMPLE; n++) {
      this.#seed = this.#seed * 48271 % 0x7fffffff; // The MINSTD generator.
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
    const { students, coordinates, radius: { length: axes } } = this;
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
