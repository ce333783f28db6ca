/**
 * Finds a student's closest rivals in a k-d tree, by branch and bound. A rival is
 * anyone with whom they may pair, and a gap is the sum of two students' differences
 * in each subject.
 *
 * Rivals are ranked by score, and then by their number in the roster. A score
 * is the gap plus the rival's handicap, which is 0 until it is set. An infinite
 * handicap removes a student. Having met before may add to a score, too.
 *
 * Each node of the tree has a bound: no rival in it scores less. That is the gap to
 * the node's box, plus the lowest handicap in the node. Seen from (0, 0), a box whose
 * nearest corner is (2, 7), and whose handicaps are 0 and -3, has a bound of 6.
 *
 * The search takes the child with the lower bound first, and offers the rivals in
 * each leaf to a shortlist of the best so far. It skips a node that cannot improve
 * that list: one with that bound of 6, if two are wanted and they score 3 and 5.
 *
 * In a crowd with equal marks, every bound ties. Nodes are then compared by their
 * lowest student number, both to pick a child and to skip one. So a search need
 * not visit the whole crowd.
 */

import { range } from "../../arrays.ts";
import { costOfHistory, type Pool } from "../pool.ts";
import { axesOfRule, type KdAxes, KdTree } from "./kd_tree.ts";
import { type Thermometer, thermometerOver } from "./thermometer.ts";
import { Tournament } from "./tournament.ts";

const ROOT = 0;
const LEAF_SIZE = 12;
/** With more subjects than this a box rules out little, so large leaves are faster. */
const MANY_SUBJECTS = 12;
const LARGE_LEAF_SIZE = 400;

/**
 * O(N log N) to build, in O(N) memory. A search for K takes about O(K + log N) with
 * few subjects, and nears O(N) with many.
 */
export class KdNearest {
  readonly tree: KdTree;
  readonly #pool: Pool;
  /** Its keys are the handicaps. */
  readonly #handicaps: Tournament;
  readonly #projections: readonly Projection[];
  /** With many subjects, it finds gaps faster, from marks written as rows of bits. */
  readonly #thermometer: Thermometer | undefined;
  readonly #shortlist: Shortlist;
  /** The student who searches, and their coordinates in the tree. */
  #student: number = 0;
  readonly #query: Float64Array;

  /** Finds up to `most` of the `students` at a time, and takes that list over. Anyone may search. */
  constructor(
    pool: Pool,
    most: number,
    students: Int32Array = range(0, pool.roster.size),
  ) {
    const { size, subjects } = pool.roster;
    const leafSize = subjects > MANY_SUBJECTS ? LARGE_LEAF_SIZE : LEAF_SIZE;
    this.tree = new KdTree(axesOfGaps(pool), students, leafSize);
    this.#query = new Float64Array(this.tree.margins.length);
    this.#handicaps = new Tournament(this.tree, pool.roster);
    this.#projections = projectionsOf(pool, this.tree);
    this.#pool = pool;
    if (subjects > MANY_SUBJECTS) {
      this.#thermometer = thermometerOver(this.tree, subjects);
    }
    this.#shortlist = new Shortlist(Math.min(most, size));
  }

