/** Reads the files that `--avoid` names, and says what is doubtful in them once for all. */

import { InputError, messageOf } from "../input_error.ts";
import { type Note, option, spelled } from "../options.ts";
import {
  groupTableReader,
  hasHeader,
  readGroupLines,
} from "../read/earlier_groups.ts";
import { groupsInSheet, type WeekSheet } from "../read/earlier_weeks.ts";
import type { Gradebook } from "../read/gradebook/gradebook.ts";
import {
  Directory,
  type Member,
  noteOnUnknown,
} from "../rivals/roster/directory.ts";
import { listed, visible } from "../wording.ts";
import { Failure } from "./failure.ts";
import { readBytes } from "./input.ts";
import { FILE_FLAGS, readSaved } from "./reading.ts";
import { isInputFile } from "./rivals_reading.ts";
import type { Call } from "./run.ts";
import { asFlag } from "./spelling.ts";

/** Enough for the header of any gradebook. */
const START_LENGTH = 2 ** 18;
const MOST_FILES_LISTED = 3;
const LINE_NUMBERS = "the students go by their line numbers, so once rows " +
  `move, history needs ${option("name")}`;

/** The groups in all of them, as students. An empty file has none. O(the files). */
export async function readAvoided(
  call: Call,
  book: Gradebook,
): Promise<number[][]> {
  const directory = new Directory(book.roster.names);
  const remedy = (): string =>
    `${
      book.suggestName?.() ?? "a column for IDs"
    }, and the same names in this file`;
  const pathsByNote = new Map<string, string[]>();
  const unknown = new Set<string>();
  const pathsWithUnknown: string[] = [];
  const groups: number[][][] = [];
  for (const path of call.flags.texts("avoid")) {
    const note: Note = (text) =>
      pathsByNote.set(text, [...pathsByNote.get(text) ?? [], path]);
    const strangers = new Set<string>();
    try {
      const members = await readGroups(call, path, book, directory, note);
      const students = directory.studentsIn(members, remedy, strangers);
      const hasPair = students.some(({ length }) => length > 1);
      if (!hasPair && strangers.size === 0) note("found no earlier groups");
      if (reliesOnLineNumbers(members, book)) note(LINE_NUMBERS);
      groups.push(students);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new Failure(about([path], messageOf(error, asFlag)));
    }
    for (const name of strangers) unknown.add(name);
    if (strangers.size > 0) pathsWithUnknown.push(path);
  }
  if (unknown.size > 0) {
    pathsByNote.set(noteOnUnknown(unknown), pathsWithUnknown);
  }
  for (const [text, paths] of pathsByNote) {
    call.terminal.note(about(paths, spelled(text, asFlag)));
  }
  return groups.flat();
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
  if (!(sheet && columns && isInputFile(flags, path))) return;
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

/** A message on these files. One from the general readers may offer a flag that is not for them. */
function about(paths: readonly string[], text: string): string {
  const files = paths.map((path) => `"${visible(path)}"`);
  const flag = FILE_FLAGS.find((name) => text.includes(` --${name} `));
  const caveat = flag
    ? `\nBut --${flag} is only for the gradebook: save the earlier groups as CSV, in UTF-8`
    : "";
  return `--avoid ${listed(files, MOST_FILES_LISTED)}: ${text}${caveat}`;
}
