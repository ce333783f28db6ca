/**
 * Finds the summaries that have no known label, once all rows are read. Such a row
 * stands first or among the last few, and holds the others' mean or sum in every
 * subject. Max and Min need their marks checked too, as they are also names.
 *
 *     ada   10    74
 *     bo    31    15
 *     all   41    89     the sums of the rows above
 *     each  20.5  44.5   their means
 *     cy    12    60     a question: is a row below the last summary a student?
 *
 * A student can hold the mean by chance, as 2 does beside 1 and 3. So a row is left
 * out only where that chance is tiny. Short of that, it may be a question.
 */
import { range } from "../../arrays.ts";
import { joinList, typed } from "../../typed_text.ts";
import { type InputError, unexpected } from "../../input_error.ts";
import { option } from "../../options.ts";
import { placesOf, tenTo } from "../../rivals/roster/decimal.ts";
import { extremesOf, type Roster } from "../../rivals/roster/roster.ts";
import { listed, plural, quote } from "../../wording.ts";
import type { TableRow } from "../table/table.ts";
import type { StudentList } from "./students.ts";
import { extremeNamed, isSummaryLabel } from "./words.ts";

const MOST_FOOTER_ROWS = 5;
const MOST_NAMES_ASKED = 20;
/** The most that the chance may be, of a student having those very marks. */
const MOST_CHANCE = {
  /** To leave out a sum, or a mean with more decimal places than any student has. */
  unusual: 1 / 250,
  /** To leave out marks that look like anyone's, on the first row or the last. */
  atEnd: 1 / 2000,
  /** To leave out such marks with rows below them, where few summaries stand. */
  inside: 1 / 50_000,
  /** To speak of a mean on the last row at all. */
  doubtful: 1 / 10,
};

/** A row that sums up the students above it. */
interface Summary {
  readonly line: number;
  readonly label: string;
}

/** How a row agrees with the mean or the sum of the others. */
interface Agreement {
  readonly chance: number;
  readonly isSum: boolean;
  /** Whether it has more decimal places than any of them. */
  readonly isFiner: boolean;
}

/** Hears of each row as it is read. A student is known by their number in the list. */
export class Summaries {
  readonly #list: StudentList;
  readonly #firstSubject: number;
  /** The marks of students and absentees, as a spreadsheet's mean counts both. */
  readonly #totals: Totals;
  /** Those and the excluded rows', which that mean may count too. */
  readonly #totalsWithExcluded: Totals;
  readonly #included: Set<number> = new Set();
  /** The students who are called Max or Min. */
  readonly #extremes: Map<number, "max" | "min"> = new Map();
  /** For each labelled summary, how many students are above it. */
  readonly #sectionEnds: number[] = [];
  #lastLabelled: Summary | undefined;
  #lastStudent: TableRow | undefined;
  #aboveLastStudent: TableRow | undefined;

  constructor(list: StudentList, subjects: readonly number[]) {
    this.#list = list;
    this.#firstSubject = Math.min(...subjects);
    this.#totalsWithExcluded = new Totals(subjects.length);
    this.#totals = new Totals(subjects.length);
  }

