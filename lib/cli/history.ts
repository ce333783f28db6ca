/**
 * Gathers the earlier weeks that a matching keeps apart: those that the gradebook
 * holds, and those in the files that `--avoid` names.
 */
import { draftOf, InputError } from "../input_error.ts";
import { type Note, option, optionsIn, spelled } from "../options.ts";
import { type Gradebook, nameIn } from "../read/gradebook/gradebook.ts";
import {
  hasHeader,
  type ThisWeek,
  weeksInLines,
  weeksInTable,
} from "../read/history/earlier_file.ts";
import { weeksIn } from "../read/history/weeks.ts";
import type { TableRow } from "../read/table/table.ts";
import { noteOnUnknown } from "../rivals/roster/directory.ts";
import type { Sheet } from "../rivals/roster/sheet.ts";
import {
  newWeeks,
  pairCount,
  People,
  studentGroups,
  type Week,
} from "../rivals/term.ts";
import { listed, plural, visible } from "../wording.ts";
import { Failure } from "./failure.ts";
import { isSameFile, readBytes } from "./input.ts";
import { FILE_FLAGS, readSaved } from "./reading.ts";
import type { Call } from "./run.ts";
import { asFlag } from "./spelling.ts";

/** The weeks that count. */
export interface History {
  /** How many of them the gradebook holds. */
  readonly ownWeeks: number;
  /** The others, which a sheet must carry on. */
  readonly brought: readonly Week[];
  /** The groups of all, by the students' numbers in the roster. */
  readonly groups: readonly number[][];
}

/** This much of a file's start is searched for a header. */
const START_LENGTH = 2 ** 18;
const MOST_FILES_LISTED = 3;

/** `sheet` has the rows of `book`. Prints the notes, and refuses a file that holds no group. */
export async function readHistory(
  call: Call,
  book: Gradebook,
  sheet: Sheet,
): Promise<History> {
  const { flags, terminal: { note } } = call;
  const now = { people: peopleIn(book, sheet), columns: book.columns };
  const paths = flags.texts("avoid").filter((path) => path !== "none");
  const isGradebook = (path: string): boolean =>
    flags.file !== undefined && isSameFile(path, flags.file);
  const countsOwn = !flags.texts("avoid").includes("none") ||
    paths.some(isGradebook);
  const own = countsOwn ? ownWeeks(sheet, now, note) : [];

  // Under --sheet, the gradebook's file may have its weeks on the first worksheet.
  const isAllRead = !flags.has("sheet") || own.length > 0;
  const others = paths.filter((path) => !(isAllRead && isGradebook(path)));
  const brought: Week[] = [];
  const leavers = new Map<string, string[]>();
  for (const path of others) {
    const weeks = await weeksInFile(path, call, now);
    brought.push(...newWeeks(weeks, [...own, ...brought]));
    const gone = weeks.flat(2).filter(({ row }) => !row);
    if (gone.length > 0) leavers.set(path, gone.map(({ name }) => name));
  }

  if (leavers.size > 0) {
    const names = new Set([...leavers.values()].flat());
    note(about([...leavers.keys()], noteOnUnknown(names)));
  }
  if (others.length > 0 && book.columns?.name.length === 0) {
    note(about(
      others,
      "the students go by their line numbers, so once rows move, " +
        `history needs ${option("name")}`,
    ));
  }
  const groups = studentGroups([...own, ...brought]);
  const weeks = own.length + brought.length;
  if (weeks > 0 || paths.length > 0) {
    const pairs = plural(pairCount(groups), "pair");
    note(`history: ${plural(weeks, "earlier week")}, ${pairs}`);
  }
  return { ownWeeks: own.length, brought, groups };
}

function peopleIn(book: Gradebook, { rows }: Sheet): People {
  const nameColumns = book.columns?.name ?? [];
  const enrolled = rows.map((row) => ({
    row,
    name: typeof row.outcome === "number"
      ? book.roster.names.text(row.outcome)
      : nameIn(row.cells, nameColumns) || String(row.line),
  }));
  return new People(enrolled, () => {
    const remedy = book.suggestName?.() ?? "a column for IDs";
    return `${remedy}, and the same names in this file`;
  });
}

function ownWeeks(
  { headings, rows }: Sheet,
  { people, columns }: ThisWeek,
  note: Note,
): Week[] {
  if (!columns) return [];
  const { name, subjects, within, across } = columns;
  const sheet = {
    headings,
    rows: rows.map((row, at) => ({ ...row, person: people.enrolled[at] })),
    used: [...name, ...subjects, ...within, ...across],
    hasNames: name.length > 0,
  };
  return weeksIn(sheet, people, note);
}

async function weeksInFile(
  path: string,
  { terminal }: Call,
  now: ThisWeek,
): Promise<Week[]> {
  const note: Note = (text) => terminal.note(about([path], text));
  try {
    const weeks = await readSaved<Week[]>(readBytes(path, terminal, ""), note, {
      kind: "gradebook",
      empty: [],
      async text(scanner, asTable) {
        const start = await scanner.lookAhead(() =>
          scanner.takeText(START_LENGTH)
        );
        if (hasHeader(start, now)) return await asTable();
        return await weeksInLines(scanner, now, note);
      },
      table() {
        const rows: TableRow[] = [];
        return {
          firstLine: 0,
          read: (row) => rows.push(row),
          finish: () => weeksInTable(rows, now, note),
        };
      },
    });
    if (weeks.length > 0) return weeks;
    throw new InputError(
      "found no group of these students, so the file holds no week. Wanted " +
        "an earlier result or sheet, or the names of one group on each line",
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Failure(about([path], draftOf(error)));
  }
}

/**
 * A message about these files. A reader's `draft` may suggest a flag such as
 * `--encoding`, which would not apply to them, so that is said too.
 */
function about(paths: readonly string[], draft: string): string {
  const files = listed(paths, MOST_FILES_LISTED, (one) => `"${visible(one)}"`);
  const message = `--avoid ${files}: ${spelled(draft, asFlag)}`;
  const flag = optionsIn(draft).find((name) => FILE_FLAGS.includes(name));
  if (flag === undefined) return message;
  return `${message}\nBut --${flag} is only for the gradebook: ` +
    "save the earlier groups as CSV, in UTF-8";
}
