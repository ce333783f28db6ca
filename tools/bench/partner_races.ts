import type { Random } from "../../tests/support/random.ts";
import { type Bench, requireSame, type Runner } from "./bench.ts";
import { NO_MARGINS } from "./optimal_races.ts";
import { prepare } from "./rivals_races.ts";
import { bell, studentLines } from "./workloads.ts";

/** `--match` and `--nearest` beside the plain listing, and beside MatchIt. */
export function racePartners(bench: Bench): void {
  const [small, large] = [1e5, 1e6].map((count) =>
    prepare(bench, count.toLocaleString("en"), studentLines(count, bell(3)))
  );
  const adding = ({ command }: Runner, flags: string): Runner => ({
    name: flags,
    command: `${command} ${flags}`,
  });
  bench.race("rivals, 100,000 students, partners", 5, [
    { ...small, name: "every pair" },
    adding(small, "--match"),
    adding(small, "--nearest 5"),
    { ...adding(small, `--match ${NO_MARGINS}`), name: "--match, no margins" },
    prepare(
      bench,
      "--match, identical marks",
      studentLines(1e5, () => [9, 9, 9]),
      "--match",
    ),
  ]);
  for (const flags of ["--match", "--nearest 5"]) {
    const sizes = [small, large].map((one) => ({
      ...adding(one, flags),
      name: one.name,
    }));
    bench.race(`rivals ${flags}, ten times the students`, 3, sizes);
  }

  if (!bench.has("MatchIt", "Rscript -e 'library(MatchIt)'")) return;
  const marks = (
    random: Random,
    k: number,
  ): number[] => [...bell(3)(random, k), k % 2];
  const lines = studentLines(1e4, marks, "sorted", "name,a,b,c,treated");
  const runners = [
    prepare(
      bench,
      "rivals",
      lines,
      `--subjects a,b,c --match --across treated ${NO_MARGINS}`,
    ),
    {
      name: "MatchIt",
      command: '$TIME Rscript "$ROOT/tools/bench/matchit.R" rivals',
    },
  ];
  for (const { name, command } of runners) {
    requireSame(name, bench.output(`${command} | wc -l`).trim(), "5000");
  }
  bench.race("rivals --match --across, 10,000 students", 3, runners);
}
