/** Reads the students from the program's input, with the reader that suits it. */

import { OptionError } from "../input_error.ts";
import {
  CONTEST_SUBJECTS,
  readContestStudents,
} from "../read/contest/students.ts";
import type {
  Gradebook,
  GradebookOptions,
} from "../read/gradebook/gradebook.ts";
import { isNumber } from "../read/numbers.ts";
import { hasSeparators, peekSample } from "../read/sample.ts";
import type { Scanner } from "../read/scanner.ts";
import { isBest } from "../rivals/query.ts";
import { requireRoomToMatch } from "../rivals/roster/builder.ts";
import type { Roster } from "../rivals/roster/roster.ts";
import type { Flags } from "./flags.ts";
import { isSameFile } from "./input.ts";
import { readCall } from "./reading.ts";
import type { FlagQuery } from "./rivals_flags.ts";
import type { Call } from "./run.ts";

/** The flags that choose columns. */
export const COLUMN_FLAGS: readonly string[] = [
  "name",
  "subjects",
  "within",
  "across",
];

/** Reads the call's input, as a table or in the contest's format. O(input). */
export async function readGradebook(
  call: Call,
  query: FlagQuery,
): Promise<Gradebook> {
  const input = call.flags.choice("input", ["contest", "table"]);
  // The validator watches the raw bytes. It is asked only if they prove to be a contest's.
  const validator = call.flags.has("strict")
    ? new (await import("../read/contest/validator.ts")).ContestValidator(1)
    : undefined;
  const watched = validator?.watch(call.input) ?? call.input;
  const book = await readCall<Gradebook>({ ...call, input: watched }, {
    kind: "gradebook",
    async text(scanner, asTable) {
      const isTable = input ? input === "table" : await seemsTable(scanner);
      if (isTable) return await asTable();
      const roster = await readContest(scanner, call.flags, query);
      validator?.require();
      return {
        roster: await withoutExcluded(roster, call),
        subjects: CONTEST_SUBJECTS,
      };
    },
    table: input === "contest" ? undefined : async (table) => {
      const { gradebookReader } = await import(
        "../read/gradebook/gradebook.ts"
      );
      return gradebookReader(table, tableOptions(call, query));
    },
  });
  // The readers refuse sooner, unless they must see the end to know who is left out.
  if (isBest(query)) requireRoomToMatch(book.roster.size);
  return book;
}

/** The contest's format starts with a count, and separates its values with spaces. */
async function seemsTable(scanner: Scanner): Promise<boolean> {
  return !isNumber(scanner.peekLine()) &&
    hasSeparators(await peekSample(scanner));
}

function readContest(
  scanner: Scanner,
  flags: Flags,
  query: FlagQuery,
): Promise<Roster> {
  const flag = flags.firstOf([...COLUMN_FLAGS, "absent"]);
  if (flag) {
    throw new OptionError(
      `--${flag} is for columns, which need a table`,
    );
  }
  // Under --exclude, the count does not tell how many will be matched.
  const isCountFinal = !flags.has("exclude");
  return readContestStudents(
    scanner,
    flags.has("strict"),
    isBest(query) && isCountFinal,
  );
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
  const isOwnHistory = flags.texts("avoid").some((path) =>
    isSameFile(path, flags.file)
  );
  return {
    name: flags.text("name"),
    subjects: flags.text("subjects"),
    within: flags.text("within"),
    across: flags.text("across"),
    absent: flags.texts("absent"),
    exclude: flags.texts("exclude"),
    isStrict: flags.has("strict"),
    isMatching: query.isMatching,
    isBestMatching: isBest(query),
    keepsRows: query.format === "sheet" || isOwnHistory,
    note: terminal.note,
  };
}
