import { type Random, times } from "../../tests/support/random.ts";
import { type Bench, requireSame, type Runner } from "./bench.ts";
import { prepare } from "./rivals_races.ts";
import { bell, type Marks, studentLines } from "./workloads.ts";

export const NO_MARGINS = "--margin none --total-margin none";

/** The number of pairs and the sum of their gaps, for a matching in three subjects. */
export function totalsOf(bench: Bench, { command }: Runner): string {
  return bench.output(
    `${command} --format csv | awk -F, 'NR > 1 { sum += $3 + $4 + $5 } ` +
      `END { printf "%d %.2f\\n", NR - 1, sum }'`,
  );
}

/** `--optimal` beside plain `--match` and LEMON's blossom method, and odd classes beside even. */
export function raceOptimal(bench: Bench): void {
  const greedy = prepare(
    bench,
    "--match",
    studentLines(1e5, bell(3)),
    "--match",
  );
  bench.race("rivals, 100,000 students", 3, [greedy, {
    name: "--optimal",
    command: `${greedy.command} --optimal`,
  }]);
  raceTrios(bench);
  if (!bench.has("LEMON", "command -v rivals_optimal")) return;
  for (
    const [count, flags, margins] of [[30_000, "", ""], [
      2000,
      NO_MARGINS,
      "150 450",
    ]] as const
  ) {
    const ours = prepare(
      bench,
      "rivals",
      studentLines(count, bell(3)),
      `--optimal ${flags}`,
    );
    const lemon = {
      name: "LEMON",
      command: `$TIME rivals_optimal ${margins} < rivals`,
    };
    requireSame(
      "LEMON",
      totalsOf(bench, ours),
      `${bench.output(lemon.command).trim()}.00\n`,
    );
    bench.race(`The best matching, ${count} students ${flags}`, 3, [
      lemon,
      ours,
    ]);
  }
}

/** An odd class needs a search for its trio, which an even one does not. */
function raceTrios(bench: Bench): void {
  const runners = [30, 31].map((size) => {
    const marks: Marks = (random, k) => [...bell(3)(random, k), k % 1000];
    return prepare(
      bench,
      `classes of ${size}`,
      studentLines(1000 * size, marks, "sorted", "name,a,b,c,class"),
      "--subjects a,b,c --within class --everyone",
    );
  });
  for (const { name, command } of runners) {
    requireSame(name, bench.output(`${command} --count`), "15000\n");
  }
  bench.race("rivals --everyone, 1,000 classes", 3, runners);
}

/** The shapes on which a matching might be slow, each at two sizes. */
export function raceHardMatchings(bench: Bench): void {
  const sides = (offset: number): Marks => (random, k) => [
    ...bell(3)(random, k).map((mark) => mark + k % 2 * offset),
    k % 2,
  ];
  const clumps = (random: Random, k: number): number[] =>
    [7919, 104_729, 1_299_709].map((step) =>
      Math.floor(k / 25) ** 2 * step % 10_007 + random.int(0, 3)
    );
  const shapes: [name: string, marks: Marks, subjects: number, size: number][] =
    [
      ["identical students", () => [9, 9, 9], 3, 1e4],
      ["clumps of 25", clumps, 3, 1e4],
      ["two far-apart sides", sides(300), 3, 1e4],
      ["two sides 8 marks apart", sides(8), 3, 2000],
      [
        "twenty subjects",
        (random) => times(20, () => random.int(1, 5)),
        20,
        2000,
      ],
    ];
  for (const [name, marks, count, size] of shapes) {
    const subjects = times(count, (s) => `s${s}`).join();
    const hasSides = name.includes("sides");
    const header = `name,${subjects}${hasSides ? ",side" : ""}`;
    const flags = `--subjects ${subjects} ${NO_MARGINS} ${
      hasSides ? "--across side" : ""
    }`;
    const sizes = [size, 10 * size].map((students) =>
      prepare(
        bench,
        `${students}`,
        studentLines(students, marks, "sorted", header),
        flags,
      )
    );
    const runners = ["--match", "--optimal"].flatMap((flag) =>
      sizes.map(({ name, command }): Runner => ({
        name: `${flag}, ${name}`,
        command: `${command} ${flag}`,
      }))
    );
    bench.race(`Matching, ${name}`, 1, runners);
  }
}
