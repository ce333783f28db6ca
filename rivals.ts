import { loaded, UsageError } from "./lib/cli/failure.ts";
import { wrongValue } from "./lib/cli/flags.ts";
import { type Call, type Output, run } from "./lib/cli/run.ts";
import {
  CONTEST_SUBJECTS,
  readCountedStudents,
} from "./lib/read/students/contest.ts";
import { isTable } from "./lib/read/detect.ts";
import type { Gradebook } from "./lib/read/students/gradebook.ts";
import type { Scanner } from "./lib/read/scanner.ts";
import { readSource } from "./lib/read/source.ts";
import { countPairs, listPairs, type Query } from "./lib/rivals/pairs.ts";
import { writeJsonl } from "./lib/rivals/write/jsonl.ts";
import { writeText } from "./lib/rivals/write/text.ts";

const HELP = `Usage: rivals [FLAGS] [FILE]

Lists every pair of students whose marks are close. Reads the contest's format
or a CSV or TSV gradebook from FILE, or standard input when FILE is - or absent.

  --margin X[,Y...]   the most a subject may differ, or one each (default: 5)
  --total-margin X    the most the totals may differ, or none (default: 10)
  --for NAME          only this student's pairs
  --count             print the number of pairs instead
  --format FORMAT     text, csv or jsonl (default: text)
  --input KIND        contest or table (default: told from the content)
  --encoding LABEL    the input's encoding, such as gbk (default: utf-8)
  --strict            refuse what the contest does not allow, or, in a table,
                      an absent mark
  -h, --help          print this help
  --version           print the version

For tables:
  --name A[,B...]     the columns that make up the name
  --subjects A[,B...] the columns of marks
  --within COLUMN     pair students only inside the same class

Example:
  $ printf 'name,art,maths\\nada,8.8,70\\nbo,3.8,72\\n' | rivals --subjects art,maths
  ada bo
`;

const RULE_FLAGS = ["margin", "total-margin", "for"];
const TABLE_FLAGS = ["name", "subjects", "within"];

async function solve(
  { flags, input, encoding, terminal }: Call,
): Promise<Output> {
  const format = flags.choice("format", ["text", "csv", "jsonl"]);
  const kind = flags.choice("input", ["contest", "table"]);
  const margin = flags.numbers("margin");
  const hasNoTotal = flags.text("total-margin")?.toLowerCase() === "none";
  const totalMargin = hasNoTotal ? "none" : flags.number("total-margin");
  const query: Query = { margin, totalMargin, for: flags.text("for") };
  const isStrict = flags.has("strict");

  const read = async (scanner: Scanner): Promise<Gradebook> => {
    const name = flags.text("name");
    const subjects = flags.text("subjects");
    const within = flags.text("within");
    if (kind ? kind === "table" : await isTable(scanner, false)) {
      const { readGradebook } = await loaded(
        import("./lib/read/students/gradebook.ts"),
      );
      return readGradebook(scanner, { name, subjects, within }, isStrict);
    }
    if (name ?? subjects ?? within) {
      throw new UsageError(
        "--name, --subjects and --within need a table with a header",
      );
    }
    const roster = await readCountedStudents(scanner, isStrict);
    return { roster, subjects: CONTEST_SUBJECTS, notes: [] };
  };

  const { roster, subjects, notes } = await readSource(input, {
    encoding,
    text: read,
  });
  if (margin && margin.length !== 1 && margin.length !== subjects.length) {
    const wanted = `one, or one for each of ${subjects.length} subjects`;
    throw wrongValue("margin", margin.join(), subjects[1] ? wanted : "one");
  }
  for (const note of notes) terminal.note(note);
  const onProgress = (share: number): void =>
    terminal.progress(`${Math.floor(100 * share)}% done`);
  if (flags.has("count")) return [`${countPairs(roster, query, onProgress)}\n`];
  const listing = listPairs(roster, query, onProgress);
  if (format === "jsonl") return writeJsonl(listing, subjects);
  if (format !== "csv") return writeText(listing);
  const { writeCsv } = await loaded(import("./lib/rivals/write/csv.ts"));
  return writeCsv(listing, subjects);
}

await run({
  name: "rivals",
  help: HELP,
  awaited: "students and their marks",
  values: ["format", "input", ...RULE_FLAGS, ...TABLE_FLAGS],
  switches: ["count", "strict"],
  solve,
});
