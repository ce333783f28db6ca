/**
 * Reads the students from the program's input, which is either a table or in the
 * contest's format. `--input` may say which, and else the first lines tell.
 */

import { OptionError } from "../input_error.ts";
import {
  CONTEST_SUBJECTS,
  readContestStudents,
} from "../read/contest/students.ts";
import type { ContestValidator } from "../read/contest/validator.ts";
import type {
  Gradebook,
  GradebookOptions,
} from "../read/gradebook/gradebook.ts";
import { parseNumber } from "../read/numbers.ts";
import { hasSeparators, peekOpening } from "../read/opening.ts";
import type { Scanner } from "../read/scanner.ts";
import type { Table } from "../read/table/table.ts";
import { isBest } from "../rivals/query.ts";
import { requireRoomToMatch } from "../rivals/roster/builder.ts";
import type { Roster } from "../rivals/roster/roster.ts";
import type { Flags } from "./flags.ts";
import { readCall, type TableReaderFor } from "./reading.ts";
import type { FlagQuery } from "./rivals_flags.ts";
import type { Call } from "./run.ts";

/** How a table's cells and numbers were written. */
type TableStyle = Pick<Table, "separator" | "normalizeNumber">;

/** A gradebook, with the style that its sheet is to keep. The contest's format has none. */
export interface SavedGradebook extends Gradebook {
  readonly style?: TableStyle;
}

/** The flags that choose columns. */
export const COLUMN_FLAGS: readonly string[] = [
  "name",
  "subjects",
  "within",
  "across",
];

/** Refuses too many students for the query. */
export async function readGradebook(
  call: Call,
  query: FlagQuery,
): Promise<SavedGradebook> {
  const { flags } = call;
  const format = flags.choice("input", ["contest", "table"]);
  // --strict holds the contest's format to its exact bytes. The validator must see
  // those from the start, before it is known whether they are in that format.
  const validator = flags.has("strict") ? await contestValidator() : undefined;
  const input = validator?.watch(call.input) ?? call.input;

  let style: TableStyle | undefined;
  const readerFor: TableReaderFor<Gradebook> = async (table) => {
    const { gradebookReader } = await import("../read/gradebook/gradebook.ts");
    const { separator, normalizeNumber } = table;
    style = { separator, normalizeNumber };
    const needsRows = query.format === "sheet" || flags.has("avoid");
    const signs = query.isMatching && !needsRows
      ? await import("../read/history/week_signs.ts")
      : undefined;
    return gradebookReader(table, {
      ...tableOptions(call, query),
      keepsRows: (columns) =>
        needsRows || !!signs?.mayHoldWeeks(table, columns),
    });
  };
  const book = await readCall<Gradebook>({ ...call, input }, {
    kind: "gradebook",
    async text(scanner, asTable) {
      const isTable = format
        ? format === "table"
        : await seemsTable(scanner, flags);
      if (isTable) return await asTable();
      const everyone = await readContest(scanner, flags, query);
      validator?.finish();
      const roster = await withoutExcluded(everyone, call);
      return { roster, subjects: CONTEST_SUBJECTS };
    },
    table: format === "contest" ? undefined : readerFor,
  });
  // The best matching takes fewer students than the other queries. A reader applies
  // that limit early if it can, but only now is it known how many were left out.
  if (isBest(query)) requireRoomToMatch(book.roster.size);
  return { ...book, style };
}

async function contestValidator(): Promise<ContestValidator> {
  const { ContestValidator } = await import("../read/contest/validator.ts");
  return new ContestValidator({ namesPerLine: 1 });
}

/** The contest's format starts with a count, and separates its values with spaces. */
async function seemsTable(scanner: Scanner, flags: Flags): Promise<boolean> {
  if (!Number.isNaN(parseNumber(scanner.peekLine()))) return false;
  return flags.has("subjects") || hasSeparators(await peekOpening(scanner));
}

function readContest(
  scanner: Scanner,
  flags: Flags,
  query: FlagQuery,
): Promise<Roster> {
  const flag = flags.firstOf([...COLUMN_FLAGS, "absent", "include"]);
  if (flag) {
    throw new OptionError(`--${flag} is for columns, which need a table`);
  }
  // The count on the first line can show at once that there are too many for the
  // best matching, unless --exclude may yet leave some out.
  const limitsCount = isBest(query) && !flags.has("exclude");
  return readContestStudents(scanner, flags.has("strict"), limitsCount);
}

async function withoutExcluded(
  roster: Roster,
  { flags, terminal }: Call,
): Promise<Roster> {
  if (!flags.has("exclude")) return roster;
  const { Exclusions } = await import("../rivals/roster/exclusions.ts");
  return new Exclusions(flags.texts("exclude")).from(roster, terminal.note);
}

function tableOptions(
  { flags, terminal }: Call,
  query: FlagQuery,
): GradebookOptions {
  return {
    name: flags.text("name"),
    subjects: flags.text("subjects"),
    within: flags.text("within"),
    across: flags.text("across"),
    absent: flags.texts("absent"),
    exclude: flags.texts("exclude"),
    include: flags.texts("include"),
    isStrict: flags.has("strict"),
    isMatching: query.isMatching,
    isBestMatching: isBest(query),
    note: terminal.note,
  };
}
