/**
 * Says what each row below the header is. Given `--subjects Art`:
 *
 *     Last     First  Email  Art
 *     Set on                 2026-03-04   no student: only dates, above the students
 *     Pisteet                100          no student: only part of a name, above the students
 *     Li       ada    a@x    70           a student
 *     Wu       bo     b@x    abs          an absentee
 *     Student  Test   t@x    70           no student: a known label
 *                            70           no student: no name
 *     Ng       cy            75           a student
 *     Average                72.5         no student: a known label, and a summary
 *     Oduya    dee           60           a question: marks below the last summary
 *
 * A summary with an unknown label shows only by its numbers, once all rows are read.
 * A sheet keeps none of the rows that are no students, so it reads back the same.
 */
import { typed } from "../../fold.ts";
import { type InputError, unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { joinList } from "../../lists.ts";
import { option } from "../../options.ts";
import { Exclusions } from "../../rivals/roster/exclusions.ts";
import type { Roster } from "../../rivals/roster/roster.ts";
import { listed, plural, quote } from "../../wording.ts";
import { isDigit } from "../bytes.ts";
import { linesUp, type TableRow } from "../table/table.ts";
import { type Columns, nameIn, type Preview } from "./columns.ts";
import { MarkReader, markText } from "./marks.ts";
import type { StudentList, Students } from "./students.ts";
import { maxAndMin, meansAndSums, Totals } from "./summaries.ts";
import {
  extremeNamed,
  idColumns,
  isDate,
  isLabel,
  isSummaryLabel,
  nameColumns,
} from "./words.ts";

/** What is to be done with the rows. */
export interface RowOptions {
  /** Names to leave out: each item is one, or a list with commas. */
  readonly exclude?: readonly string[];
  /** Refuses an absent mark. */
  readonly isStrict?: boolean;
}

/** A row that sums up the students above it. */
interface Summary {
  readonly line: number;
  readonly label: string;
}

const MOST_NAMES_TO_EXCLUDE = 20;

/** Call `read` for each row below the header, and then `finish`. */
export class Rows {
  readonly #preview: Preview;
  readonly #columns: Columns;
  readonly #identity: Identity;
  readonly #exclusions: Exclusions;
  readonly #reader: MarkReader;
  readonly #list: StudentList;
  /** An excluded row may be a student, whom a spreadsheet's mean counts, or may be none. */
  readonly #totals: Record<"withExcluded" | "withoutExcluded", Totals>;
  /** The students who are called Max or Min. */
  readonly #extremes: Map<number, "max" | "min"> = new Map();
  /** For each known summary, how many students are above it. */
  readonly #sectionEnds: number[] = [];
  /** The last known summary, unless the user excluded it. */
  #lastSummary: Summary | undefined;
  /** The line of a row of dates above the students. */
  #datesLine: number = NaN;

  constructor(
    preview: Preview,
    columns: Columns,
    list: StudentList,
    options: RowOptions,
  ) {
    const { exclude = [], isStrict = false } = options;
    this.#preview = preview;
    this.#columns = columns;
    this.#identity = identityOf(preview, columns);
    this.#exclusions = new Exclusions(exclude);
    this.#reader = new MarkReader(columns, preview.notation, isStrict);
    this.#totals = {
      withExcluded: new Totals(columns.subjects.length),
      withoutExcluded: new Totals(columns.subjects.length),
    };
    this.#list = list;
  }

  read(row: TableRow): void {
    const { cells, line } = row;
    const columns = this.#columns;
    const list = this.#list;
    const ownName = nameIn(cells, columns.name);
    // With no column for names, a student goes by their line's number.
    const name = columns.name.length > 0 ? ownName : String(line);
    /** What the user would call the row. */
    const label = ownName || this.#leadingCell(row) || name;
    const known = this.#knownLabel(row, ownName, label);
    const isExcluded = this.#exclusions.match(name) ||
      this.#exclusions.match(known ?? label);

    if (known) return this.#passOverLabel(line, known, isExcluded);
    if (isExcluded) return this.#exclude(row, label);
    if (list.size === 0 && this.#describesTests(row)) {
      return list.report("notStudent", line, label);
    }
    if (name === "" || this.#hasOnlyMarks(row)) {
      return list.report("nameless", line);
    }

    this.#requireWidth(row, label);
    this.#refuseHeaderAgain(row);
    const unmarked = this.#reader.read(row);
    this.#totals.withExcluded.add(this.#reader.marks);
    this.#totals.withoutExcluded.add(this.#reader.marks);
    if (unmarked !== undefined) {
      list.report("absent", line);
      return list.keepInSheet(row, `no mark for ${columns.labelOf(unmarked)}`);
    }
    const extreme = extremeNamed(label);
    if (extreme) this.#extremes.set(list.size, extreme);
    list.add(row, name, this.#reader);
  }

  /** Leaves out the summaries that show only by their numbers, and asks about marks below the last. */
  finish(): Students {
    const list = this.#list;
    this.#reader.refuseWords(list.size > 0);
    const all = list.everyone();
    // Whatever its marks, a row with an ID is a student.
    const hasNoId = (student: number): boolean => !list.hasId(student);
    const { withExcluded, withoutExcluded } = this.#totals;
    const computed = [
      ...new Set([
        ...meansAndSums(all, withExcluded),
        ...meansAndSums(all, withoutExcluded),
      ]),
    ].filter(hasNoId);
    const extremes = maxAndMin(all, this.#extremes, this.#sectionEnds).filter(
      hasNoId,
    );
    const summaries = new Set([...computed, ...extremes].sort((a, b) => a - b));

    // Student 0 stands at the head, and so is no part of the footer.
    const footer = computed.filter((student) => student > 0)
      .map((k) => ({ line: list.lineOf(k), label: all.names.text(k) }))
      .concat(this.#lastSummary ?? []);
    const lines = footer.map(({ line }) => line);
    const lastLine = lines.length > 0 ? Math.max(...lines) : Infinity;
    const below = list.studentsBelow(lastLine).filter((k) => !summaries.has(k));
    if (below.length > 0) throw this.#questionOn(below, footer, all);

    const students = list.finish(all, summaries, lastLine);
    const notes = [...students.notes, ...this.#exclusions.notes()];
    return { ...students, notes };
  }

  /** The row's first filled cell, since "Average" may stand in any column; but never a mark. */
  #leadingCell(row: TableRow): string {
    const first = row.cells.findIndex(Boolean);
    const isMark = this.#columns.subjects.includes(first) &&
      this.#preview.notation.kindOf(markText(row, first)) === "mark";
    return isMark ? "" : row.cells[first];
  }

  /** The known label that the row has in any column of names, whatever `--name` says. */
  #knownLabel(
    { cells }: TableRow,
    ownName: string,
    label: string,
  ): string | undefined {
    const { fullName, isNameInFullName } = this.#identity;
    const isOwn = isNameInFullName &&
      fullName.length === this.#columns.name.length;
    const name = isOwn ? ownName : nameIn(cells, fullName);
    if (name !== "" && isLabel(name)) return name;
    // Anna Due is a student, even if `--name` takes only "Due".
    if (name !== "" && isNameInFullName) return;
    if (isLabel(label)) return label;
  }

  #passOverLabel(line: number, label: string, isExcluded: boolean): void {
    const list = this.#list;
    list.report(isExcluded ? "excluded" : "notStudent", line, label);
    if (list.size === 0 || !isSummaryLabel(label)) return;
    this.#sectionEnds.push(list.size);
    // To exclude a summary says that the rows below it are students.
    this.#lastSummary = isExcluded ? undefined : { line, label };
  }

  #exclude(row: TableRow, label: string): void {
    const { notation } = this.#preview;
    this.#totals.withExcluded.add(
      this.#columns.subjects.map((at) => notation.valueIn(markText(row, at))),
    );
    this.#list.report("excluded", row.line, label);
    this.#list.keepInSheet(row, "excluded");
  }

  /**
   * Whether a row above the students gives the tests' dates or full marks, in any
   * language. Full marks have one cell where students have three or more. So may a
   * newcomer, whose name is then whole, and who does not follow the dates.
   */
  #describesTests({ cells, line }: TableRow): boolean {
    const { subjects } = this.#columns;
    const isDated = (column: number): boolean => isDate(cells[column] ?? "");
    if (
      subjects.some(isDated) &&
      subjects.every((at) => !cells[at] || isDated(at))
    ) {
      this.#datesLine = line;
      return true;
    }
    const { fullName, details } = this.#identity;
    const hasOneCell = details.length >= 3 &&
      details.every((column, at) => Boolean(cells[column]) === (at === 0));
    return hasOneCell &&
      (fullName.some((column) => !cells[column]) ||
        line === this.#datesLine + 1);
  }

  /** Whether a row that goes by its line is blank where the others say who they are. */
  #hasOnlyMarks(row: TableRow): boolean {
    const { details, areDetailsExpected } = this.#identity;
    const isWord = (column: number): boolean =>
      this.#preview.notation.kindOf(markText(row, column)) === "word";
    return areDetailsExpected &&
      details.every((column) => !row.cells[column]) &&
      !this.#columns.subjects.some(isWord);
  }

  /** Refuses a row whose cells would be read under the wrong headings. */
  #requireWidth(row: TableRow, label: string): void {
    const { headings, width, added, line } = this.#preview.header;
    // A lone cell is a remark, and has no marks to misplace.
    if (linesUp(row, headings.length, width) || row.width === 1) return;
    // A newcomer's row may stop before the columns that earlier runs added.
    const own = 1 + headings.findLastIndex((_, column) => !added.has(column));
    if (added.size > 0 && linesUp(row, own, own)) return;
    const model = line ? `in the header on line ${line}` : "in the first rows";
    const remedy = label.length <= LIMITS.nameBytes
      ? `mend the row, or use ${optionToExclude([label])}`
      : "mend the row";
    throw unexpected(
      plural(row.width, "cell"),
      `${headings.length}, as ${model}: ${remedy}`,
      row.line,
    );
  }

  #refuseHeaderAgain({ cells, line }: TableRow): void {
    const { header } = this.#preview;
    const { name, subjects, headings } = this.#columns;
    // Headings may be numbers, but a student with just those marks has another name.
    const mark = cells[subjects[0]];
    const isLikeMark = !mark || isDigit(mark.charCodeAt(0));
    const hasNameHeading = name.length > 0 &&
      cells[name[0]] === headings[name[0]];
    if (isLikeMark && !hasNameHeading) return;
    const isHeading = (column: number): boolean =>
      Boolean(cells[column]) && header.matches(cells[column]).includes(column);
    if (!subjects.every(isHeading)) return;
    const found = `the header of line ${header.line} repeated`;
    throw unexpected(found, "one table: save each in a file of its own", line);
  }

  /** Marks below the last summary may be more summaries, or students who were added later. */
  #questionOn(below: Int32Array, footer: Summary[], all: Roster): InputError {
    const names = Array.from(
      below.subarray(0, MOST_NAMES_TO_EXCLUDE),
      (student) => all.names.text(student),
    );
    const areAllNamed = names.length === below.length;
    const rows = areAllNamed
      ? listed(names.map(quote))
      : plural(below.length, "row");
    const labels = footer.map(({ label }) => label);
    return unexpected(
      `marks for ${rows} below the summary ${listed(labels.map(quote))}`,
      "to know whether they are students.\n" +
        `If they are, use ${optionToExclude(labels)}\n` +
        `If not, ${
          areAllNamed ? `use ${optionToExclude(names)}` : "delete those rows"
        }`,
      this.#list.lineOf(below[0]),
    );
  }
}

