import { OptionError } from "./lib/input_error.ts";
import { loaded } from "./lib/cli/failure.ts";
import { FILE_FLAGS, readCall } from "./lib/cli/reading.ts";
import {
  checkQuery,
  type FlagQuery,
  MATCH_FLAGS,
  queryOf,
} from "./lib/cli/rivals_flags.ts";
import { type Call, type Output, run } from "./lib/cli/run.ts";
import {
  CONTEST_SUBJECTS,
  readContestStudents,
} from "./lib/read/contest/students.ts";
import type { Gradebook } from "./lib/read/gradebook/gradebook.ts";
import { isNumber } from "./lib/read/numbers.ts";
import { hasSeparators, peekSample } from "./lib/read/sample.ts";
import { listPairs } from "./lib/rivals/pairs.ts";
import { lengthOf } from "./lib/rivals/select/listing.ts";
import { TEXT } from "./lib/rivals/write/text.ts";
import type { Writer } from "./lib/rivals/write/writer.ts";

const HELP = `Usage: rivals [FLAGS] [FILE]

Finds the students whose marks are close, in a gradebook (CSV, TSV or .xlsx) or
the contest's format. Reads standard input when FILE is - or absent.

The gradebook:
  --subjects A[,B...] the columns of marks to compare
  --name A[,B...]     the columns of the name (default: told from the headings)
  --absent W[,W...]   more codes for a missing mark, such as AB or -99
  --exclude N[,N...]  leave out the rows with these names
Who may pair:
  --within A[,B...]   only those who are alike there, as in one class
  --across A[,B...]   only those who differ there, as cases and controls
  --margin X[,Y...]   the most a subject may differ, or none (default: 5)
  --total-margin X    the most the totals may differ, or none (default: 10)
  --avoid FILE        not those who were together in FILE; may be repeated
What to find (default: every pair):
  --everyone          the best partners for all: no margins, and a trio if odd
  --optimal           the most pairs that the margins allow, with the least gaps
  --match             one partner each, the closest pairs first
  --nearest K         each student's K closest rivals
  --weights W,W...|sd multiply each subject in the gap, or divide by its spread
What to print:
  --format FORMAT     text, csv, jsonl, or sheet: the gradebook with partners
  --unmatched         those who are left without a partner
  --for NAME          only what concerns this student
  --count             the number of lines instead
How the file was saved (default: told from the content):
  --sheet NAME   --separator C   --skip LINES   --encoding LABEL
  --input contest|table   --strict (a valid contest test, or no absent mark)
Also: -h, --help, --version

Example:
  $ printf 'name,art\\nada,70\\nbo,73\\ncy,74\\n' | rivals --subjects art --match
  bo cy
`;

const COLUMN_FLAGS = ["name", "subjects", "within", "across"];
const QUERY_FLAGS = ["margin", "total-margin", "for", "nearest", "weights"];

async function solve(call: Call): Promise<Output> {
  const { flags, terminal: { note } } = call;
  const query = queryOf(flags);
  const writer = await writerOf(query.format);
  const book = await read(call, query);
  const { roster, subjects } = book;
  checkQuery(query, subjects.length).forEach((text) => note(text));
  if (query.isMatching) {
    const { printMatching } = await import("./lib/cli/rivals_matching.ts");
    return await printMatching(call, book, query, writer);
  }
  const isCount = flags.has("count");
  if (isCount && !query.nearest) {
    const { countPairs } = await import("./lib/rivals/count.ts");
    return [`${countPairs(roster, query)}\n`];
  }
  const listing = query.nearest
    ? (await import("./lib/rivals/select/nearest.ts")).listNearest(
      roster,
      query,
      query.nearest,
    )
    : listPairs(roster, query);
  return isCount ? [`${lengthOf(listing)}\n`] : writer.pairs(listing, subjects);
}

async function writerOf(format?: string): Promise<Writer> {
  if (format === "jsonl") {
    return (await import("./lib/rivals/write/jsonl.ts")).JSONL;
  }
  if (format !== "csv") return TEXT;
  return (await loaded(import("./lib/rivals/write/csv.ts"))).CSV;
}

async function read(
  call: Call,
  { isMatching, format }: FlagQuery,
): Promise<Gradebook> {
  const { flags, terminal: { note } } = call;
  const input = flags.choice("input", ["contest", "table"]);
  const isStrict = flags.has("strict");
  const validator = isStrict
    ? new (await import("./lib/read/contest/validator.ts")).ContestValidator(1)
    : undefined;
  const choice = Object.fromEntries(
    COLUMN_FLAGS.map((name) => [name, flags.text(name)]),
  );
  const [absent, exclude] = ["absent", "exclude"].map((name) =>
    flags.texts(name)
  );
  return await readCall<Gradebook>({
    ...call,
    input: validator?.watch(call.input) ?? call.input,
  }, {
    kind: "gradebook",
    async text(scanner, asTable) {
      const isTable = input
        ? input === "table"
        : !isNumber(scanner.peekLine()) &&
          hasSeparators(await peekSample(scanner));
      if (isTable) return await asTable();
      const flag = [...COLUMN_FLAGS, "absent"].find((name) => flags.has(name));
      if (flag) {
        throw new OptionError(
          `--${flag} is for columns, which need a table with a header`,
        );
      }
      const roster = await readContestStudents(scanner, isStrict);
      validator?.require();
      if (exclude.length === 0) return { roster, subjects: CONTEST_SUBJECTS };
      const { Exclusions } = await import("./lib/rivals/roster/exclusions.ts");
      return {
        roster: new Exclusions(exclude).from(roster, note),
        subjects: CONTEST_SUBJECTS,
      };
    },
    table: input === "contest" ? undefined : async (table) => {
      const { gradebookReader } = await import(
        "./lib/read/gradebook/gradebook.ts"
      );
      return gradebookReader(table, {
        ...choice,
        absent,
        exclude,
        isStrict,
        isMatching,
        keepsRows: format === "sheet",
        note,
      });
    },
  });
}

await run({
  name: "rivals",
  help: HELP,
  awaited: "students and their marks",
  values: ["format", "input", ...FILE_FLAGS, ...QUERY_FLAGS, ...COLUMN_FLAGS],
  lists: ["absent", "avoid", "exclude"],
  switches: ["count", "strict", ...MATCH_FLAGS],
  solve,
});
