/**
 * Finds a student's rivals in a k-d tree. A node inside their box is taken
 * whole, a node outside is skipped, and a leaf across its edge is tested.
 */
import { range } from "../../arrays.ts";
import type { Roster } from "../roster/roster.ts";
import type { Ranges } from "../rule.ts";
import type { Finder } from "./index.ts";
import { KdTree } from "./kd_tree.ts";

const LEAF_SIZE = 16;
const MIXED = -1;
const NO_SIDE = -2;

/** O(N log N) to build. */
export class KdFinder implements Finder {
  readonly isOrdered: boolean = false;
  readonly #tree: KdTree;
  readonly #sides: Int32Array;
  /** By node: the side that all its students are on, or `MIXED`. */
  readonly #soleSides: Int32Array;
  readonly #query: Float64Array;

  /** As `Index` describes it. */
  static over(roster: Roster, ranges: Ranges): KdFinder {
    return new KdFinder(roster, ranges, range(0, roster.size));
  }

  /** Finds only `students`, which it takes over. Anyone may look for them. */
  constructor(
    roster: Roster,
    ranges: Ranges,
    students: Int32Array,
  ) {
    const cutting = { leafSize: LEAF_SIZE };
    const tree = this.#tree = new KdTree(roster, ranges, students, cutting);
    const sides = this.#sides = roster.sides;
    const sole = this.#soleSides = new Int32Array(tree.nodeCount);
    this.#query = new Float64Array(tree.radius.length);
    for (let node = sole.length - 1; node >= 0 && sides.length > 0; node--) {
      const parts = tree.after[node] > node + 1
        ? [sole[node + 1], sole[tree.after[node + 1]]]
        : students.subarray(tree.start[node], tree.end[node]).map((k) =>
          sides[k]
        );
      sole[node] = parts.every((side: number) => side === parts[0])
        ? parts[0]
        : MIXED;
    }
  }

  /** Without `found`, it only counts, and a node taken whole costs O(1). */
  gather(student: number, first: number, found?: Int32Array): number {
    const { students, start, end, after, boxes, radius, nodeCount } =
      this.#tree;
    const soleSides = this.#soleSides;
    const query = this.#query;
    const axes = radius.length;
    const side = this.#sides.length > 0 ? this.#sides[student] : NO_SIDE;
    this.#tree.locate(student, query);
    let count = 0;
    for (let node = 0; node < nodeCount;) {
      let isOutside = soleSides[node] === side;
      let isInside = soleSides[node] !== MIXED;
      for (
        let axis = 0, at = 2 * axes * node;
        axis < axes && !isOutside;
        axis++
      ) {
        const low = boxes[at++] - query[axis];
        const high = boxes[at++] - query[axis];
        isOutside = low > radius[axis] || high < -radius[axis];
        isInside &&= low >= -radius[axis] && high <= radius[axis];
      }
      const isDone = isOutside || isInside || after[node] === node + 1;
      if (isInside && !isOutside && !found) count += end[node] - start[node];
      else if (isDone && !isOutside) {
        for (let at = start[node]; at < end[node]; at++) {
          if (found) found[count] = students[at];
          count += +(students[at] >= first) &
            (isInside ? 1 : this.#isRival(at, side));
        }
      }
      node = isDone ? after[node] : node + 1;
    }
    return count;
  }

  /** 1 or 0, by arithmetic, because a branch on each axis would be a coin toss. */
  #isRival(position: number, side: number): number {
    const { students, points, radius } = this.#tree;
    const query = this.#query;
    const axes = radius.length;
    let misses = side === NO_SIDE
      ? 0
      : +(this.#sides[students[position]] === side);
    for (let axis = 0; axis < axes; axis++) {
      misses |= +(Math.abs(points[position * axes + axis] - query[axis]) >
        radius[axis]);
    }
    return 1 - misses;
  }
}
