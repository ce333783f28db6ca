/**
 * Reads one file that `--avoid` names. It is a history: groups of students who
 * were together before, and so must not be partners again. It may be the gradebook
 * itself, another table, or text with a group on each line.
 *
 * Each run of rivals is called a week. A group's `Member` is first a name from the
 * file, or else a number where the student is known already. In the end all are
 * numbers: indices in this week's roster.
 */

import { type Note, option } from "../options.ts";
import { readGroupLines } from "../read/earlier/group_lines.ts";
import { groupTableReader, hasHeader } from "../read/earlier/group_table.ts";
import { groupsInSheet } from "../read/earlier/sheet_weeks.ts";
import type { WeekSheet } from "../read/earlier/week_sheet.ts";
import type { Gradebook } from "../read/gradebook/gradebook.ts";
import type { Directory, Member } from "../rivals/roster/directory.ts";
import { isSameFile, readBytes } from "./input.ts";
import { readSaved } from "./reading.ts";
import type { Call } from "./run.ts";

/** This much of a file's start is searched for a header. It is enough for any gradebook's. */
const START_LENGTH = 2 ** 18;
const NOTE_ON_LINE_NUMBERS =
  "the students go by their line numbers, so once rows " +
  `move, history needs ${option("name")}`;

/** What a history is read against. */
export interface ThisWeek {
  readonly call: Call;
  readonly book: Gradebook;
  /** Finds the book's students by name. */
  readonly directory: Directory;
}

/** What was read from one file. */
export interface History {
  readonly path: string;
  /** Each member is a student's index in the roster. */
  readonly groups: number[][];
  /** The names in it that no student has. */
  readonly unknown: ReadonlySet<string>;
  readonly notes: readonly string[];
}

/** Refuses a file that cannot be read, or a name that several students have. O(the file). */
export async function readHistory(
  path: string,
  week: ThisWeek,
): Promise<History> {
  const { book, directory } = week;
  const notes: string[] = [];
  const members = await readGroups(path, week, (text) => notes.push(text));

  // Such as: --name Name,ID, and the same names in this file.
  const adviceOnNamesakes = (): string => {
    const remedy = book.suggestName?.() ?? "a column for IDs";
    return `${remedy}, and the same names in this file`;
  };
  const unknown = new Set<string>();
  const groups = directory.studentsIn(members, adviceOnNamesakes, unknown);

  const hasPair = groups.some(({ length }) => length > 1);
  if (!hasPair && unknown.size === 0) notes.push("found no earlier groups");
  if (reliesOnLineNumbers(members, book)) notes.push(NOTE_ON_LINE_NUMBERS);
  return { path, groups, unknown, notes };
}

async function readGroups(
  path: string,
  week: ThisWeek,
  note: Note,
): Promise<Member[][]> {
  const { call, book, directory } = week;
  if (call.flags.file !== undefined && isSameFile(path, call.flags.file)) {
    const sheet = gradebookAsHistory(week);
    if (sheet) return groupsInSheet(sheet, book, directory, note);
  }
  return await readSaved<Member[][]>(readBytes(path, call.terminal, ""), note, {
    kind: "gradebook",
    empty: [],
    async text(scanner, asTable) {
      const start = await scanner.lookAhead(() =>
        scanner.takeText(START_LENGTH)
      );
      if (hasHeader(start, book)) return await asTable();
      return await readGroupLines(scanner, directory);
    },
    table: () => groupTableReader(book, directory, note),
  });
}

/**
 * The gradebook's rows as they were already read, if they can serve. That beats
 * reading the file again: the user's flags applied, and each row knows its student,
 * even among namesakes or with no name at all.
 */
function gradebookAsHistory({ call, book }: ThisWeek): WeekSheet | undefined {
  const { sheet, columns } = book;
  // The contest's format has no rows.
  if (!(sheet && columns)) return;
  // If earlier weeks added no columns to the worksheet that `--sheet` chose, they
  // may be on the first. Reading the file again, without that flag, finds them.
  const hasWeeks = columns.header.added.size > 0;
  if (call.flags.has("sheet") && !hasWeeks) return;
  return {
    headings: sheet.headings,
    rows: sheet.rows.map(({ cells, line, outcome }) => ({
      cells,
      line,
      // A row that was left out has the reason in place of a number.
      member: typeof outcome === "number" ? outcome : undefined,
    })),
    nameColumns: columns.name,
    isGradebook: true,
  };
}

/** Where students have no names, any name in a history is a line number, which a sort would change. */
function reliesOnLineNumbers(
  groups: readonly Member[][],
  { columns }: Gradebook,
): boolean {
  return columns?.name.length === 0 &&
    groups.flat().some((member) => typeof member === "string");
}
