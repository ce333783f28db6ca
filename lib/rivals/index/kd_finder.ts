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
/** The side of a node whose students are on several. */
const MIXED = -1;
/** The side of a student where there are no sides. It equals no node's. */
const NO_SIDE = -2;

/** O(N log N) to build. */
export class KdFinder implements Finder {
  readonly isOrdered: boolean = false;
  readonly #tree: KdTree;
  readonly #sides: Int32Array;
  /** By node: the side that all its students are on, or `MIXED`. */
  readonly #soleSides: Int32Array;
  readonly #query: Float64Array;

  /** Finds anyone in the roster. It suits any roster. */
  static over(roster: Roster, ranges: Ranges): KdFinder {
    return new KdFinder(roster, ranges, range(0, roster.size));
  }

  /** Finds only `students`, which it takes over. Any student of the roster may search. */
  constructor(
    roster: Roster,
    ranges: Ranges,
    students: Int32Array,
  ) {
    const shape = { leafSize: LEAF_SIZE };
    const tree = this.#tree = new KdTree(roster, ranges, students, shape);
    this.#sides = roster.sides;
    this.#soleSides = soleSidesOf(tree, roster.sides);
    this.#query = new Float64Array(tree.radius.length);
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
          // Each is written down, and only a rival is kept, by being counted.
          if (found) found[count] = students[at];
          count += +(students[at] >= first) &
            (isInside ? 1 : this.#isRival(at, side));
        }
      }
      node = isDone ? after[node] : node + 1;
    }
    return count;
  }

  /** 1 or 0. Misses are gathered as bits, since branches here would be mispredicted. */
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
