/**
 * Says what each row below the header is. Given `--subjects Art`:
 *
 *     Last     First  Email  Art
 *     Set on                 2026-03-04   no student: dates, above the students
 *     Pisteet                100          no student: part of a name, above the students
 *     Li       ada    a@x    70           a student
 *     Wu       bo     b@x    abs          an absentee
 *     Student  Test   t@x    70           no student: a known label
 *                            70           no student: no name
 *     Ng       cy            75           a student
 *     Average                72.5         no student: a known label
 *
 * `--exclude` leaves out any row. `--include` says that a row with a name is a
 * student's, whatever it looks like. Two kinds are left out only once all are read:
 * a summary with an unknown label, and a student with no class or side.
 */
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { Exclusions } from "../../rivals/roster/exclusions.ts";
import { plural } from "../../wording.ts";
import { isDigit } from "../bytes.ts";
import { linesUp, type TableRow } from "../table/table.ts";
import { type Columns, nameIn, type Preview } from "./columns.ts";
import { MarkReader, markText, type Notation } from "./marks.ts";
import type { StudentList, Students } from "./students.ts";
import { isItAStudent, optionNaming, Summaries } from "./summaries.ts";
import { isDate, isLabel, isTestAccount } from "./words.ts";

/** What is to be done with the rows. In a list, each item is one name, or several with commas. */
export interface RowOptions {
  /** The names of rows to leave out. */
  readonly exclude?: readonly string[];
  /** The names of rows that are students, whatever they look like. */
  readonly include?: readonly string[];
  /** Refuses an absent mark. */
  readonly isStrict?: boolean;
}

/** Call `read` for each row below the header, and then `finish`. */
export class Rows {
  readonly #preview: Preview;
  readonly #columns: Columns;
  readonly #list: StudentList;
  readonly #excluded: Exclusions;
  readonly #included: Exclusions;
  readonly #reader: MarkReader;
  readonly #summaries: Summaries;
  /** Whether students go by their lines, and each has a first cell that is no mark. */
  readonly #needsFirstCell: boolean;
  #rowAbove: TableRow | undefined;

  constructor(
    preview: Preview,
    columns: Columns,
    list: StudentList,
    { exclude = [], include = [], isStrict = false }: RowOptions,
  ) {
    this.#preview = preview;
    this.#columns = columns;
    this.#list = list;
    this.#excluded = new Exclusions(exclude);
    this.#included = new Exclusions(include, "include");
    this.#reader = new MarkReader(columns, preview.notation, isStrict);
    this.#summaries = new Summaries(list, columns.subjects);
    this.#needsFirstCell = columns.name.length === 0 &&
      isFirstCellAlwaysThere(preview, columns);
  }

  read(row: TableRow): void {
    const { cells, line } = row;
    const columns = this.#columns;
    const list = this.#list;
    const above = this.#rowAbove;
    this.#rowAbove = row;

    // With no column for names, a student goes by their line's number.
    const hasNames = columns.name.length > 0;
    const name = hasNames ? nameIn(cells, columns.name) : String(line);
    const label = this.#labelOf(row, hasNames ? name : "") || name;
    const isExcluded = this.#excluded.match(name, label);
    const isIncluded = this.#included.match(name, label);

    // The rows that are nobody, or are excluded, in order.
    if (!isIncluded && isLabel(label)) {
      this.#summaries.addLabelled(line, label, isExcluded);
      return list.leaveOut(isExcluded ? "excluded" : "notStudent", line, label);
    }
    if (isExcluded) {
      this.#summaries.addMarks(this.#numbersIn(row), isExcluded);
      list.keepInSheet(row, "excluded");
      return list.leaveOut("excluded", line, name || label);
    }
    if (!isIncluded && list.size === 0 && this.#describesTests(row, above)) {
      return list.leaveOut("notStudent", line, label);
    }
    if (name === "" || (!isIncluded && this.#hasOnlyMarks(row))) {
      return list.leaveOut("nameless", line);
    }

    // Any other row is a student or an absentee, unless it stops the run.
    this.#requireWidth(row, name);
    this.#refuseHeaderAgain(row);
    if (!isIncluded && list.size === 0) this.#askIfHeader(row, label);

    const unmarked = this.#reader.read(row);
    this.#summaries.addMarks(this.#reader.marks, false);
    if (unmarked !== undefined) {
      list.keepInSheet(row, `no mark for ${columns.labelOf(unmarked)}`);
      return list.leaveOut("absent", line);
    }
    this.#summaries.addStudent(row, above, label, isIncluded);
    list.add(row, name, this.#reader);
  }

  finish(): Students {
    this.#reader.refuseWords(this.#list.size > 0);
    const all = this.#list.everyone();
    const found = this.#summaries.among(all);
    const students = this.#list.finish(all, found.summaries, found.lastLine);
    const notes = [
      ...students.notes,
      ...found.notes,
      ...this.#excluded.notes(),
      ...this.#included.notes(),
    ];
    return { ...students, notes };
  }

  // Rows that are no students

  /**
   * What a reader would call the row. That is its full name, whatever `--name` says,
   * so "Student, Test" is known under `--name ID`, and Anna Due is no label under
   * `--name Surname`. With no name, it is the first filled cell, unless that is a mark.
   */
  #labelOf(row: TableRow, name: string): string {
    const columns = this.#columns;
    // A platform has its names first, under a heading in the site's language.
    if (columns.fullName.length === 0 && isTestAccount(row.cells[0])) {
      return row.cells[0];
    }
    const fullName = columns.fullName === columns.name
      ? name
      : nameIn(row.cells, columns.fullName) || name;
    if (fullName !== "") return fullName;
    const first = row.cells.findIndex(Boolean);
    const isMark = columns.subjects.includes(first) &&
      this.#preview.notation.kindAt(row, first) === "mark";
    return isMark ? "" : row.cells[first];
  }

  /**
   * Whether the row gives the tests' dates or full marks, in any language. Google
   * Classroom labels its full marks under the surname, with no first name or address.
   * A newcomer may have two blanks there too, but has a whole name and follows no dates.
   */
  #describesTests(row: TableRow, above?: TableRow): boolean {
    const { subjects, name, fullName } = this.#columns;
    const hasOnlyDates = ({ cells }: TableRow): boolean => {
      const filled = subjects.map((column) => cells[column]).filter(Boolean);
      return filled.length > 0 && filled.every(isDate);
    };
    if (hasOnlyDates(row)) return true;
    const [surname, firstName, address] = row.cells;
    const hasSurnameAlone = Math.min(...subjects) >= 3 && surname !== "" &&
      !firstName && !address;
    if (!hasSurnameAlone) return false;
    const lacksPartOfName = [...name, ...fullName].some((column) =>
      !row.cells[column]
    );
    return lacksPartOfName || (above !== undefined && hasOnlyDates(above));
  }

