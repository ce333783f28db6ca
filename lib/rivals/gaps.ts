/**
 * A pair's gap is the sum of its subjects' differences, each times a weight.
 * Searches see it as the taxicab distance between points with whole
 * coordinates, so that ties are ties and sums are exact.
 *
 * Each subject has a factor: its weight or, under "sd", 1 / its deviation. To
 * make the factors whole, all are multiplied by one scale, which changes no
 * comparison of gaps. Factors of 1 and 0.25 become 100 and 25, and differences of
 * 3 and 4 then make a gap of 3 × 100 + 4 × 25 = 400. If that scale would make sums
 * too large to be exact, a smaller one is used, and the points are rounded.
 */

import { unexpected } from "../input_error.ts";
import type { UnitMargins } from "./query.ts";
import { placesOf, tenTo } from "./roster/decimal.ts";
import { extremesOf, type Roster } from "./roster/roster.ts";

/** One for each subject, or "sd" to divide each by its standard deviation. */
export type Weights = readonly number[] | "sd";

/** The students as points. */
export interface Space {
  /** Laid out as a roster's marks are. Where nothing is scaled, they are the marks. */
  readonly points: Float64Array;
  /** No two rivals are further apart. */
  readonly widest: number;
  /** Whether the points were rounded, so that equal differences in marks may give unequal gaps. */
  readonly isRounded: boolean;
}

/** What a user is told of a space that `isRounded`. */
export const ROUNDED_FOR_SEARCH: string =
  "rounded the marks for the search, as their gaps have too many digits to sum exactly; " +
  "gaps that tie, or nearly do, may be taken in either order";

/** Sums of gaps stay below this, so that the solver can halve them and stay exact. */
const EXACT_LIMIT = 2 ** 49;
/** To round a factor this large changes it by less than a millionth. */
const LARGE_FACTOR = 1e6;

/** By subject: what its difference is multiplied by. Needs checked weights. */
export function factorsOf(
  roster: Roster,
  weights?: Weights,
): readonly number[] {
  const { subjects, size, places } = roster;
  if (weights === undefined || size === 0) return new Array(subjects).fill(1);
  if (weights !== "sd") return weights;
  return Array.from({ length: subjects }, (_, subject) => {
    const deviation = deviationOf(roster, subject);
    return deviation > 0 ? tenTo(places) / deviation : 0;
  });
}

/** The marks as they are. Refuses gaps too large to be exact. */
export function unweightedSpace(roster: Roster, margins: UnitMargins): Space {
  const widest = widestGap(roster, factorsOf(roster), margins);
  if (widest > Number.MAX_SAFE_INTEGER) {
    throw unexpected(
      "gaps with too many digits to stay exact",
      "smaller margins, or the marks rounded to 13 digits",
    );
  }
  return { points: roster.marks, widest, isRounded: false };
}

/**
 * A space in which a whole matching's gaps sum exactly. It is true to the marks
 * and weights if their digits leave room for that, and else rounded. No sum may
 * exceed `gapsInSum` times the widest gap.
 */
export function weightedSpace(
  roster: Roster,
  margins: UnitMargins,
  weights?: Weights,
  gapsInSum: number = roster.size,
): Space {
  const { marks, subjects } = roster;
  const factors = factorsOf(roster, weights);
  const widest = widestGap(roster, factors, margins);
  // Both a sum of gaps and the furthest coordinate must stay exact.
  const largestSum = gapsInSum * (widest + 1);
  const furthest = widestGap(roster, factors);
  const largestScale = EXACT_LIMIT / Math.max(largestSum, furthest);
  if (weights === undefined && largestScale >= 1) {
    return { points: marks, widest, isRounded: false };
  }
  const scaled = scaledFactors(factors, largestScale);
  // Points are measured from the first student's, which keeps them small.
  const points = marks.map((mark, at) =>
    Math.round((mark - marks[at % subjects]) * scaled[at % subjects])
  );
  return {
    points,
    // Rounding can add 1 in each subject.
    widest: Math.ceil(widestGap(roster, scaled, margins)) + subjects,
    isRounded: !scaled.every(Number.isInteger),
  };
}

/**
 * The factors times the power of ten that makes them whole, or times
 * `largestScale` if that is less.
 */
function scaledFactors(
  factors: readonly number[],
  largestScale: number,
): number[] {
  const places = factors.map(placesOf);
  // `placesOf` gives -1 for a factor such as 1 / 3, which no power of ten makes whole.
  const wholeScale = places.includes(-1)
    ? Infinity
    : tenTo(Math.max(...places));
  if (wholeScale < largestScale) {
    return factors.map((factor) => Math.round(factor * wholeScale));
  }
  // With a whole factor, equal differences in marks stay equal between points.
  // So a factor is rounded wherever that hardly changes it.
  return factors.map((factor) => factor * largestScale)
    .map((factor) => factor > LARGE_FACTOR ? Math.round(factor) : factor);
}

/** Two students' gap in marks, for notes and results. */
export function gapOf(
  { marks, subjects, places }: Roster,
  factors: readonly number[],
  a: number,
  b: number,
): number {
  const units = factors.reduce(
    (sum, factor, s) =>
      sum +
      factor * Math.abs(marks[a * subjects + s] - marks[b * subjects + s]),
    0,
  );
  return units / tenTo(places);
}

/** The most that the gap between two students can be, if they are within `margins`. */
function widestGap(
  roster: Roster,
  factors: readonly number[],
  margins?: UnitMargins,
): number {
  return factors.reduce((sum, factor, subject) => {
    const [lowest, highest] = extremesOf(roster, subject);
    const spread = roster.size > 0 ? highest - lowest : 0;
    const margin = margins?.subjects[subject] ?? Infinity;
    return sum + factor * Math.min(margin, spread);
  }, 0);
}

/** A subject's sample standard deviation, as spreadsheets and R give it. */
function deviationOf(
  { marks, subjects, size }: Roster,
  subject: number,
): number {
  const column = Float64Array.from(
    { length: size },
    (_, k) => marks[k * subjects + subject] - marks[subject],
  );
  const mean = column.reduce((sum, mark) => sum + mark) / size;
  return Math.sqrt(
    column.reduce((sum, mark) => sum + (mark - mean) ** 2, 0) / (size - 1),
  );
}
