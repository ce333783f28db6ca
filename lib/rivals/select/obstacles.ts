/**
 * Says why a matching left students alone. It blames the margins, the sides or the
 * earlier groups only where they are certainly the cause.
 */

import { range } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { ALONE, classesOf, type Pool } from "../pool.ts";
import type { Roster } from "../roster/roster.ts";
import { DEFAULT_RULE, type Rule } from "../rule.ts";
import type { Matching } from "./matching.ts";
import { fallsShort, surplusOf } from "./repeats.ts";

/** A note names this many students, and counts the rest. */
export const SHOWN_NAMES = 5;
const NO_MARGINS = `${option("margin", "none")} ${
  option("totalMargin", "none")
}`;

/** Why not one pair was made. Needs at least two students. About O(N log N). */
export function noteOnNoPairs(pool: Pool, rule: Rule): string {
  const { roster, haveMet } = pool;
  if (hasPairWithoutMargins(pool)) {
    const pair = haveMet ? "new pair" : "pair";
    const margins = `the margins${defaultsIn(rule)}`;
    return `${margins} allow no ${pair}; lift them with ${NO_MARGINS}`;
  }
  const needs = [];
  if (roster.classes.length > 0) needs.push("in one class");
  if (roster.sides.length > 0) needs.push("on different sides");
  if (haveMet) needs.push("new to each other");
  return `no two students are ${listed(needs)}`;
}

/** The default margins that are in force, as text. A `margin` replaces them all. */
function defaultsIn({ margin, totalMargin }: Rule): string {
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
export function notesOnClasses({ roster, next }: Matching): string[] {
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

  const notes: string[] = [];
  if (withoutClassmates.length > 0) {
    notes.push(`${theyHave(roster, withoutClassmates)} no classmate`);
  }
  if (surplus.length > 0) {
    notes.push(
      `${theyHave(roster, surplus)} no partner, as their side has a surplus`,
    );
  }
  if (oddOnesOut.length > 0) {
    notes.push(
      `${theyHave(roster, oddOnesOut)} no partner, as sides allow no trio`,
    );
  }
  if (blocked.length > 0) {
    const where = inClassesOf(roster, blocked);
    const goal = sides.length > 0
      ? `make all the pairs that the sides allow${where}`
      : `place everyone${where} with at most one trio`;
    notes.push(
      `the margins leave no way to ${goal}; lift them with ${NO_MARGINS}`,
    );
  }
  if (tooLarge.length > 0) {
    notes.push(
      `another trio may give smaller gaps${inClassesOf(roster, tooLarge)}, ` +
        `as the best is sought only among up to ${LIMITS.bestTrioStudents} students`,
    );
  }
  return notes;
}

function theyHave(roster: Roster, students: readonly number[]): string {
  const verb = students.length === 1 ? "has" : "have";
  return `${namesOf(roster, students)} ${verb}`;
}

function inClassesOf(roster: Roster, students: readonly number[]): string {
  if (roster.classCount === 1) return "";
  const noun = students.length === 1 ? "class" : "classes";
  return ` in the ${noun} of ${namesOf(roster, students)}`;
}

/** The first few names in quotes, and how many more there are. O(students). */
export function namesOf({ names }: Roster, students: Iterable<number>): string {
  return listed([...students], SHOWN_NAMES, (one) => quote(names.text(one)));
}
