/**
 * Gathers a gradebook's students into a roster, and their rows into a `Sheet` if
 * one is wanted.
 *
 * A student who lacks a class or a side is dropped only at the end, since it
 * takes the whole column to tell whether NA is "not available" or North America.
 */

import { grow } from "../../../arrays.ts";
import {
  requireRoomToMatch,
  RosterBuilder,
} from "../../../rivals/roster/builder.ts";
import { reordered, type Roster } from "../../../rivals/roster/roster.ts";
import type { Sheet, SheetRow } from "../../../rivals/roster/sheet.ts";
import { isMissing } from "../../numbers.ts";
import type { TableRow } from "../../table/table.ts";
import type { Columns } from "../columns/columns.ts";
import { Groups, noteOnGroups } from "./groups.ts";
import type { MarkReader } from "./mark.ts";
import type { Remarks } from "./remarks.ts";

/** What the list is for. */
export interface ListOptions {
  /** Refuses more students than the best matching takes. */
  readonly isBestMatching?: boolean;
  /** Keeps every student's cells, as a `Sheet`. */
  readonly keepsRows?: boolean;
}

/** What the rows came to. */
export interface Students {
  readonly roster: Roster;
  /** Each student's line in the file. */
  readonly lines: Int32Array;
  /** The label of each side. */
  readonly sides: readonly string[];
  readonly sheet?: Sheet;
  readonly notes: readonly string[];
}

/**
 * Call `add` or `leaveOut` for each student. `everyone` then gives them all, to be
 * searched for repeats and summaries, before `withoutUngrouped` drops any.
 */
export class StudentList {
  readonly #columns: Columns;
  readonly #isBestMatching: boolean;
  readonly #builder: RosterBuilder;
  readonly #classes: Groups;
  readonly #sides: Groups;
  #sheetRows: SheetRow[] | undefined;
  /** Each student's line in the file. */
  #lines: Int32Array = new Int32Array(0);
  /** How many students have a class and a side, and so cannot be dropped. */
  #sureToStay: number = 0;

  constructor(columns: Columns, options: ListOptions) {
    this.#columns = columns;
    this.#isBestMatching = options.isBestMatching ?? false;
    this.#builder = new RosterBuilder(columns.subjects.length, "rounded");
    this.#classes = new Groups(columns.within, this.#builder.classes);
    this.#sides = new Groups(columns.across, this.#builder.sides);
    this.#sheetRows = options.keepsRows ? [] : undefined;
  }

  /** How many students were added. */
  get size(): number {
    return this.#builder.size;
  }

  /** Adds a student, whose row `marks` has just read. O(the row). */
  add(row: TableRow, name: string, marks: MarkReader): void {
    const { cells, line } = row;
    const builder = this.#builder;
    const student = builder.size;
    if (this.#isBestMatching && this.#isSureToStay(row)) {
      requireRoomToMatch(++this.#sureToStay, line);
    }
    this.#sheetRows?.push({ cells, line, outcome: student });
    this.#lines = grow(this.#lines, student + 1);
    this.#lines[student] = line;
    if (marks.isTooFine) builder.marks.requireRounding();
    builder.names.add(name, line);
    builder.add(marks.scores, line);
    this.#classes.add(row);
    this.#sides.add(row);
  }

  /** Keeps a student off the roster. Their row stays in the sheet, with the reason. */
  leaveOut({ cells, line }: TableRow, reason: string): void {
    this.#sheetRows?.push({ cells, line, outcome: reason });
  }

  /** The roster of all who were added, and the line of each. O(N). */
  everyone(): { all: Roster; lines: Int32Array } {
    const goByLines = this.#columns.name.length === 0;
    return { all: this.#builder.finish(goByLines), lines: this.#lines };
  }

  /** Those of `all` who have a class and a side. The others go in the `remarks`. O(N). */
  withoutUngrouped(all: Roster, remarks: Remarks): Students {
    const roster = this.#dropUngrouped(all, remarks);
    const classes = this.#classes.renumber(roster.classes);
    const sides = this.#sides.renumber(roster.sides);
    const notes = [
      ...noteOnGroups("classes", classes, roster.classes),
      ...noteOnGroups("sides", sides, roster.sides),
    ];
    const lines = this.#lines.subarray(0, roster.size);
    return { roster, lines, sides, sheet: this.#sheet(), notes };
  }

  #isSureToStay({ cells }: TableRow): boolean {
    const { within, across } = this.#columns;
    const hasValue = (column: number): boolean =>
      !isMissing(cells[column] ?? "");
    return within.every(hasValue) && across.every(hasValue);
  }

  /** Gives the roster that is left, and renumbers the sheet's rows to agree with it. */
  #dropUngrouped(all: Roster, remarks: Remarks): Roster {
    const byClass = this.#classes.lackingColumns();
    const bySide = this.#sides.lackingColumns();
    if ([...byClass, ...bySide].every((column) => column < 0)) return all;

    const staying: number[] = [];
    /** By student: their index in the new roster, or the reason why they have none. */
    const outcomes: SheetRow["outcome"][] = [];
    for (let student = 0; student < all.size; student++) {
      // Each is -1 if no value is lacking, so the larger is -1 only if both are.
      const lacking = Math.max(
        byClass[all.classes[student]] ?? -1,
        bySide[all.sides[student]] ?? -1,
      );
      if (lacking < 0) {
        outcomes.push(staying.length);
        staying.push(student);
      } else {
        outcomes.push(`no value for ${this.#columns.header.labelOf(lacking)}`);
        remarks.add("ungrouped", this.#lines[student]);
      }
    }
    this.#sheetRows = this.#sheetRows?.map((row) =>
      typeof row.outcome === "string"
        ? row
        : { ...row, outcome: outcomes[row.outcome] }
    );
    this.#lines = Int32Array.from(staying, (student) => this.#lines[student]);
    return reordered(all, Int32Array.from(staying));
  }

  /** The headings are padded with blanks, to the length of the longest row. */
  #sheet(): Sheet | undefined {
    const rows = this.#sheetRows;
    if (rows === undefined) return;
    const headings = [...this.#columns.header.headings];
    for (const { cells } of rows) {
      while (headings.length < cells.length) headings.push("");
    }
    return { headings, rows };
  }
}
