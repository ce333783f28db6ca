/**
 * Finds a student's closest rivals in a k-d tree, by branch and bound. Those
 * whom the student has met before are passed over.
 *
 * Rivals are ranked by score, and then by their number in the roster. A score
 * is the gap plus the rival's handicap, which is 0 until it is set. An infinite
 * handicap removes a student. Only optimal/pricing.ts sets other values.
 *
 * A node's bound is the lowest score that a rival in it could have: the gap to
 * its box, plus the lowest handicap in it. The search takes the child with the
 * lower bound first, and skips a node that cannot improve the shortlist of the
 * best so far. Where bounds tie, the students' numbers decide, so a crowd with
 * equal marks costs only one descent.
 */

import { range } from "../../arrays.ts";
import type { Pool } from "../pool.ts";
import { KdTree } from "./kd_tree.ts";
import { Projection } from "./projection.ts";
import { Shortlist } from "./shortlist.ts";
import { Thermometer } from "./thermometer.ts";
import { Tournament } from "./tournament.ts";

const ROOT = 0;
const LEAF_SIZE = 12;
/** With more subjects than this a box rules out little, so large leaves are faster. */
const MANY_SUBJECTS = 12;
const LARGE_LEAF_SIZE = 400;

/** O(N log N) to build, in O(N) memory. A search for K takes about O(K + log N). */
export class KdNearest {
  readonly tree: KdTree;
  readonly #pool: Pool;
  /** Each student's handicap, and who has the lowest in each node. */
  readonly #handicaps: Tournament;
  /** Tighter bounds, where there are sides. They only save time. */
  readonly #projections: readonly Projection[];
  /**
   * A quicker scan of a leaf, where there are many subjects. It only saves
   * time.
   */
  readonly #thermometer: Thermometer | undefined;
  /** The search under way: whose it is, their coordinates, and the best so far. */
  #student: number = 0;
  readonly #query: Float64Array;
  readonly #shortlist: Shortlist;

  /** Finds up to `most` rivals at a time. */
  constructor(pool: Pool, most: number) {
    const { roster, ranges, space: { points } } = this.#pool = pool;
    const { size, sides, subjects } = roster;
    const hasManySubjects = subjects > MANY_SUBJECTS;
    const tree = this.tree = new KdTree(roster, ranges, range(0, size), {
      leafSize: hasManySubjects ? LARGE_LEAF_SIZE : LEAF_SIZE,
      points,
    });
    this.#handicaps = new Tournament(tree, sides);
    this.#projections = Projection.bothWays(pool, tree);
    this.#thermometer = hasManySubjects
      ? Thermometer.over(tree, subjects)
      : undefined;
    this.#query = new Float64Array(tree.radius.length);
    this.#shortlist = new Shortlist(Math.min(most, size));
  }

  /** The best rivals who score below the `ceiling`, in order. The next call overwrites them. */
  nearest(student: number, ceiling: number = Infinity): Int32Array {
    this.#student = student;
    this.#shortlist.ceiling = ceiling;
    this.tree.locate(student, this.#query);
    this.#thermometer?.measureFrom(this.#query);
    this.#visit(ROOT, this.#bound(ROOT));
    return this.#shortlist.drain();
  }

  /** Whether a search can find the student. O(1). */
  has(student: number): boolean {
    return this.#handicaps.keys[student] < Infinity;
  }

  /** No search finds the student, until they get another handicap. O(log N). */
  remove(student: number): void {
    this.setHandicap(student, Infinity);
  }

  /** O(log N). */
  setHandicap(student: number, handicap: number): void {
    this.#handicaps.setKey(student, handicap);
    for (const projection of this.#projections) {
      projection.setHandicap(student, handicap);
    }
  }

  #visit(node: number, bound: number): void {
    if (!this.#mayImprove(node, bound)) return;
    if (this.tree.isLeaf(node)) return this.#scan(node);
    const left = node + 1;
    const right = this.tree.after[left];
    const leftBound = this.#bound(left);
    const rightBound = this.#bound(right);
    const isLeftFirst = leftBound === rightBound
      ? this.#lowestNumberAt(left, leftBound) <
        this.#lowestNumberAt(right, rightBound)
      : leftBound < rightBound;
    if (isLeftFirst) {
      this.#visit(left, leftBound);
      this.#visit(right, rightBound);
    } else {
      this.#visit(right, rightBound);
      this.#visit(left, leftBound);
    }
  }

  /**
   * Whether a rival in the node could make the shortlist. On a tie with its
   * worst score, that takes a lower number.
   */
  #mayImprove(node: number, bound: number): boolean {
    const { worst } = this.#shortlist;
    if (bound !== worst) return bound < worst;
    return this.#shortlist.wouldTake(bound, this.#lowestNumberAt(node, bound));
  }

