import { Random, times } from "../../tests/support/random.ts";
import { type Bench, requireSame, type Runner } from "./bench.ts";
import { ISLAND } from "./island_races.ts";

const GENOMES = 3000;
/** Two genomes are of one species in 2% of the pairs. */
const SPECIES = 50;
const SURVEY = 200_000;

/** Matrices that are mostly missing, and lists of only the close pairs. */
export function raceSparse(bench: Bench): void {
  bench.save("missing", identityLines("NA"));
  bench.save("numbers", identityLines("75.000000"));
  const on = (file: string, flags: string): Runner => ({
    name: file,
    command: `${ISLAND} ${flags} < ${file} 2> /dev/null`,
  });
  const clusters = "--similarity 100 --clusters 5 --missing 25";
  const runners = [on("numbers", clusters), on("missing", clusters)];
  const [wanted, found] = runners.map(({ command }) => bench.output(command));
  requireSame(clusters, found, wanted);
  bench.race(`island ${clusters}, n = 3,000`, 11, runners);
  const upgma = "--similarity 100 --method upgma --missing drop";
  bench.race(`island ${upgma}, n = 3,000`, 11, [
    on("numbers", upgma),
    on("missing", upgma),
  ]);

  const linked = "--clusters 4 --missing 99";
  const lists = [3000, 30_000, SURVEY].map((size) => {
    bench.save(`pairs-${size}`, chainLines(size, (k) => `s${k}`));
    const runner = on(`pairs-${size}`, linked);
    const last = bench.output(runner.command).trimEnd().split("\n").at(-1);
    requireSame(runner.command, last ?? "", `s${size - 1},${size / 10}`);
    return runner;
  });
  bench.race(`island ${linked}, as many pairs as samples`, 11, lists);
  raceLongNames(bench, linked);
}

/** What it costs to find samples by name, among 200,000 long paths. */
function raceLongNames(bench: Bench, linked: string): void {
  bench.save("paths", chainLines(SURVEY, pathOf));
  const run = (flags: string): string =>
    `${
      ISLAND.replace(" run ", " run -R ")
    } ${linked} ${flags} < paths 2> /dev/null`;
  bench.output(`${run("")} > last-week`);
  const last = SURVEY - 1;
  // Leaving out the first sample makes its cluster the smallest.
  const cases = [
    ["", `${pathOf(last)},${SURVEY / 10}`],
    ["--exclude SRR10000000", `${pathOf(last)},${SURVEY / 10 - 1}`],
    ["--short-labels", `SRR${10_000_000 + last},${SURVEY / 10}`],
    ["--previous last-week", `${pathOf(last)},${SURVEY / 10}`],
  ];
  const runners = cases.map(([flags, wanted]): Runner => {
    const found = bench.output(`${run(flags)} | tail -n 1`).trimEnd();
    requireSame(flags, found, wanted);
    return { name: flags || "with none", command: run(flags) };
  });
  bench.race(`island ${linked}, 200,000 paths of 90 characters`, 7, runners);
}

function pathOf(sample: number): string {
  return "/data/projects/surveillance/listeria/assemblies/" +
    `batch_${String(sample % 997).padStart(3, "0")}/filtered_final/` +
    `SRR${10_000_000 + sample}.fa.gz`;
}

/** A lower triangle as FastANI writes it, with `far` between species. */
function* identityLines(far: string): Generator<string> {
  const random = new Random(1);
  const species = times(GENOMES, () => random.int(1, SPECIES));
  yield String(GENOMES);
  for (let a = 0; a < GENOMES; a++) {
    const cellOf = (b: number): string =>
      species[a] === species[b] ? (96 + 4 * random.next()).toFixed(6) : far;
    yield [`genomes/g${a}.fna`, ...times(a, cellOf)].join("\t");
  }
}

/** A ring of samples, whose every tenth link is too long. So each cluster has ten. */
function* chainLines(
  size: number,
  nameOf: (sample: number) => string,
): Generator<string> {
  for (let k = 0; k < size; k++) {
    yield `${nameOf(k)}\t${nameOf((k + 1) % size)}\t${k % 10 === 9 ? 7 : 2}`;
  }
}
