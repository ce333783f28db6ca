/**
 * Says why a matching left students alone. It blames the margins or the earlier
 * groups only where they are certainly the cause.
 */

import { range } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { ALONE, classesOf, type Pool } from "../pool.ts";
import type { Roster } from "../roster/roster.ts";
import { DEFAULT_RULE, type Rule } from "../rule.ts";
import { groupOf, type Matching } from "./matching.ts";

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

/**
 * The default margins that are in force, as text. It is empty if a `margin` was
 * given, as `checkQuery` has then mentioned the default for the total.
 */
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
 * For a matching of `everyone`: the classes that could not be made into pairs
 * and at most one trio, and those whose trio may not be the best. About O(N).
 */
export function notesOnClasses({ pool, next }: Matching): string[] {
  const { roster, haveMet } = pool;
  const withoutClassmates: number[] = [];
  const withNobodyNew: number[] = [];
  // These two hold classes, each as its first student. A class is blocked if it
  // has someone alone, or more than one trio.
  const blocked: number[] = [];
  const tooLarge: number[] = [];
  for (const members of classesOf(roster)) {
    const alone = members.filter((student) => next[student] === ALONE);
    const trios = members.filter((student) =>
      groupOf(next, student).length === 3
    ).length / 3;
    const metAll = alone.filter((student) =>
      members.every((other) => other === student || haveMet?.(student, other))
    );
    if (members.length === 1) withoutClassmates.push(members[0]);
    else if (metAll.length > 0) {
      metAll.forEach((student) => withNobodyNew.push(student));
    } else if (alone.length > 0 || trios > 1) blocked.push(members[0]);
    else if (trios === 1 && members.length > LIMITS.bestTrioStudents) {
      tooLarge.push(members[0]);
    }
  }

  const notes: string[] = [];
  if (withoutClassmates.length > 0) {
    notes.push(`${theyHave(roster, withoutClassmates)} no classmate`);
  }
  if (withNobodyNew.length > 0) {
    const whom = roster.classCount > 1 ? "everyone in their class" : "everyone";
    notes.push(`${theyHave(roster, withNobodyNew)} met ${whom}`);
  }
  if (blocked.length > 0) {
    notes.push(noteOnBlocked(pool, inClassesOf(roster, blocked)));
  }
  if (tooLarge.length > 0) {
    notes.push(
      `another trio may give smaller gaps${inClassesOf(roster, tooLarge)}, ` +
        `as the best is sought only among up to ${LIMITS.bestTrioStudents} students`,
    );
  }
  return notes;
}

/**
 * With neither margins nor earlier groups, any class of two or more can be
 * placed. So one of them is to blame, and this says which.
 */
function noteOnBlocked({ margins, haveMet }: Pool, where: string): string {
  const noWay = `leave no way to place everyone${where} with at most one trio`;
  const hasMargins = [...margins.subjects, margins.total].some(Number.isFinite);
  if (!hasMargins) return `the earlier groups ${noWay}`;
  if (!haveMet) return `the margins ${noWay}; lift them with ${NO_MARGINS}`;
  return `the margins and the earlier groups together ${noWay}; try ${NO_MARGINS}`;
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
