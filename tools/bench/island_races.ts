import {
  parseNewick,
  statementAnswer,
} from "../../tests/support/oracles/island.ts";
import { Random } from "../../tests/support/random.ts";
import {
  binaryTree,
  type Edge,
  type Shape,
  type Tree,
} from "../../tests/support/trees.ts";
import { type Bench, requireSame, type Runner } from "./bench.ts";
import { labelsOf, matrixLines, type MatrixStyle } from "./workloads.ts";

/** The start of a command that runs island. */
export const ISLAND = '$TIME "$DENO" run "$ROOT/island.ts"';

/** The exact method beside the floor, in each format and at two sizes. */
export function raceIsland(bench: Bench): void {
  const hasScan = bench.has(
    "a C compiler",
    'cc -O2 -o scan "$ROOT/tools/bench/scan.c"',
  );
  const scan = (file: string): Runner[] =>
    hasScan ? [{ name: "scan.c", command: `$TIME ./scan < ${file}` }] : [];
  const [whole, decimal] = [
    prepare(bench, 5000, "contest"),
    prepare(bench, 5000, "decimal"),
  ];
  bench.race("island, n = 5,000, whole numbers", 15, [
    ...scan("contest-5000"),
    whole,
  ]);
  bench.race("island, n = 5,000, PHYLIP with six decimals", 15, [
    ...scan("decimal-5000"),
    decimal,
  ]);
  bench.race("island, n = 5,000, the same distances in other forms", 9, [
    decimal,
    prepare(bench, 5000, "csv"),
    prepare(bench, 5000, "trimmed"),
    prepare(bench, 5000, "long"),
    {
      name: "with --tolerance",
      command: `${decimal.command} --tolerance 1e-5`,
    },
  ]);
  bench.output("rm long-5000 trimmed-5000 csv-5000");
  bench.race("island, nine times the cells", 5, [
    { ...whole, name: "n = 5,000" },
    { ...prepare(bench, 15_000, "contest"), name: "n = 15,000" },
  ]);
  bench.output("rm contest-15000");
}

/** The inputs on which island might be slow. */
export function raceHardIslands(bench: Bench): void {
  const caterpillar = prepare(bench, 2001, "contest", "caterpillar");
  bench.race("island, n = 2,000, one pair a line", 7, [
    prepare(bench, 2000, "decimal"),
    prepare(bench, 2000, "pairs"),
  ]);
  bench.race("island, n = 2,000, every cell quoted", 7, [
    prepare(bench, 2000, "csv"),
    prepare(bench, 2000, "quoted"),
  ]);
  const trickle = `dd bs=16 2> /dev/null < contest-2000 |`;
  bench.race("island, n = 2,000, hard cases", 3, [
    prepare(bench, 2000, "contest"),
    { ...caterpillar, name: "a caterpillar" },

    { name: "16-byte writes", command: `${trickle} ${ISLAND}` },
    { name: "16-byte writes, into cat", command: `${trickle} $TIME cat` },
  ]);
}

/** Saves a matrix as `STYLE-SIZE`, and checks island's answer to it. */
export function prepare(
  bench: Bench,
  size: number,
  style: MatrixStyle,
  shape: Shape = "random",
): Runner {
  const tree = binaryTree(new Random(1), size, shape);
  bench.save(`${style}-${size}`, matrixLines(tree, style));
  const command = `${ISLAND} < ${style}-${size}`;
  const output = bench.output(command);
  const answer = style === "contest" ? output : answerIn(output, tree);
  requireSame(command, answer, statementAnswer(tree));
  return { name: `island, ${style}`, command };
}

/** Newick in thousandths for the leaves of `tree`, as the statement would print it. */
function answerIn(newick: string, tree: Tree): string {
  const edges = parseNewick(newick, labelsOf(tree)).edges.map(
    ([a, b, length]): Edge => [a, b, Math.round(length * 1000)],
  );
  return statementAnswer({ size: tree.size, edges });
}