/** The columns that say who a row is, as the first students show them. */
interface Identity {
  /** Those that make a student's full name, whatever `--name` says. */
  readonly fullName: readonly number[];
  /** Whether the students are named from those columns alone. */
  readonly isNameInFullName: boolean;
  /** Those left of the marks in which most students have a word, an ID or their row's number. */
  readonly details: readonly number[];
  /** Whether students go by their lines, and a row with none of the details is nobody. */
  readonly areDetailsExpected: boolean;
}

function identityOf(
  { students, notation }: Preview,
  { headings, name, subjects, within, across }: Columns,
): Identity {
  const cellsIn = (column: number): string[] =>
    students.map(({ cells }) => cells[column] ?? "");
  const isDetail = (cell: string, at: number): boolean =>
    notation.kindOf(cell) === "word" || /^\d{5,}$/.test(cell) ||
    cell === `${at + 1}`;
  const details: number[] = [];
  for (let column = 0; column < Math.min(...subjects); column++) {
    const filled = cellsIn(column).filter((cell) =>
      cell !== "" && notation.kindOf(cell) !== "absence"
    );
    // Words to the right of a column of marks are comments.
    if (!filled.every(isDetail)) break;
    if (filled.length > 0 && 2 * filled.length >= students.length) {
      details.push(column);
    }
  }
  const allDiffer = (column: number): boolean => {
    const filled = cellsIn(column).filter(Boolean);
    return new Set(filled).size === filled.length;
  };
  // Blanks among the students show that a detail, such as their sex, may be missing.
  const isExpected = (column: number): boolean =>
    ![...within, ...across].includes(column) &&
    (allDiffer(column) || cellsIn(column).slice(1, -1).every(Boolean));

  let fullName = nameColumns(headings);
  if (fullName.length === 0) {
    // Under an unknown heading, the names are the first words that all differ.
    const first = details.find((column) =>
      allDiffer(column) &&
      cellsIn(column).some((cell) => notation.kindOf(cell) === "word")
    );
    const ids = idColumns(headings);
    fullName = first !== undefined && !name.includes(first)
      ? [first]
      : name.filter((column) => !ids.includes(column));
  }
  return {
    fullName,
    isNameInFullName: name.length > 0 &&
      name.every((at) => fullName.includes(at)),
    details,
    areDetailsExpected: name.length === 0 && details.some(isExpected),
  };
}

function optionToExclude(names: readonly string[]): string {
  return option("exclude", joinList(names.map(typed)));
}
