/**
 * Turns the rows of a table into students, and tells the user how it read them.
 * The first rows show where the header is, and which columns are meant. Then each
 * row below the header becomes a student, or is left out.
 *
 * It relies on the table's shape, and on words that it knows. Where those leave
 * two readings it asks, by a refusal that has an option for each answer.
 */
import { unguarded } from "../../formula_guard.ts";
import type { Note } from "../../options.ts";
import type { Roster } from "../../rivals/roster/roster.ts";
import type { Sheet } from "../../rivals/roster/sheet.ts";
import { listed, quote } from "../../wording.ts";
import {
  sampleOf,
  type Table,
  type TableReader,
  type TableRow,
} from "../table/table.ts";
import {
  type Columns,
  findColumns,
  type Preview,
  previewOf,
  suggestName,
} from "./columns.ts";
import { type ColumnChoice, findHeader } from "./find_header.ts";
import type { Header } from "./header.ts";
import { Notation } from "./marks.ts";
import { type RowOptions, Rows } from "./rows.ts";
import { type ListOptions, StudentList } from "./students.ts";
import { isLabel } from "./words.ts";

export { type Columns, nameIn, usualNameColumns } from "./columns.ts";

/** The students of a file. One in the contest's format leaves the optional fields unset. */
export interface Gradebook {
  readonly roster: Roster;
  /** The subjects' headings, all different. A place stands in for one that is blank or repeated. */
  readonly subjects: readonly string[];
  readonly columns?: Columns;
  /** The label of each side, such as "tutor". */
  readonly sides?: readonly string[];
  /** The students' rows as they were written, if the option `keepsRows` asks for them. */
  readonly sheet?: Sheet;
  /** The option that would give each student a name of their own, if one would. */
  suggestName?(): string | undefined;
}

/** How to read a gradebook. */
export interface GradebookOptions
  extends ColumnChoice, RowOptions, ListOptions {
  /** More codes for no mark: each item is one, or a list with commas. */
  readonly absent?: readonly string[];
  /** Whether to keep the students' rows as a `Sheet`. It is asked once. */
  keepsRows?(columns: Columns): boolean;
  readonly note: Note;
}

/** Refuses at once a table whose columns cannot be found. */
export function gradebookReader(
  table: Table,
  options: GradebookOptions,
): TableReader<Gradebook> {
  const notation = new Notation(table.normalizeNumber, options.absent ?? []);
  const sample = sampleOf(table).map(withoutGuards);
  const header = findHeader(sample, options, notation);
  const preview = previewOf(sample, header, notation);
  const columns = findColumns(preview, options);
  const keepsRows = options.keepsRows?.(columns) ?? false;
  const list = new StudentList(columns, options, keepsRows);
  const rows = new Rows(preview, columns, list, options);

  // A sheet's writer adds the guards again. Otherwise only these columns need checking.
  const textColumns = [...columns.name, ...columns.within, ...columns.across];
  const mayHaveGuards = ({ cells }: TableRow): boolean =>
    keepsRows || textColumns.some((at) => cells[at]?.includes("'"));
  return {
    firstLine: header.firstStudentLine,
    read: (row) => rows.read(mayHaveGuards(row) ? withoutGuards(row) : row),
    finish() {
      const { notes, ...students } = rows.finish();
      options.note(noteOnColumns(header, columns));
      noteOnTitles(sample, preview, columns).forEach((text) =>
        options.note(text)
      );
      notes.forEach((text) => options.note(text));
      return {
        ...students,
        subjects: columns.subjects.map(columns.labelOf),
        columns,
        suggestName: () => suggestName(preview, columns),
      };
    },
  };
}

/** A guard is the apostrophe in `'=x`, which a sheet has so that a spreadsheet runs no formula. */
function withoutGuards(row: TableRow): TableRow {
  if (!row.cells.some((cell) => cell.includes("'"))) return row;
  return { ...row, cells: row.cells.map(unguarded) };
}

function noteOnColumns(
  { line, firstStudentLine }: Header,
  { name, subjects, within, across, labelOf }: Columns,
): string {
  const labels = (columns: readonly number[]): string =>
    listed(columns.map((column) => quote(labelOf(column))), Infinity);
  const sources = [
    `names from ${name.length > 0 ? labels(name) : "line numbers"}`,
    `marks from ${labels(subjects)}`,
  ];
  if (within.length > 0) sources.push(`classes from ${labels(within)}`);
  if (across.length > 0) sources.push(`sides from ${labels(across)}`);
  const lastLine = firstStudentLine - 1;
  let where = `header on lines ${line} and ${lastLine}`;
  if (line === lastLine) where = `header on line ${line}`;
  if (line === undefined) {
    where = `no header, and students from line ${firstStudentLine}`;
  }
  return `${where}: ${sources.join(", ")}`;
}

/** With no header, reports every row above the students. With one, those above it that hold marks. */
function noteOnTitles(
  sample: readonly TableRow[],
  { header, notation }: Preview,
  { subjects }: Columns,
): string[] {
  const labelOf = ({ cells }: TableRow): string => cells.find(Boolean) ?? "";
  const hasMarks = (row: TableRow): boolean =>
    subjects.every((at) => notation.kindAt(row, at) === "mark") &&
    !isLabel(labelOf(row));
  const { line, firstStudentLine } = header;
  const titles = sample.filter((row) =>
    line === undefined
      ? row.line < firstStudentLine
      : row.line < line && hasMarks(row)
  );
  if (titles.length === 0) return [];
  const what = line === undefined ? "a title" : "marks above the header";
  const each = titles.map((row) => `${row.line} (${quote(labelOf(row))})`);
  const noun = each.length === 1 ? "line" : "lines";
  return [`passed over ${what}, on ${noun} ${listed(each)}`];
}
