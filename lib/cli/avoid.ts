/**
 * Reads the files that `--avoid` names, and prints their notes. A term has a file
 * for each week, so a note that several files share is printed only once.
 */

import { draftOf, InputError } from "../input_error.ts";
import { optionsIn, spelled } from "../options.ts";
import type { Gradebook } from "../read/gradebook/gradebook.ts";
import { Directory, noteOnUnknown } from "../rivals/roster/directory.ts";
import { listed, visible } from "../wording.ts";
import { Failure } from "./failure.ts";
import { type History, readHistory } from "./history.ts";
import { FILE_FLAGS } from "./reading.ts";
import type { Call } from "./run.ts";
import { asFlag } from "./spelling.ts";

const MOST_FILES_LISTED = 3;

/** The groups in all the files, as roster indices. An empty file has none. O(the files). */
export async function readAvoided(
  call: Call,
  book: Gradebook,
): Promise<number[][]> {
  const directory = new Directory(book.roster.names);
  const histories: History[] = [];
  for (const path of call.flags.texts("avoid")) {
    try {
      histories.push(await readHistory(path, { call, book, directory }));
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