  /** No rival in the node scores less. It is infinite if the node can hold none. */
  #bound(node: number): number {
    const student = this.#student;
    const handicaps = this.#handicaps;
    const lowestHandicap = handicaps.keys[handicaps.bestFor(node, student)];
    if (lowestHandicap === Infinity) return Infinity;
    let bound = lowestHandicap + this.#gapToBox(node);
    for (let k = 0; k < this.#projections.length; k++) {
      const projected = this.#projections[k].bound(node, student);
      if (projected > bound) bound = projected;
    }
    return bound;
  }

  /**
   * The lowest number that a rival in the node can have, if their score equals
   * its `bound`. Such a rival must have the lowest key in the tournament that
   * gave the bound, and its winner has the lowest number among those.
   */
  #lowestNumberAt(node: number, bound: number): number {
    const student = this.#student;
    for (let k = 0; k < this.#projections.length; k++) {
      const projection = this.#projections[k];
      if (projection.bound(node, student) === bound) {
        return projection.lowestNumberAtBound(node, student);
      }
    }
    return this.#handicaps.bestFor(node, student);
  }

  /**
   * The least gap from the searching student to the node's box. It is infinite
   * if the whole box is outside the margins.
   */
  #gapToBox(node: number): number {
    const { boxes, radius } = this.tree;
    const { subjects } = this.#pool.roster;
    const query = this.#query;
    let gap = 0;
    let at = 2 * node * radius.length;
    for (let axis = 0; axis < radius.length; axis++) {
      const upToBox = boxes[at++] - query[axis];
      const downToBox = query[axis] - boxes[at++];
      const distance = positivePart(upToBox) + positivePart(downToBox);
      if (distance > radius[axis]) return Infinity;
      // Gaps are measured on the first axes, one for each subject. The other
      // axes only test the margins.
      if (axis < subjects) gap += distance;
    }
    return gap;
  }

  /** Offers each rival in the leaf to the shortlist. The cheapest tests come first. */
  #scan(leaf: number): void {
    const { students, coordinates, radius, start, end } = this.tree;
    const { subjects } = this.#pool.roster;
    const handicaps = this.#handicaps.keys;
    const shortlist = this.#shortlist;
    const thermometer = this.#thermometer;
    const query = this.#query;
    const axes = radius.length;
    for (let at = start[leaf]; at < end[leaf]; at++) {
      if (thermometer) {
        at = thermometer.nextWithin(at, end[leaf], shortlist.worst, handicaps);
        if (at === end[leaf]) return;
      }
      const other = students[at];
      let score = handicaps[other];
      if (score === Infinity) continue;
      for (let s = 0; s < subjects; s++) {
        score += Math.abs(coordinates[at * axes + s] - query[s]);
      }
      if (shortlist.wouldTake(score, other) && this.#isRival(at)) {
        shortlist.add(score, other);
      }
    }
  }

  /** Whether the student at this position in the tree may pair with the one who searches. */
  #isRival(position: number): boolean {
    const { students, coordinates, radius } = this.tree;
    const student = this.#student;
    const other = students[position];
    if (other === student) return false;
    for (let axis = 0; axis < radius.length; axis++) {
      const coordinate = coordinates[position * radius.length + axis];
      if (Math.abs(coordinate - this.#query[axis]) > radius[axis]) return false;
    }
    return !this.#handicaps.areOnOneSide(other, student) &&
      !this.#pool.haveMet?.(student, other);
  }
}

/** As `Math.max(0, value)`, without a branch that would often be mispredicted. */
function positivePart(value: number): number {
  return (value + Math.abs(value)) / 2;
}
