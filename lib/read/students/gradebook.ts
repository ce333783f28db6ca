import { option } from "../../options.ts";
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { Roster } from "../../rivals/roster/roster.ts";
import { counted, grouped, listed, quote } from "../../wording.ts";
import { type ColumnChoice, type Columns, findColumns } from "./columns.ts";
import { isAbsent, isCanvasRow, isSummary } from "./words.ts";
import type { NumberReader } from "../table/decimal_mark.ts";
import { exactDecimal } from "../numbers.ts";
import type { Scanner } from "../scanner.ts";
import { readTable, type TableRow } from "../table/delimited.ts";
import { fold } from "../fold.ts";

/** The students of a table, and what its owner should be told of the reading. */
export interface Gradebook {
  readonly roster: Roster;
  /** The subjects' headings. */
  readonly subjects: readonly string[];
  readonly notes: readonly string[];
}

/** Reads CSV or TSV in O(input). `isStrict` refuses an absent mark. */
export async function readGradebook(
  scanner: Scanner,
  choice: ColumnChoice,
  isStrict: boolean,
): Promise<Gradebook> {
  const { sample, blocks, plainNumber } = await readTable(scanner);
  const columns = findColumns(sample, choice);
  const reader = new RowReader(columns, plainNumber, isStrict);
  for await (const block of blocks) {
    for (const row of block) {
      if (row.line > columns.header.line) reader.read(row);
    }
  }
  return reader.finish();
}

/** Turns the rows below the header into students. */
class RowReader {
  readonly #columns: Columns;
  readonly #plainNumber: NumberReader;
  readonly #isStrict: boolean;
  readonly #roster: Roster;
  readonly #scores: Float64Array;
  readonly #absentLines: number[] = [];
  readonly #summaryLines: number[] = [];

  constructor(columns: Columns, plainNumber: NumberReader, isStrict: boolean) {
    this.#columns = columns;
    this.#plainNumber = plainNumber;
    this.#isStrict = isStrict;
    this.#roster = new Roster(columns.subjects.length);
    this.#roster.keepsOrder = columns.name.length === 0;
    this.#scores = new Float64Array(columns.subjects.length);
  }

  read(row: TableRow): void {
    const { cells, line } = row;
    const { name: nameColumns, within } = this.#columns;
    const name = nameColumns.map((column) => cells[column])
      .filter(Boolean).join(" ");
    const label = name || (cells.find(Boolean) as string);
    if (isCanvasRow(label) || isCanvasRow(cells[0])) return;
    if (isSummary(label)) return leaveOut(this.#summaryLines, line);
    this.#requireShape(row);
    if (!this.#readScores(row)) return leaveOut(this.#absentLines, line);
    const roster = this.#roster;
    roster.names.add(roster.keepsOrder ? String(line) : name, line);
    roster.add(this.#scores, line);
    if (within === undefined) return;
    if (!cells[within]) {
      throw unexpected(
        `an empty cell under ${this.#heading(within)}`,
        "a class",
        line,
      );
    }
    roster.setGroup(fold(cells[within]), line);
  }

  finish(): Gradebook {
    const { header, name, subjects, within } = this.#columns;
    const [absent, summaries] = [this.#absentLines, this.#summaryLines];
    if (this.#roster.size + absent.length === 0) {
      throw unexpected(
        "a header and no students",
        "a row for each student",
        header.line,
      );
    }
    const headings = (columns: readonly number[]): string =>
      listed(
        columns.map((column) => this.#heading(column)),
        Infinity,
      );
    const sources = [
      `names from ${name.length > 0 ? headings(name) : "line numbers"}`,
      `marks from ${headings(subjects)}`,
      ...within === undefined ? [] : [`classes from ${headings([within])}`],
    ];
    const notes = [`header on line ${header.line}: ${sources.join(", ")}`];
    if (absent.length > 0) {
      const students = counted(absent.length, "student");
      notes.push(
        `left out ${students} with a blank or absent mark, on ${lines(absent)}`,
      );
    }
    if (summaries.length > 0) {
      notes.push(`left out the totals or averages on ${lines(summaries)}`);
    }
    return {
      roster: this.#roster,
      subjects: subjects.map((column) => header.cells[column]),
      notes,
    };
  }

  /** A row too wide or too narrow has its marks under the wrong headings. */
  #requireShape({ cells, width, line }: TableRow): void {
    const { header, subjects } = this.#columns;
    const isNote = width === 1;
    const fits = cells.length <= header.width && width >= header.cells.length;
    if (!isNote && !fits) {
      throw unexpected(
        counted(width, "cell"),
        `${header.cells.length}, as in the header on line ${header.line}`,
        line,
      );
    }
    const repeats = (column: number): boolean =>
      fold(cells[column] ?? "") === fold(header.cells[column]);
    if (subjects.every(repeats)) {
      throw unexpected(
        `the header of line ${header.line} repeated`,
        "one table: save each in a file of its own",
        line,
      );
    }
  }

  /** False if a mark is absent. */
  #readScores({ cells, line }: TableRow): boolean {
    const { subjects } = this.#columns;
    let isComplete = true;
    for (let s = 0; s < subjects.length; s++) {
      const cell = cells[subjects[s]] ?? "";
      const score = exactDecimal(this.#plainNumber(cell, line));
      if (typeof score === "number") this.#scores[s] = score;
      else if (isAbsent(cell) && !this.#isStrict) isComplete = false;
      else {
        const mark = cell === "" ? "a blank mark" : quote(cell);
        const wanted = isAbsent(cell)
          ? `every mark under ${option("strict")}`
          : score;
        const heading = this.#heading(subjects[s]);
        throw unexpected(`${mark} under ${heading}`, wanted, line);
      }
    }
    return isComplete;
  }

  #heading(column: number): string {
    return quote(this.#columns.header.cells[column]);
  }
}

function leaveOut(lines: number[], line: number): void {
  if (lines.push(line) <= LIMITS.students) return;
  const wanted = `no more than the limit of ${grouped(LIMITS.students)}`;
  throw unexpected("too many rows left out", wanted, line);
}

function lines(numbers: readonly number[]): string {
  return `line${numbers.length === 1 ? "" : "s"} ${listed(numbers, 50)}`;
}
