/** The command rivals: its help, its flags, and the choice of what to find. */

import { loaded } from "./lib/cli/failure.ts";
import { FILE_FLAGS } from "./lib/cli/reading.ts";
import {
  type FlagQuery,
  MATCH_FLAGS,
  queryOf,
} from "./lib/cli/rivals_flags.ts";
import { COLUMN_FLAGS, readGradebook } from "./lib/cli/rivals_reading.ts";
import { type Call, type Output, run } from "./lib/cli/run.ts";
import { listPairs } from "./lib/rivals/pairs.ts";
import { checkQuery } from "./lib/rivals/query.ts";
import { lengthOf } from "./lib/rivals/select/listing.ts";
import { TEXT } from "./lib/rivals/write/text.ts";
import type { Writer } from "./lib/rivals/write/writer.ts";

const HELP = `Usage: rivals [FLAGS] [FILE]

Finds the students whose marks are close, in a gradebook (CSV, TSV or .xlsx) or
the contest's format. Reads standard input when FILE is - or absent.

The gradebook (a column goes by its heading, or by its place, as in "#3"):
  --subjects A[,B...] the columns of marks; without it, they are listed
  --name A[,B...]     the columns of the name (default: a name, an ID, the line)
  --absent W[,W...]   more codes for a missing mark, such as AB or -99
  --exclude N[,N...]  leave out the rows with these names
  --include N[,N...]  keep these rows, though they look like summaries
Who may pair:
  --within A[,B...]   only those who are alike there, as in one class
  --across A[,B...]   only those who differ there, as cases and controls
  --margin X[,Y...]   the most a subject may differ, or none (default: 5)
  --total-margin X    the same for the totals (default: 10; none with --margin)
  --avoid FILE|none   not those who were together in FILE; may be repeated. The
                      gradebook's own earlier weeks count too, unless none
What to find (default: every pair):
  --everyone          the best partners for all: no margins, a trio if odd, and
                      a pair repeated only where no new one will do
  --optimal           the most pairs that the margins allow, with the least gaps
  --match             one partner each, the closest pairs first
  --nearest K         each student's K closest rivals
  --weights W,W...|sd multiply each subject in the gap, or divide by its spread
What to print:
  --format FORMAT     text, csv, jsonl, or sheet: the gradebook with partners
  --unmatched         those who are left without a partner
  --for NAME          only what concerns this student
  --count             the number of lines instead
  --output FILE       write the result there, whole or not at all
How the file was saved (default: told from the content):
  --sheet NAME   --separator C   --skip LINES   --encoding LABEL
  --input contest|table   --strict (a valid contest test, or no absent mark)
Also: -h, --help, --version

Example:
  $ printf 'name,art\\nada,70\\nbo,73\\ncy,74\\n' | rivals --subjects art --match
  bo cy
`;

const QUERY_FLAGS = ["margin", "total-margin", "for", "nearest", "weights"];

/** The code behind a flag is loaded only if it is given, so that a contest's call starts fast. */
async function solve(call: Call): Promise<Output> {
  const { flags, terminal: { note } } = call;
  const query = queryOf(flags);
  const writer = await writerOf(query.format);
  const book = await readGradebook(call, query);
  const { roster, subjects } = book;
  checkQuery(query, subjects.length);

  if (query.isMatching) {
    const { solveMatching } = await import("./lib/cli/rivals_matching.ts");
    return await solveMatching(call, book, query, writer);
  }
  if (query.nearest) {
    const { listNearest } = await import("./lib/rivals/select/nearest.ts");
    const listing = listNearest(roster, query, query.nearest, note);
    if (flags.has("count")) return [`${lengthOf(listing)}\n`];
    return writer.pairs(listing, subjects);
  }
  if (flags.has("count")) {
    const { countPairs } = await import("./lib/rivals/count.ts");
    return [`${countPairs(roster, query)}\n`];
  }
  return writer.pairs(listPairs(roster, query), subjects);
}

async function writerOf(format: FlagQuery["format"]): Promise<Writer> {
  if (format === "jsonl") {
    return (await import("./lib/rivals/write/jsonl.ts")).JSONL;
  }
  // A sheet is written elsewhere, and needs no writer of pairs.
  if (format !== "csv") return TEXT;
  return (await loaded(import("./lib/rivals/write/csv.ts"))).CSV;
}

await run({
  name: "rivals",
  help: HELP,
  awaited: "students and their marks",
  values: ["format", "input", ...FILE_FLAGS, ...QUERY_FLAGS, ...COLUMN_FLAGS],
  lists: ["absent", "avoid", "exclude", "include"],
  switches: ["count", "strict", ...MATCH_FLAGS],
  solve,
});
