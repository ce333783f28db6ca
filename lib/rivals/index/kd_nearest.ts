/**
 * Finds a student's closest rivals in a k-d tree, from which students can be
 * removed. The search takes the nearer child first, and skips a node whose box
 * is further than the worst rival kept. Ties go to the lower number, so each
 * node knows its lowest: a crowd with equal marks then costs one descent.
 */
import { range } from "../../arrays.ts";
import { unexpected } from "../../input_error.ts";
import { extremesOf, type Roster } from "../roster/roster.ts";
import type { Ranges } from "../rule.ts";
import { KdTree } from "./kd_tree.ts";
import { NOBODY, Shortlist } from "./shortlist.ts";

const LEAF_SIZE = 12;

/** O(N log N) to build, in O(N) memory. A search takes about O(K + log N). */
export class KdNearest {
  readonly tree: KdTree;
  readonly #subjects: number;
  readonly #sides: Int32Array;
  readonly #isRemoved: Uint8Array;
  readonly #leafOf: Int32Array;
  readonly #parents: Int32Array;
  /** By node: its lowest student, and the lowest on any other side. */
  readonly #lowest: Int32Array;
  readonly #lowestAcross: Int32Array;
  readonly #query: Float64Array;
  readonly #best: Shortlist;
  #student: number = 0;

  /** Finds up to `most` rivals at a time. Refuses gaps too large to be exact. */
  constructor(
    roster: Roster,
    ranges: Ranges,
    most: number,
  ) {
    requireExactGaps(roster, ranges);
    const { size } = roster;
    const cutting = { leafSize: LEAF_SIZE, isForGaps: true };
    const tree = this.tree = new KdTree(
      roster,
      ranges,
      range(0, size),
      cutting,
    );
    this.#subjects = roster.subjects;
    this.#sides = roster.sides;
    this.#isRemoved = new Uint8Array(size);
    this.#leafOf = new Int32Array(size);
    this.#parents = new Int32Array(tree.nodeCount).fill(-1);
    this.#lowest = new Int32Array(tree.nodeCount);
    this.#lowestAcross = new Int32Array(tree.nodeCount);
    this.#query = new Float64Array(tree.radius.length);
    this.#best = new Shortlist(Math.min(most, size));
    for (let node = tree.nodeCount - 1; node >= 0; node--) {
      if (tree.after[node] > node + 1) {
        this.#parents[node + 1] = this.#parents[tree.after[node + 1]] = node;
      } else {
        for (let at = tree.start[node]; at < tree.end[node]; at++) {
          this.#leafOf[tree.students[at]] = node;
        }
      }
      this.#refresh(node);
    }
  }

  /** By rising gap and then number. The next call overwrites them. */
  nearest(student: number): Int32Array {
    this.#student = student;
    this.tree.locate(student, this.#query);
    this.#visit(0, this.#gapTo(0));
    return this.#best.drain();
  }

  /** Whether the student can still be found. */
  has(student: number): boolean {
    return this.#isRemoved[student] === 0;
  }

  /** O(log N). */
  remove(student: number): void {
    this.#isRemoved[student] = 1;
    for (
      let node = this.#leafOf[student];
      node >= 0;
      node = this.#parents[node]
    ) {
      if (
        this.#lowest[node] !== student && this.#lowestAcross[node] !== student
      ) break;
      this.#refresh(node);
    }
  }

  #visit(node: number, gap: number): void {
    if (!this.#best.wouldTake(gap, this.#lowestRival(node))) return;
    const { after } = this.tree;
    if (after[node] === node + 1) return this.#scan(node);
    const left = node + 1;
    const right = after[left];
    const toLeft = this.#gapTo(left);
    const toRight = this.#gapTo(right);
    const isLeftFirst = toLeft < toRight ||
      (toLeft === toRight &&
        this.#lowestRival(left) < this.#lowestRival(right));
    this.#visit(isLeftFirst ? left : right, Math.min(toLeft, toRight));
    this.#visit(isLeftFirst ? right : left, Math.max(toLeft, toRight));
  }

  #scan(leaf: number): void {
    const { students, points, radius, start, end } = this.tree;
    const query = this.#query;
    const axes = radius.length;
    for (let at = start[leaf]; at < end[leaf]; at++) {
      let gap = 0;
      let misses = 0;
      for (let axis = 0; axis < axes; axis++) {
        const difference = Math.abs(points[at * axes + axis] - query[axis]);
        misses |= +(difference > radius[axis]);
        if (axis < this.#subjects) gap += difference;
      }
      const other = students[at];
      const isTaken = misses === 0 && this.#best.wouldTake(gap, other) &&
        this.has(other) && other !== this.#student &&
        !this.#areOnOneSide(other, this.#student);
      if (isTaken) this.#best.add(gap, other);
    }
  }

  /** No rival in the node has a smaller gap. Infinite if it can hold none. */
  #gapTo(node: number): number {
    if (this.#lowest[node] === NOBODY) return Infinity;
    const { boxes, radius } = this.tree;
    const query = this.#query;
    let gap = 0;
    for (
      let axis = 0, at = 2 * node * radius.length;
      axis < radius.length;
      axis++
    ) {
      const above = boxes[at++] - query[axis];
      const below = query[axis] - boxes[at++];
      const distance = above > 0 ? above : below > 0 ? below : 0;
      if (distance > radius[axis]) return Infinity;
      if (axis < this.#subjects) gap += distance;
      else if (distance > gap) gap = distance;
    }
    return gap;
  }

  #lowestRival(node: number): number {
    const lowest = this.#lowest[node];
    return this.#areOnOneSide(lowest, this.#student)
      ? this.#lowestAcross[node]
      : lowest;
  }

  /** Works out a node's two lowest from its students, or from its children's. */
  #refresh(node: number): void {
    const { students, start, end, after } = this.tree;
    this.#lowest[node] = this.#lowestAcross[node] = NOBODY;
    if (after[node] === node + 1) {
      for (let at = start[node]; at < end[node]; at++) {
        if (this.has(students[at])) this.#offer(node, students[at]);
      }
      return;
    }
    for (let child = node + 1; child < after[node]; child = after[child]) {
      this.#offer(node, this.#lowest[child]);
      this.#offer(node, this.#lowestAcross[child]);
    }
  }

  #offer(node: number, student: number): void {
    const lowest = this.#lowest[node];
    this.#lowest[node] = Math.min(lowest, student);
    if (this.#areOnOneSide(lowest, student)) return;
    this.#lowestAcross[node] = Math.min(
      this.#lowestAcross[node],
      Math.max(lowest, student),
    );
  }

  #areOnOneSide(a: number, b: number): boolean {
    const sides = this.#sides;
    return Math.max(a, b) < sides.length && sides[a] === sides[b];
  }
}

function requireExactGaps(roster: Roster, ranges: Ranges): void {
  const widest = ranges.subjects.reduce((sum, margin, subject) => {
    const [lowest, highest] = extremesOf(roster, subject);
    return sum + Math.min(margin, highest - lowest);
  }, 0);
  if (!(widest > Number.MAX_SAFE_INTEGER)) return;
  throw unexpected(
    "gaps with too many digits to stay exact",
    "smaller margins, or the marks rounded to 13 digits",
  );
}
