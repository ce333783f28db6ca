/**
 * The library's two readers of students: one of the contest's format, and one of
 * a gradebook's rows. Each uses the program's reader, and turns its `Roster` into
 * an object for each student.
 */

import { joinList } from "../typed_text.ts";
import { readContestStudents } from "../read/contest/students.ts";
import {
  type Columns,
  type Gradebook,
  gradebookReader,
} from "../read/gradebook/gradebook.ts";
import { type ByteSource, readSource } from "../read/source.ts";
import { readHeld } from "../read/table/table.ts";
import { tenTo } from "../rivals/roster/decimal.ts";
import type { Roster } from "../rivals/roster/roster.ts";
import type { Sheet } from "../rivals/roster/sheet.ts";
import {
  knownOptions,
  noteFor,
  type NoteOptions,
  requireLists,
} from "./options.ts";
import { type Rows, tableOf } from "./rows.ts";
import type { Student } from "./student.ts";

/**
 * Reads students in the contest's format, in O(input). Rejects with an
 * `InputError` that has the line if the text is malformed. `encoding` names
 * that of text which is not UTF-8 and has no BOM.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { readStudents } from "../../mod.ts";
 *
 * assertEquals(await readStudents("1\nada 90 85.5 70\n"), [
 *   { name: "ada", scores: [90, 85.5, 70] },
 * ]);
 * ```
 */
export async function readStudents(
  source: ByteSource,
  options?: { readonly encoding?: string },
): Promise<Student[]> {
  const { encoding } = knownOptions(options, ["encoding"]);
  return studentsOf(
    await readSource(source, {
      encoding,
      text: (scanner) => readContestStudents(scanner, false),
    }),
  );
}

/**
 * How `studentsFromRows` reads. Each list is an array, or a string with commas.
 * A column goes by its heading, or by its place, such as "#3".
 */
export interface StudentRowsOptions extends NoteOptions {
  /** The columns of the name. By default the headings tell. */
  readonly name?: string | readonly string[];
  /** The columns of marks. Only Chinese, Math and English need no naming. */
  readonly subjects?: string | readonly string[];
  /** More codes for a missing mark, such as "AB" or "-99". */
  readonly absent?: string | readonly string[];
  /** The names of rows to leave out. */
  readonly exclude?: string | readonly string[];
  /** The names of rows that are students, though they look like summaries. */
  readonly include?: string | readonly string[];
  /** How many rows above the table are passed over. */
  readonly skip?: number;
}

/** A student from a gradebook. */
export interface RowStudent extends Student {
  /** The student's row among those given, from 1. */
  readonly line: number;
  /**
   * The text of each cell, by its heading: for `within` and `across`. A column
   * whose heading is blank or repeated is there by its place, such as "#3".
   */
  readonly columns: Readonly<Record<string, string>>;
}

/**
 * The students of a gradebook, as the program reads it: below any title,
 * without summary rows, and without those who lack a mark. `onNote` hears the
 * notes that the program prints. O(cells). Throws an `InputError` where the
 * program refuses.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { countRivals, studentsFromRows } from "../../mod.ts";
 *
 * const rows = [["Name", "Class", "Art"], ["ada", "A", 70], ["bo", "B", 72], ["cy", "A", "absent"]];
 * const students = studentsFromRows(rows, { subjects: ["art"] });
 * assertEquals(students.map(({ name }) => name), ["ada", "bo"]);
 * assertEquals(countRivals(students, { within: ({ columns }) => columns.Class }), 0);
 * ```
 */
export function studentsFromRows(
  rows: Rows,
  options?: StudentRowsOptions,
): RowStudent[] {
  const { skip, onNote, ...choice } = knownOptions(options, [
    "name",
    "subjects",
    "absent",
    "exclude",
    "include",
    "skip",
    "onNote",
  ]);
  requireLists(choice);
  const table = tableOf(rows, skip);
  const book = readHeld(
    table,
    gradebookReader(table, {
      ...choice,
      absent: asFlagValues(choice.absent),
      exclude: asFlagValues(choice.exclude),
      include: asFlagValues(choice.include),
      keepsRows: () => true,
      note: noteFor({ onNote }),
    }),
  );
  // A table always has columns, and `keepsRows` gives it a sheet.
  const { roster, sheet, columns } = book as Required<Gradebook>;
  const students = studentsOf(roster);
  const keys = [...columnsByKey(sheet, columns)];
  const result: RowStudent[] = [];
  for (const { cells, line, outcome } of sheet.rows) {
    // In place of a student's number, a row that was left out has the reason.
    if (typeof outcome === "string") continue;
    const texts = keys.map(([key, column]) => [key, cells[column] ?? ""]);
    result.push({
      ...students[outcome],
      line,
      columns: Object.fromEntries(texts),
    });
  }
  return result;
}

/**
 * The reader splits every item of `absent`, `exclude` and `include` at its commas, as each
 * comes from one flag. So an array's item that holds a comma is put in quotes.
 */
function asFlagValues(list: string | readonly string[] = []): string[] {
  if (typeof list === "string") return [list];
  return list.map((item) => joinList([item]));
}

/**
 * The keys of `RowStudent.columns`, each with its column. The headings Name, Art,
 * Art give the keys Name, #2 and #3, and also Art for the last of the two.
 */
function columnsByKey(
  { headings }: Sheet,
  { labelOf }: Columns,
): Map<string, number> {
  const byKey = new Map<string, number>();
  for (const [column, heading] of headings.entries()) {
    if (heading) byKey.set(heading, column);
  }
  // A label is the heading or place that would choose the column in an option. It
  // wins, so the teacher's own "group" is not hidden by one that a week added.
  for (const column of headings.keys()) {
    byKey.set(labelOf(column), column);
  }
  return byKey;
}

function studentsOf(
  { size, names, marks, subjects, places }: Roster,
): Student[] {
  return Array.from({ length: size }, (_, k) => ({
    name: names.text(k),
    scores: Array.from(
      marks.subarray(k * subjects, (k + 1) * subjects),
      // A roster holds whole numbers of the last decimal place: 855 for 85.5.
      (units) => units / tenTo(places),
    ),
  }));
}
