/**
 * Gives each student one partner: sorts the students by name, lets a method
 * group them, and turns its groups into a listing. A method gives a `next`
 * array, which leads from each student to the next around their group.
 */

import { range } from "../../arrays.ts";
import { unweightedSpace, weightedSpace, type Weights } from "../gaps.ts";
import { ALONE, classesOf, copyGroups, type Pool, poolOf } from "../pool.ts";
import { isBest, type Query, unitMarginsOf } from "../query.ts";
import type { Names } from "../roster/names.ts";
import type { Roster } from "../roster/roster.ts";
import {
  type Batch,
  inNameOrder,
  type Listing,
  named,
  type Ordered,
} from "./listing.ts";

/** A query for one partner each. */
export interface MatchQuery extends Query {
  /** Groups who were together before, by their numbers in the roster as given. */
  readonly avoid?: readonly (readonly number[])[];
}

/** The pairs in the order of a listing, with three for a trio; and who is left. */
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
type Method = (pool: Pool, everyone: boolean) => Int32Array;

/**
 * Groups the students. Needs a checked query. Everyone takes part, and
 * `query.for` only picks from the result.
 *
 * The `method` must be `bestPartners` if the query `isBest`, and else
 * `closestFirst`. The caller passes it, so that a program loads only the one
 * that it needs.
 */
export function matchPairs(
  given: Roster,
  query: MatchQuery,
  method: Method,
): Matching {
  const { everyone = false, weights, avoid = [] } = query;
  const { margin = everyone ? "none" : undefined, totalMargin } = query;
  const margins = unitMarginsOf({ margin, totalMargin }, given);
  const ordered = inNameOrder(given);
  const { roster } = ordered;
  const chosen = query.for === undefined
    ? undefined
    : new Set(named(roster, query.for));
  const strict: Pool = {
    roster,
    margins,
    space: isBest(query) || weights
      ? weightedSpace(roster, margins, weights)
      : unweightedSpace(roster, margins),
    ...avoid.length > 0 && historyOf(avoid, ordered),
  };
  const next = method(strict, everyone);
  const pool = everyone && strict.haveMet
    ? allowRepeats(strict, next, weights, method)
    : strict;
  const students = range(0, roster.size).filter((student) =>
    !chosen || groupOf(next, student).some((one) => chosen.has(one))
  );
  return { ...ordered, pool, next, ...resultsOf(students, next, roster.names) };
}

/** The matching of everyone, of which `query.for` picked a part. */
export function wholeOf(part: Matching): Matching {
  const { roster, next } = part;
  return { ...part, ...resultsOf(range(0, roster.size), next, roster.names) };
}

/** The student and their partners, in rising order. */
export function groupOf(next: Int32Array, student: number): number[] {
  const second = next[student];
  if (second === ALONE) return [student];
  const third = next[second];
  const group = third === student
    ? [student, second]
    : [student, second, third];
  return group.sort((a, b) => a - b);
}

/** Each pair or trio once, in the order of their first pairs. */
export function groupsOf(
  { batches: [{ firsts, seconds }], next }: Matching,
): number[][] {
  const groups: number[][] = [];
  firsts.forEach((first, at) => {
    const group = groupOf(next, first);
    if (group[0] === first && group[1] === seconds[at]) groups.push(group);
  });
  return groups;
}

/** Each of the `students` with their later partners, in the order of a listing; and who has none. */
function resultsOf(
  students: Int32Array,
  next: Int32Array,
  names: Names,
): Pick<Matching, "batches" | "unmatched"> {
  const firsts: number[] = [];
  const seconds: number[] = [];
  for (const student of students) {
    if (next[student] === ALONE) continue;
    for (let other = next[student]; other !== student; other = next[other]) {
      if (other < student) continue;
      firsts.push(student);
      seconds.push(other);
    }
  }
  // Pairs with the same first name still need to be put in order by the second.
  const order = Array.from(firsts.keys()).sort((a, b) =>
    names.compare(firsts[a], firsts[b]) === 0 ? seconds[a] - seconds[b] : a - b
  );
  const batch = {
    firsts: new Int32Array(order).map((at) => firsts[at]),
    seconds: new Int32Array(order).map((at) => seconds[at]),
  };
  const unmatched = students.filter((student) => next[student] === ALONE);
  return { batches: [batch], unmatched };
}

