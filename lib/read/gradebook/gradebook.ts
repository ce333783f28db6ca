/**
 * Turns the rows of a table into students, and tells the user how it read them.
 *
 * The first rows, called the sample, show where the header is (`header/`) and
 * which columns to read (`columns/`). Then each row below the header becomes a
 * student, or is left out (`rows/`).
 *
 *     Name     Class  Role   Art
 *     ada      7A     tutor  70     a student
 *     bo       7A     pupil  abs    left out: no mark
 *     Average                70     left out: not a student
 *
 * The program then pairs students whose marks are close. The user may ask that
 * partners share a class (`within`, here Class), and that they be on different
 * sides (`across`, here Role). A column's place is its number, as in `#4`.
 *
 * A sheet is the gradebook handed back with each student's partner. Each run adds
 * four columns to it (see weeks.ts).
 */

import { unguarded } from "../../formula_guard.ts";
import type { Note } from "../../options.ts";
import type { Roster } from "../../rivals/roster/roster.ts";
import type { RowMender, Sheet } from "../../rivals/roster/sheet.ts";
import {
  sampleOf,
  type Table,
  type TableReader,
  type TableRow,
} from "../table/table.ts";
import { AbsenceCodes } from "./absence_codes.ts";
import type { ColumnChoice } from "./columns/choice.ts";
import { type Columns, findColumns } from "./columns/columns.ts";
import { noteOnColumns, notesOnTitles } from "./columns/notes.ts";
import { MarkReader } from "./rows/mark.ts";
import { hasKnownHeading } from "./header/headings.ts";
import { Preview } from "./columns/preview.ts";
import { withUnambiguousMarks } from "./unambiguous_marks.ts";
import { type RowOptions, StudentRows } from "./rows/student_rows.ts";
import { suggestName } from "./columns/suggestions.ts";

export { type Columns, nameIn } from "./columns/columns.ts";
export { usualNameColumns } from "./header/headings.ts";

/**
 * The students of a file. One in the programming contest's format (see ../contest/)
 * leaves the optional fields unset.
 */
export interface Gradebook {
  readonly roster: Roster;
  /** The subjects' headings, all different. A place stands in for one that is blank or repeated. */
  readonly subjects: readonly string[];
  readonly columns?: Columns;
  /** Each student's line in the file, in the roster's order. */
  readonly lines?: Int32Array;
  /** The label of each side, such as "tutor". */
  readonly sides?: readonly string[];
  /** The rows as they were written, if the option `keepsRows` is set. */
  readonly sheet?: Sheet;
  /** The option that would give each student a name of their own, if one would. */
  suggestName?(): string | undefined;
  /** Rewrites a mark with two readings, such as 1,125, so that a sheet keeps its value. */
  readonly withUnambiguousMarks?: RowMender;
}

/** How to read a gradebook. */
export interface GradebookOptions extends ColumnChoice, RowOptions {
  /** More codes for no mark: each item is one, or a list with commas. */
  readonly absent?: readonly string[];
  /** Refuses an absent mark. */
  readonly isStrict?: boolean;
  readonly note: Note;
}

/** O(input). Refuses a table whose columns cannot be found. */
export function gradebookReader(
  table: Table,
  options: GradebookOptions,
): TableReader<Gradebook> & { readonly columns: Columns } {
  const { isStrict = false, note } = options;
  const { normalizeNumber } = table;
  const codes = new AbsenceCodes(options.absent ?? [], normalizeNumber);
  const sample = sampleOf(table).map(withoutGuards);
  const columns = findColumns(withDashes(sample, codes), options, codes);
  const { header, name, subjects } = columns;
  const marks = new MarkReader(columns, normalizeNumber, codes, isStrict);
  const rows = new StudentRows(columns, marks, options);
  const betterName = (): string | undefined =>
    suggestName(new Preview(header, sample), subjects, name);
  const unguard = guardRemover(columns, options);
  return {
    columns,
    firstLine: header.firstStudentLine,
    read: (row) => rows.read(unguard(row)),
    finish() {
      const { notes, ...students } = rows.finish();
      note(noteOnColumns(columns));
      for (const text of [...notesOnTitles(columns, sample), ...notes]) {
        note(text);
      }
      const naming = name.length === 0 ? betterName() : undefined;
      if (naming) note(`for names instead, use ${naming}`);
      return {
        ...students,
        subjects: subjects.map((column) => header.labelOf(column)),
        columns,
        suggestName: betterName,
        withUnambiguousMarks: (written) =>
          withUnambiguousMarks(written, subjects, normalizeNumber),
      };
    },
  };
}

/**
 * A guard is the apostrophe in `'=x`, which stops a spreadsheet from running the
 * cell as a formula. The gradebook has guards if this program wrote it.
 */
function withoutGuards(row: TableRow): TableRow {
  return { ...row, cells: row.cells.map(unguarded) };
}

/**
 * To save time, takes a row's guards off only if its name, class or side has an
 * apostrophe. `MarkReader` takes them off marks itself. Rows that are kept lose all
 * theirs, since the writer of a sheet adds them again.
 */
function guardRemover(
  { name, within, across }: Columns,
  { keepsRows }: RowOptions,
): (row: TableRow) => TableRow {
  if (keepsRows) return withoutGuards;
  const textColumns = [...name, ...within, ...across];
  return (row) =>
    textColumns.some((at) => row.cells[at]?.includes("'"))
      ? withoutGuards(row)
      : row;
}

/**
 * Replaces the user's words for no mark by "-", so that a column full of them still
 * looks like marks. It spares the rows that may be the header, where the same word
 * is a heading. Those are the first row, and the first with a usual heading,
 * such as Name or ID.
 */
function withDashes(
  sample: readonly TableRow[],
  codes: AbsenceCodes,
): TableRow[] {
  const dashed = sample.map((row) => codes.dashed(row));
  const headed = dashed.findIndex(({ cells }) => hasKnownHeading(cells));
  const mayBeHeader = (at: number): boolean => at === 0 || at === headed;
  return sample.map((row, at) => mayBeHeader(at) ? row : dashed[at]);
}
