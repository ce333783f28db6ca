/**
 * The rule that makes two students rivals. Their marks in each subject differ
 * by at most that subject's margin, and their totals by at most the total
 * margin. If the roster has classes, they must be in the same one. If it has
 * sides, such as two schools, they must be on different ones.
 *
 * A `Rule` holds the margins as the user gave them, and `UnitMargins` holds them in
 * the roster's whole units.
 */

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

/** The contest's margins. The total's holds only if no margin at all is given. */
export const DEFAULT_RULE = { margin: 5, totalMargin: 10 } as const;

/** A rule in a roster's units. Any of its numbers may be `Infinity`. */
export interface UnitMargins {
  readonly subjects: readonly number[];
  readonly total: number;
}

/** Needs one margin, or one for each subject, and none negative. */
export function unitMarginsOf(
  rule: Rule,
  { subjects, places }: Roster,
): UnitMargins {
  const { margin = DEFAULT_RULE.margin } = rule;
  const totalMargin = rule.totalMargin ??
    (rule.margin === undefined ? DEFAULT_RULE.totalMargin : "none");
  const given = [margin].flat();
  return {
    subjects: Array.from(
      { length: subjects },
      (_, s) => inUnits(given[s] ?? given[0], places),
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
