/**
 * Which pairs are wanted, and the one check of those options, which the command
 * and the library both call.
 *
 * Two students are rivals if their marks in each subject differ by at most that
 * subject's margin, and their totals by at most the total margin. If the roster
 * has classes, they must be in the same one. If it has sides, such as two schools,
 * they must be on different ones.
 */

import { OptionError, wrongOption } from "../input_error.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { describe, plural } from "../wording.ts";
import type { Weights } from "./gaps.ts";
import { placesOf, tenTo, toUnits } from "./roster/decimal.ts";
import type { Roster } from "./roster/roster.ts";

/** The most by which two marks may differ, or no limit. */
type Margin = number | "none";

/** The contest's margins. The total's holds only if no margin at all is given. */
export const DEFAULT_RULE = { margin: 5, totalMargin: 10 } as const;

export interface Query {
  readonly margin?: Margin | readonly Margin[];
  readonly totalMargin?: Margin;
  /** Only the pairs with a student of this name, which someone must have. */
  readonly for?: string;
  readonly weights?: Weights;
  /**
   * When each student gets one partner: make the most pairs, with the least sum
   * of gaps. Otherwise the closest pair is matched first.
   */
  readonly optimal?: boolean;
  /** As `optimal`, with no margins by default, and with trios and repeats where they are needed. */
  readonly everyone?: boolean;
}

/** Options as they were given. Their margins and weights may be anything. */
interface GivenOptions extends Pick<Query, "for" | "optimal" | "everyone"> {
  readonly margin?: unknown;
  readonly totalMargin?: unknown;
  readonly weights?: unknown;
}

/** Whether the query wants the best matching, and not the closest pair first. */
export function isBest(
  { optimal = false, everyone = false }: GivenOptions,
): boolean {
  return optimal || everyone;
}

/** The options as a query. Refuses those that are wrong whatever the students are. */
export function queryFrom(given: GivenOptions): Query {
  const { margin, totalMargin, weights, optimal, everyone } = given;
  return {
    margin: Array.isArray(margin)
      ? Array.from(margin, (one) => checkedMargin("margin", one))
      : optionalMargin("margin", margin),
    totalMargin: optionalMargin("totalMargin", totalMargin),
    weights: checkedWeights(weights),
    for: given.for,
    optimal,
    everyone,
  };
}

/** Refuses margins and weights that do not suit this many subjects. */
export function checkQuery(
  { margin, weights }: Query,
  subjects: number,
): void {
  const each = `one for each of ${plural(subjects, "subject")}`;
  if (Array.isArray(weights) && weights.length !== subjects) {
    const found = plural(weights.length, "weight");
    throw wrongOption("weights", found, `"sd", or ${each}`);
  }
  const margins = Array.isArray(margin) ? margin.length : 1;
  if (margins !== 1 && margins !== subjects) {
    const wanted = subjects > 1 ? `one, or ${each}` : "one";
    throw wrongOption("margin", plural(margins, "margin"), wanted);
  }
}

/** How many nearest rivals each student gets. Refuses what is no such number. */
export function checkedNearest(count: unknown): number {
  if (typeof count === "number" && count >= 1 && Math.floor(count) === count) {
    return count;
  }
  const wanted = "a whole number of nearest rivals, from 1 up";
  throw new OptionError(`found ${describe(count)}, wanted ${wanted}`);
}

function optionalMargin(name: string, margin: unknown): Margin | undefined {
  return margin === undefined ? undefined : checkedMargin(name, margin);
}

function checkedMargin(name: string, margin: unknown): Margin {
  if (margin === "none" || (typeof margin === "number" && margin >= 0)) {
    return margin;
  }
  throw wrongOption(
    name,
    `the margin ${describe(margin)}`,
    'a number that is not negative, or "none"',
  );
}

function checkedWeights(weights: unknown): Weights | undefined {
  if (weights === undefined || weights === "sd") return weights;
  if (!Array.isArray(weights)) {
    throw wrongOption(
      "weights",
      describe(weights),
      '"sd", or a list of numbers',
    );
  }
  return Array.from(weights, (weight: unknown) => {
    if (typeof weight === "number" && weight >= 0 && weight < TOO_LARGE) {
      return weight;
    }
    throw wrongOption(
      "weights",
      `the weight ${describe(weight)}`,
      `a number from 0 up and below 1e${LIMITS.digits}`,
    );
  });
}

/** The margins in a roster's whole units. Any of them may be `Infinity`. */
export interface UnitMargins {
  readonly subjects: readonly number[];
  readonly total: number;
}

/** Needs one margin, or one for each subject, and none negative. */
export function unitMarginsOf(
  query: Query,
  { subjects, places }: Roster,
): UnitMargins {
  const { margin = DEFAULT_RULE.margin } = query;
  const totalMargin = query.totalMargin ??
    (query.margin === undefined ? DEFAULT_RULE.totalMargin : "none");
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
