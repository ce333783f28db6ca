import { loaded } from "./lib/cli/failure.ts";
import { wrongValue } from "./lib/cli/flags.ts";
import { readCall } from "./lib/cli/reading.ts";
import { type Call, type Output, run } from "./lib/cli/run.ts";
import {
  requireContestIsland,
  requireContestSize,
} from "./lib/island/contest/bounds.ts";
import { notesOnFit } from "./lib/island/estimate/report.ts";
import type { Matrix } from "./lib/island/matrix.ts";
import { METHODS, sizesFor, treeOf } from "./lib/island/method.ts";
import { FORMATS, requireRoom, WRITERS } from "./lib/island/write/format.ts";
import { ContestLayout } from "./lib/read/contest_layout.ts";
import {
  PLAIN_FORMATS,
  readPlainMatrix,
} from "./lib/read/matrix/read_matrix.ts";
import type { Scanner } from "./lib/read/scanner.ts";
import type { Table } from "./lib/read/table/table.ts";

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
  --sheet NAME      the sheet of an .xlsx workbook (default: the first)
  --encoding LABEL  of text without a BOM, such as gbk (default: utf-8)
  --strict          accept only a valid test of the contest problem
  -h, --help        print this help
  --version         print the version

Example:
  $ printf 'elm,oak,3\\nelm,yew,4\\noak,yew,5\\n' | island --method nj
  (elm:1,oak:2,yew:3);
`;

const TABLE_FORMS = ["table", "pairs"] as const;

async function solve(call: Call): Promise<Output> {
  const { flags, terminal } = call;
  const format = flags.choice("format", FORMATS);
  const method = flags.choice("method", METHODS) ?? "exact";
  const options = { method, tolerance: flags.number("tolerance") };
  const sizes = sizesFor(options);
  const layout = flags.has("strict") ? new ContestLayout(0) : undefined;
  const kind = flags.choice("input", [...PLAIN_FORMATS, ...TABLE_FORMS]) ??
    (layout && "contest");
  const plain = PLAIN_FORMATS.find((one) => one === kind);
  const form = TABLE_FORMS.find((one) => one === kind);
  flags.exclude("strict", ["tolerance", "sheet"]);
  if (layout && method !== "exact") {
    throw wrongValue("method", method, "exact under --strict");
  }
  if (layout && kind && kind !== "contest") {
    throw wrongValue("input", kind, "contest under --strict");
  }

  async function answer(matrix: Matrix): Promise<Output> {
    if (layout) requireContestSize(matrix.size);
    requireRoom(format, matrix.size);
    const tree = await treeOf(matrix, options, terminal.progress);
    if (layout) requireContestIsland(tree);
    layout?.require();
    const isPlain = !matrix.labels && method === "exact";
    const text = WRITERS[format ?? (isPlain ? "text" : "newick")](tree);
    for (const note of [...matrix.notes ?? [], ...notesOnFit(tree.island)]) {
      terminal.note(note);
    }
    return [text];
  }

  async function fromTable(given: Table | Scanner): Promise<Output> {
    const tables = await loaded(
      import("./lib/read/matrix/table/matrix_table.ts"),
    );
    const table = "head" in given ? given : await tables.openMatrixTable(given);
    return await answer(await tables.readMatrixTable(table, sizes, form));
  }

  const input = layout?.watch(call.input) ?? call.input;
  return await readCall({ ...call, input }, async (scanner) => {
    const matrix = form
      ? undefined
      : await readPlainMatrix(scanner, sizes, plain);
    return await (matrix ? answer(matrix) : fromTable(scanner));
  }, plain ? undefined : fromTable);
}

await run({
  name: "island",
  help: HELP,
  awaited: "a distance matrix",
  values: ["format", "input", "method", "tolerance"],
  switches: ["strict"],
  solve,
});
