/** Tells what each column of a gradebook holds, from the students in its first rows. */
import type { TableRow } from "../../table/table.ts";
import type { Header } from "../header/header.ts";
import { isNeverAMark } from "../header/headings.ts";
import {
  isAbsent,
  isMark,
  isNonStudentLabel,
  isPostingPolicy,
} from "../words.ts";

/** A column that runs 1, 2, 3 and so on for this many rows holds row numbers. */
const FEWEST_ROW_NUMBERS = 10;
/** A number this long is an ID, whatever its heading. */
const SURE_ID = /^\d{7,}$/;
/** A number this long is likely an ID if no two are alike, though it may be a score or a wage. */
const LIKELY_ID = /^\d{5,}$/;

/** A header and the first students below it. Each test of a column is O(students). */
export class Preview {
  readonly header: Header;
  /** Each student's cells. */
  readonly students: readonly (readonly string[])[];

  /** `sample` is the table's first rows. O(its cells). */
  constructor(header: Header, sample: readonly TableRow[]) {
    this.header = header;
    this.students = sample.filter(({ line }) => line >= header.firstStudentLine)
      .map(({ cells }) => cells)
      .filter((cells) => {
        const first = cells.find(Boolean) ?? "";
        return !isNonStudentLabel(first) && !isPostingPolicy(first);
      });
  }

  /** The columns that are not `taken`, and that no earlier week added. */
  columnsBeside(taken: readonly number[]): number[] {
    const { width, added } = this.header;
    return Array.from({ length: width }, (_, column) => column)
      .filter((column) => !taken.includes(column) && !added.has(column));
  }

  /** The share of its cells that are marks, ignoring blanks and absences. */
  shareOfMarks(column: number): number {
    const cells = this.#cellsOf(column).filter((cell) => !isAbsent(cell));
    return cells.filter(isMark).length / Math.max(1, cells.length);
  }

  /** Half is enough. A stray word is better refused later, with its line number. */
  holdsMarks(column: number): boolean {
    return this.shareOfMarks(column) >= 0.5;
  }

  /** Whether every student has a cell there, and no two are alike. */
  tellsAllApart(column: number): boolean {
    const filled = this.#cellsOf(column).filter(Boolean);
    return new Set(filled).size === this.students.length;
  }

  /** Whether a column of numbers holds IDs, times or row numbers, by its heading or its cells. */
  surelyHoldsIds(column: number): boolean {
    return this.#areSurelyIds(column, this.#cellsOf(column));
  }

  /** A weaker test, which passes over missing cells and takes shorter numbers. */
  mayHoldIds(column: number): boolean {
    const cells = this.#cellsOf(column).filter((cell) => !isAbsent(cell));
    const areDistinct = new Set(cells).size === cells.length;
    return this.#areSurelyIds(column, cells) ||
      (areDistinct && cells.every((cell) => LIKELY_ID.test(cell)));
  }

  #areSurelyIds(column: number, cells: readonly string[]): boolean {
    const areRowNumbers = cells.length >= FEWEST_ROW_NUMBERS &&
      cells.every((cell, at) => cell === `${at + 1}`);
    return isNeverAMark(this.header.headings[column] ?? "") || areRowNumbers ||
      cells.every((cell) => SURE_ID.test(cell));
  }

  #cellsOf(column: number): string[] {
    return this.students.map((cells) => cells[column] ?? "");
  }
}
