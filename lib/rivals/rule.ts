import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { describe, plural } from "../wording.ts";
import { placesOf, tenTo, toUnits } from "./roster/decimal.ts";
import type { Roster } from "./roster/roster.ts";

/** The most by which two marks may differ, or no limit. */
export type Margin = number | "none";

/** How close two students must be, as `RivalOptions` describes it. */
export interface Rule {
  readonly margin?: Margin | readonly Margin[];
  readonly totalMargin?: Margin;
}

/** The statement's rule. */
export const DEFAULT_RULE = { margin: 5, totalMargin: 10 } as const;

/** A rule in a roster's units. Any of its numbers may be `Infinity`. */
export interface Ranges {
  readonly subjects: readonly number[];
  readonly total: number;
}

/** Refuses a rule that is malformed, or has the wrong number of margins. */
export function rangesOf(
  { margin = DEFAULT_RULE.margin, totalMargin = DEFAULT_RULE.totalMargin }:
    Rule,
  { subjects, places, size }: Roster,
): Ranges {
  const inUnits = (value: unknown): number => {
    if (value === "none") return Infinity;
    if (typeof value !== "number" || !(value >= 0)) {
      throw unexpected(
        `the margin ${describe(value)}`,
        'a number from 0 up, or "none"',
      );
    }
    // Differences are whole units, so a margin's finer digits cannot matter.
    const own = placesOf(value);
    if (own >= 0) return toUnits(value, own, places);
    // A computed margin, such as 0.7 - 0.4, is noise past its 15th digit.
    return Math.floor(
      Number((value * tenTo(places)).toPrecision(LIMITS.digits)),
    );
  };
  const margins = Array.from(
    Array.isArray(margin) ? margin : [margin],
    inUnits,
  );
  if (margins.length !== 1 && margins.length !== subjects && size > 0) {
    throw unexpected(
      plural(margins.length, "margin"),
      `one, or one for each of ${plural(subjects, "subject")}`,
    );
  }
  return {
    subjects: Array.from(
      { length: subjects },
      (_, s) => margins[s] ?? margins[0],
    ),
    total: inUnits(totalMargin),
  };
}

/**
 * Keeps, in order, those of the first `count` in `found` who are rivals of
 * `student`, and returns how many. They must all be in the student's class.
 */
export function keepRivals(
  { marks, subjects, sides }: Roster,
  ranges: Ranges,
  student: number,
  found: Int32Array,
  count: number,
): number {
  const margins = ranges.subjects;
  const own = student * subjects;
  const side = sides.length > 0 ? sides[student] : -1;
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const other = found[kept] = found[at];
    // Arithmetic, because a branch on each subject would be a coin toss.
    let misses = side < 0 ? 0 : +(sides[other] === side);
    let total = 0;
    for (let s = 0, start = other * subjects; s < subjects; s++) {
      const difference = marks[start + s] - marks[own + s];
      misses |= +(Math.abs(difference) > margins[s]);
      total += difference;
    }
    kept += 1 - (misses | +(Math.abs(total) > ranges.total));
  }
  return kept;
}
