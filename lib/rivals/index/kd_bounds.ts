/**
 * A bound for each node of a k-d tree: no rival in the node has a lower score,
 * which is their gap plus their handicap.
 *
 * The bound is the gap to the node's box, plus the lowest handicap in the node.
 * Seen from (0, 0), a box whose nearest corner is (2, 7) has a gap of 2 + 7. If its
 * students' handicaps are 0 and -3, its bound is 6.
 *
 * The students may be split into sides, such as tutors and pupils, who must pair
 * across. Those on the searcher's own side are then left out. If the sides lie far
 * apart, a box's corner is much nearer than any student in it. So there are two more
 * bounds, called projections, and the highest of all counts. They use the fact that
 * a gap is at least the difference between two sums of marks.
 */

import type { Pool } from "../pool.ts";
import type { Roster } from "../roster/roster.ts";
import type { KdTree } from "./kd_tree.ts";

/** Whose rivals are sought, and their coordinates in the tree. Each search sets it anew. */
export interface Searcher {
  student: number;
  readonly query: Float64Array;
}

/** O(N) to build, in O(N) memory. */
export class KdBounds {
  /**
   * Its `keys` are the students' handicaps. Its `bestFor` gives the student in a node
   * who has the lowest, and is not on the searcher's side. Change a handicap only
   * through `setHandicap`.
   */
  readonly handicaps: Tournament;
  readonly #tree: KdTree;
  readonly #subjects: number;
  readonly #projections: readonly Projection[];
  readonly #searcher: Searcher;

  constructor(pool: Pool, tree: KdTree, searcher: Searcher) {
    this.#tree = tree;
    this.#subjects = pool.roster.subjects;
    this.handicaps = new Tournament(tree, pool.roster);
    this.#projections = Projection.bothWays(pool, tree);
    this.#searcher = searcher;
  }

  setHandicap(student: number, handicap: number): void {
    this.handicaps.setKey(student, handicap);
    for (const projection of this.#projections) {
      projection.setHandicap(student, handicap);
    }
  }

  /** The node's bound. It is infinite if the node can hold no rival. */
  of(node: number): number {
    const { student, query } = this.#searcher;
    const leastHandicapped = this.handicaps.bestFor(node, student);
    // If the node has no such student, that is a spare number with an infinite key.
    const lowestHandicap = this.handicaps.keys[leastHandicapped];
    if (lowestHandicap === Infinity) return Infinity;
    let bound = lowestHandicap +
      gapToBox(this.#tree, node, query, this.#subjects);
    for (let k = 0; k < this.#projections.length; k++) {
      const projected = this.#projections[k].bound(node, student);
      if (projected > bound) bound = projected;
    }
    return bound;
  }

  /** The lowest number that a rival in the node can have, if they score just its `bound`. */
  lowestNumberAt(node: number, bound: number): number {
    const { student } = this.#searcher;
    // If a projection gave the bound, it knows the answer.
    for (let k = 0; k < this.#projections.length; k++) {
      const projection = this.#projections[k];
      if (projection.bound(node, student) === bound) {
        return projection.lowestNumberAtBound(node, student);
      }
    }
    // Otherwise only those with the lowest handicap can score so little, and this
    // is the lowest-numbered of them.
    return this.handicaps.bestFor(node, student);
  }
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
 * It serves searches in one direction, from low sums to high. O(N) memory.
 */
class Projection {
  readonly #sums: Float64Array;
  /** A student's key is their sum plus their handicap. */
  readonly #lowest: Tournament;

  /** One for searches from each side toward the other, or none without sides. */
  static bothWays(pool: Pool, tree: KdTree): Projection[] {
    const { sides } = pool.roster;
    if (sides.length === 0) return [];
    const sums = signedSums(pool);
    return [sums, sums.map((sum) => -sum)].map((oneWay) =>
      new Projection(tree, pool.roster, oneWay)
    );
  }

  private constructor(tree: KdTree, roster: Roster, sums: Float64Array) {
    this.#sums = sums;
    this.#lowest = new Tournament(tree, roster, sums);
  }

  setHandicap(student: number, handicap: number): void {
    this.#lowest.setKey(student, this.#sums[student] + handicap);
  }

  /** No rival in the node scores less, where a score is gap plus handicap. */
  bound(node: number, student: number): number {
    return this.#lowest.keys[this.lowestNumberAtBound(node, student)] -
      this.#sums[student];
  }

  /**
   * The lowest number that a rival in the node can have, if their score equals
   * the bound.
   */
  lowestNumberAtBound(node: number, student: number): number {
    return this.#lowest.bestFor(node, student);
  }
}

/** A subject counts as plus if the first student's side is above the mean in it. */
function signedSums(
  { roster: { size, subjects, sides }, space: { points } }: Pool,
): Float64Array {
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
    const sign = firstSideTotal / firstSideSize > total / size ? 1 : -1;
    column.forEach((coordinate, k) => sums[k] += sign * coordinate);
  }
  return sums;
}

const NO_PARENT = -1;

/**
 * A tournament over a k-d tree. Each student has a key, and each node knows its
 * winner: the student in it with the lowest key, and then the lowest number.
 *
 * Where pairs go across sides, a winner is of no use to a student on the same
 * side. So each node also knows its runner-up: the best from any other side.
 *
 * O(N) memory.
 */
class Tournament {
  /**
   * By student. An extra student, number N, has an infinite key and stands for
   * nobody.
   */
  readonly keys: Float64Array;
  readonly #tree: KdTree;
  readonly #sides: Int32Array;
  /** By student: the leaf that holds them. */
  readonly #leaves: Int32Array;
  /** By node. */
  readonly #winners: Int32Array;
  readonly #runnersUp: Int32Array;
  readonly #parents: Int32Array;