/** Who has shared a group with whom. Memory is O(members), and not O(pairs). */
function historyOf(
  groups: readonly (readonly number[])[],
  { origins }: Ordered,
): Pick<Pool, "haveMet" | "mostMet"> {
  const groupsByStudent: (number[] | undefined)[] = [];
  for (const [group, members] of groups.entries()) {
    for (const student of members) {
      (groupsByStudent[student] ??= []).push(group);
    }
  }
  let mostMet = 0;
  for (const own of groupsByStudent) {
    const met = own?.reduce((sum, group) => sum + groups[group].length - 1, 0);
    mostMet = Math.max(mostMet, met ?? 0);
  }
  const haveMet = (a: number, b: number): boolean => {
    const groupsOfA = groupsByStudent[origins?.[a] ?? a];
    const groupsOfB = groupsByStudent[origins?.[b] ?? b];
    if (groupsOfA === undefined || groupsOfB === undefined) return false;
    return groupsOfA.some((group) => groupsOfB.includes(group));
  };
  return { haveMet, mostMet };
}

/**
 * Places everyone when the earlier groups leave too few new pairs.
 *
 * A class that falls short is matched again, and this time two who have met may
 * pair, at a cost above any sum of gaps. So the cheapest groups have the fewest
 * repeats, and among those the least sum of gaps. Four students with marks of 1,
 * 2, 30 and 31 have no gap above 30, and a repeat costs 4 × 31.
 *
 * Changes `next`, the best groups with no repeats, and returns the pool in which
 * the new groups were made.
 */
function allowRepeats(
  strict: Pool,
  next: Int32Array,
  weights: Weights | undefined,
  method: Method,
): Pool {
  const { roster, margins } = strict;
  const short = classesOf(roster).filter((members) =>
    fallsShort(roster, members, next)
  );
  if (short.length === 0) return strict;

  const largest = short.reduce((most, { length }) => Math.max(most, length), 0);
  // Even in trios, a class has at most `largest` gaps. With the cost of a repeat,
  // each is up to `largest + 1` times the widest.
  const gapsInSum = Math.max(largest * (largest + 1), roster.size);
  const space = weightedSpace(roster, margins, weights, gapsInSum);
  const repeatCost = largest * (space.widest + 1);
  const widest = space.widest + repeatCost;
  const pool = { ...strict, space: { ...space, widest }, repeatCost };

  const again = next.slice();
  for (const members of short) {
    copyGroups(method(poolOf(pool, members), true), members, again);
    // If the margins are what stands in the way, repeats may gain nothing.
    const gains = !fallsShort(roster, members, again) ||
      countAlone(members, again) < countAlone(members, next);
    if (gains) members.forEach((one) => next[one] = again[one]);
  }
  return pool;
}

/** Whether a class has fewer groups than it would with no margins and no history. */
export function fallsShort(
  { sides }: Roster,
  members: Int32Array,
  next: Int32Array,
): boolean {
  const inPairs =
    members.filter((one) => next[one] !== ALONE && next[next[one]] === one)
      .length;
  const alone = countAlone(members, next);
  const inTrios = members.length - inPairs - alone;
  if (sides.length === 0) {
    return members.length > 1 && (alone > 0 || inTrios > 3);
  }
  return alone > Math.max(members.length % 2, surplusOf(sides, members));
}

/** By how many the largest side of a class outnumbers all the others. It may be negative. */
export function surplusOf(sides: Int32Array, members: Int32Array): number {
  let largest = 0;
  for (const side of Map.groupBy(members, (one) => sides[one]).values()) {
    largest = Math.max(largest, side.length);
  }
  return largest - (members.length - largest);
}

function countAlone(members: Int32Array, next: Int32Array): number {
  return members.filter((one) => next[one] === ALONE).length;
}
