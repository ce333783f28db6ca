import { loaded } from "./lib/cli/failure.ts";
import {
  ISLAND_FLAGS,
  type IslandRequest,
  requestOf,
  TABLE_FORMATS,
} from "./lib/cli/island_flags.ts";
import { readCall } from "./lib/cli/reading.ts";
import { type Call, type Output, run } from "./lib/cli/run.ts";
import { clusterJob } from "./lib/island/clusters.ts";
import {
  requireContestIsland,
  requireContestSize,
} from "./lib/island/contest/bounds.ts";
import { notesOnFit } from "./lib/island/estimate/report.ts";
import type { MatrixJob } from "./lib/island/matrix.ts";
import { treeJob } from "./lib/island/method.ts";
import { plainLabels } from "./lib/island/samples.ts";
import { requireRoom, WRITERS } from "./lib/island/write/format.ts";
import { ContestValidator } from "./lib/read/contest/validator.ts";
import { readMatrixText, TEXT_FORMATS } from "./lib/read/matrix/text.ts";
import { readTable } from "./lib/read/table/table.ts";

const HELP = `Usage: island [FLAGS] [FILE]

Builds a weighted tree from the distances between its leaves: PHYLIP, NEXUS, a
table, or one pair a line. Reads standard input when FILE is - or absent.

  The matrix:
  --similarity TOP    the cells are similarities: 100 for ANI, 1 for shares
  --missing X|drop    give missing cells the distance X, or leave samples out
  --exclude A[,B...]  leave these samples out
The method:
  --method METHOD     exact: the tree that fits, or a refusal (the default)
                      nj: neighbour joining, for measured distances
                      bme: nj improved under balanced minimum evolution
                      upgma: average linkage, with a root
  --tolerance X       let each distance be up to X off the tree, and no more
  --clusters X        print the clusters that distances up to X link, as CSV;
                      or, with a figure, colour its leaves by them
The tree:
  --outgroup A[,B...] root it between these samples and the rest
  --midpoint          root it halfway along the longest path
  --binary            resolve every fork into twos, with edges of length 0
  --plain-labels      write labels in letters, digits and _.- only
  --format FORMAT     newick, json, the SVG figures phylogram and cladogram, or
                      the contest's text, rosalind and svg (default: newick, or
                      text for an exact tree with no labels)
How the file was saved (default: told from the content):
  --input contest|phylip|nexus|table|pairs   --column HEADING (of pairs)
  --layout square|lower|upper[,header][,labels][,diagonal]
  --sheet NAME   --separator C   --skip LINES   --encoding LABEL
Also: --strict (only a valid contest test), -h, --help, --version

Example:
  $ printf 'elm,oak,3\\nelm,yew,4\\noak,yew,5\\n' | island --method nj
  (elm:1,oak:2,yew:3);
`;

async function solve(call: Call): Promise<Output> {
  const { flags, terminal: { note } } = call;
  const request = requestOf(flags);
  const { options, format } = request;
  if (options.clusters !== undefined && format === undefined) {
    const { writeClusters } = await loaded(
      import("./lib/island/write/clusters.ts"),
    );
    const { names, clusters } = await read(
      call,
      request,
      clusterJob(options, options.clusters, note),
    );
    return [
      writeClusters({
        names: options.plainLabels ? plainLabels(names, note) : names,
        clusters,
      }),
    ];
  }
  const validator = flags.has("strict") ? new ContestValidator(0) : undefined;
  const job = treeJob(options, note, (size) => {
    if (validator) requireContestSize(size);
    requireRoom(format, size);
  });
  const tree = await read(
    { ...call, input: validator?.watch(call.input) ?? call.input },
    request,
    job,
  );
  if (validator) requireContestIsland(tree);
  validator?.require();
  const { labels, fit, root } = tree.island;
  const output = WRITERS[format ?? (labels || fit || root ? "newick" : "text")](
    tree,
  );
  notesOnFit(tree.island).forEach((text) => note(text));
  return [output];
}

function read<Result>(
  call: Call,
  { input, layout, column }: IslandRequest,
  job: MatrixJob<Result>,
): Promise<Result> {
  const text = TEXT_FORMATS.find((one) => one === input);
  const form = TABLE_FORMATS.find((one) => one === input);
  return readCall<Result>(call, {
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
}

await run({
  name: "island",
  help: HELP,
  awaited: "a distance matrix",
  ...ISLAND_FLAGS,
  solve,
});
