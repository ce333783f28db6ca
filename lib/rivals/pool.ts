/**
 * A pool is the students among whom partners are sought, with what a search
 * needs to know of them.
 *
 * The groups that a search makes are kept in one array, called `next`. It leads
 * from each student to the next in their group: a pair is a → b → a, and a trio
 * is a → b → c → a. A student in no group leads to `ALONE`.
 */

import { range } from "../arrays.ts";
import type { Space } from "./gaps.ts";
import type { UnitMargins } from "./query.ts";
import { classOf, reordered, type Roster } from "./roster/roster.ts";

/** Some students, the rule for who may pair, and the measure of their gaps. */
export interface Pool {
  readonly roster: Roster;
  readonly margins: UnitMargins;
  readonly space: Space;
  /** Whether two students were together before. */
  readonly haveMet?: (a: number, b: number) => boolean;
  /** Nobody has met more students than this. */
  readonly mostMet?: number;
  /**
   * What it costs, beside their gap, to pair two who have met. Without it they may
   * not pair. With it, `space.widest` includes it.
   */
  readonly repeatCost?: number;
}

/** Stands for no partner. */
export const ALONE = -1;

/** The students who are in no group, in rising order. */
export function aloneIn(next: Int32Array): Int32Array {
  return range(0, next.length).filter((one) => next[one] === ALONE);
}

/** What their history adds to two students' gap. It is infinite if it keeps them apart. */
export function costOfHistory(pool: Pool, a: number, b: number): number {
  return pool.haveMet?.(a, b) ? pool.repeatCost ?? Infinity : 0;
}

/** The gap between two students in the pool's space, with any cost of their history. */
export function gapIn(pool: Pool, a: number, b: number): number {
  const { roster: { subjects }, space: { points } } = pool;
  let gap = costOfHistory(pool, a, b);
  for (let s = 0; s < subjects; s++) {
    gap += Math.abs(points[a * subjects + s] - points[b * subjects + s]);
  }
  return gap;
}

/** The sum of the gaps within all the groups, where a trio has three. */
export function sumOfGaps(pool: Pool, next: Int32Array): number {
  let sum = 0;
  next.forEach((other, student) => {
    if (other === ALONE) return;
    // Following `next` meets each of a trio's gaps once, but a pair's gap twice.
    const isPair = next[other] === student;
    sum += gapIn(pool, student, other) / (isPair ? 2 : 1);
  });
  return sum;
}

/** Whether two students of one class may pair. */
export function mayPair(pool: Pool, a: number, b: number): boolean {
  const { roster: { marks, subjects, sides }, margins } = pool;
  if (sides.length > 0 && sides[a] === sides[b]) return false;
  let total = 0;
  for (let s = 0; s < subjects; s++) {
    const difference = marks[a * subjects + s] - marks[b * subjects + s];
    if (Math.abs(difference) > margins.subjects[s]) return false;
    total += difference;
  }
  return Math.abs(total) <= margins.total &&
    costOfHistory(pool, a, b) < Infinity;
}

/** The students of each class, in rising order. */
export function classesOf(roster: Roster): Int32Array[] {
  const classes = Map.groupBy(
    range(0, roster.size),
    (student) => classOf(roster, student),
  );
  return Array.from(classes.values(), (members) => new Int32Array(members));
}

/** A pool of some classmates, whose student k is `members[k]`. */
export function poolOf(pool: Pool, members: Int32Array): Pool {
  const { roster: { marks, subjects }, space, haveMet } = pool;
  const roster = reordered(
    { ...pool.roster, classes: new Int32Array(0), classCount: 1 },
    members,
  );
  const points = space.points === marks
    ? roster.marks
    : roster.marks.map((_, at) => {
      const student = members[Math.floor(at / subjects)];
      return space.points[student * subjects + at % subjects];
    });
  return {
    ...pool,
    roster,
    space: { ...space, points },
    haveMet: haveMet && ((a, b) => haveMet(members[a], members[b])),
  };
}

/** Copies the `next` array of a pool of these `members` into that of the whole pool. */
export function copyGroups(
  from: Int32Array,
  members: Int32Array,
  into: Int32Array,
): void {
  from.forEach((next, k) => {
    into[members[k]] = next === ALONE ? ALONE : members[next];
  });
}
