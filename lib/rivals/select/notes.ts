/**
 * The notes on a matching, which the command prints and the library hands to `onNote`.
 * They blame the margins, the sides or the earlier groups only where those are
 * certainly why someone is alone.
 */

import { range } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { listed, plural, quote } from "../../wording.ts";
import { factorsOf, gapOf, ROUNDED_FOR_SEARCH, type Weights } from "../gaps.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { ALONE, classesOf, type Pool } from "../pool.ts";
import { DEFAULT_RULE, isBest, type Query } from "../query.ts";
import { tenTo } from "../roster/decimal.ts";
import type { Roster } from "../roster/roster.ts";
import { endOfNamesakes } from "./listing.ts";
import { fallsShort, type Matching, surplusOf, wholeOf } from "./matching.ts";

/** Enough to name every pair of an ordinary class. */
const SHOWN_REPEATS = 20;
/** A note names this many students, and counts the rest. */
const SHOWN_NAMES = 5;
const NO_MARGINS = `${option("margin", "none")} ${
  option("totalMargin", "none")
}`;

/** What the notes call things, which differs between the command and the library. */
interface Labels {
  /** Each must already be safe to print. */
  readonly subjects: readonly string[];
  readonly sides?: readonly string[];
  /**
   * Where the user can see all the unmatched students, such as an option.
   * Absent if the result is itself that list.
   */
  readonly unmatched?: string;
}

/** Every note on a matching, in order. They are about everyone, whatever `query.for` picks. */
export function* notesOnMatching(
  result: Matching,
  query: Query,
  labels: Labels,
): Generator<string> {
  const matching = query.for === undefined ? result : wholeOf(result);
  const { roster, pool, next, unmatched } = matching;
  yield* noteOnNamesakes(roster);
  if (pool.space.isRounded) yield ROUNDED_FOR_SEARCH;

  if (isBest(query)) {
    yield noteOnGaps(matching, query.weights);
    const hasPairs = matching.batches[0].seconds.length > 0;
    if (hasPairs && labels.sides?.length === 2) {
      yield noteOnBalance(matching, labels.subjects, labels.sides);
    }
  }

  if (pool.repeatCost !== undefined) yield* noteOnRepeats(matching);

  const isNobodyPaired = next.every((partner) => partner === ALONE);
  if (labels.unmatched && (!isBest(query) || unmatched.length > 0)) {
    const mayImprove = !isBest(query) && !isNobodyPaired &&
      unmatched.length > 1;
    const hint = `; ${option("optimal")} leaves as few as can be`;
    yield noteOnUnmatched(matching, labels.unmatched) +
      (mayImprove ? hint : "");
  }

  if (query.everyone) yield* notesOnClasses(matching);
  else if (isNobodyPaired && roster.size > 1) yield noteOnNoPairs(pool, query);
}

/** The names that several students have, if there are any. Needs a roster in name order. */
function noteOnNamesakes(roster: Roster): string[] {
  const firsts: number[] = [];
  for (let student = 0, end; student < roster.size; student = end) {
    end = endOfNamesakes(roster, student);
    if (end - student > 1) firsts.push(student);
  }
  if (firsts.length === 0) return [];
  const names = namesOf(roster, firsts);
  const count = endOfNamesakes(roster, firsts[0]) - firsts[0];
  const found = firsts.length > 1
    ? `the names ${names} are each there more than once`
    : `the name ${names} is there ${count === 2 ? "twice" : `${count} times`}`;
  return [`${found}, and each row counts as a different student`];
}

/** The pairs who have met before, if there are any. A trio is three pairs. */
function noteOnRepeats(
  { roster: { names }, pool, batches: [{ firsts, seconds }] }: Matching,
): string[] {
  const repeats = [...seconds.keys()]
    .filter((at) => pool.haveMet?.(firsts[at], seconds[at]));
  if (repeats.length === 0) return [];
  const pairs = listed(
    repeats,
    SHOWN_REPEATS,
    (at) =>
      `${quote(names.text(firsts[at]))} with ${quote(names.text(seconds[at]))}`,
  );
  const count = plural(repeats.length, "pair");
  return [`repeated ${count}, for want of new partners: ${pairs}`];
}

/** How many are left, and the first few of them. */
function noteOnUnmatched(
  { roster, unmatched }: Matching,
  list: string,
): string {
  const left = `left ${plural(unmatched.length, "student")} unmatched`;
  if (unmatched.length === 0) return left;
  const rest = unmatched.length > SHOWN_NAMES ? `, whom ${list} lists` : "";
  return `${left}: ${namesOf(roster, unmatched)}${rest}`;
}

/** How many pairs and trios there are, and their mean and largest gap. */
function noteOnGaps(matching: Matching, weights?: Weights): string {
  const { roster, next, batches: [{ firsts, seconds }] } = matching;
  if (firsts.length === 0) return "made no pairs";
  const factors = factorsOf(roster, weights);
  const gaps = Float64Array.from(
    firsts,
    (first, at) => gapOf(roster, factors, first, seconds[at]),
  );
  const inTrios = firsts.filter((first) => next[next[first]] !== first);
  const trios = inTrios.length / 3;
  const made = plural(gaps.length - 3 * trios, "pair") +
    (trios > 0 ? ` and ${plural(trios, "trio")}` : "");
  const mean = figure(meanOf(gaps));
  const largest = figure(gaps.reduce((a, b) => Math.max(a, b)));
  return `made ${made}, with a mean gap of ${mean} and a largest of ${largest}`;
}