  /** The tree may hold any of the roster. Keys start as `given`, or 0. */
  constructor(
    tree: KdTree,
    { size, sides }: Roster,
    given: ArrayLike<number> = [],
  ) {
    const { students, nodeCount, start, end, after } = tree;
    this.#tree = tree;
    this.#sides = sides;
    this.keys = new Float64Array(size + 1);
    this.keys.set(given);
    this.keys[size] = Infinity;
    this.#leaves = new Int32Array(size);
    this.#winners = new Int32Array(nodeCount);
    this.#runnersUp = new Int32Array(nodeCount);
    this.#parents = new Int32Array(nodeCount).fill(NO_PARENT);
    for (let node = nodeCount - 1; node >= 0; node--) {
      if (tree.isLeaf(node)) {
        for (let at = start[node]; at < end[node]; at++) {
          this.#leaves[students[at]] = node;
        }
      } else {
        this.#parents[node + 1] = node;
        this.#parents[after[node + 1]] = node;
      }
      this.#recompute(node);
    }
  }

  /** The node's best who is not on the student's side, or nobody. */
  bestFor(node: number, student: number): number {
    const winner = this.#winners[node];
    return this.areOnOneSide(winner, student) ? this.#runnersUp[node] : winner;
  }

  /** Sets the key, and updates the nodes above the student. */
  setKey(student: number, key: number): void {
    const isLower = key < this.keys[student];
    this.keys[student] = key;
    let node = this.#leaves[student];
    for (; node !== NO_PARENT; node = this.#parents[node]) {
      if (this.#isWinnerOrRunnerUp(node, student)) this.#recompute(node);
      else {
        if (isLower) this.#challenge(node, student);
        // A student who is neither here can be neither further up.
        if (!this.#isWinnerOrRunnerUp(node, student)) return;
      }
    }
  }

  /** False if there are no sides, or if either is nobody. */
  areOnOneSide(a: number, b: number): boolean {
    const sides = this.#sides;
    return a < sides.length && b < sides.length && sides[a] === sides[b];
  }

  #isWinnerOrRunnerUp(node: number, student: number): boolean {
    return this.#winners[node] === student || this.#runnersUp[node] === student;
  }

  /** Finds a node's winner and runner-up afresh, from its students or its children's. */
  #recompute(node: number): void {
    const { students, start, end, after } = this.#tree;
    const nobody = this.keys.length - 1;
    this.#winners[node] = this.#runnersUp[node] = nobody;
    if (this.#tree.isLeaf(node)) {
      for (let at = start[node]; at < end[node]; at++) {
        this.#challenge(node, students[at]);
      }
      return;
    }
    for (let child = node + 1; child < after[node]; child = after[child]) {
      this.#challenge(node, this.#winners[child]);
      this.#challenge(node, this.#runnersUp[child]);
    }
  }

  /** Makes the student the node's winner or runner-up, if they beat that one. */
  #challenge(node: number, student: number): void {
    const winner = this.#winners[node];
    const wins = this.#beats(student, winner);
    if (wins) this.#winners[node] = student;
    // The runner-up must be on another side than the winner.
    if (this.#sides.length === 0 || this.areOnOneSide(winner, student)) return;
    const loser = wins ? winner : student;
    if (this.#beats(loser, this.#runnersUp[node])) {
      this.#runnersUp[node] = loser;
    }
  }

  #beats(a: number, b: number): boolean {
    const { keys } = this;
    return keys[a] < keys[b] || (keys[a] === keys[b] && a < b);
  }
}
