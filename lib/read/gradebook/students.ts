/**
 * Gathers the students into a roster, their rows into a sheet if one is wanted, and
 * the rows that were left out into notes. Some students are dropped only at the end,
 * as it takes a whole column to know a summary, or to know what NA means.
 */
import { grow, range } from "../../arrays.ts";
import { fold } from "../../typed_text.ts";
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import {
  requireRoomToMatch,
  RosterBuilder,
} from "../../rivals/roster/builder.ts";
import { noteOnRounding } from "../../rivals/roster/marks.ts";
import { reordered, type Roster } from "../../rivals/roster/roster.ts";
import type { Sheet, SheetRow } from "../../rivals/roster/sheet.ts";
import { grouped, listed, plural, quote } from "../../wording.ts";
import { isDigit } from "../bytes.ts";
import { kindOf } from "../numbers.ts";
import type { TableRow } from "../table/table.ts";
import type { Columns } from "./columns.ts";
import { Groups, noteOnGroups } from "./groups.ts";
import type { MarkReader } from "./marks.ts";
import { idColumns } from "./words.ts";

/** What the students are for. */
export interface ListOptions {
  /** Refuses one person on two rows, who would get two partners. */
  readonly isMatching?: boolean;
  /** Refuses more students than the best matching takes. */
  readonly isBestMatching?: boolean;
}

/** What the rows came to. */
export interface Students {
  readonly roster: Roster;
  /** The label of each side. */
  readonly sides: readonly string[];
  readonly sheet?: Sheet;
  readonly notes: readonly string[];
}

/** How a note words each reason to leave out a number of rows. */
const REASONS = {
  absent: (count: number) =>
    `${plural(count, "student")} with a blank or absent mark`,
  ungrouped: (count: number) =>
    `${plural(count, "student")} with a blank or missing class or side`,
  excluded: (count: number) => `${plural(count, "row")} as asked`,
  nameless: (count: number) => `${plural(count, "row")} with no name`,
  notStudent: (count: number) =>
    count === 1
      ? "1 row that is no student"
      : `${count} rows that are no students`,
  summary: (count: number) =>
    `${plural(count, "row")} whose marks sum up the others'`,
};
type Reason = keyof typeof REASONS;

const MOST_LINES_LISTED = 50;
const MOST_REPEATS_LISTED = 5;

/** Students are known by their number, from 0, in the order that they were added. */
export class StudentList {
  readonly #columns: Columns;
  readonly #options: ListOptions;
  readonly #idColumns: readonly number[];
  readonly #builder: RosterBuilder;
  readonly #classes: Groups;
  readonly #sides: Groups;
  readonly #sheetRows: SheetRow[] | undefined;
  /** How many rows were left out for each reason, and the first of their lines. */
  readonly #leftOut: Map<Reason, { count: number; lines: string[] }> =
    new Map();
  #lines: Int32Array = new Int32Array(0);
  /** By student: a hash of the IDs, or 0 with none. The texts would cost far more memory. */
  #idHashes: Float64Array = new Float64Array(0);
  /** How many students have a class and a side. */
  #sureToStay: number = 0;

  constructor(columns: Columns, options: ListOptions, keepsRows: boolean) {
    this.#columns = columns;
    this.#options = options;
    this.#sheetRows = keepsRows ? [] : undefined;
    this.#idColumns = columns.name.length > 0
      ? idColumns(columns.headings)
      : [];
    this.#builder = new RosterBuilder(columns.subjects.length, "rounded");
    this.#classes = new Groups(columns.within, this.#builder.classes);
    this.#sides = new Groups(columns.across, this.#builder.sides);
  }

  get size(): number {
    return this.#builder.size;
  }

  lineOf(student: number): number {
    return this.#lines[student];
  }

