/** Turns the rows of a table into students, and says what it made of them. */

import { fold } from "../../fold.ts";
import { splitList } from "../../lists.ts";
import type { Note } from "../../options.ts";
import { Exclusions } from "../../rivals/roster/exclusions.ts";
import type { Roster } from "../../rivals/roster/roster.ts";
import type { Sheet } from "../../rivals/roster/sheet.ts";
import { isWord } from "../table/decimal_mark.ts";
import {
  sampleOf,
  type Table,
  type TableReader,
  type TableRow,
} from "../table/table.ts";
import { type ColumnChoice, findColumns } from "./columns.ts";
import { suggestName } from "./guesses.ts";
import { MarkReader } from "./mark.ts";
import { noteOnColumns } from "./remarks.ts";
import { StudentRows } from "./student_rows.ts";

/** The students of a file. All but the first two parts come only from a table. */
export interface Gradebook {
  readonly roster: Roster;
  /** The subjects' headings. */
  readonly subjects: readonly string[];
  readonly nameHeadings?: readonly string[];
  /** The option that would tell namesakes apart. */
  readonly fullerName?: string;
  /** By side: its label. */
  readonly sides?: readonly string[];
  /** Under `keepsRows`. */
  readonly sheet?: Sheet;
}

/** How to read a gradebook. */
export interface GradebookOptions extends ColumnChoice {
  /** More codes for no mark, and names to leave out: each one, or a list with commas. */
  readonly absent?: readonly string[];
  readonly exclude?: readonly string[];
  /** Refuses an absent mark. */
  readonly isStrict?: boolean;
  /** Refuses one person on two rows, who would get two partners. */
  readonly isMatching?: boolean;
  readonly keepsRows?: boolean;
  readonly note: Note;
}

/** O(input). Refuses a table whose columns cannot be found. */
export function gradebookReader(
  table: Table,
  options: GradebookOptions,
): TableReader<Gradebook> {
  const sample = sampleOf(table);
  const absent = options.absent?.flatMap(splitList) ?? [];
  const columns = findColumns(withoutCodes(sample, absent), options);
  const { header, name, subjects } = columns;
  const marks = new MarkReader(
    columns,
    table.plainNumber,
    absent,
    options.isStrict ?? false,
  );
  const rows = new StudentRows(
    columns,
    marks,
    new Exclusions(options.exclude ?? []),
    options.keepsRows ?? false,
  );
  const headingsOf = (chosen: readonly number[]): string[] =>
    chosen.map((at) => header.headings[at]);
  return {
    firstLine: header.lastLine + 1,
    read: (row) => rows.read(row),
    finish() {
      const fullerName = suggestName(header, sample, subjects, name);
      const { roster, sides, sheet, notes } = rows.finish(
        options.isMatching ?? false,
      );
      options.note(noteOnColumns(columns));
      notes.forEach((text) => options.note(text));
      if (name.length === 0) {
        options.note(`for names instead, use ${fullerName}`);
      }
      return {
        roster,
        subjects: headingsOf(subjects),
        nameHeadings: headingsOf(name),
        fullerName,
        sides,
        sheet,
      };
    },
  };
}

/** So that a column full of the user's codes still looks like marks. */
function withoutCodes(
  sample: readonly TableRow[],
  codes: readonly string[],
): readonly TableRow[] {
  const words = new Set(codes.filter(isWord).map(fold));
  if (words.size === 0) return sample;
  return sample.map((row, at) => ({
    ...row,
    cells: row.cells.map((cell) =>
      at > 0 && words.has(fold(cell)) ? "-" : cell
    ),
  }));
}
