import { loaded, UsageError } from "./lib/cli/failure.ts";
import { FILE_FLAGS, readCall } from "./lib/cli/reading.ts";
import { checkMargins, queryOf } from "./lib/cli/rivals_flags.ts";
import { type Call, type Output, run } from "./lib/cli/run.ts";
import {
  CONTEST_SUBJECTS,
  readContestStudents,
} from "./lib/read/contest/students.ts";
import { ContestValidator } from "./lib/read/contest/validator.ts";
import type { Gradebook } from "./lib/read/gradebook/gradebook.ts";
import { isNumber } from "./lib/read/numbers.ts";
import { hasSeparators, peekSample } from "./lib/read/sample.ts";
import { readTable } from "./lib/read/table/table.ts";
import { countPairs, listPairs } from "./lib/rivals/pairs.ts";
import { lengthOf, type Listing } from "./lib/rivals/select/listing.ts";
import { matchPairs, noteOnUnmatched } from "./lib/rivals/select/matching.ts";
import { listNearest } from "./lib/rivals/select/nearest.ts";
import { JSONL } from "./lib/rivals/write/jsonl.ts";
import { TEXT } from "./lib/rivals/write/text.ts";
import type { Writer } from "./lib/rivals/write/writer.ts";

const HELP = `Usage: rivals [FLAGS] [FILE]

Finds the students whose marks are close, in a gradebook (CSV, TSV or .xlsx) or
the contest's format. Reads standard input when FILE is - or absent.

Columns of a gradebook:
  --subjects A[,B...] the marks to compare
  --name A[,B...]     the name (default: told from the headings)
  --within A[,B...]   pair only those who are alike there, as in one class
  --across A[,B...]   pair only those who differ there, as in two classes

Who is close:
  --margin X[,Y...]   the most a subject may differ, or none (default: 5)
  --total-margin X    the most the totals may differ, or none (default: 10)

What to print (default: every pair):
  --match             one partner each, the closest pairs first
  --unmatched         those whom --match leaves without one
  --nearest K         each student's K closest rivals
  --for NAME          only what concerns this student
  --count             the number of lines instead
  --format FORMAT     text, csv or jsonl (default: text)

  --sheet NAME        the sheet of a workbook (default: the first)
  --separator C       between cells: a character, or tab (default: told)
  --skip N            pass over N lines above the table
  --input KIND        contest or table (default: told from the content)
  --encoding LABEL    of text without a BOM, such as gbk (default: utf-8)
  --strict            accept only a valid test of the contest problem, or a
                      gradebook with no mark absent
  -h, --help          print this help
  --version           print the version

Example:
  $ printf 'name,art\\nada,70\\nbo,73\\ncy,74\\n' | rivals --subjects art --match
  bo cy
`;

const COLUMN_FLAGS = ["name", "subjects", "within", "across"];
const QUERY_FLAGS = ["margin", "total-margin", "for", "nearest"];

async function solve(call: Call): Promise<Output> {
  const { flags, terminal: { note } } = call;
  const query = queryOf(flags);
  const writer = await writerOf(
    flags.choice("format", ["text", "csv", "jsonl"]),
  );
  const { roster, subjects } = await read(call);
  for (const text of checkMargins(query, subjects.length)) {
    note(text);
  }

  const isCount = flags.has("count");
  const write = (listing: Listing): Output =>
    isCount ? [`${lengthOf(listing)}\n`] : writer.pairs(listing, subjects);
  if (query.nearest) {
    return write(listNearest(roster, query, query.nearest));
  }
  if (flags.has("unmatched")) {
    const { roster: { names }, unmatched } = matchPairs(
      roster,
      query,
    );
    return isCount ? [`${unmatched.length}\n`] : writer.names(names, unmatched);
  }
  if (flags.has("match")) {
    const matching = matchPairs(roster, query);
    note(noteOnUnmatched(matching));
    return write(matching);
  }
  if (isCount) return [`${countPairs(roster, query)}\n`];
  return write(listPairs(roster, query));
}

async function writerOf(format?: string): Promise<Writer> {
  if (format !== "csv") return format === "jsonl" ? JSONL : TEXT;
  return (await loaded(import("./lib/rivals/write/csv.ts"))).CSV;
}

function read(call: Call): Promise<Gradebook> {
  const { flags, terminal: { note } } = call;
  const input = flags.choice("input", ["contest", "table"]);
  const isStrict = flags.has("strict");
  const validator = isStrict ? new ContestValidator(1) : undefined;
  const choice = Object.fromEntries(
    COLUMN_FLAGS.map((name) => [name, flags.text(name)]),
  );
  return readCall({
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
      const flag = COLUMN_FLAGS.find((name) => flags.has(name));
      if (flag) {
        throw new UsageError(
          `--${flag} is for columns, which need a table with a header`,
        );
      }
      const roster = await readContestStudents(scanner, isStrict);
      validator?.require();
      return { roster, subjects: CONTEST_SUBJECTS };
    },
    table: input === "contest" ? undefined : async (table) => {
      const { gradebookReader } = await import(
        "./lib/read/gradebook/gradebook.ts"
      );
      return await readTable(
        table,
        gradebookReader(table, { ...choice, isStrict, note }),
      );
    },
  });
}

await run({
  name: "rivals",
  help: HELP,
  awaited: "students and their marks",
  values: ["format", "input", ...FILE_FLAGS, ...QUERY_FLAGS, ...COLUMN_FLAGS],
  switches: ["count", "match", "unmatched", "strict"],
  solve,
});
