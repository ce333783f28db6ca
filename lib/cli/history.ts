/**
 * Gathers the earlier weeks that a matching keeps apart: those that the gradebook
 * holds, and those in the files that `--avoid` names.
 */
import { InputError } from "../input_error.ts";
import { option } from "../options.ts";
import { type Gradebook, nameIn } from "../read/gradebook/gradebook.ts";
import { weeksInTable, weeksInText } from "../read/history/earlier_file.ts";
import { usedColumns } from "../read/history/week_signs.ts";
import { type Context, weeksIn } from "../read/history/weeks.ts";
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
import { listed, plural, quoteWhole } from "../wording.ts";
import { isSameFile, readOtherFile } from "./files.ts";
import type { Call } from "./run.ts";

/** The weeks that count. */
export interface History {
  /** How many of them the gradebook holds. */
  readonly ownWeeks: number;
  /** The others, which a sheet must carry on. */
  readonly brought: readonly Week[];
  /** The groups of all, by the students' numbers in the roster. */
  readonly groups: readonly number[][];
}

const MOST_FILES_LISTED = 3;

/** `sheet` has the rows of `book`. Prints the notes, and refuses a file that holds no group. */
export async function readHistory(
  call: Call,
  book: Gradebook,
  sheet: Sheet,
): Promise<History> {
  const { flags, terminal: { note } } = call;
  const { columns } = book;
  const context = { people: peopleIn(book, sheet), columns, note };
  const paths = flags.texts("avoid").filter((path) => path !== "none");
  const isGradebook = (path: string): boolean =>
    flags.file !== undefined && isSameFile(path, flags.file);
  const countsOwn = !flags.texts("avoid").includes("none") ||
    paths.some(isGradebook);
  const own = countsOwn ? weeksInGradebook(sheet, context) : [];

  // Under --sheet, a gradebook with no weeks is read again, for its first worksheet.
  const skipsGradebook = !flags.has("sheet") || own.length > 0;
  const others = paths.filter((path) => !(skipsGradebook && isGradebook(path)));
  const brought: Week[] = [];
  const leavers = new Map<string, string[]>();
  for (const path of others) {
    const weeks = await weeksInFile(path, call, context);
    brought.push(...newWeeks(weeks, [...own, ...brought]));
    const gone = weeks.flat(2).filter(({ row }) => !row);
    if (gone.length > 0) leavers.set(path, gone.map(({ name }) => name));
  }

  if (leavers.size > 0) {
    const names = new Set([...leavers.values()].flat());
    note(`${titleOf([...leavers.keys()])}: ${noteOnUnknown(names)}`);
  }
  if (others.length > 0 && columns?.name.length === 0) {
    note(
      `${titleOf(others)}: the students go by their line numbers, ` +
        `so once rows move, history needs ${option("name")}`,
    );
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

function weeksInGradebook(sheet: Sheet, context: Context): Week[] {
  const { people, columns } = context;
  if (!columns) return [];
  return weeksIn({
    ...context,
    headings: sheet.headings,
    rows: sheet.rows.map((row, at) => ({
      ...row,
      person: people.enrolled[at],
    })),
    used: usedColumns(columns),
    lacksNames: false,
  });
}

async function weeksInFile(
  path: string,
  { terminal }: Call,
  context: Context,
): Promise<Week[]> {
  const title = titleOf([path]);
  const file = { path, title, mainInput: "gradebook" };
  const weeks = await readOtherFile<Week[]>(file, terminal, (note) => ({
    kind: "gradebook",
    empty: [],
    text: (scanner, asTable) =>
      weeksInText(scanner, asTable, { ...context, note }),
    table() {
      const rows: TableRow[] = [];
      return {
        firstLine: 0,
        read: (row) => rows.push(row),
        finish: () => weeksInTable(rows, { ...context, note }),
      };
    },
  }));
  if (weeks.flat(2).some(({ row }) => row)) return weeks;
  throw new InputError(
    `${title}: found no group of these students, so the file holds no week. ` +
      "Wanted an earlier result or sheet, or the names of one group on each line",
  );
}

function titleOf(paths: readonly string[]): string {
  return `--avoid ${listed(paths, MOST_FILES_LISTED, quoteWhole)}`;
}