  /** The students whose rows are below this line. */
  studentsBelow(line: number): Int32Array {
    let first = this.size;
    while (first > 0 && this.#lines[first - 1] > line) first--;
    return range(first, this.size);
  }

  /** Whether the student has an ID, in a table whose names come from other columns. */
  hasId(student: number): boolean {
    return this.#idHashes[student] > 0 &&
      !this.#idColumns.some((column) => this.#columns.name.includes(column));
  }

  /** Adds a student, whose row the `reader` has just read. */
  add(row: TableRow, name: string, reader: MarkReader): void {
    const { cells, line } = row;
    const builder = this.#builder;
    const student = builder.size;
    if (this.#options.isBestMatching && this.#hasGroups(row)) {
      requireRoomToMatch(++this.#sureToStay, line);
    }
    this.keepInSheet(row, student);
    this.#lines = grow(this.#lines, student + 1);
    this.#lines[student] = line;
    if (this.#idColumns.length > 0) {
      this.#idHashes = grow(this.#idHashes, student + 1);
      this.#idHashes[student] = hashOf(cells, this.#idColumns);
    }
    if (reader.isTooFine) builder.marks.requireRounding();
    builder.names.add(name, line);
    builder.add(reader.marks, line);
    this.#classes.add(row);
    this.#sides.add(row);
  }

  /** A workbook's marks keep all their digits, and its other cells stay as it shows them. */
  keepInSheet(
    { cells, line, exact }: TableRow,
    outcome: SheetRow["outcome"],
  ): void {
    if (this.#sheetRows === undefined) return;
    const { subjects } = this.#columns;
    const kept = exact === undefined
      ? cells
      : cells.map((cell, at) => subjects.includes(at) && exact[at] || cell);
    this.#sheetRows.push({ cells: kept, line, outcome });
  }

  /** Counts a row that was left out, for a note. Refuses more than there may be students. */
  leaveOut(reason: Reason, line: number, label?: string): void {
    const rows = this.#leftOut.get(reason) ?? { count: 0, lines: [] };
    this.#leftOut.set(reason, rows);
    if (++rows.count <= MOST_LINES_LISTED) {
      rows.lines.push(label ? `${line} (${quote(label)})` : `${line}`);
    }
    if (rows.count <= LIMITS.students) return;
    const wanted = `no more than the limit of ${grouped(LIMITS.students)}`;
    throw unexpected("too many rows left out", wanted, line);
  }

  /** The roster of all who were added. Nobody may be added afterwards. */
  everyone(): Roster {
    return this.#builder.finish(this.#columns.name.length === 0);
  }

  /**
   * `all` without the `summaries`, and without those who lack a class or a side. No
   * excluded row below `footerLine` stays in the sheet. Refuses to leave nobody.
   */
  finish(
    all: Roster,
    summaries: ReadonlySet<number>,
    footerLine: number,
  ): Students {
    const repeats = this.#noteOnRepeats(all);
    const dropped = this.#ungrouped(all, summaries);
    for (const student of summaries) {
      this.leaveOut("summary", this.#lines[student], all.names.text(student));
    }
    const stays = (student: number): boolean =>
      !dropped.has(student) && !summaries.has(student);
    const roster = dropped.size + summaries.size > 0
      ? reordered(all, range(0, all.size).filter(stays))
      : all;
    const leftOut = this.#notesOnLeftOut();
    if (roster.size === 0) {
      const found = leftOut.length > 0
        ? "no student left"
        : "a header and no students";
      const wanted = ["a row with marks for each student", ...leftOut];
      throw unexpected(found, wanted.join("\n"));
    }
    const classes = this.#classes.renumber(roster.classes);
    const sides = this.#sides.renumber(roster.sides);
    const notes = [
      ...leftOut,
      ...roster.isRounded ? [noteOnRounding(roster.places)] : [],
      ...repeats,
      ...noteOnGroups("classes", classes, roster.classes),
      ...noteOnGroups("sides", sides, roster.sides),
    ];
    const sheet = this.#sheet(summaries, dropped, footerLine);
    return { roster, sides, sheet, notes };
  }

  #hasGroups({ cells }: TableRow): boolean {
    const { within, across } = this.#columns;
    const hasValue = (column: number): boolean =>
      kindOf(cells[column] ?? "") !== "missing";
    return within.every(hasValue) && across.every(hasValue);
  }

  /** Reports the students who lack a class or a side, and gives the reason of each. */
  #ungrouped(all: Roster, summaries: ReadonlySet<number>): Map<number, string> {
    const reasons = new Map<number, string>();
    const byClass = this.#classes.lackingColumns();
    const bySide = this.#sides.lackingColumns();
    if ([...byClass, ...bySide].every((at) => at === undefined)) return reasons;
    for (let student = 0; student < all.size; student++) {
      const column = byClass[all.classes[student]] ??
        bySide[all.sides[student]];
      if (column === undefined || summaries.has(student)) continue;
      reasons.set(student, `no value for ${this.#columns.labelOf(column)}`);
      this.leaveOut("ungrouped", this.#lines[student]);
    }
    return reasons;
  }

  /** Finds one person on two rows: the same IDs, and the same name. A matching is refused. */
  #noteOnRepeats({ names, size }: Roster): string[] {
    // Sorting brings equal hashes together, and only their names need comparing.
    const hashes = this.#idHashes.subarray(0, size);
    const sorted = hashes.toSorted();
    const repeated = new Set<number>();
    for (let at = 1; at < sorted.length; at++) {
      if (sorted[at] > 0 && sorted[at] === sorted[at - 1]) {
        repeated.add(sorted[at]);
      }
    }
    if (repeated.size === 0) return [];
    const firsts = new Map<string, number>();
    const each: string[] = [];
    for (const [student, hash] of hashes.entries()) {
      if (!repeated.has(hash)) continue;
      const person = `${hash} ${fold(names.text(student))}`;
      const first = firsts.get(person) ?? student;
      firsts.set(person, first);
      if (first === student) continue;
      const lines = `${this.#lines[first]} and ${this.#lines[student]}`;
      each.push(`${quote(names.text(first))} on lines ${lines}`);
    }
    if (each.length === 0) return [];
    const twice = `the same ID and name twice: ${
      listed(each, MOST_REPEATS_LISTED)
    }`;
    if (!this.#options.isMatching) return [twice];
    const remedy = `add to ${option("name")} a column that tells them apart`;
    throw unexpected(twice, `one row each: delete one, or ${remedy}`);
  }

  #notesOnLeftOut(): string[] {
    return Array.from(this.#leftOut, ([reason, { count, lines }]) => {
      const more = count > lines.length ? [`${count - lines.length} more`] : [];
      const where = listed([...lines, ...more], Infinity);
      const noun = count === 1 ? "line" : "lines";
      return `left out ${REASONS[reason](count)}, on ${noun} ${where}`;
    });
  }

  /** Its students are numbered as in the final roster, and it has a heading over every cell. */
  #sheet(
    summaries: ReadonlySet<number>,
    dropped: ReadonlyMap<number, string>,
    footerLine: number,
  ): Sheet | undefined {
    if (this.#sheetRows === undefined) return;
    const headings = [...this.#columns.headings];
    const rows: SheetRow[] = [];
    let staying = 0;
    for (const row of this.#sheetRows) {
      const { cells, line, outcome } = row;
      if (typeof outcome === "number") {
        if (summaries.has(outcome)) continue;
        rows.push({ cells, line, outcome: dropped.get(outcome) ?? staying++ });
      } else if (outcome !== "excluded" || line < footerLine) rows.push(row);
      while (headings.length < cells.length) headings.push("");
    }
    return { headings, rows };
  }
}

/**
 * Of the IDs in these columns, or 0 if there are none. It has 52 bits, so that
 * different IDs never collide in practice: 32 from FNV-1a, and 20 from a second mix.
 */
function hashOf(cells: readonly string[], columns: readonly number[]): number {
  let [high, low] = [0, 0];
  for (const column of columns) {
    const id = (cells[column] ?? "").toLowerCase();
    // Most IDs end in a digit or are addresses, and so need no slower test.
    const isSure = id !== "" &&
      (isDigit(id.charCodeAt(id.length - 1)) || id.includes("@"));
    if (!isSure && kindOf(id) === "missing") continue;
    // This marks the start of a cell, so that "1","23" differs from "12","3".
    high ^= 0x811c9dc5;
    for (let at = 0; at < id.length; at++) {
      high = Math.imul(high ^ id.charCodeAt(at), 0x01000193);
      low = Math.imul(low ^ (low >>> 15) ^ high, 0x2c1b3c6d);
    }
  }
  return (high >>> 0) * 2 ** 20 + (low >>> 12);
}
