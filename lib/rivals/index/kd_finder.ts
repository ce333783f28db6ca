/**
 * Finds a student's rivals in a k-d tree. The rule is a box around the student.
 * A node inside that box is taken whole, and a node outside it is skipped. In a
 * leaf that lies partly inside, each student is tested.
 */

import { range } from "../../arrays.ts";
import type { Roster } from "../roster/roster.ts";
import type { UnitMargins } from "../rule.ts";
import { axesOfRule, KdTree } from "./kd_tree.ts";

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

const LEAF_SIZE = 16;
/** The side of a node whose students are on several. */
const MIXED = -1;
/** The side of a student where there are no sides. It equals no node's. */
const NO_SIDE = -2;

// How many of a node's students are rivals. With `SOME`, any number may be.
const NONE = 0;
const SOME = 1;
const ALL = 2;

/** O(N log N) to build. */
export class KdFinder implements Finder {
  readonly isOrdered: boolean = false;
  readonly #tree: KdTree;
  readonly #sides: Int32Array;
  /** By node: the side that all its students are on, or `MIXED`. */
  readonly #soleSides: Int32Array;
  /** The coordinates of the student who searches. */
  readonly #query: Float64Array;

  /** Finds anyone in the roster. It suits any roster. */
  static over(roster: Roster, margins: UnitMargins): KdFinder {
    return new KdFinder(roster, margins, range(0, roster.size));
  }

  /** Finds only `students`, which it takes over. Any student of the roster may search. */
  constructor(roster: Roster, margins: UnitMargins, students: Int32Array) {
    const axes = axesOfRule(roster, margins);
    const tree = this.#tree = new KdTree(axes, students, LEAF_SIZE);
    this.#sides = roster.sides;
    this.#soleSides = soleSidesOf(tree, roster.sides);
    this.#query = new Float64Array(tree.margins.length);
  }

  /** As `Finder.gather`. Without `found` it only counts, and `first` must be 0. */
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
