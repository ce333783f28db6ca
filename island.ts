import { loaded } from "./lib/cli/failure.ts";
import { type Call, type Output, run } from "./lib/cli/run.ts";
import { fitMatrix } from "./lib/island/exact/exact_method.ts";
import { FORMATS, WRITERS } from "./lib/island/write/format.ts";
import type { Matrix } from "./lib/island/matrix.ts";
import {
  requireContestIsland,
  requireContestSize,
} from "./lib/island/contest.ts";
import { requireDrawable } from "./lib/island/write/map.ts";
import { readCountedMatrix } from "./lib/read/matrix/counted/counted.ts";
import { isTable } from "./lib/read/detect.ts";
import type { Scanner } from "./lib/read/scanner.ts";
import { readSource } from "./lib/read/source.ts";

const HELP = `Usage: island [FLAGS] [FILE]

Rebuilds a weighted tree from the distances between its leaves, or proves that
no tree fits. Reads FILE, or standard input when FILE is - or absent.

  --format FORMAT   text, newick, json, rosalind or svg
                    (default: text, or newick when the matrix has labels)
  --input KIND      contest, phylip or table (default: told from the content)
  --tolerance X     let each distance be up to X off the tree
  --encoding LABEL  the input's encoding, such as gbk (default: utf-8)
  --strict          refuse what the contest does not allow: n outside 4..100,
                    or a toll that is not a whole number from 1 to 100
  -h, --help        print this help
  --version         print the version

Example:
  $ printf '3\\n0 3 4\\n3 0 5\\n4 5 0\\n' | island --format newick
  (1:1,2:2,3:3);
`;

async function solve({ flags, input, encoding }: Call): Promise<Output> {
  const format = flags.choice("format", FORMATS);
  const kind = flags.choice("input", ["contest", "phylip", "table"]);
  const tolerance = flags.number("tolerance");
  const isStrict = flags.has("strict");

  const readMatrix = async (scanner: Scanner): Promise<Matrix> => {
    if (kind !== "table" && (kind || !await isTable(scanner, !isStrict))) {
      return readCountedMatrix(scanner, kind);
    }
    const table = await loaded(import("./lib/read/matrix/table/grid.ts"));
    return table.readMatrixTable(scanner);
  };

  return await readSource(input, {
    encoding,
    async text(scanner) {
      const { line } = scanner;
      const matrix = await readMatrix(scanner);
      if (isStrict) requireContestSize(matrix.size, line);
      if (format === "svg") requireDrawable(matrix.size);
      const tree = await fitMatrix(matrix, tolerance);
      if (isStrict) requireContestIsland(tree);
      return [WRITERS[format ?? (matrix.labels ? "newick" : "text")](tree)];
    },
  });
}

await run({
  name: "island",
  help: HELP,
  awaited: "a distance matrix",
  values: ["format", "input", "tolerance"],
  switches: ["strict"],
  solve,
});
