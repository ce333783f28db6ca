/**
 * Knows a summary by its numbers, whatever it is called. It stands first or among
 * the last few rows, and holds the others' mean or sum in every subject:
 *
 *     ada   10    74
 *     bo    31    15
 *     all   41    89     the sums of the rows above
 *     each  20.5  44.5   their means
 *
 * A student can do that by chance, as 2 does beside 1 and 3. So it counts only
 * where that chance is small.
 */
import { range } from "../../arrays.ts";
import { placesOf, tenTo } from "../../rivals/roster/decimal.ts";
import { extremesOf, type Roster } from "../../rivals/roster/roster.ts";

const MOST_FOOTER_ROWS = 5;
/** The most that the chance may be. */
const MOST_CHANCE = {
  /** For a sum, or a mean with more decimal places than any student has. */
  unusual: 1 / 250,
  /** For marks that look like anyone's, on the first row or the last. */
  atEnd: 1 / 2000,
  /** For such marks with other rows below them, where few summaries stand. */
  inside: 1 / 50_000,
};

/** Each subject's sum and count, as a spreadsheet would take them: with absentees' other marks. */
export class Totals {
  readonly sums: Float64Array;
  readonly counts: Float64Array;

  constructor(subjects: number) {
    this.sums = new Float64Array(subjects);
    this.counts = new Float64Array(subjects);
  }

  /** Takes a row's marks, with NaN for none. */
  add(marks: ArrayLike<number>): void {
    for (let s = 0; s < marks.length; s++) {
      if (Number.isNaN(marks[s])) continue;
      this.sums[s] += marks[s];
      this.counts[s]++;
    }
  }
}

/** The students who hold a mean or a sum. `totals` counts all of the roster, and may count more. */
export function meansAndSums(roster: Roster, totals: Totals): number[] {
  const { size } = roster;
  const lastRows = [...range(Math.max(0, size - MOST_FOOTER_ROWS), size)];
  // No summary counts another, so try each of the last rows as the top of a footer.
  const top = lastRows.findIndex((student, at) =>
    isSummary(roster, student, totals, lastRows.slice(at))
  );
  const footer = top < 0 ? [] : lastRows.slice(top);
  const found = footer.filter((k) => isSummary(roster, k, totals, footer));
  const isAtHead = size > 0 && isSummary(roster, 0, totals, [0, ...footer]);
  return isAtHead ? [0, ...found] : found;
}

function isSummary(
  roster: Roster,
  student: number,
  totals: Totals,
  uncounted: readonly number[],
): boolean {
  const subjects = Array.from(totals.sums, (all, s) => {
    const mark = markOf(roster, student, s);
    const sum = uncounted.reduce((rest, k) => rest - markOf(roster, k, s), all);
    return { s, mark, sum, count: totals.counts[s] - uncounted.length };
  });
  const isNear = (mark: number, exact: number, rounding: number): boolean =>
    Math.abs(exact - mark) <= rounding + 1e-9 * Math.abs(mark);
  const isSum = subjects.every(({ mark, sum }) => isNear(mark, sum, 0));
  const isMean = subjects.every(({ mark, sum, count }) =>
    isNear(mark, sum / count, stepOf(mark) / 2)
  );
  if (!(isSum || isMean) || subjects.some(({ count }) => count < 2)) {
    return false;
  }

  // Between the extremes 41 and 90, a whole mark is one of 50, so has the chance
  // 1/50. Marks crowd about their mean, which makes one there twice as likely.
  let chance = 1;
  for (const { s, mark } of subjects) {
    const [lowest, highest] = extremesOf(roster, s);
    const spread = (highest - lowest) / tenTo(roster.places);
    const step = stepOf(mark);
    if (spread > 0) chance *= (isSum ? 1 : 2) * step / (spread + step);
  }
  const isFinerThanOthers = subjects.some(({ s, mark }) =>
    range(0, roster.size).every((k) =>
      uncounted.includes(k) || stepOf(markOf(roster, k, s)) > stepOf(mark)
    )
  );
  if (isSum || isFinerThanOthers) return chance <= MOST_CHANCE.unusual;
  const isAtEnd = student === 0 || student === roster.size - 1;
  return chance <= (isAtEnd ? MOST_CHANCE.atEnd : MOST_CHANCE.inside);
}

/**
 * Which of the rows `named` Max or Min are summaries, as those are students' names
 * too. No mark in their section may lie beyond theirs, and they must be:
 *
 * - both together, next to a summary or at the foot; or
 * - just below a summary, and at the foot or with exactly the section's extremes.
 *
 * `sectionEnds` has the first student below each known summary, in order.
 */
export function maxAndMin(
  roster: Roster,
  named: ReadonlyMap<number, "max" | "min">,
  sectionEnds: readonly number[],
): number[] {
  if (named.size === 0) return [];
  const found: number[] = [];
  let start = 0;
  for (const end of new Set([...sectionEnds, roster.size])) {
    const section = range(start, end).filter((k) => !named.has(k));
    /** How far the row's marks lie beyond the section's, in each subject. */
    const margins = (row: number): number[] =>
      Array.from({ length: roster.subjects }, (_, s) => {
        const sign = named.get(row) === "max" ? 1 : -1;
        const lead = (k: number): number =>
          sign * (markOf(roster, row, s) - markOf(roster, k, s));
        return section.reduce((least, k) => Math.min(least, lead(k)), Infinity);
      });
    const isBound = (row: number): boolean =>
      named.has(row) && (section.length > 0 || row >= end) &&
      margins(row).every((margin) => margin >= 0);
    const isPair = (top: number): boolean =>
      named.get(top) !== named.get(top + 1) && isBound(top) && isBound(top + 1);
    const pair = [end - 2, end].find((top) => top >= start && isPair(top));
    if (pair !== undefined) found.push(pair, pair + 1);
    else if (
      isBound(end) && (end === roster.size - 1 || !margins(end).some(Boolean))
    ) {
      found.push(end);
    }
    start = end;
  }
  return found;
}

/** The unit of a mark's last digit: 0.01 for 6.33. It is 0 for too many digits to count. */
function stepOf(mark: number): number {
  const places = placesOf(Math.abs(mark));
  return places < 0 ? 0 : 1 / tenTo(places);
}

function markOf(roster: Roster, student: number, subject: number): number {
  const { marks, subjects, places } = roster;
  return marks[student * subjects + subject] / tenTo(places);
}
