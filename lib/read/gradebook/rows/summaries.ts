/**
 * Knows a row of means or sums by its numbers, whatever its name.
 *
 * Such a row stands first, or among the last few. It holds the mean or the sum
 * of the other rows in every subject. A real student can do so by chance, as 2
 * does beside 1 and 3, so a row is only reported where that is unlikely.
 *
 * A summary does not count itself, and two at the foot do not count each other:
 *
 *     ada   10    74
 *     bo    31    15
 *     all   41    89    the sums of the rows above the footer
 *     each  20.5  44.5  their means
 */

import { range } from "../../../arrays.ts";
import { placesOf, tenTo } from "../../../rivals/roster/decimal.ts";
import { extremesOf, type Roster } from "../../../rivals/roster/roster.ts";
import { quote } from "../../../wording.ts";
import { optionToExclude } from "./remarks.ts";

/** What a summary row holds. */
type SummaryKind = "mean" | "sum";

const KINDS: readonly SummaryKind[] = ["mean", "sum"];
const MOST_FOOTER_ROWS = 5;
/**
 * A row is reported only if a real student would match with at most this chance.
 * The first row and the last five are tried, so a gradebook has several times this
 * chance of a false report.
 */
const MOST_CHANCE = 1 / 250;

/** Each subject's sum and count over every row, as a spreadsheet would take them. */
export class Summaries {
  readonly #sums: Float64Array;
  readonly #counts: Float64Array;

  constructor(subjects: number) {
    this.#sums = new Float64Array(subjects);
    this.#counts = new Float64Array(subjects);
  }

  /** Takes a row's marks, with NaN for none. */
  add(scores: Float64Array): void {
    for (let s = 0; s < scores.length; s++) {
      if (Number.isNaN(scores[s])) continue;
      this.#sums[s] += scores[s];
      this.#counts[s]++;
    }
  }

  /** A note on each student who seems to be a summary. O(subjects), and O(N) for each that fits. */
  notes(roster: Roster, lines: Int32Array): string[] {
    return Array.from(this.#find(roster), ([student, kind]) => {
      const name = roster.names.text(student);
      return `line ${lines[student]}: ${quote(name)} holds the ${kind} ` +
        "of the others in every subject; " +
        `if that is no student, use ${optionToExclude(name)}`;
    });
  }

  #find(roster: Roster): Map<number, SummaryKind> {
    const { size } = roster;
    const found = new Map<number, SummaryKind>();
    if (size === 0) return found;
    const lastRows = [...range(Math.max(0, size - MOST_FOOTER_ROWS), size)];
    // First, each row against all the others.
    for (const student of [0, ...lastRows]) {
      const kind = this.#kindOf(roster, student, [student]);
      if (kind) found.set(student, kind);
    }
    // Two summaries spoil each other's totals. So also try each run of last rows
    // as a footer, and leave it all out of the totals. It must start with a summary.
    for (const start of lastRows.keys()) {
      const footer = lastRows.slice(start);
      const [top] = footer;
      const topKind = found.get(top) ?? this.#kindOf(roster, top, footer);
      if (topKind === undefined) continue;
      for (const student of footer) {
        const kind = this.#kindOf(roster, student, footer);
        if (kind) found.set(student, kind);
      }
    }
    return found;
  }

  /** Which summary the student holds, if chance is an unlikely cause. It sums all rows but the `uncounted`. */
  #kindOf(
    roster: Roster,
    student: number,
    uncounted: readonly number[],
  ): SummaryKind | undefined {
    const kind = KINDS.find((kind) =>
      this.#holds(roster, student, kind, uncounted)
    );
    if (kind && chanceOf(roster, student, kind) <= MOST_CHANCE) return kind;
  }

  #holds(
    roster: Roster,
    student: number,
    kind: SummaryKind,
    uncounted: readonly number[],
  ): boolean {
    return this.#sums.every((all, s) => {
      const count = this.#counts[s] - uncounted.length;
      const sum = uncounted.reduce(
        (rest, k) => rest - markOf(roster, k, s),
        all,
      );
      const mark = markOf(roster, student, s);
      // A mean may have been rounded to its last digit.
      const rounding = kind === "mean" ? stepOf(mark) / 2 : 0;
      const miss = Math.abs((kind === "mean" ? sum / count : sum) - mark);
      return count >= 2 && miss <= rounding + 1e-9 * Math.abs(mark);
    });
  }
}

/**
 * The chance of just these marks, if each were drawn from between its subject's
 * extremes. If those are 41 and 90, counting this row too, a whole mark is one of
 * 50, and so has the chance 1/50. The subjects' chances multiply.
 */
function chanceOf(roster: Roster, student: number, kind: SummaryKind): number {
  // Marks crowd about their mean, which makes one there about twice as likely.
  const crowding = kind === "mean" ? 2 : 1;
  let chance = 1;
  for (let s = 0; s < roster.subjects; s++) {
    const [lowest, highest] = extremesOf(roster, s);
    const spread = (highest - lowest) / tenTo(roster.places);
    const step = stepOf(markOf(roster, student, s));
    if (spread > 0) chance *= crowding * step / (spread + step);
  }
  return chance;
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