  /** Whether a row that goes by its line has nothing to say who it is, where the others have. */
  #hasOnlyMarks(row: TableRow): boolean {
    if (!this.#needsFirstCell || row.cells[0] !== "") return false;
    const { subjects } = this.#columns;
    const { notation } = this.#preview;
    const leftOfMarks = row.cells.slice(0, Math.min(...subjects));
    return !leftOfMarks.some((cell) => isWordOrId(cell, notation)) &&
      !subjects.some((column) => notation.kindAt(row, column) === "word");
  }

  // Rows that stop the run

  /** Refuses a row whose cells would be read under the wrong headings. */
  #requireWidth(row: TableRow, name: string): void {
    const { headings, width, weeksStart, line } = this.#preview.header;
    // A lone cell is a remark, and has no marks to misplace.
    if (linesUp(row, headings.length, width) || row.width === 1) return;
    // A newcomer's row may stop where the earlier weeks start.
    if (linesUp(row, weeksStart, weeksStart)) return;
    const model = line ? `in the header on line ${line}` : "in the first rows";
    const remedy = name.length <= LIMITS.nameBytes
      ? `mend the row, or use ${optionNaming("exclude", [name])}`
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

  /** Where no header was found, the first row's numbers may be headings after all. */
  #askIfHeader(row: TableRow, label: string): void {
    const { header, students } = this.#preview;
    if (header.line !== undefined) return;
    const others = students.filter(({ line }) => line > row.line);
    // Years and course codes are far above every mark.
    const marks = others.flatMap((other) => this.#numbersIn(other));
    const top = marks.reduce((most, mark) => mark > most ? mark : most, 99);
    const areYears = others.length > 0 &&
      this.#numbersIn(row).every((number) => number > 10 * top);
    // Questions count up from 1, perhaps anew in each test. In a table of a few
    // rows, a mere 1 and 2 show nothing.
    const numbers = row.cells.slice(row.cells.indexOf(label) + 1)
      .filter((cell) => /^\d+$/.test(cell)).map(Number);
    const areQuestions = numbers.includes(others.length < 4 ? 3 : 2) &&
      numbers.every((one, at) => one === 1 || one === numbers[at - 1] + 1);
    if (!areYears && !areQuestions) return;
    const skip = option("skip", `${row.line}`);
    throw isItAStudent(label, "numbers that may be headings", row.line, skip);
  }

  /** The row's marks, with NaN for any other cell. Nothing is refused. */
  #numbersIn(row: TableRow): number[] {
    const { notation } = this.#preview;
    return this.#columns.subjects.map((at) =>
      notation.valueIn(markText(row, at))
    );
  }
}

/** Whether the first column has a word, an ID or a row's number that no student would lack. */
function isFirstCellAlwaysThere(
  { students, notation }: Preview,
  { subjects, within, across }: Columns,
): boolean {
  // A blank mark, class or side is reported as that.
  if ([...subjects, ...within, ...across].includes(0)) return false;
  const firsts = students.map(({ cells }) => cells[0]);
  const filled = firsts.filter((cell) => notation.kindOf(cell) !== "absence");
  const areNoMarks = 2 * filled.length >= firsts.length &&
    filled.every((cell, at) =>
      isWordOrId(cell, notation) || cell === `${at + 1}`
    );
  // A blank inside the table shows that a detail, such as a sex, may be missing.
  const areIds = new Set(filled).size === filled.length;
  return areNoMarks && (areIds || firsts.slice(1, -1).every(Boolean));
}

function isWordOrId(cell: string, notation: Notation): boolean {
  return notation.kindOf(cell) === "word" || /^\d{5,}$/.test(cell);
}