/** For two sides: how far their means differ, among all and among the matched. */
function noteOnBalance(
  { roster, next }: Matching,
  subjects: readonly string[],
  sides: readonly string[],
): string {
  const everyone = range(0, roster.size);
  const matched = everyone.filter((student) => next[student] !== ALONE);
  const changes = subjects.map((label, subject) => {
    const before = differenceOfMeans(roster, subject, everyone);
    const after = differenceOfMeans(roster, subject, matched);
    return `${label} ${figure(before)} before and ${figure(after)} after`;
  });
  const [first, second] = sides.map(quote);
  return `mean of ${first} less mean of ${second}: ${changes.join(", ")}`;
}

/** Among `students`: the mean mark of side 0, less that of side 1. */
function differenceOfMeans(
  { marks, subjects, sides, places }: Roster,
  subject: number,
  students: Int32Array,
): number {
  // Marks are measured from the first student's, so that large ones lose no digits.
  const markOf = (student: number): number =>
    marks[student * subjects + subject] - marks[subject];
  const [first, second] = [0, 1].map((side) => {
    const onSide = students.filter((student) => sides[student] === side);
    return meanOf(Float64Array.from(onSide, markOf));
  });
  return (first - second) / tenTo(places);
}

function meanOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Four digits, or one decimal place from 1,000 up. */
function figure(value: number): number {
  return Number(
    Math.abs(value) < 1000 ? value.toPrecision(4) : value.toFixed(1),
  );
}

/** Why not one pair was made. Needs at least two students. */
function noteOnNoPairs(pool: Pool, query: Query): string {
  const { roster, haveMet } = pool;
  if (hasPairWithoutMargins(pool)) {
    const pair = haveMet ? "new pair" : "pair";
    const margins = `the margins${defaultsIn(query)}`;
    return `${margins} allow no ${pair}; lift them with ${NO_MARGINS}`;
  }
  const needs = [];
  if (roster.classes.length > 0) needs.push("in one class");
  if (roster.sides.length > 0) needs.push("on different sides");
  if (haveMet) needs.push("new to each other");
  return `no two students are ${listed(needs)}`;
}

/** The default margins that are in force, as text. A `margin` replaces them all. */
function defaultsIn({ margin, totalMargin }: Query): string {
  if (margin !== undefined) return "";
  const total = totalMargin === undefined
    ? ` and ${DEFAULT_RULE.totalMargin} in the total`
    : "";
  return ` (by default ${DEFAULT_RULE.margin} in each subject${total})`;
}

function hasPairWithoutMargins(pool: Pool): boolean {
  const subjects = pool.margins.subjects.map(() => Infinity);
  const margins = { subjects, total: Infinity };
  const index = new KdNearest({ ...pool, margins }, 1);
  return range(0, pool.roster.size).some((student) =>
    index.nearest(student).length > 0
  );
}

/**
 * For a matching of `everyone`: who could not be placed and why, and the classes
 * whose trio may not be the best. Earlier groups are never why, as pairs may repeat.
 */
function* notesOnClasses({ roster, next }: Matching): Generator<string> {
  const { sides } = roster;
  const withoutClassmates: number[] = [];
  const surplus: number[] = [];
  const oddOnesOut: number[] = [];
  // These two hold classes, each as its first student.
  const blocked: number[] = [];
  const tooLarge: number[] = [];
  for (const members of classesOf(roster)) {
    const { length } = members;
    if (length === 1) withoutClassmates.push(members[0]);
    else if (fallsShort(roster, members, next)) blocked.push(members[0]);
    else if (sides.length > 0) {
      const left = surplusOf(sides, members) > 0 ? surplus : oddOnesOut;
      for (const one of members) if (next[one] === ALONE) left.push(one);
    } else if (length % 2 === 1 && length > LIMITS.bestTrioStudents) {
      tooLarge.push(members[0]);
    }
  }

  const reasons: [number[], string][] = [
    [withoutClassmates, "no classmate"],
    [surplus, "no partner, as their side has a surplus"],
    [oddOnesOut, "no partner, as sides allow no trio"],
  ];
  for (const [students, reason] of reasons) {
    const verb = students.length === 1 ? "has" : "have";
    if (students.length > 0) {
      yield `${namesOf(roster, students)} ${verb} ${reason}`;
    }
  }
  if (blocked.length > 0) {
    const where = inClassesOf(roster, blocked);
    const goal = sides.length > 0
      ? `make all the pairs that the sides allow${where}`
      : `place everyone${where} with at most one trio`;
    yield `the margins leave no way to ${goal}; lift them with ${NO_MARGINS}`;
  }
  if (tooLarge.length > 0) {
    yield `another trio may give smaller gaps${
      inClassesOf(roster, tooLarge)
    }, ` +
      `as the best is sought only among up to ${LIMITS.bestTrioStudents} students`;
  }
}

function inClassesOf(roster: Roster, students: readonly number[]): string {
  if (roster.classCount === 1) return "";
  const noun = students.length === 1 ? "class" : "classes";
  return ` in the ${noun} of ${namesOf(roster, students)}`;
}

/** The first few names in quotes, and how many more there are. */
function namesOf({ names }: Roster, students: Iterable<number>): string {
  return listed([...students], SHOWN_NAMES, (one) => quote(names.text(one)));
}
