/**
 * Decides of each row whether it is a student, and accounts for those that are
 * not. A row is left out if the user excludes it, if it is a summary or has no
 * name, or if it lacks a mark. One that lacks a class or a side is left out only
 * at the end, since it takes the whole column to tell whether NA is a class.
 */

import { grow } from "../../arrays.ts";
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import {
  requireRoomToMatch,
  RosterBuilder,
} from "../../rivals/roster/builder.ts";
import { Exclusions } from "../../rivals/roster/exclusions.ts";
import { reordered, type Roster } from "../../rivals/roster/roster.ts";
import type { Sheet, SheetRow } from "../../rivals/roster/sheet.ts";
import { plural } from "../../wording.ts";
import { isDigit } from "../bytes.ts";
import { isMissing } from "../numbers.ts";
import type { TableRow } from "../table/table.ts";
import type { Columns } from "./columns.ts";
import { Groups, noteOnGroups } from "./groups.ts";
import { idColumns } from "./headings.ts";
import type { MarkReader } from "./mark.ts";
import {
  notesOnRepeats,
  notesOnSummaries,
  optionToExclude,
  Remarks,
} from "./remarks.ts";
import { Repeats } from "./repeats.ts";
import { Summaries } from "./summaries.ts";
import { isDate, isMaxOrMin, isNoStudent, isPostingPolicy } from "./words.ts";

const FULL_MARKS = "points possible";

/** What is to be done with the rows. */
export interface RowOptions {
  /** Names to leave out: each item is one, or a list with commas. */
  readonly exclude?: readonly string[];
  /** Refuses one person on two rows, who would get two partners. */
  readonly isMatching?: boolean;
  /** Refuses more students than the best matching takes. */
  readonly isBestMatching?: boolean;
  /** Keeps every student's cells, as a `Sheet`. */
  readonly keepsRows?: boolean;
}

/** What the rows came to. */
export interface Students {
  readonly roster: Roster;
  readonly sides: readonly string[];
  readonly sheet?: Sheet;
  readonly notes: readonly string[];
}

/** Call `read` for each row below the header, and then `finish`. O(1) a row, beyond its text. */
export class StudentRows {
  readonly #columns: Columns;
  readonly #marks: MarkReader;
  readonly #options: RowOptions;
  readonly #exclusions: Exclusions;
  readonly #builder: RosterBuilder;
  readonly #classes: Groups;
  readonly #sides: Groups;
  readonly #repeats: Repeats;
  readonly #summaries: Summaries;
  readonly #remarks: Remarks = new Remarks();
  readonly #kept: SheetRow[] | undefined;
  /** Each student's line in the file. */
  #lines: Int32Array = new Int32Array(0);
  /** How many students lack no class or side, and so will not be left out at the end. */
  #studentsSureToStay: number = 0;
  /** Whether the last row was a summary below the students. */
  #isInFooter: boolean = false;

