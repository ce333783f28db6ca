/**
 * Finds a student's closest rivals in a k-d tree, by branch and bound. A rival is
 * anyone with whom they may pair, and a gap is the sum of two students' differences
 * in each subject.
 *
 * Rivals are ranked by score, and then by their number in the roster. A score
 * is the gap plus the rival's handicap, which is 0 until it is set. An infinite
 * handicap removes a student. Only optimal/pricing.ts sets other values.
 *
 * Each node of the tree has a bound: no rival in it scores less (kd_bounds.ts).
 * The search takes the child with the lower bound first, and offers the rivals in
 * each leaf to a shortlist of the best so far (kd_leaves.ts). It skips a node that
 * cannot improve that list. If two rivals are wanted and the list has scores of 3
 * and 5, a node whose bound is 6 is skipped.
 *
 * In a crowd with equal marks, every bound ties. Nodes are then compared by their
 * lowest student number, both to pick a child and to skip one. So a search need
 * not visit the whole crowd.
 */

import { range } from "../../arrays.ts";
import type { Pool } from "../pool.ts";
import { KdBounds, type Searcher } from "./kd_bounds.ts";
import { axesOfGaps } from "./kd_gaps.ts";
import { KdLeaves, leafSizeFor } from "./kd_leaves.ts";
import { KdTree } from "./kd_tree.ts";
import { Shortlist } from "./shortlist.ts";

const ROOT = 0;

/**
 * O(N log N) to build, in O(N) memory. A search for K takes about O(K + log N) with
 * few subjects, and nears O(N) with many.
 */
export class KdNearest {
  readonly tree: KdTree;
  /** Shared with `#bounds` and `#leaves`, which read what `nearest` sets here. */
  readonly #searcher: Searcher;
  readonly #bounds: KdBounds;
  readonly #leaves: KdLeaves;
  readonly #shortlist: Shortlist;

  /** Finds up to `most` of the `students` at a time, and takes that list over. Anyone may search. */
  constructor(
    pool: Pool,
    most: number,
    students: Int32Array = range(0, pool.roster.size),
  ) {
    const { size, subjects } = pool.roster;
    const leafSize = leafSizeFor(subjects);
    this.tree = new KdTree(axesOfGaps(pool), students, leafSize);
    const query = new Float64Array(this.tree.margins.length);
    this.#searcher = { student: 0, query };
    this.#bounds = new KdBounds(pool, this.tree, this.#searcher);
    const { handicaps } = this.#bounds;
    this.#leaves = new KdLeaves(pool, this.tree, handicaps, this.#searcher);
    this.#shortlist = new Shortlist(Math.min(most, size));
  }

  /** The best rivals who score below the `ceiling`, in order. The next call overwrites them. */
  nearest(student: number, ceiling: number = Infinity): Int32Array {
    this.#shortlist.ceiling = ceiling;
    this.#searcher.student = student;
    this.tree.locate(student, this.#searcher.query, 0);
    this.#leaves.startSearch();
    this.#visit(ROOT, this.#bounds.of(ROOT));
    return this.#shortlist.drain();
  }

  /** Whether a search can find the student. O(1). */
  has(student: number): boolean {
    return this.#bounds.handicaps.keys[student] < Infinity;
  }

  /** No search finds the student, until they get another handicap. O(log N). */
  remove(student: number): void {
    this.setHandicap(student, Infinity);
  }

  /** O(log N). */
  setHandicap(student: number, handicap: number): void {
    this.#bounds.setHandicap(student, handicap);
  }

  /** Searches the node, whose `bound` the caller has worked out. */
  #visit(node: number, bound: number): void {
    if (!this.#mayImprove(node, bound)) return;
    if (this.tree.isLeaf(node)) return this.#leaves.scan(node, this.#shortlist);
    // The nodes are in preorder, so the right child follows the left one's subtree.
    const left = node + 1;
    const right = this.tree.after[left];
    const bounds = this.#bounds;
    const leftBound = bounds.of(left);
    const rightBound = bounds.of(right);
    const isLeftFirst = leftBound === rightBound
      ? bounds.lowestNumberAt(left, leftBound) <
        bounds.lowestNumberAt(right, rightBound)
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
    const lowestNumber = this.#bounds.lowestNumberAt(node, bound);
    return this.#shortlist.wouldTake(bound, lowestNumber);
  }
}
