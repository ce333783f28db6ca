/** Turns the rows of a table into students. */
import { fold } from "../../fold.ts";
import { unexpected } from "../../input_error.ts";
import { LIMITS, TOO_LARGE } from "../../limits.ts";
import { type Note, option } from "../../options.ts";
import { type Partition, RosterBuilder } from "../../rivals/roster/builder.ts";
import type { Roster } from "../../rivals/roster/roster.ts";
import { plural, quote } from "../../wording.ts";
import { fitsDouble } from "../numbers.ts";
import type { NumberReader } from "../table/decimal_mark.ts";
import {
  sampleOf,
  type Table,
  type TableReader,
  type TableRow,
} from "../table/table.ts";
import { type ColumnChoice, type Columns, findColumns } from "./columns.ts";
import { suggestName } from "./guesses.ts";
import type { Header } from "./header.ts";
import { markIn } from "./mark.ts";
import { noteOnColumns, Remarks } from "./remarks.ts";
import { isAbsent, isMaxOrMin, isNoStudent, isPostingPolicy } from "./words.ts";

/** The students of a file. */
export interface Gradebook {
  readonly roster: Roster;
  /** The subjects' headings. */
  readonly subjects: readonly string[];
}

/** How to read a gradebook. */
export interface GradebookOptions extends ColumnChoice {
  /** Refuses an absent mark. */
  readonly isStrict?: boolean;
  readonly note: Note;
  /** Hears of each student's row, in order. */
  onStudent?(row: TableRow, header: Header): void;
}

/** O(input). Refuses a table whose columns cannot be found. */
export function gradebookReader(
  table: Table,
  options: GradebookOptions,
): TableReader<Gradebook> {
  const sample = sampleOf(table);
  const columns = findColumns(sample, options);
  const { header, name, subjects } = columns;
  const reader = new RowReader(
    columns,
    table.plainNumber,
    options.isStrict ?? false,
  );
  return {
    firstLine: header.lastLine + 1,
    read(row) {
      const { size } = reader.builder;
      reader.read(row);
      if (reader.builder.size > size) options.onStudent?.(row, header);
    },
    finish() {
      const roster = reader.builder.finish(name.length === 0);
      if (roster.size + reader.remarks.absent.count === 0) {
        throw unexpected(
          "a header and no students",
          "a row for each student",
          header.line,
        );
      }
      for (
        const text of [noteOnColumns(columns), ...reader.remarks.notes(roster)]
      ) options.note(text);
      if (name.length === 0) {
        options.note(
          `for names instead, use ${suggestName(header, sample, subjects)}`,
        );
      }
      return { roster, subjects: subjects.map((at) => header.headings[at]) };
    },
  };
}

class RowReader {
  readonly builder: RosterBuilder;
  readonly remarks: Remarks = new Remarks();
  readonly #columns: Columns;
  readonly #plainNumber: NumberReader;
  readonly #isStrict: boolean;
  readonly #scores: Float64Array;
  /** A class's name comes again and again, and folding it is slow. */
  readonly #folded: Map<string, string> = new Map();
  #isInFooter: boolean = false;

  constructor(columns: Columns, plainNumber: NumberReader, isStrict: boolean) {
    this.#columns = columns;
    this.#plainNumber = plainNumber;
    this.#isStrict = isStrict;
    this.builder = new RosterBuilder(columns.subjects.length, "rounded");
    this.#scores = new Float64Array(columns.subjects.length);
  }

