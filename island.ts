import { wrongValue } from "./lib/cli/flags.ts";
import { FILE_FLAGS, readCall } from "./lib/cli/reading.ts";
import { type Call, type Output, run } from "./lib/cli/run.ts";
import {
  requireContestIsland,
  requireContestSize,
} from "./lib/island/contest/bounds.ts";
import { notesOnFit } from "./lib/island/estimate/report.ts";
import type { Reconstruction } from "./lib/island/island.ts";
import type { MatrixJob } from "./lib/island/matrix.ts";
import { METHODS, sizesFor, treeBuilder } from "./lib/island/method.ts";
import { FORMATS, requireRoom, WRITERS } from "./lib/island/write/format.ts";
import { ContestValidator } from "./lib/read/contest/validator.ts";
import { LAYOUT_WORDS, parseLayout } from "./lib/read/matrix/layout/layout.ts";
import { readMatrixText, TEXT_FORMATS } from "./lib/read/matrix/text.ts";
import { readTable } from "./lib/read/table/table.ts";

const HELP = `Usage: island [FLAGS] [FILE]

Builds a weighted tree from the distances between its leaves: PHYLIP, NEXUS, a
table, or one pair a line. Reads standard input when FILE is - or absent.

  --method METHOD   exact: the tree that fits, or a refusal (the default)
                    nj: neighbour joining, for measured distances
                    bme: nj improved under balanced minimum evolution
  --format FORMAT   newick, phylogram (SVG), json, text, rosalind or svg (a map)
                    (default: newick, or text for an exact tree with no labels)
  --tolerance X     let each distance be up to X off the tree, and no more
  --input KIND      contest, phylip, nexus, table or pairs
                    (default: told from the content)
  --layout WORDS    square, lower or upper, with any of header, labels, diagonal
  --column HEADING  the distance, in a list of pairs
  --separator C     between cells: a character, or tab
  --skip N          pass over N lines above the table
  --sheet NAME      the sheet of an .xlsx workbook (default: the first)
  --encoding LABEL  of text without a BOM, such as gbk (default: utf-8)
  --strict          accept only a valid test of the contest problem
  -h, --help        print this help
  --version         print the version

Example:
  $ printf 'elm,oak,3\\nelm,yew,4\\noak,yew,5\\n' | island --method nj
  (elm:1,oak:2,yew:3);
`;

const TABLE_FORMATS = ["table", "pairs"] as const;

async function solve(call: Call): Promise<Output> {
  const { flags, terminal: { note } } = call;
  const format = flags.choice("format", FORMATS);
  const method = flags.choice("method", METHODS) ?? "exact";
  const options = { method, tolerance: flags.number("tolerance") };
  const validator = flags.has("strict") ? new ContestValidator(0) : undefined;
  const input = flags.choice("input", [...TEXT_FORMATS, ...TABLE_FORMATS]) ??
    (validator && "contest");
  const [words, column] = [flags.text("layout"), flags.text("column")];
  const layout = words === undefined ? undefined : parseLayout(words);
  if (words !== undefined && !layout) {
    throw wrongValue("layout", words, LAYOUT_WORDS);
  }
  flags.exclude("strict", [
    "tolerance",
    "sheet",
    "layout",
    "column",
    "skip",
    "separator",
  ]);
  flags.exclude("layout", ["column"]);
  if (validator && method !== "exact") {
    throw wrongValue("method", method, "exact under --strict");
  }
  if (validator && input && input !== "contest") {
    throw wrongValue("input", input, "contest under --strict");
  }

  const job: MatrixJob<Reconstruction> = {
    sizes: sizesFor(options),
    note,
    start(heading) {
      if (validator) requireContestSize(heading.size);
      requireRoom(format, heading.size);
      return treeBuilder(heading, options);
    },
  };
  const text = TEXT_FORMATS.find((one) => one === input);
  const form = TABLE_FORMATS.find((one) => one === input);
  const tree = await readCall<Reconstruction>({
    ...call,
    input: validator?.watch(call.input) ?? call.input,
  }, {
    kind: "matrix",
    text: (scanner, asTable) =>
      form || column
        ? asTable()
        : readMatrixText(scanner, { input: text, layout }, job, asTable),
    table: text ? undefined : async (table) => {
      const { matrixReader } = await import("./lib/read/matrix/table.ts");
      return await readTable(
        table,
        matrixReader(table, { input: form, layout, column }, job),
      );
    },
  });
  if (validator) requireContestIsland(tree);
  validator?.require();
  const isPlain = !tree.island.labels && method === "exact";
  const output = WRITERS[format ?? (isPlain ? "text" : "newick")](tree);
  notesOnFit(tree.island).forEach(note);
  return [output];
}

await run({
  name: "island",
  help: HELP,
  awaited: "a distance matrix",
  values: [
    "format",
    "input",
    "method",
    "tolerance",
    "layout",
    "column",
    ...FILE_FLAGS,
  ],
  lists: [],
  switches: ["strict"],
  solve,
});
