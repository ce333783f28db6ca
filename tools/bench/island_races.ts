import {
  parseNewick,
  statementAnswer,
} from "../../tests/support/island_oracle.ts";
import { Random } from "../../tests/support/random.ts";
import {
  binaryTree,
  type Edge,
  type Shape,
  type Tree,
} from "../../tests/support/trees.ts";
import { type Bench, requireSame, type Runner } from "./bench.ts";
import { labelsOf, matrixLines, type MatrixStyle } from "./workloads.ts";

const ISLAND = '$TIME "$DENO" run "$ROOT/island.ts"';
const QUICKTREE = "$TIME quicktree -in m -out t phylip-5000";

/** island beside the floor and QuickTree, at two sizes. */
export function raceIsland(bench: Bench): void {
  const hasScan = bench.has(
    "a C compiler",
    'cc -O2 -o scan "$ROOT/tools/bench/scan.c"',
  );
  const scan = (file: string): Runner[] =>
    hasScan ? [{ name: "scan.c", command: `$TIME ./scan < ${file}` }] : [];
  for (const shape of ["caterpillar", "random"] as const) {
    const ours = prepare(bench, 5000, "contest", shape);
    bench.race(`island, n = 5,000, ${shape}`, 11, [
      ...scan("contest-5000"),
      ours,
    ]);
  }
  const runners = [...scan("phylip-5000"), prepare(bench, 5000, "phylip")];
  if (bench.has("QuickTree", "command -v quicktree")) {
    // It is slow, so its one timed run is also the one that is checked.
    const command = `${QUICKTREE} | tee quicktree.out`;
    runners.push({ name: "QuickTree", command, rounds: 1 });
  }
  bench.race("island, n = 5,000, PHYLIP to Newick", 11, runners);
  if (runners.at(-1)?.name === "QuickTree") {
    const tree = treeOf(5000, "random");
    const theirs = answerIn(bench.output("cat quicktree.out"), tree, 1);
    requireSame("QuickTree", theirs, statementAnswer(tree));
  }
  bench.race("island, nine times the cells", 5, [
    { name: "n = 5,000", command: `${ISLAND} < contest-5000` },
    { ...prepare(bench, 15_000, "contest"), name: "n = 15,000" },
  ]);
  bench.output("rm contest-15000");
}

/** The inputs on which island might be slow. */
export function raceHardIslands(bench: Bench): void {
  const plain = prepare(bench, 2000, "contest");
  const trickle = `dd bs=16 2> /dev/null < contest-2000 |`;
  bench.race("island, n = 2,000, hard cases", 3, [
    plain,
    prepare(bench, 2000, "decimal"),
    prepare(bench, 2000, "csv"),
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
  const tree = treeOf(size, shape);
  bench.save(`${style}-${size}`, matrixLines(tree, style));
  const command = `${ISLAND} < ${style}-${size}`;
  const output = bench.output(command);
  const scale = style === "decimal" ? 1000 : 1;
  const answer = style === "contest" ? output : answerIn(output, tree, scale);
  requireSame(command, answer, statementAnswer(tree));
  return { name: `island, ${style}`, command };
}

function treeOf(size: number, shape: Shape): Tree {
  return binaryTree(new Random(1), size, shape);
}

/** Newick for the leaves of `tree`, as the statement would print it. */
function answerIn(newick: string, tree: Tree, scale: number): string {
  const edges = parseNewick(newick, labelsOf(tree)).edges.map(
    ([a, b, length]): Edge => [a, b, Math.round(length * scale)],
  );
  return statementAnswer({ size: tree.size, edges });
}
