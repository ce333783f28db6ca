/** Decides of each row whether it is a student, and accounts for those that are not. */

import { grow } from "../../arrays.ts";
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { joinList } from "../../lists.ts";
import { option } from "../../options.ts";
import { RosterBuilder } from "../../rivals/roster/builder.ts";
import type { Exclusions } from "../../rivals/roster/exclusions.ts";
import { reordered, type Roster } from "../../rivals/roster/roster.ts";
import type { Sheet, SheetRow } from "../../rivals/roster/sheet.ts";
import { plural, visible } from "../../wording.ts";
import type { TableRow } from "../table/table.ts";
import type { Columns } from "./columns.ts";
import { Groups, noteOnGroups } from "./groups.ts";
import { idColumns } from "./headings.ts";
import type { MarkReader } from "./mark.ts";
import { notesOnRepeats, notesOnSummaries, Remarks } from "./remarks.ts";
import { Repeats } from "./repeats.ts";
import { Summaries } from "./summaries.ts";
import { isDate, isMaxOrMin, isNoStudent, isPostingPolicy } from "./words.ts";

/** What the rows came to. */
export interface Students {
  readonly roster: Roster;
  readonly sides: readonly string[];
  readonly sheet?: Sheet;
  readonly notes: readonly string[];
}

/** O(1) a row, beyond its text. */
export class StudentRows {
  readonly #columns: Columns;
  readonly #marks: MarkReader;
  readonly #exclusions: Exclusions;
  readonly #builder: RosterBuilder;
  readonly #groups: readonly [classes: Groups, sides: Groups];
  readonly #repeats: Repeats;
  readonly #summaries: Summaries;
  readonly #remarks: Remarks = new Remarks();
  readonly #kept: SheetRow[] | undefined;
  /** By student. */
  #lines: Int32Array = new Int32Array(0);
  #isInFooter: boolean = false;

