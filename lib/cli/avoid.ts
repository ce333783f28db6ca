/**
 * Reads the files that `--avoid` names. Each is a history: groups of students
 * who were together before, and so must not be partners again. A note that
 * several files share is printed once.
 */

import { draftOf, InputError } from "../input_error.ts";
import { type Note, option, optionsIn, spelled } from "../options.ts";
import { readGroupLines } from "../read/earlier/group_lines.ts";
import { groupTableReader, hasHeader } from "../read/earlier/group_table.ts";
import { groupsInSheet, type WeekSheet } from "../read/earlier/weeks.ts";
import type { Gradebook } from "../read/gradebook/gradebook.ts";
import {
  Directory,
  type Member,
  noteOnUnknown,
} from "../rivals/roster/directory.ts";
import { listed, visible } from "../wording.ts";
import { Failure } from "./failure.ts";
import { isSameFile, readBytes } from "./input.ts";
import { FILE_FLAGS, readSaved } from "./reading.ts";
import type { Call } from "./run.ts";
import { asFlag } from "./spelling.ts";

/** Enough for the header of any gradebook. */
const START_LENGTH = 2 ** 18;
const MOST_FILES_LISTED = 3;
const NOTE_ON_LINE_NUMBERS =
  "the students go by their line numbers, so once rows " +
  `move, history needs ${option("name")}`;

/** What was read from one file. */
interface History {
  readonly path: string;
  /** Each member is a student's index in the roster. */
  readonly groups: number[][];
  /** The names in it that no student has. */
  readonly unknown: ReadonlySet<string>;
  readonly notes: readonly string[];
}

/** The groups in all the files, as roster indices. An empty file has none. O(the files). */
export async function readAvoided(
  call: Call,
  book: Gradebook,
): Promise<number[][]> {
  const directory = new Directory(book.roster.names);
  const histories: History[] = [];
  for (const path of call.flags.texts("avoid")) {
    try {
      histories.push(await readHistory(call, path, book, directory));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new Failure(about([path], draftOf(error)));
    }
  }
  for (const text of notesOn(histories)) call.terminal.note(text);
  return histories.flatMap(({ groups }) => groups);
}

/** Each note once, with the files that it is about. One note has all the unknown names. */
function notesOn(histories: readonly History[]): string[] {
  const pathsWhere = (test: (history: History) => boolean): string[] =>
    histories.filter(test).map(({ path }) => path);
  const texts = new Set(histories.flatMap(({ notes }) => notes));
  const notes = Array.from(texts, (text) => {
    const paths = pathsWhere(({ notes }) => notes.includes(text));
    return about(paths, text);
  });
  const names = new Set(histories.flatMap(({ unknown }) => [...unknown]));
  if (names.size === 0) return notes;
  const paths = pathsWhere(({ unknown }) => unknown.size > 0);
  return [...notes, about(paths, noteOnUnknown(names))];
}

async function readHistory(
  call: Call,
  path: string,
  book: Gradebook,
  directory: Directory,
): Promise<History> {
  const notes: string[] = [];
  const note: Note = (text) => notes.push(text);
  const members = await readGroups(call, path, book, directory, note);
  const unknown = new Set<string>();
  const remedy = (): string => {
    const names = book.suggestName?.() ?? "a column for IDs";
    return `${names}, and the same names in this file`;
  };
  const groups = directory.studentsIn(members, remedy, unknown);
  const hasPair = groups.some(({ length }) => length > 1);
  if (!hasPair && unknown.size === 0) note("found no earlier groups");
  if (reliesOnLineNumbers(members, book)) note(NOTE_ON_LINE_NUMBERS);
  return { path, groups, unknown, notes };
}

async function readGroups(
  call: Call,
  path: string,
  book: Gradebook,
  directory: Directory,
  note: Note,
): Promise<Member[][]> {
  const sheet = asGradebook(call, path, book);
  if (sheet) return groupsInSheet(sheet, book, directory, note);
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
 * The gradebook's rows, if it is the file to avoid. They were read under the
 * user's flags, and they tell namesakes, and students with no names, apart.
 */
function asGradebook(
  { flags }: Call,
  path: string,
  { sheet, columns }: Gradebook,
): WeekSheet | undefined {
  if (!(sheet && columns && isSameFile(path, flags.file))) return;
  // A workbook may have the marks on one sheet, and the history on its first.
  if (flags.has("sheet") && columns.header.added.size === 0) return;
  return {
    headings: sheet.headings,
    rows: sheet.rows.map(({ cells, line, student }) => ({
      cells,
      line,
      member: typeof student === "number" ? student : undefined,
    })),
    nameColumns: columns.name,
    isGradebook: true,
  };
}

function reliesOnLineNumbers(
  groups: readonly Member[][],
  { columns }: Gradebook,
): boolean {
  return columns?.name.length === 0 &&
    groups.flat().some((member) => typeof member === "string");
}

/**
 * A message about these files. A reader's `draft` may suggest a flag such as
 * `--encoding`, which would not apply to them, so that is said too.
 */
function about(paths: readonly string[], draft: string): string {
  const files = listed(
    paths,
    MOST_FILES_LISTED,
    (path) => `"${visible(path)}"`,
  );
  const message = `--avoid ${files}: ${spelled(draft, asFlag)}`;
  const flag = optionsIn(draft).find((name) => FILE_FLAGS.includes(name));
  if (flag === undefined) return message;
  return `${message}\nBut --${flag} is only for the gradebook: ` +
    "save the earlier groups as CSV, in UTF-8";
}
