/**
 * The index for any marks. With the class and the total as two more axes, the
 * rule is a box around each student. A node inside that box is one run, taken
 * without a test. Splits follow the data, so neither the range of the marks
 * nor an outlier costs anything.
 */
import { grow } from "../../arrays.ts";
import type { Finder, OnProgress } from "./index.ts";
import type { Roster } from "../roster/roster.ts";
import type { Reach } from "../rule.ts";
import { Runs } from "./runs.ts";

const LEAF_SIZE = 16;
const PIVOT_SAMPLE = 9;

/** O(N log N) to build, in O(N) memory. */
export class KdTree implements Finder {
  readonly isOrdered: boolean = false;
  readonly #students: Int32Array;
  readonly #runs: Runs = new Runs();
  readonly #roster: Roster;
  /** By axis: the subjects, then the total and the class where they count. */
  readonly #reach: Float64Array;
  readonly #hasTotal: boolean;
  /** The coordinates of `students`, one after another. */
  readonly #points: Float64Array;
  readonly #query: Float64Array;
  /** In preorder: each node's start, its end, and the node after its subtree. */
  #nodes: Int32Array = new Int32Array(3);
  /** Each node's lowest and highest coordinate on each axis. */
  #boxes: Float64Array = new Float64Array(0);
  #nodeCount: number = 0;