  constructor(
    columns: Columns,
    marks: MarkReader,
    exclusions: Exclusions,
    keepsRows: boolean,
  ) {
    const { header, subjects, within, across } = columns;
    this.#columns = columns;
    this.#marks = marks;
    this.#exclusions = exclusions;
    const builder = this.#builder = new RosterBuilder(
      subjects.length,
      "rounded",
    );
    this.#groups = [
      new Groups(within, builder.classes),
      new Groups(across, builder.sides),
    ];
    this.#repeats = new Repeats(
      columns.name.length > 0 ? idColumns(header.headings) : [],
    );
    this.#summaries = new Summaries(subjects.length);
    this.#kept = keepsRows ? [] : undefined;
  }

  /** Takes the next row below the header. */
  read(row: TableRow): void {
    const { cells, line } = row;
    const { header, name: parts } = this.#columns;
    let name = parts.length > 0 ? "" : String(line);
    for (const at of parts) {
      if (cells[at]) {
        name += name ? ` ${cells[at]}` : cells[at];
      }
    }
    const label = parts.length > 0 && name || cells.find(Boolean) as string;
    if (this.#exclusions.has(name) || this.#exclusions.has(label)) {
      this.#remarks.add("excluded", line, label);
      this.#kept?.push({ cells, line, student: "excluded" });
      return;
    }
    if (this.#isNoStudent(name, label, row)) return;
    this.#requireShape(row, name, label);
    const lacking = this.#marks.read(row);
    this.#summaries.add(this.#marks.scores);
    if (lacking < 0) return this.#add(name, label, row);
    this.#remarks.add("absent", line);
    this.#kept?.push({
      cells,
      line,
      student: `no mark for ${header.headings[lacking]}`,
    });
  }

  /** Refuses a table with no students, or under `isMatching` with one twice. O(N log N). */
  finish(isMatching: boolean): Students {
    const { header, name } = this.#columns;
    this.#marks.finish();
    const all = this.#builder.finish(name.length === 0);
    if (all.size === 0 && !this.#remarks.hasStudents) {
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
        isMatching,
      ),
      ...notesOnSummaries(this.#summaries.find(all), all.names, this.#lines),
    ];
    const { roster, rows } = this.#withoutUngrouped(all);
    const [classes, sides] = [roster.classes, roster.sides].map((numbers, at) =>
      this.#groups[at].renumber(numbers)
    );
    return {
      roster,
      sides,
      sheet: rows && { headings: header.headings, rows },
      notes: [
        ...this.#remarks.notes(roster),
        ...this.#exclusions.notes(),
        ...doubts,
        ...noteOnGroups("classes", classes, roster.classes),
        ...noteOnGroups("sides", sides, roster.sides),
      ],
    };
  }

  #add(name: string, label: string, row: TableRow): void {
    const { cells, line } = row;
    const builder = this.#builder;
    const { scores, isTooFine } = this.#marks;
    if (isMaxOrMin(label)) this.#remarks.add("doubtful", line, label);
    let lowest = 0;
    for (let s = 0; s < scores.length; s++) {
      lowest = Math.min(lowest, scores[s]);
    }
    if (lowest < 0) this.#remarks.add("negative", line);
    if (isTooFine) builder.marks.requireRounding();
    this.#kept?.push({ cells, line, student: builder.size });
    this.#lines = grow(this.#lines, builder.size + 1);
    this.#lines[builder.size] = line;
    builder.names.add(name, line);
    builder.add(scores, line);
    this.#repeats.add(name, cells);
    for (const groups of this.#groups) groups.add(row);
  }

  /** Max and Min are names too, so they count as summaries only after another. */
  #isNoStudent(
    name: string,
    label: string,
    { cells, line }: TableRow,
  ): boolean {
    if (isPostingPolicy(label)) return true;
    const isAtHead = this.#builder.size === 0;
    const isKnown = isNoStudent(label) ||
      (label !== cells[0] && /^points possible$/i.test(cells[0])) ||
      (this.#isInFooter && isMaxOrMin(label)) ||
      (isAtHead &&
        this.#columns.subjects.every((at) => isDate(cells[at] ?? "")));
    this.#isInFooter = isKnown && !isAtHead;
    if (isKnown) this.#remarks.add("notStudents", line, label);
    else if (name === "") this.#remarks.add("nameless", line);
    return isKnown || name === "";
  }

  /** A row too wide or too narrow has its marks under the wrong headings. */
  #requireShape(
    { cells, width, line }: TableRow,
    name: string,
    label: string,
  ): void {
    const { header, name: [first], subjects } = this.#columns;
    const { length } = header.headings;
    const isNote = width === 1;
    if (!isNote && (cells.length > header.width || width < length)) {
      const remedy = option(
        "exclude",
        visible(joinList([label.slice(0, LIMITS.nameBytes)])),
      );
      throw unexpected(
        plural(width, "cell"),
        `${length}, as in the header on line ${header.line}: mend the row, or use ${remedy}`,
        line,
      );
    }
    const isHeading = (at: number): boolean =>
      Boolean(cells[at]) && header.matches(cells[at]).includes(at);
    const mayBeHeader = name === header.headings[first] ||
      !/^\d/.test(cells[subjects[0]]);
    if (!(mayBeHeader && subjects.every(isHeading))) return;
    throw unexpected(
      `the header of line ${header.line} repeated`,
      "one table: save each in a file of its own",
      line,
    );
  }

  /** Only the whole column tells whether NA is a group. */
  #withoutUngrouped(all: Roster): { roster: Roster; rows?: SheetRow[] } {
    const [inClass, onSide] = this.#groups.map((groups) => groups.lacks());
    if ([...inClass, ...onSide].every((column) => column < 0)) {
      return { roster: all, rows: this.#kept };
    }
    const kept: number[] = [];
    const fates = Array.from({ length: all.size }, (_, student) => {
      const column = Math.max(
        inClass[all.classes[student]] ?? -1,
        onSide[all.sides[student]] ?? -1,
      );
      if (column < 0) return kept.push(student) - 1;
      this.#remarks.add("ungrouped", this.#lines[student]);
      return `no value for ${this.#columns.header.headings[column]}`;
    });
    return {
      roster: reordered(all, Int32Array.from(kept)),
      rows: this.#kept?.map((row) =>
        typeof row.student === "string"
          ? row
          : { ...row, student: fates[row.student] }
      ),
    };
  }
}
