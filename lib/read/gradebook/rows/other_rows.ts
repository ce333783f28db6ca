/**
 * Knows the rows of a gradebook that are not students, by what they say:
 *
 *     Name             Art
 *     Set on           2026-03-04    only dates, above the students
 *     Points Possible  100           full marks
 *     Max              70            a student
 *     Average          70            a summary
 *     Max              70            a summary, as it follows one
 */
import type { TableRow } from "../../table/table.ts";
import { isDate, isMaxOrMin, isNonStudentLabel } from "../words.ts";

const FULL_MARKS = "points possible";

/** Must see the rows in order. O(subjects) a row. */
export class OtherRows {
  readonly #subjects: readonly number[];
  /** Whether the last row was such a row, below the students. */
  #isInFooter: boolean = false;

  /** `subjects` is the columns of marks. */
  constructor(subjects: readonly number[]) {
    this.#subjects = subjects;
  }

  /** Whether the next row is not a student. `label` is what the user would call it. */
  isOther(
    { cells }: TableRow,
    label: string,
    isAboveStudents: boolean,
  ): boolean {
    const isDates = isAboveStudents &&
      this.#subjects.every((column) => isDate(cells[column] ?? ""));
    // Canvas puts this in the first column, which may be only a part of the name.
    const isFullMarks = cells[0].length === FULL_MARKS.length &&
      cells[0].toLowerCase() === FULL_MARKS;
    const isSummary = isNonStudentLabel(label) ||
      (this.#isInFooter && isMaxOrMin(label));
    const isOther = isDates || isFullMarks || isSummary;
    this.#isInFooter = isOther && !isAboveStudents;
    return isOther;
  }
}