  /** The best rivals who score below the `ceiling`, in order. The next call overwrites them. */
  nearest(student: number, ceiling: number = Infinity): Int32Array {
    this.#shortlist.ceiling = ceiling;
    this.#student = student;
    this.tree.locate(student, this.#query, 0);
    this.#thermometer?.measureFrom(this.#query);
    this.#visit(ROOT, this.#boundOf(ROOT));
    return this.#shortlist.drain();
  }

  /** Whether a search can find the student. */
  has(student: number): boolean {
    return this.#handicaps.keys[student] < Infinity;
  }

  /** No search finds the student, until they get another handicap. */
  remove(student: number): void {
    this.setHandicap(student, Infinity);
  }

  setHandicap(student: number, handicap: number): void {
    this.#handicaps.setKey(student, handicap);
    for (const { sums, lowest } of this.#projections) {
      lowest.setKey(student, sums[student] + handicap);
    }
  }

  /** Searches the node, whose `bound` the caller has worked out. */
  #visit(node: number, bound: number): void {
    if (!this.#mayImprove(node, bound)) return;
    if (this.tree.isLeaf(node)) return this.#scan(node);
    // The nodes are in preorder, so the right child follows the left one's subtree.
    const left = node + 1;
    const right = this.tree.after[left];
    const leftBound = this.#boundOf(left);
    const rightBound = this.#boundOf(right);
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

  /** No rival in the node scores less. It is infinite if the node can hold none. */
  #boundOf(node: number): number {
    const student = this.#student;
    const handicaps = this.#handicaps;
    const lowestHandicap = handicaps.keys[handicaps.bestFor(node, student)];
    if (lowestHandicap === Infinity) return Infinity;
    let bound = lowestHandicap +
      gapToBox(this.tree, node, this.#query, this.#pool.roster.subjects);
    for (let k = 0; k < this.#projections.length; k++) {
      const { sums, lowest } = this.#projections[k];
      const projected = lowest.keys[lowest.bestFor(node, student)] -
        sums[student];
      if (projected > bound) bound = projected;
    }
    return bound;
  }

  /** The lowest number that a rival in the node can have, if they score just its `bound`. */
  #lowestNumberAt(node: number, bound: number): number {
    const student = this.#student;
    // Only those with the lowest key, in whichever gave the bound, can score so little.
    for (let k = 0; k < this.#projections.length; k++) {
      const { sums, lowest } = this.#projections[k];
      const best = lowest.bestFor(node, student);
      if (lowest.keys[best] - sums[student] === bound) return best;
    }
    return this.#handicaps.bestFor(node, student);
  }

  /**
   * Whether a rival in the node could make the shortlist. On a tie with its
   * worst score, that takes a lower number.
   */
  #mayImprove(node: number, bound: number): boolean {
    const { worst } = this.#shortlist;
    if (bound !== worst) return bound < worst;
    const lowestNumber = this.#lowestNumberAt(node, bound);
    return this.#shortlist.wouldTake(bound, lowestNumber);
  }

  /**
   * Offers each rival in the leaf to the shortlist. Most students score too high
   * for it, so the score comes first, and the rules are checked for the few who remain.
   */
  #scan(leaf: number): void {
    const shortlist = this.#shortlist;
    const { students, coordinates, start, end } = this.tree;
    const query = this.#query;
    const { subjects } = this.#pool.roster;
    // The first axes are the subjects. Any others serve only the margins.
    const axes = query.length;
    const handicaps = this.#handicaps.keys;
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
      if (!shortlist.wouldTake(score, other) || !this.#isRival(at)) continue;
      const extra = costOfHistory(this.#pool, this.#student, other);
      if (extra === 0 || shortlist.wouldTake(score + extra, other)) {
        shortlist.add(score + extra, other);
      }
    }
  }

  /** Whether the student at this position in the tree may pair with the one who searches. */
  #isRival(position: number): boolean {
    const { students, coordinates, margins } = this.tree;
    for (let axis = 0; axis < margins.length; axis++) {
      const coordinate = coordinates[position * margins.length + axis];
      if (Math.abs(coordinate - this.#query[axis]) > margins[axis]) {
        return false;
      }
    }
    const other = students[position];
    return other !== this.#student &&
      !this.#handicaps.areOnOneSide(other, this.#student);
  }
}

/**
 * A gap is the distance on the tree's first axes, one for each subject. The other
 * axes only test the rule. If the marks were scaled into points, the tree needs both:
 *
 *     unscaled    marks  | total, class
 *     scaled      points | marks, total, class
 *
 * The axes of the gap all have a unit of 1, so that the nodes tend to be cubes.
 */
function axesOfGaps({ roster, margins, space: { points } }: Pool): KdAxes {
  const { marks, subjects } = roster;
  const ofRule = axesOfRule(roster, margins);
  if (points === marks) {
    // The total spreads about as far as all the subjects together, so it gets a
    // larger unit.
    const units = ofRule.units.map((_, axis) => axis < subjects ? 1 : subjects);
    return { ...ofRule, units };
  }
  // A point has no margins. The other axes get infinite units, so that the tree
  // splits on them only to part the classes.
  const byAxis = [...margins.subjects.map(() => Infinity), ...ofRule.margins];
  return {
    margins: byAxis,
    units: byAxis.map((_, axis) => axis < subjects ? 1 : Infinity),
    locate(student, target, at) {
      for (let s = 0; s < subjects; s++) {
        target[at + s] = points[student * subjects + s];
      }
      ofRule.locate(student, target, at + subjects);
    },
  };
}

/**
 * The least gap from the `query` coordinates to the node's box. It is infinite
 * if the whole box is outside the margins.
 */
