/** The rule that makes two students rivals: as it is given, and in a roster's units. */

import { LIMITS } from "../limits.ts";
import { placesOf, tenTo, toUnits } from "./roster/decimal.ts";
import type { Roster } from "./roster/roster.ts";

/** The most by which two marks may differ, or no limit. */
export type Margin = number | "none";

/** How close two students must be, as `RivalOptions` describes it. */
export interface Rule {
  readonly margin?: Margin | readonly Margin[];
  readonly totalMargin?: Margin;
}

/** The contest problem's rule. */
export const DEFAULT_RULE = { margin: 5, totalMargin: 10 } as const;

/** A rule in a roster's units. Any of its numbers may be `Infinity`. */
export interface Ranges {
  readonly subjects: readonly number[];
  readonly total: number;
}

/** Needs one margin, or one for each subject, and none negative. O(subjects). */
export function rangesOf(rule: Rule, { subjects, places }: Roster): Ranges {
  const { margin = DEFAULT_RULE.margin } = rule;
  const { totalMargin = DEFAULT_RULE.totalMargin } = rule;
  const margins = [margin].flat();
  return {
    subjects: Array.from(
      { length: subjects },
      (_, s) => inUnits(margins[s] ?? margins[0], places),
    ),
    total: inUnits(totalMargin, places),
  };
}

/** Rounds down: differences are whole units, so a margin's finer digits cannot matter. */
function inUnits(margin: Margin, places: number): number {
  if (margin === "none") return Infinity;
  const marginPlaces = placesOf(margin);
  if (marginPlaces >= 0) return toUnits(margin, marginPlaces, places);
  // A computed margin, such as 0.7 - 0.4, is noise past its 15th digit.
  const units = (margin * tenTo(places)).toPrecision(LIMITS.digits);
  return Math.floor(Number(units));
}
