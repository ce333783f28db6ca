/** Puts students in pairs, by either method, and perhaps the odd one in a trio. */

import { range } from "../../arrays.ts";
import { plainSpace, weightedSpace, type Weights } from "../gaps.ts";
import { ALONE, type Pool } from "../pool.ts";
import type { Names } from "../roster/names.ts";
import type { Roster } from "../roster/roster.ts";
import { rangesOf } from "../rule.ts";
import {
  type Batch,
  inNameOrder,
  type Listing,
  named,
  type Ordered,
  type Query,
} from "./listing.ts";

/** A query for one partner each. */
export interface MatchQuery extends Query {
  readonly weights?: Weights;
  /** The most pairs and the least gaps, and not the closest pair first. */
  readonly optimal?: boolean;
  /** As `optimal`, with no margins by default, and with trios. */
  readonly everyone?: boolean;
  /** Groups who were together before, by their places in the roster as given. */
  readonly avoid?: readonly (readonly number[])[];
}

/** The pairs, in the usual order, of which a trio has three; and who is left. */
export interface Matching extends Listing {
  readonly batches: readonly [Batch];
  /** Everyone who took part, and the rule that held. */
  readonly pool: Pool;
  /** By student: the next around their group, or `ALONE`. */
  readonly next: Int32Array;
  /** In name order. */
  readonly unmatched: Int32Array;
}

/** Gives, by student, the next around their group, or `ALONE`. */
export type Method = (pool: Pool, everyone: boolean) => Int32Array;

/** Whether the query wants the best matching, and not the closest pair first. */
export function isBest(
  { optimal = false, everyone = false }: MatchQuery,
): boolean {
  return optimal || everyone;
}

/**
 * Everyone takes part, and `query.for` only picks from the result. The `method`
 * must be `bestPartners` if the query `isBest`, and else `closestFirst`. The
 * caller passes it, so that a program loads only the one that it needs.
 */
export function matchPairs(
  given: Roster,
  query: MatchQuery,
  method: Method,
): Matching {
  const { everyone = false, weights, avoid = [] } = query;
  const unset = everyone ? "none" : undefined;
  const { margin = unset, totalMargin = unset } = query;
  const ranges = rangesOf({ margin, totalMargin }, given);
  const ordered = inNameOrder(given);
  const { roster } = ordered;
  const chosen = query.for === undefined
    ? undefined
    : new Set(named(roster, query.for));
  const pool: Pool = {
    roster,
    ranges,
    space: isBest(query) || weights
      ? weightedSpace(roster, ranges, weights)
      : plainSpace(roster, ranges),
    haveMet: avoid.length > 0 ? togetherIn(avoid, ordered) : undefined,
  };
  const next = method(pool, everyone);
  const students = range(0, roster.size).filter((student) =>
    !chosen || groupOf(next, student).some((one) => chosen.has(one))
  );
  return {
    ...ordered,
    pool,
    next,
    batches: [pairsAmong(students, next, roster.names)],
    unmatched: students.filter((student) => next[student] === ALONE),
  };
}

/** The student and their partners, in rising order. O(1). */
export function groupOf(next: Int32Array, student: number): number[] {
  const group = [student];
  for (
    let one = next[student];
    one !== ALONE && one !== student;
    one = next[one]
  ) group.push(one);
  return group.sort((a, b) => a - b);
}

/** Each pair or trio once, in the order of their first pairs. O(N). */
export function groupsOf(
  { batches: [{ firsts, seconds }], next }: Matching,
): number[][] {
  return Array.from(firsts, (first) => groupOf(next, first)).filter((
    group,
    at,
  ) => group[0] === firsts[at] && group[1] === seconds[at]);
}

function pairsAmong(
  students: Int32Array,
  next: Int32Array,
  names: Names,
): Batch {
  const firsts: number[] = [];
  const seconds: number[] = [];
  for (const student of students) {
    for (
      let one = next[student];
      one !== ALONE && one !== student;
      one = next[one]
    ) {
      if (one < student) continue;
      firsts.push(student);
      seconds.push(one);
    }
  }
  // The pairs of namesakes go by their partners.
  const order = Array.from(firsts.keys()).sort((a, b) =>
    names.compare(firsts[a], firsts[b]) === 0 ? seconds[a] - seconds[b] : a - b
  );
  return {
    firsts: new Int32Array(order).map((at) => firsts[at]),
    seconds: new Int32Array(order).map((at) => seconds[at]),
  };
}

/** Memory follows the groups' members, and not their pairs. */
function togetherIn(
  groups: readonly (readonly number[])[],
  { origins }: Ordered,
): Pool["haveMet"] {
  const groupsByStudent: (number[] | undefined)[] = [];
  groups.forEach((group, at) =>
    group.forEach((student) => (groupsByStudent[student] ??= []).push(at))
  );
  return (a, b) => {
    const others = groupsByStudent[origins?.[b] ?? b];
    return others !== undefined &&
      others.some((at) => groupsByStudent[origins?.[a] ?? a]?.includes(at));
  };
}
