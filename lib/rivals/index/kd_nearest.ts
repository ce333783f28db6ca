/**
 * Finds a student's closest rivals in a k-d tree, by branch and bound. A rival
 * is within the margins (see ../rule.ts) and, if the students are split into
 * sides, on another side. Those whom the student has met before are passed
 * over.
 *
 * Rivals are ranked by score, and then by their number in the roster. A score
 * is the gap plus the rival's handicap, which is 0 until it is set. An infinite
 * handicap removes a student. Only optimal/pricing.ts sets other values.
 *
 * Here a node is a box of the k-d tree. Its bound is the lowest score that a
 * rival in it could have: the gap to its box, plus the lowest handicap in it.
 * The search takes the child with the lower bound first, and skips a node that
 * cannot improve the shortlist of the best so far.
 *
 * In a crowd with equal marks, every bound ties. Nodes are then compared by their
 * lowest student number, both to pick a child and to skip one. So a search need
 * not visit the whole crowd.
 *
 * tournament.ts keeps each node's lowest handicap, and who has it, among those
 * not on the searcher's side. Two other files only save time, and can be passed
 * over at first: projection.ts gives a second bound, and thermometer.ts a
 * quicker scan of a leaf.
 */

import { range } from "../../arrays.ts";
import type { Pool } from "../pool.ts";
import { axesOfGaps, gapToBox, isWithinMargins } from "./kd_gaps.ts";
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
  /** A quicker scan of a leaf, where there are many subjects. It only saves time. */
  readonly #thermometer: Thermometer | undefined;
  /** The search under way: whose it is, their coordinates, and the best so far. */
  #student: number = 0;
  readonly #query: Float64Array;
  readonly #shortlist: Shortlist;

  /** Finds up to `most` rivals at a time. */
  constructor(pool: Pool, most: number) {
    const { size, sides, subjects } = pool.roster;
    const hasManySubjects = subjects > MANY_SUBJECTS;
    const leafSize = hasManySubjects ? LARGE_LEAF_SIZE : LEAF_SIZE;
    this.tree = new KdTree(axesOfGaps(pool), range(0, size), leafSize);
    this.#pool = pool;
    this.#handicaps = new Tournament(this.tree, sides);
    this.#projections = Projection.bothWays(pool, this.tree);
    if (hasManySubjects) {
      this.#thermometer = Thermometer.over(this.tree, subjects);
    }
    this.#query = new Float64Array(this.tree.margins.length);
    this.#shortlist = new Shortlist(Math.min(most, size));
  }

  /** The best rivals who score below the `ceiling`, in order. The next call overwrites them. */
  nearest(student: number, ceiling: number = Infinity): Int32Array {
    this.#student = student;
    this.#shortlist.ceiling = ceiling;
    this.tree.locate(student, this.#query, 0);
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

  /** Searches the node, whose `bound` the caller has worked out. */
  #visit(node: number, bound: number): void {
    if (!this.#mayImprove(node, bound)) return;
    if (this.tree.isLeaf(node)) return this.#scan(node);
    // The nodes are in preorder, so the right child follows the left one's subtree.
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
    const leastHandicapped = handicaps.bestFor(node, student);
    const lowestHandicap = handicaps.keys[leastHandicapped];
    if (lowestHandicap === Infinity) return Infinity;
    const { subjects } = this.#pool.roster;
    let bound = lowestHandicap +
      gapToBox(this.tree, node, this.#query, subjects);
    for (let k = 0; k < this.#projections.length; k++) {
      const projected = this.#projections[k].bound(node, student);
      if (projected > bound) bound = projected;
    }
    return bound;
  }

  /**
   * The lowest number that a rival in the node can have, if their score equals
   * its `bound`. Only those with the node's lowest handicap can score that, and
   * `bestFor` is the lowest-numbered of them. A projection knows the same for its
   * own bound.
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

  /** Offers each rival in the leaf to the shortlist. The cheapest tests come first. */
  #scan(leaf: number): void {
    const { students, coordinates, start, end } = this.tree;
    const query = this.#query;
    const { subjects } = this.#pool.roster;
    // The first axes are the subjects. Any others serve only the margins.
    const axes = query.length;
    const handicaps = this.#handicaps.keys;
    const shortlist = this.#shortlist;
    const thermometer = this.#thermometer;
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
    const student = this.#student;
    const other = this.tree.students[position];
    return other !== student &&
      isWithinMargins(this.tree, position, this.#query) &&
      !this.#handicaps.areOnOneSide(other, student) &&
      !this.#pool.haveMet?.(student, other);
  }
}
