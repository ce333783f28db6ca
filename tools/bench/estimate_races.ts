import { parseNewick } from "../../tests/support/oracles/island.ts";
import { Random, times } from "../../tests/support/random.ts";
import { binaryTree, type Edge, type Tree } from "../../tests/support/trees.ts";
import type { Bench, Runner } from "./bench.ts";
import { evolve, missedEdges, type Model } from "./evolution.ts";
import { ISLAND } from "./island_races.ts";
import { labelsOf, matrixLines } from "./workloads.ts";

const PEERS = [
  {
    name: "CCPhylo",
    program: "ccphylo",
    call: (file: string): string => `tree -i ${file}`,
  },
  {
    name: "CCPhylo, two threads",
    program: "ccphylo",
    call: (file: string): string => `tree -t 2 -i ${file}`,
  },
  {
    name: "RapidNJ",
    program: "rapidnj",
    call: (file: string): string => `${file} -i pd`,
  },
];

/** The estimates beside the peers, on speed and on the edges that they miss. */
export function raceEstimates(bench: Bench): void {
  const peers = PEERS.filter(({ name, program }) =>
    bench.has(name, `command -v ${program}`)
  );
  const race = (size: number, model: Model, rounds: number): void => {
    const file = `${model}-${size}`;
    const [truth, lines] = evolve(size, model);
    bench.save(file, lines);
    const runners = [
      ...["nj", "bme", "upgma"].map((method) =>
        estimating(method, method, file)
      ),
      ...peers.map(({ name, program, call }) => ({
        name,
        command: `$TIME ${program} ${call(file)}`,
      })),
    ];
    bench.race(`Estimates, ${model}, n = ${size}`, rounds, runners);
    const missed = runners.map(({ name, command }) => {
      const newick = bench.output(command).replaceAll("'", "");
      return `${name} ${
        missedEdges(truth, parseNewick(newick, labelsOf(truth)))
      }`;
    });
    console.log(
      `  True inner edges missed, of ${size - 3}: ${missed.join(", ")}`,
    );
  };
  race(1000, "species", 3);
  race(5000, "species", 5);
  race(5000, "outbreak", 5);

  bench.save("species-1581", evolve(1581, "species")[1]);
  for (const method of ["nj", "bme"]) {
    const sizes = [1581, 5000].map((size) =>
      estimating(`n = ${size}`, method, `species-${size}`)
    );
    bench.race(`${method}, ten times the cells`, 3, sizes);
  }
  const shapes = {
    star: star((leaf) => 1 + leaf * leaf % 997),
    caterpillar: binaryTree(new Random(1), 5000, "caterpillar"),
    equal: star(() => 1),
  };
  for (const [name, tree] of Object.entries(shapes)) {
    bench.save(name, matrixLines(tree, "contest"));
  }
  for (const method of ["nj", "bme"]) {
    const files = ["outbreak-5000", ...Object.keys(shapes)];
    bench.race(
      `${method}, n = 5000, odd shapes`,
      3,
      files.map((file) => estimating(file, method, file)),
    );
  }
}

/** nj beside CCPhylo on a file of 2 GB. */
export function raceLargeEstimate(bench: Bench): void {
  if (!bench.has("CCPhylo", "command -v ccphylo")) return;
  bench.save("large", evolve(15_000, "species")[1]);
  bench.race("Estimates, species, n = 15000", 1, [
    estimating("nj", "nj", "large"),
    ...PEERS.slice(0, 2).map(({ name, program, call }) => ({
      name,
      command: `$TIME ${program} ${call("large")}`,
    })),
  ]);
  bench.output("rm large");
}

function estimating(name: string, method: string, file: string): Runner {
  return { name, command: `${ISLAND} --method ${method} < ${file}` };
}

function star(length: (leaf: number) => number): Tree {
  return {
    size: 5000,
    edges: times(5000, (leaf): Edge => [5000, leaf, length(leaf)]),
  };
}