  read(row: TableRow): void {
    const { cells, line } = row;
    const { builder, remarks } = this;
    const { name: parts, within, across } = this.#columns;
    let name = "";
    for (const at of parts) {
      if (cells[at]) {
        name += name ? ` ${cells[at]}` : cells[at];
      }
    }
    const label = name || cells.find(Boolean) as string;
    if (this.#skips(label, row)) return;
    this.#requireShape(row, name);
    if (!this.#readScores(row)) return remarks.absent.add(line);
    if (isMaxOrMin(label)) remarks.doubtful.add(line, label);
    builder.names.add(parts.length > 0 ? name : String(line), line);
    builder.add(this.#scores, line);
    if (within.length > 0) this.#enter(builder.classes, within, row);
    if (across.length > 0) this.#enter(builder.sides, across, row);
  }

  /** Max and Min are names too, so they count as summaries only after another. */
  #skips(label: string, { cells, line }: TableRow): boolean {
    if (isPostingPolicy(label)) return true;
    const isCanvasRow = label !== cells[0] &&
      /^points possible$/i.test(cells[0]);
    const isLeftOut = isNoStudent(label) || isCanvasRow ||
      (this.#isInFooter && isMaxOrMin(label));
    this.#isInFooter = isLeftOut && this.builder.size > 0;
    if (isLeftOut) this.remarks.notStudents.add(line, label);
    return isLeftOut;
  }

  /** A row too wide or too narrow has its marks under the wrong headings. */
  #requireShape(row: TableRow, name: string): void {
    const { cells, width, line } = row;
    const { header, name: [first] } = this.#columns;
    const { length } = header.headings;
    const isNote = width === 1;
    if (!isNote && (cells.length > header.width || width < length)) {
      const wanted = `${length}, as in the header on line ${header.line}`;
      throw unexpected(plural(width, "cell"), wanted, line);
    }
    if (name === header.headings[first]) this.#refuseSecondHeader(row);
  }

  #refuseSecondHeader({ cells, line }: TableRow): void {
    const { header, subjects } = this.#columns;
    if (
      !subjects.every((at) =>
        cells[at] && header.matches(cells[at]).includes(at)
      )
    ) return;
    throw unexpected(
      `the header of line ${header.line} repeated`,
      "one table: save each in a file of its own",
      line,
    );
  }

  /** False if a mark is absent. */
  #readScores(row: TableRow): boolean {
    const { subjects } = this.#columns;
    let [isComplete, isNegative, isTooFine] = [true, false, false];
    for (let s = 0; s < subjects.length; s++) {
      const cell = row.cells[subjects[s]] ?? "";
      const text = markIn(cell, this.#plainNumber, row.line);
      const score = this.#scores[s] = Number(text) + 0;
      if (text !== undefined && Math.abs(score) < TOO_LARGE) {
        isNegative ||= score < 0;
        isTooFine ||= !fitsDouble(text, score);
      } else if (isAbsent(cell) && !this.#isStrict) isComplete = false;
      else this.#refuseMark(row, subjects[s], text !== undefined);
    }
    if (isComplete && isNegative) this.remarks.negative.add(row.line);
    if (isComplete && isTooFine) this.builder.marks.requireRounding();
    return isComplete;
  }

  #refuseMark(row: TableRow, column: number, isNumber: boolean): never {
    this.#refuseSecondHeader(row);
    const cell = row.cells[column] ?? "";
    const wanted = isNumber
      ? `a number below the limit of 1e${LIMITS.digits}`
      : isAbsent(cell)
      ? `every mark under ${option("strict")}`
      : "a number";
    const mark = cell === "" ? "a blank mark" : quote(cell);
    throw unexpected(
      `${mark} under ${this.#heading(column)}`,
      wanted,
      row.line,
    );
  }

  #enter(
    partition: Partition,
    columns: readonly number[],
    row: TableRow,
  ): void {
    let key = "";
    for (const column of columns) {
      const cell = row.cells[column];
      if (!cell) {
        const found = `an empty cell under ${this.#heading(column)}`;
        throw unexpected(found, "a class", row.line);
      }
      if (this.#folded.size > 2 ** 16) this.#folded.clear();
      if (!this.#folded.has(cell)) this.#folded.set(cell, `${fold(cell)}\n`);
      key += this.#folded.get(cell);
    }
    partition.add(key, row.line);
  }

  #heading(column: number): string {
    return quote(this.#columns.header.headings[column]);
  }
}