  addLabelled(line: number, label: string, isExcluded: boolean): void {
    if (this.#list.size === 0 || !isSummaryLabel(label)) return;
    this.#sectionEnds.push(this.#list.size);
    // To exclude a summary says that the rows below it are students.
    this.#lastLabelled = isExcluded ? undefined : { line, label };
  }

  addMarks(marks: ArrayLike<number>, isExcluded: boolean): void {
    this.#totalsWithExcluded.add(marks);
    if (!isExcluded) this.#totals.add(marks);
  }

  /** Takes the student whom the list gets next. */
  addStudent(
    row: TableRow,
    above: TableRow | undefined,
    label: string,
    isIncluded: boolean,
  ): void {
    const extreme = extremeNamed(label);
    if (extreme) this.#extremes.set(this.#list.size, extreme);
    if (isIncluded) this.#included.add(this.#list.size);
    this.#lastStudent = row;
    this.#aboveLastStudent = above;
  }

  /** Which of `all` the list's students are summaries, and the line of the last summary of any kind. */
  among(
    all: Roster,
  ): { summaries: Set<number>; lastLine: number; notes: string[] } {
    const list = this.#list;
    const mayBeSummary = (student: number): boolean =>
      !this.#included.has(student) && !list.hasId(student);
    const computed = new Set([
      ...meansAndSums(all, this.#totalsWithExcluded).filter(mayBeSummary),
      ...meansAndSums(all, this.#totals).filter(mayBeSummary),
    ]);
    const extremes = maxAndMin(all, this.#extremes, this.#sectionEnds)
      .filter(mayBeSummary);
    const summaries = new Set([...computed, ...extremes].sort((a, b) => a - b));

    // Student 0 stands at the head, and so is no part of the footer.
    const footer = [...computed].filter((student) => student > 0)
      .map((k) => ({ line: list.lineOf(k), label: all.names.text(k) }))
      .concat(this.#lastLabelled ?? []);
    const lines = footer.map(({ line }) => line);
    const lastLine = lines.length > 0 ? Math.max(...lines) : Infinity;
    const below = list.studentsBelow(lastLine)
      .filter((k) => !summaries.has(k) && !this.#included.has(k));
    if (below.length > 0) throw this.#questionOn(below, footer, all);

    // Among four students, a mark may well be the mean or the sum.
    const last = all.size - 1;
    const checksLast = all.size > 4 && footer.length === 0 &&
      mayBeSummary(last) && !summaries.has(last);
    const notes = checksLast ? this.#checkLast(all) : [];
    return { summaries, lastLine, notes };
  }

  /** Marks below the last summary may be more summaries, or students who were added later. */
  #questionOn(below: Int32Array, footer: Summary[], all: Roster): InputError {
    const labels = footer.map(({ label }) => label);
    let [rows, remedy] = [plural(below.length, "row"), "delete those rows"];
    if (below.length <= MOST_NAMES_ASKED) {
      const names = Array.from(below, (student) => all.names.text(student));
      rows = listed(names.map(quote));
      remedy = `use ${optionNaming("exclude", names)}`;
    }
    return unexpected(
      `marks for ${rows} below the summary ${listed(labels.map(quote))}`,
      "to know whether they are students.\n" +
        `If they are, name that summary: use ${
          optionNaming("exclude", labels)
        }\n` +
        `If not, ${remedy}`,
      this.#list.lineOf(below[0]),
    );
  }

  /**
   * A last row may agree with the others where chance could explain it. A sum is then a
   * question, and so is a mean that stands apart. Any other mean is a student, with a note.
   */
  #checkLast(all: Roster): string[] {
    const [row, above] = [this.#lastStudent, this.#aboveLastStudent];
    const last = all.size - 1;
    const fit = agreementOf(all, last, this.#totalsWithExcluded, [last]);
    if (!row || !above || !fit || fit.chance > MOST_CHANCE.doubtful) {
      return [];
    }
    const name = all.names.text(last);
    const found = `the others' ${fit.isSum ? "sum" : "mean"}`;
    const followsEmptyRow = row.line > above.line + 1;
    const lacksDetails = above.cells.slice(0, this.#firstSubject)
      .some((cell, column) => cell !== "" && !row.cells[column]);
    if (!(fit.isSum || fit.isFiner || followsEmptyRow || lacksDetails)) {
      return [`kept ${quote(name)} on line ${row.line}, who has ${found}`];
    }
    throw isItAStudent(name, found, row.line);
  }
}

/** The question on a row that `has` something odd. `otherwise` is the option that leaves it out. */
export function isItAStudent(
  name: string,
  has: string,
  line: number,
  otherwise: string = optionNaming("exclude", [name]),
): InputError {
  return unexpected(
    `${quote(name)} with ${has}`,
    "to know whether that row is a student.\n" +
      `If it is, use ${optionNaming("include", [name])}\n` +
      `If not, use ${otherwise}`,
    line,
  );
}

/** The option that excludes or includes the rows with these names. */
export function optionNaming(
  name: "exclude" | "include",
  rows: readonly string[],
): string {
  return option(name, joinList(rows.map(typed)));
}

/** Each subject's sum and count. */
class Totals {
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

/** The students who hold a mean or a sum beyond chance. */
function meansAndSums(roster: Roster, totals: Totals): number[] {
  const { size } = roster;
  const isSummary = (student: number, uncounted: number[]): boolean => {
    const agreement = agreementOf(roster, student, totals, uncounted);
    if (agreement === undefined) return false;
    const { chance, isSum, isFiner } = agreement;
    if (isSum || isFiner) return chance <= MOST_CHANCE.unusual;
    const isAtEnd = student === 0 || student === size - 1;
    return chance <= (isAtEnd ? MOST_CHANCE.atEnd : MOST_CHANCE.inside);
  };
  // No summary counts another, so try each of the last rows as the top of a footer.
  const lastRows = [...range(Math.max(0, size - MOST_FOOTER_ROWS), size)];
  const top = lastRows.findIndex((k, at) => isSummary(k, lastRows.slice(at)));
  const footer = top < 0 ? [] : lastRows.slice(top);
  const found = footer.filter((student) => isSummary(student, footer));
  return size > 0 && isSummary(0, [0, ...footer]) ? [0, ...found] : found;
}

/** Undefined unless the student holds the mean or the sum of `totals`, less the `uncounted` students. */
function agreementOf(
  roster: Roster,
  student: number,
  totals: Totals,
  uncounted: readonly number[],
): Agreement | undefined {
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
  if (!(isSum || isMean) || subjects.some(({ count }) => count < 2)) return;

  // Between the extremes 41 and 90, a whole mark is one of 50, so has the chance
  // 1/50. Marks crowd about their mean, which makes one there twice as likely.
  let chance = 1;
  for (const { s, mark } of subjects) {
    const [lowest, highest] = extremesOf(roster, s);
    const spread = (highest - lowest) / tenTo(roster.places);
    const step = stepOf(mark);
    if (spread > 0) chance *= (isSum ? 1 : 2) * step / (spread + step);
  }
  const isFiner = subjects.some(({ s, mark }) =>
    range(0, roster.size).every((k) =>
      uncounted.includes(k) || stepOf(markOf(roster, k, s)) > stepOf(mark)
    )
  );
  return { chance, isSum, isFiner };
}

/**
 * Which of the rows `named` Max or Min are summaries. No mark in their section may
 * lie beyond theirs, and they must be:
 *
 * - both together, next to a summary or at the foot; or
 * - just below a summary, and at the foot or with exactly the section's extremes.
 */
function maxAndMin(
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
    const leads = (row: number): number[] =>
      Array.from({ length: roster.subjects }, (_, s) => {
        const sign = named.get(row) === "max" ? 1 : -1;
        const lead = (k: number): number =>
          sign * (markOf(roster, row, s) - markOf(roster, k, s));
        return section.reduce((least, k) => Math.min(least, lead(k)), Infinity);
      });
    const isBound = (row: number): boolean =>
      named.has(row) && (section.length > 0 || row >= end) &&
      leads(row).every((lead) => lead >= 0);
    const isPair = (top: number): boolean =>
      named.get(top) !== named.get(top + 1) && isBound(top) && isBound(top + 1);
    const pair = [end - 2, end].find((top) => top >= start && isPair(top));
    if (pair !== undefined) found.push(pair, pair + 1);
    else if (isBound(end)) {
      const isExact = leads(end).every((lead) => lead === 0);
      if (isExact || end === roster.size - 1) found.push(end);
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
