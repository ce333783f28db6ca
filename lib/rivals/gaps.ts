/**
 * A pair's gap is the sum of its subjects' differences, each times a weight.
 * Searches see it as the taxicab distance between points with whole
 * coordinates, so that ties are ties and sums are exact.
 */

import { unexpected } from "../input_error.ts";
import { TOO_LARGE } from "../limits.ts";
import { describe, listed, plural } from "../wording.ts";
import { placesOf, tenTo } from "./roster/decimal.ts";
import { extremesOf, type Roster } from "./roster/roster.ts";
import type { Ranges } from "./rule.ts";

/** One for each subject, or "sd" to divide each by its standard deviation. */
export type Weights = readonly number[] | "sd";

/** The students as points. */
export interface Space {
  /** Laid out as a roster's marks are, and often those very marks. */
  readonly points: Float64Array;
  /** No two rivals are further apart. */
  readonly widest: number;
}

/** So that sums of gaps, and of the duals beside them, stay exact in halves. */
const MOST_IN_ALL = 2 ** 49;
/** A factor this large loses nothing to speak of as a whole number, and then keeps ties. */
const LARGE_FACTOR = 1e6;

/** A factor for each subject. Refuses bad weights. O(N). */
export function factorsOf(
  roster: Roster,
  weights?: Weights,
): readonly number[] {
  const { subjects, size, places } = roster;
  if (weights === undefined || size === 0) return new Array(subjects).fill(1);
  if (weights === "sd") {
    return Array.from({ length: subjects }, (_, subject) => {
      const deviation = deviationOf(roster, subject);
      return deviation > 0 ? tenTo(places) / deviation : 0;
    });
  }
  const isWeight = (value: unknown): boolean =>
    typeof value === "number" && value >= 0 && value < TOO_LARGE;
  if (
    Array.isArray(weights) && weights.length === subjects &&
    Array.from(weights).every(isWeight)
  ) return weights;
  throw unexpected(
    Array.isArray(weights)
      ? `the weights ${listed(weights.map(describe))}`
      : describe(weights),
    `"sd", or a weight from 0 up for each of ${plural(subjects, "subject")}`,
  );
}

/** The marks as they are. Refuses gaps too large to be exact. O(N). */
export function plainSpace(roster: Roster, ranges: Ranges): Space {
  const widest = widthOf(roster, factorsOf(roster), ranges);
  if (!(widest > Number.MAX_SAFE_INTEGER)) {
    return { points: roster.marks, widest };
  }
  throw unexpected(
    "gaps with too many digits to stay exact",
    "smaller margins, or the marks rounded to 13 digits",
  );
}

/**
 * A space in which a whole matching's gaps sum exactly. It is true to the marks
 * and weights if their digits leave room for that, and else rounded. O(N).
 */
export function weightedSpace(
  roster: Roster,
  ranges: Ranges,
  weights?: Weights,
): Space {
  const { marks, subjects, size } = roster;
  const factors = factorsOf(roster, weights);
  const widest = widthOf(roster, factors, ranges);
  const room = MOST_IN_ALL /
    Math.max(size * (widest + 1), widthOf(roster, factors));
  if (weights === undefined && room >= 1) return { points: marks, widest };
  const places = factors.map(placesOf);
  const scale = Math.min(
    room,
    places.includes(-1) ? room : tenTo(Math.max(...places)),
  );
  const scaled = factors.map((factor) => factor * scale).map((factor) =>
    scale < room || factor > LARGE_FACTOR ? Math.round(factor) : factor
  );
  return {
    points: marks.map((mark, at) =>
      Math.round((mark - marks[at % subjects]) * scaled[at % subjects])
    ),
    widest: Math.ceil(widthOf(roster, scaled, ranges)) + subjects,
  };
}

/** Two students' gap in marks, as people are told it. O(subjects). */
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

/** The most that the gap between two students can be, if they are within `ranges`. */
function widthOf(
  roster: Roster,
  factors: readonly number[],
  ranges?: Ranges,
): number {
  return factors.reduce((sum, factor, subject) => {
    const [lowest, highest] = extremesOf(roster, subject);
    return sum +
      factor *
        Math.min(ranges?.subjects[subject] ?? Infinity, highest - lowest || 0);
  }, 0);
}

/** The sample's, as spreadsheets and R give it. */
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