function gapToBox(
  { boxes, margins }: KdTree,
  node: number,
  query: Float64Array,
  subjects: number,
): number {
  let gap = 0;
  let at = 2 * node * margins.length;
  for (let axis = 0; axis < margins.length; axis++) {
    const upToBox = boxes[at++] - query[axis];
    const downToBox = query[axis] - boxes[at++];
    const distance = positivePart(upToBox) + positivePart(downToBox);
    if (distance > margins[axis]) return Infinity;
    if (axis < subjects) gap += distance;
  }
  return gap;
}

/** As `Math.max(0, value)`, without a branch that would often be mispredicted. */
function positivePart(value: number): number {
  return (value + Math.abs(value)) / 2;
}

/**
 * A lower bound on gaps, for two sides whose marks lie far apart.
 *
 * Add up each student's coordinates, with some fixed sign for each subject. Two
 * students' gap is at least the difference of their sums, and exactly that if
 * one is ahead in every subject, as is usual between far sides.
 *
 * Seen from (0, 0), a node with (10, 20) and (20, 10) has the corner of its box
 * at a gap of 20. Its lowest sum gives the true gap of 30, and so rules the
 * node out sooner.
 *
 * A projection serves searches in one direction, from low sums to high.
 */
interface Projection {
  readonly sums: Float64Array;
  /** A student's key is their sum plus their handicap. */
  readonly lowest: Tournament;
}

/** One for searches from each side toward the other, or none without sides. */
function projectionsOf(
  { roster, space: { points } }: Pool,
  tree: KdTree,
): Projection[] {
  const { size, subjects, sides } = roster;
  if (sides.length === 0) return [];
  const sums = new Float64Array(size);
  const firstSideSize = sides.filter((side) => side === sides[0]).length;
  for (let s = 0; s < subjects; s++) {
    const column = sums.map((_, k) => points[k * subjects + s] - points[s]);
    let total = 0;
    let firstSideTotal = 0;
    column.forEach((coordinate, k) => {
      total += coordinate;
      if (sides[k] === sides[0]) firstSideTotal += coordinate;
    });
    // A subject counts as plus if the first student's side is above the mean in it.
    const sign = firstSideTotal / firstSideSize > total / size ? 1 : -1;
    column.forEach((coordinate, k) => sums[k] += sign * coordinate);
  }
  return [sums, sums.map((sum) => -sum)].map((sums) => ({
    sums,
    lowest: new Tournament(tree, roster, sums),
  }));
}

/** The best few students, by score and then number: a binary heap with the worst on top. */
class Shortlist {
  /** Only a score below this makes the list. */
  ceiling: number = Infinity;
  readonly #scores: Float64Array;
  readonly #students: Int32Array;
  #size: number = 0;

  constructor(most: number) {
    this.#scores = new Float64Array(most);
    this.#students = new Int32Array(most);
  }

  /** No larger score would make the list. */
  get worst(): number {
    return this.#size < this.#scores.length ? this.ceiling : this.#scores[0];
  }

  wouldTake(score: number, student: number): boolean {
    if (score >= this.ceiling) return false;
    return this.#size < this.#scores.length ||
      this.#isBefore(score, student, 0);
  }

  /** Adds a student whom it `wouldTake`. */
  add(score: number, student: number): void {
    if (this.#size === this.#scores.length) {
      return this.#replaceTop(score, student);
    }
    let at = this.#size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (this.#isBefore(score, student, parent)) break;
      this.#put(at, this.#scores[parent], this.#students[parent]);
      at = parent;
    }
    this.#put(at, score, student);
  }

  /** Empties it into a list, best first, which the next `add` overwrites. */
  drain(): Int32Array {
    const count = this.#size;
    while (this.#size > 0) {
      const [worst, last] = [this.#students[0], --this.#size];
      this.#replaceTop(this.#scores[last], this.#students[last]);
      this.#students[last] = worst;
    }
    return this.#students.subarray(0, count);
  }

  #replaceTop(score: number, student: number): void {
    const scores = this.#scores;
    const students = this.#students;
    let at = 0;
    for (let child = 1; child < this.#size; at = child, child = 2 * at + 1) {
      const isRightWorse = child + 1 < this.#size &&
        this.#isBefore(scores[child], students[child], child + 1);
      if (isRightWorse) child++;
      if (!this.#isBefore(score, student, child)) break;
      this.#put(at, scores[child], students[child]);
    }
    this.#put(at, score, student);
  }

  #isBefore(score: number, student: number, at: number): boolean {
    return score < this.#scores[at] ||
      (score === this.#scores[at] && student < this.#students[at]);
  }

  #put(at: number, score: number, student: number): void {
    this.#scores[at] = score;
    this.#students[at] = student;
  }
}
