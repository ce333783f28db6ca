/**
 * Decides of each row below the header whether it is a student. In this order, a
 * row is left out if the user excludes it, if it is a summary or the like, if it
 * has no name, or if it lacks a mark. The others go on the `StudentList`.
 */

import { unexpected } from "../../../input_error.ts";
import { option } from "../../../options.ts";
import { Exclusions } from "../../../rivals/roster/exclusions.ts";
import { quote } from "../../../wording.ts";
import { isNumber } from "../../numbers.ts";
import type { TableRow } from "../../table/table.ts";
import { type Columns, nameIn } from "../columns/columns.ts";
import { idColumns } from "../header/headings.ts";
import type { MarkReader } from "./mark.ts";
import { OtherRows } from "./other_rows.ts";
import { Remarks } from "./remarks.ts";
import { Repeats } from "./repeats.ts";
import { refuseRepeatedHeader, requireWidth } from "./row_shape.ts";
import {
  type ListOptions,
  StudentList,
  type Students,
} from "./student_list.ts";
import { Summaries } from "./summaries.ts";
import { isMaxOrMin, isPostingPolicy } from "../words.ts";

/** What is to be done with the rows. */
export interface RowOptions extends ListOptions {
  /** Names to leave out: each item is one, or a list with commas. */
  readonly exclude?: readonly string[];
  /** Refuses one person on two rows, who would get two partners. */
  readonly isMatching?: boolean;
}

/** Call `read` for each row below the header, and then `finish`. O(1) a row, beyond its text. */
export class StudentRows {
  readonly #columns: Columns;
  readonly #marks: MarkReader;
  readonly #isMatching: boolean;
  readonly #exclusions: Exclusions;
  readonly #otherRows: OtherRows;
  readonly #repeats: Repeats;
  readonly #summaries: Summaries;
  readonly #remarks: Remarks = new Remarks();
  readonly #list: StudentList;

  constructor(columns: Columns, marks: MarkReader, options: RowOptions) {
    const { header, name, subjects } = columns;
    this.#columns = columns;
    this.#marks = marks;
    this.#isMatching = options.isMatching ?? false;
    this.#exclusions = new Exclusions(options.exclude ?? []);
    this.#otherRows = new OtherRows(subjects);
    this.#repeats = new Repeats(
      name.length > 0 ? idColumns(header.headings) : [],
    );
    this.#summaries = new Summaries(subjects.length);
    this.#list = new StudentList(columns, options);
  }

  /** Takes the next row. */
  read(row: TableRow): void {
    const { cells, line } = row;
    const columns = this.#columns;
    // In a file with no column for names, a student goes by their line's number.
    const hasNameColumn = columns.name.length > 0;
    const name = hasNameColumn ? nameIn(cells, columns.name) : String(line);
    const hasName = hasNameColumn && name !== "";
    /** What the user would call the row. */
    const label = hasName ? name : leadingCell(row, columns) ?? name;

    if (this.#exclusions.match(name) || this.#exclusions.match(label)) {
      this.#remarks.add("excluded", line, label);
      return this.#list.leaveOut(row, "excluded");
    }
    // Canvas adds this row by itself, so it is not worth a note.
    if (!hasName && isPostingPolicy(label)) return;
    if (this.#otherRows.isOther(row, label, this.#list.size === 0)) {
      return this.#remarks.add("notStudents", line, label);
    }
    if (name === "") return this.#remarks.add("nameless", line);

    requireWidth(row, columns.header, label);
    refuseRepeatedHeader(row, columns, name);
    const unmarkedColumn = this.#marks.read(row);
    this.#summaries.add(this.#marks.scores);
    if (unmarkedColumn !== undefined) {
      this.#remarks.add("absent", line);
      const subject = columns.header.labelOf(unmarkedColumn);
      return this.#list.leaveOut(row, `no mark for ${subject}`);
    }

    if (isMaxOrMin(label)) this.#remarks.add("maxOrMin", line, label);
    if (hasNegative(this.#marks.scores)) this.#remarks.add("negative", line);
    this.#list.add(row, name, this.#marks);
    this.#repeats.add(cells);
  }

  /** Refuses a table with no students, or under `isMatching` with one twice. O(N log N). */
  finish(): Students {
    this.#marks.finish();
    if (this.#list.size === 0) this.#requireSomeStudent();
    const { all, lines } = this.#list.everyone();
    const twice = this.#repeats.describe(all.names, lines);
    if (twice && this.#isMatching) {
      const remedy = `add to ${option("name")} a column that tells them apart`;
      throw unexpected(twice, `one row each: delete one, or ${remedy}`);
    }
    const students = this.#list.withoutUngrouped(all, this.#remarks);
    const notes = [
      ...this.#remarks.notes(students.roster),
      ...this.#exclusions.notes(),
      ...twice ? [`took for two students ${twice}`] : [],
      ...this.#summaries.notes(all, lines),
      ...students.notes,
    ];
    return { ...students, notes };
  }

  /** An empty roster is no fault if its students were left out, as the notes then say. */
  #requireSomeStudent(): void {
    const remarks = this.#remarks;
    if (remarks.has("absent") || remarks.has("excluded")) return;
    const { header, name } = this.#columns;
    const found = remarks.has("nameless")
      ? `no names under ${quote(header.labelOf(name[0]))}`
      : "a header and no students";
    throw unexpected(found, "a row for each student", header.line);
  }
}

/**
 * The row's first filled cell, since "Average" may stand in any column. Undefined if
 * that is a mark, which names nothing and would be confused with a line number.
 */
function leadingCell(
  { cells }: TableRow,
  { subjects }: Columns,
): string | undefined {
  const first = cells.findIndex(Boolean);
  const isMark = subjects.includes(first) && isNumber(cells[first]);
  return isMark ? undefined : cells[first];
}

function hasNegative(scores: Float64Array): boolean {
  for (let s = 0; s < scores.length; s++) if (scores[s] < 0) return true;
  return false;
}
