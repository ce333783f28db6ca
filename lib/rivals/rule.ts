import { unexpected } from "../input_error.ts";
import { counted, describe } from "../wording.ts";
import { EXACT_NUMBER, placesOf, toUnits } from "./roster/decimal.ts";
import type { Roster } from "./roster/roster.ts";

/** How close two students must be, as `RivalOptions` describes it. */
export interface Rule {
  readonly margin?: number | readonly number[];
  readonly totalMargin?: number | "none";
}

/** A rule in a roster's units. */
export interface Reach {
  readonly subjects: readonly number[];
  /** May be `Infinity`. */
  readonly total: number;
}

/** Refuses a rule that is malformed, or has the wrong number of margins. */
export function reachOf(
  { margin = 5, totalMargin = 10 }: Rule,
  { subjects, places, size }: Roster,
): Reach {
  const inUnits = (value: unknown): number => {
    const own = typeof value === "number" ? placesOf(value) : -1;
    if (own < 0) {
      throw unexpected(`the margin ${describe(value)}`, EXACT_NUMBER);
    }
    // Differences are whole units, so a margin's finer digits cannot matter.
    return toUnits(value as number, own, places);
  };
  const margins = Array.from(
    Array.isArray(margin) ? margin : [margin],
    inUnits,
  );
  if (margins.length !== 1 && margins.length !== subjects && size > 0) {
    throw unexpected(
      counted(margins.length, "margin"),
      `one, or one for each of ${counted(subjects, "subject")}`,
    );
  }
  return {
    subjects: Array.from(
      { length: subjects },
      (_, s) => margins[s] ?? margins[0],
    ),
    total: totalMargin === "none" ? Infinity : inUnits(totalMargin),
  };
}