  constructor(columns: Columns, marks: MarkReader, options: RowOptions) {
    const { header, name, subjects, within, across } = columns;
    this.#columns = columns;
    this.#marks = marks;
    this.#options = options;
    this.#exclusions = new Exclusions(options.exclude ?? []);
    this.#builder = new RosterBuilder(subjects.length, "rounded");
    this.#classes = new Groups(within, this.#builder.classes);
    this.#sides = new Groups(across, this.#builder.sides);
    this.#repeats = new Repeats(
      name.length > 0 ? idColumns(header.headings) : [],
    );
    this.#summaries = new Summaries(subjects.length);
    this.#kept = options.keepsRows ? [] : undefined;
  }

  /** Takes the next row below the header. */
  read(row: TableRow): void {
    const { cells, line } = row;
    const { header, name: nameColumns } = this.#columns;
    const isNamed = nameColumns.length > 0;
    const name = isNamed ? nameIn(cells, nameColumns) : String(line);
    // What a person would call the row: "Average" may stand in any column.
    const label = isNamed && name ? name : cells.find(Boolean) as string;
    if (this.#exclusions.has(name) || this.#exclusions.has(label)) {
      this.#remarks.add("excluded", line, label);
      this.#kept?.push({ cells, line, student: "excluded" });
      return;
    }
    if (this.#skipIfNoStudent(name, label, row)) return;
    this.#requireWidth(row, label);
    this.#refuseRepeatedHeader(row, name);
    const lacking = this.#marks.read(row);
    this.#summaries.add(this.#marks.scores);
    if (lacking < 0) return this.#addStudent(name, label, row);
    this.#remarks.add("absent", line);
    this.#kept?.push({
      cells,
      line,
      student: `no mark for ${header.labelOf(lacking)}`,
    });
  }

  /** Refuses a table with no students, or under `isMatching` with one twice. O(N log N). */
  finish(): Students {
    const { header, name } = this.#columns;
    this.#marks.finish();
    const all = this.#builder.finish(name.length === 0);
    if (all.size === 0 && !this.#remarks.hasLeftOutStudents) {
      throw unexpected(
        "a header and no students",
        "a row for each student",
        header.line,
      );
    }
    const doubts = [
      ...notesOnRepeats(
        this.#repeats.find(all.names),
        all.names,
        this.#lines,
        this.#options.isMatching ?? false,
      ),
      ...notesOnSummaries(this.#summaries.find(all), all.names, this.#lines),
    ];
    const { roster, rows } = this.#withoutUngrouped(all);
    const classes = this.#classes.renumber(roster.classes);
    const sides = this.#sides.renumber(roster.sides);
    return {
      roster,
      sides,
      sheet: rows && { headings: headingsOver(rows, header.headings), rows },
      notes: [
        ...this.#remarks.notes(roster),
        ...this.#exclusions.notes(),
        ...doubts,
        ...noteOnGroups("classes", classes, roster.classes),
        ...noteOnGroups("sides", sides, roster.sides),
      ],
    };
  }

  #addStudent(name: string, label: string, row: TableRow): void {
    const { cells, line } = row;
    const builder = this.#builder;
    const { scores, isTooFine } = this.#marks;
    if (this.#options.isBestMatching) this.#countTowardLimit(row);
    if (isMaxOrMin(label)) this.#remarks.add("maxOrMin", line, label);
    if (hasNegative(scores)) this.#remarks.add("negative", line);
    if (isTooFine) builder.marks.requireRounding();
    this.#kept?.push({ cells, line, student: builder.size });
    this.#lines = grow(this.#lines, builder.size + 1);
    this.#lines[builder.size] = line;
    builder.names.add(name, line);
    builder.add(scores, line);
    this.#repeats.add(name, cells);
    this.#classes.add(row);
    this.#sides.add(row);
  }

  /** Refuses too many students for the best matching as soon as that is certain. */
  #countTowardLimit({ cells, line }: TableRow): void {
    const { within, across } = this.#columns;
    const isLacking = (column: number): boolean =>
      isMissing(cells[column] ?? "");
    if (within.some(isLacking) || across.some(isLacking)) return;
    requireRoomToMatch(++this.#studentsSureToStay, line);
  }

  /**
   * Returns true for a row that is no student or has no name, and records it for
   * the notes. It must see the rows in order, as it keeps `#isInFooter` up to date.
   */
  #skipIfNoStudent(
    name: string,
    label: string,
    { cells, line }: TableRow,
  ): boolean {
    // Canvas adds this row by itself, so it is not worth a note.
    if (isPostingPolicy(label)) return true;
    const isAboveStudents = this.#builder.size === 0;
    const isDueDates = isAboveStudents &&
      this.#columns.subjects.every((at) => isDate(cells[at] ?? ""));
    // Canvas puts this in the first column, which may be only a part of the name.
    const isFullMarks = cells[0].length === FULL_MARKS.length &&
      cells[0].toLowerCase() === FULL_MARKS;
    // Max and Min are names too, so they count as summaries only after another.
    const isSummary = isNoStudent(label) ||
      (this.#isInFooter && isMaxOrMin(label));
    const isOtherRow = isDueDates || isFullMarks || isSummary;
    this.#isInFooter = isOtherRow && !isAboveStudents;
    if (isOtherRow) this.#remarks.add("notStudents", line, label);
    else if (name === "") this.#remarks.add("nameless", line);
    return isOtherRow || name === "";
  }

  /** A row too wide or too narrow has its marks under the wrong headings. */
  #requireWidth(row: TableRow, label: string): void {
    const { cells, width, line } = row;
    const { header } = this.#columns;
    const { length } = header.headings;
    // A lone cell is most likely a remark, and has no marks to misplace.
    const isLoneCell = width === 1;
    const fits = cells.length <= header.width && width >= length;
    if (fits || isLoneCell || this.#isNewcomer(row)) return;
    const model = header.isLacking ? "" : "in the header ";
    const remedy = label.length <= LIMITS.nameBytes
      ? `, or use ${optionToExclude(label)}`
      : "";
    throw unexpected(
      plural(width, "cell"),
      `${length}, as ${model}on line ${header.line}: mend the row${remedy}`,
      line,
    );
  }

  /** The row of a student who joins in mid-term stops before the columns that earlier runs added. */
  #isNewcomer({ cells, width }: TableRow): boolean {
    const { headings, added } = this.#columns.header;
    const originalWidth = 1 + headings.findLastIndex((_, at) => !added.has(at));
    return added.size > 0 && cells.length <= originalWidth &&
      width >= originalWidth;
  }

  #refuseRepeatedHeader({ cells, line }: TableRow, name: string): void {
    const { header, name: [first], subjects } = this.#columns;
    // A quick test spares nearly every row the search for headings.
    const mayBeHeader = name === header.headings[first] ||
      !isDigit(cells[subjects[0]]?.charCodeAt(0));
    if (!mayBeHeader) return;
    const isHeading = (at: number): boolean =>
      Boolean(cells[at]) && header.matches(cells[at]).includes(at);
    if (!subjects.every(isHeading)) return;
    throw unexpected(
      `the header of line ${header.line} repeated`,
      "one table: save each in a file of its own",
      line,
    );
  }

  /** The roster without those who lack a class or a side, and the kept rows renumbered to agree. */
  #withoutUngrouped(all: Roster): { roster: Roster; rows?: SheetRow[] } {
    const byClass = this.#classes.lackingColumns();
    const bySide = this.#sides.lackingColumns();
    if ([...byClass, ...bySide].every((column) => column < 0)) {
      return { roster: all, rows: this.#kept };
    }
    const staying: number[] = [];
    // By student: their new place in the roster, or why they have none.
    const outcomes = Array.from({ length: all.size }, (_, student) => {
      const column = Math.max(
        byClass[all.classes[student]] ?? -1,
        bySide[all.sides[student]] ?? -1,
      );
      if (column < 0) return staying.push(student) - 1;
      this.#remarks.add("ungrouped", this.#lines[student]);
      return `no value for ${this.#columns.header.labelOf(column)}`;
    });
    return {
      roster: reordered(all, Int32Array.from(staying)),
      rows: this.#kept?.map((row) =>
        typeof row.student === "string"
          ? row
          : { ...row, student: outcomes[row.student] }
      ),
    };
  }
}

/** The cells of those columns that are not blank, with a space between. */
export function nameIn(
  cells: readonly string[],
  columns: readonly number[],
): string {
  let name = "";
  for (const column of columns) {
    if (cells[column]) name += name ? ` ${cells[column]}` : cells[column];
  }
  return name;
}

function hasNegative(scores: Float64Array): boolean {
  for (let s = 0; s < scores.length; s++) if (scores[s] < 0) return true;
  return false;
}

/** The headings, with a blank for each filled column to their right. */
function headingsOver(
  rows: readonly SheetRow[],
  headings: readonly string[],
): string[] {
  const length = rows.reduce(
    (most, { cells }) => Math.max(most, cells.length),
    headings.length,
  );
  return Array.from({ length }, (_, column) => headings[column] ?? "");
}