  /** Takes over `students`, and reorders it. */
  constructor(roster: Roster, reach: Reach, students: Int32Array) {
    this.#students = students;
    this.#roster = roster;
    this.#hasTotal = reach.total < Infinity;
    this.#reach = new Float64Array([
      ...reach.subjects,
      ...this.#hasTotal ? [reach.total] : [],
      ...roster.groups.length > 0 ? [0] : [],
    ]);
    const axes = this.#reach.length;
    this.#query = new Float64Array(axes);
    this.#points = new Float64Array(students.length * axes);
    for (let at = 0; at < students.length; at++) {
      this.#locate(students[at], this.#points, at * axes);
    }
    if (students.length > 0) this.#build(0, students.length);
  }

  /** How many are close to `student`, who need not be in the tree. */
  countNear(student: number): number {
    this.#locate(student, this.#query, 0);
    this.#search(0, this.#runs);
    return this.#runs.students;
  }

  gather(student: number, first: number, found: Int32Array): number {
    this.countNear(student);
    const { bounds, length } = this.#runs;
    const students = this.#students;
    let count = 0;
    for (let run = 0; run < length; run += 2) {
      for (let at = bounds[run], end = bounds[run + 1]; at < end; at++) {
        found[count] = students[at];
        count += +(students[at] >= first);
      }
    }
    return count;
  }

  /** The number of close pairs among the tree's students. */
  countPairs(onProgress?: OnProgress): number {
    const { length } = this.#students;
    const runs = this.#runs;
    let pairs = 0;
    for (let at = 0; at < length; at++) {
      if (at % 2 ** 10 === 0) onProgress?.(at / length);
      // A crowd of equal students needs one search: each has one rival less.
      if (this.#aimAt(at) || at === 0) this.#search(at + 1, runs);
      else runs.students--;
      pairs += runs.students;
    }
    return pairs;
  }

  /** Makes the point at `position` the query; false if it was already. */
  #aimAt(position: number): boolean {
    const query = this.#query;
    let hasMoved = false;
    for (let axis = 0; axis < query.length; axis++) {
      const coordinate = this.#points[position * query.length + axis];
      hasMoved ||= coordinate !== query[axis];
      query[axis] = coordinate;
    }
    return hasMoved;
  }

  #locate(student: number, target: Float64Array, at: number): void {
    const { marks, subjects, groups } = this.#roster;
    let total = 0;
    for (let s = 0; s < subjects; s++) {
      total += target[at++] = marks[student * subjects + s];
    }
    if (this.#hasTotal) target[at++] = total;
    if (groups.length > 0) target[at] = groups[student];
  }

  /** Finds the points near the query, from position `first` on. */
  #search(first: number, runs: Runs): void {
    const nodes = this.#nodes;
    const boxes = this.#boxes;
    const query = this.#query;
    const reach = this.#reach;
    const axes = reach.length;
    runs.clear();
    for (let node = 0; node < this.#nodeCount;) {
      const from = Math.max(first, nodes[3 * node]);
      const to = nodes[3 * node + 1];
      const after = nodes[3 * node + 2];
      let isOutside = from >= to;
      let isInside = true;
      for (
        let axis = 0, at = 2 * axes * node;
        axis < axes && !isOutside;
        axis++
      ) {
        const low = boxes[at++] - query[axis];
        const high = boxes[at++] - query[axis];
        isOutside = low > reach[axis] || high < -reach[axis];
        isInside &&= low >= -reach[axis] && high <= reach[axis];
      }
      if (!isOutside && isInside) runs.add(from, to);
      else if (!isOutside && after === node + 1) this.#scan(from, to, runs);
      node = isOutside || isInside ? after : node + 1;
    }
  }

  #scan(from: number, to: number, runs: Runs): void {
    const points = this.#points;
    const query = this.#query;
    const reach = this.#reach;
    const axes = reach.length;
    for (let at = from; at < to; at++) {
      // Arithmetic, because a branch on each axis would be a coin toss.
      let misses = 0;
      for (let axis = 0; axis < axes; axis++) {
        misses |=
          +(Math.abs(points[at * axes + axis] - query[axis]) > reach[axis]);
      }
      if (misses === 0) runs.add(at, at + 1);
    }
  }

  #build(from: number, to: number): void {
    const node = this.#nodeCount++;
    const axis = this.#fitBox(node, from, to);
    if (to - from > LEAF_SIZE && axis >= 0) {
      const highest = this.#boxes[2 * (node * this.#reach.length + axis) + 1];
      const middle = this.#partition(from, to, axis, highest);
      this.#build(from, middle);
      this.#build(middle, to);
    }
    this.#nodes = grow(this.#nodes, 3 * this.#nodeCount);
    this.#nodes.set([from, to, this.#nodeCount], 3 * node);
  }

  /** Returns the axis widest for its reach, or -1 if the points are one. */
  #fitBox(node: number, from: number, to: number): number {
    const points = this.#points;
    const axes = this.#reach.length;
    const boxes = this.#boxes = grow(this.#boxes, 2 * axes * (node + 1));
    let widest = -1;
    let widestWidth = 0;
    for (let axis = 0; axis < axes; axis++) {
      let low = Infinity;
      let high = 0;
      for (let at = from * axes + axis; at < to * axes; at += axes) {
        if (points[at] < low) low = points[at];
        if (points[at] > high) high = points[at];
      }
      boxes[2 * (node * axes + axis)] = low;
      boxes[2 * (node * axes + axis) + 1] = high;
      const width = (high - low) / (this.#reach[axis] + 0.1);
      if (width > widestWidth) widest = axis;
      widestWidth = Math.max(widestWidth, width);
    }
    return widest;
  }

  /** Splits near the median, between distinct values, and leaves no side empty. */
  #partition(from: number, to: number, axis: number, highest: number): number {
    const points = this.#points;
    const axes = this.#reach.length;
    // A random sample, so that no order of the input unbalances the tree.
    const sample = new Float64Array(PIVOT_SAMPLE).map(() =>
      points[(from + Math.floor(Math.random() * (to - from))) * axes + axis]
    );
    const pivot = Math.min(sample.sort()[PIVOT_SAMPLE >> 1], highest - 1);
    let middle = from;
    for (let at = from; at < to; at++) {
      if (points[at * axes + axis] <= pivot) this.#swap(at, middle++);
    }
    return middle;
  }

  #swap(a: number, b: number): void {
    const students = this.#students;
    const points = this.#points;
    const axes = this.#reach.length;
    const student = students[a];
    students[a] = students[b];
    students[b] = student;
    for (let axis = 0; axis < axes; axis++) {
      const coordinate = points[a * axes + axis];
      points[a * axes + axis] = points[b * axes + axis];
      points[b * axes + axis] = coordinate;
    }
  }
}
