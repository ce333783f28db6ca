/**
 * Finds a student's closest rivals in a k-d tree. Each student has a handicap,
 * which is added to their gaps: 0 at first, and infinite to take them out.
 *
 * The search takes the nearer child first, and skips a node that cannot beat
 * the worst rival kept. Ties go to the lower number, and each node knows its
 * best, so a crowd with equal marks costs one descent.
 */

import { range } from "../../arrays.ts";
import type { Pool } from "../pool.ts";
import type { Roster } from "../roster/roster.ts";
import { Champions } from "./champions.ts";
import { KdTree } from "./kd_tree.ts";
import { Shortlist } from "./shortlist.ts";
import { Thermometer } from "./thermometer.ts";

const LEAF_SIZE = 12;
/** With more subjects a box rules out little, and costs more than it saves on a small node. */
const MANY_SUBJECTS = 12;
const LARGE_LEAF_SIZE = 400;

/** O(N log N) to build, in O(N) memory. A search takes about O(K + log N). */
export class KdNearest {
  readonly tree: KdTree;
  readonly #pool: Pool;
  readonly #handicaps: Champions;
  /**
   * Between two sides that lie apart, a gap is just a difference along the line
   * from one to the other, which bounds it far better than a box does. These
   * rank the students along that line, each way.
   */
  readonly #slopes: readonly {
    positions: Float64Array;
    champions: Champions;
  }[];
  readonly #thermometer: Thermometer | undefined;
  readonly #query: Float64Array;
  readonly #best: Shortlist;
  #student: number = 0;
  /** Beside the last bound: no lower number attains it. */
  #tie: number = 0;

  /** Finds up to `most` rivals at a time. */
  constructor(pool: Pool, most: number) {
    const { roster, ranges, space: { points } } = this.#pool = pool;
    const { size, sides, subjects } = roster;
    const tree = this.tree = new KdTree(roster, ranges, range(0, size), {
      leafSize: subjects > MANY_SUBJECTS ? LARGE_LEAF_SIZE : LEAF_SIZE,
      points,
    });
    this.#handicaps = new Champions(tree, sides);
    const along = sides.length > 0 ? alongSides(roster, points) : undefined;
    this.#slopes = (along ? [along, along.map((at) => -at)] : []).map((
      positions,
    ) => ({
      positions,
      champions: new Champions(tree, sides, positions),
    }));
    this.#thermometer = subjects > MANY_SUBJECTS
      ? Thermometer.over(tree, subjects)
      : undefined;
    this.#query = new Float64Array(tree.radius.length);
    this.#best = new Shortlist(Math.min(most, size));
  }

  /** Those below the ceiling, by rising gap with handicap, and then number. The next call overwrites them. */
  nearest(student: number, ceiling: number = Infinity): Int32Array {
    this.#student = student;
    this.#best.ceiling = ceiling;
    this.tree.locate(student, this.#query);
    this.#thermometer?.measureFrom(this.#query);
    this.#visit(0, this.#bound(0), this.#tie);
    return this.#best.drain();
  }

  /** Whether the student can be found. */
  has(student: number): boolean {
    return this.#handicaps.keys[student] < Infinity;
  }

  /** No later search finds the student. O(log N). */
  remove(student: number): void {
    this.setHandicap(student, Infinity);
  }

  /** O(log N). */
  setHandicap(student: number, handicap: number): void {
    this.#handicaps.setKey(student, handicap);
    for (const { positions, champions } of this.#slopes) {
      champions.setKey(student, positions[student] + handicap);
    }
  }

  #visit(node: number, bound: number, tie: number): void {
    if (!this.#best.wouldTake(bound, tie)) return;
    const { after } = this.tree;
    if (after[node] === node + 1) return this.#scan(node);
    const left = node + 1;
    const right = after[left];
    const toLeft = this.#bound(left);
    const leftTie = this.#tie;
    const toRight = this.#bound(right);
    const rightTie = this.#tie;
    const isLeftFirst = toLeft < toRight ||
      (toLeft === toRight && leftTie < rightTie);
    if (isLeftFirst) this.#visit(left, toLeft, leftTie);
    this.#visit(right, toRight, rightTie);
    if (!isLeftFirst) this.#visit(left, toLeft, leftTie);
  }

  #scan(leaf: number): void {
    const { students, points, radius, start, end } = this.tree;
    const { roster: { subjects }, haveMet } = this.#pool;
    const handicaps = this.#handicaps;
    const student = this.#student;
    const query = this.#query;
    const axes = radius.length;

    for (let at = start[leaf]; at < end[leaf]; at++) {
      at = this.#thermometer?.nextWithin(
        at,
        end[leaf],
        this.#best.worst,
        handicaps.keys,
      ) ?? at;
      if (at === end[leaf]) break;
      const other = students[at];
      let gap = handicaps.keys[other];
      if (gap === Infinity) continue;
      for (let s = 0; s < subjects; s++) {
        gap += Math.abs(points[at * axes + s] - query[s]);
      }
      if (!this.#best.wouldTake(gap, other) || other === student) continue;
      let axis = 0;
      while (
        axis < axes &&
        Math.abs(points[at * axes + axis] - query[axis]) <= radius[axis]
      ) axis++;
      if (axis < axes || handicaps.areOnOneSide(other, student)) continue;
      if (!haveMet?.(student, other)) this.#best.add(gap, other);
    }
  }

  /** No rival in the node does better. Infinite if it can hold none. */
  #bound(node: number): number {
    const student = this.#student;
    let bound =
      this.#handicaps.keys[this.#tie = this.#handicaps.facing(node, student)];
    if (bound < Infinity) bound += this.#gapToBox(node);
    for (let way = 0; way < this.#slopes.length; way++) {
      const { positions, champions } = this.#slopes[way];
      const best = champions.facing(node, student);
      const least = champions.keys[best] - positions[student];
      if (least < bound || (least === bound && best < this.#tie)) continue;
      bound = least;
      this.#tie = best;
    }
    return bound;
  }

  #gapToBox(node: number): number {
    const { boxes, radius } = this.tree;
    const { subjects } = this.#pool.roster;
    const query = this.#query;
    let gap = 0;
    for (
      let axis = 0, at = 2 * node * radius.length;
      axis < radius.length;
      axis++
    ) {
      const above = boxes[at++] - query[axis];
      const below = query[axis] - boxes[at++];
      // Arithmetic, because a branch would be a coin toss.
      const distance = (above + Math.abs(above) + (below + Math.abs(below))) /
        2;
      if (distance > radius[axis]) return Infinity;
      if (axis < subjects) gap += distance;
    }
    return gap;
  }
}

/** Each student's sum of coordinates, signed by the way from the first side to the rest. */
function alongSides(
  { size, subjects, sides }: Roster,
  points: Float64Array,
): Float64Array {
  const positions = new Float64Array(size);
  const share = sides.filter((side) => side === sides[0]).length / size;
  for (let s = 0; s < subjects; s++) {
    const column = positions.map((_, k) =>
      points[k * subjects + s] - points[s]
    );
    const lean = column.reduce(
      (sum, at, k) => sum + at * (+(sides[k] === sides[0]) - share),
      0,
    );
    column.forEach((at, k) => positions[k] += lean > 0 ? at : -at);
  }
  return positions;
}
