/** The best matching of cases to controls, and of students with equal marks. */
import { type Bench, requireSame, type Runner } from "./bench.ts";
import { NO_MARGINS, totalsOf } from "./optimal_races.ts";
import { hasRelease, inRelease } from "./release_races.ts";
import { prepare, pythonWith } from "./rivals_races.ts";
import { bell, type Marks, studentLines } from "./workloads.ts";

/** The last release that matched two sides by the blossom method. */
const BLOSSOM_RELEASE = "f340832";

/** Two equal sides, beside POT's network simplex. */
export function raceSidesWithPot(bench: Bench): void {
  const python = pythonWith(bench, "POT", "ot");
  if (python === undefined) return;
  for (const [size, rounds] of [[3000, 7], [10_000, 1]]) {
    const ours = prepareSides(bench, size, size, 8);
    const pot = {
      name: "POT",
      command: `$TIME ${python} "$ROOT/tools/bench/pot_rivals.py" < rivals`,
    };
    requireSame("POT", totalsOf(bench, ours), bench.output(pot.command));
    bench.race(titleOf(size, size, 8), rounds, [pot, ours]);
  }
}

/** Sides that are unequal, alike or far apart, beside the blossom method. */
export function raceSidesWithBlossoms(bench: Bench): void {
  if (!hasRelease(bench, BLOSSOM_RELEASE)) return;
  const jobs = [[2000, 20_000, 8], [10_000, 10_000, 0], [10_000, 10_000, 300]];
  for (const [cases, controls, apart] of jobs) {
    const ours = prepareSides(bench, cases, controls, apart);
    const theirs = inRelease(BLOSSOM_RELEASE, ours);
    requireSame(theirs.name, totalsOf(bench, ours), totalsOf(bench, theirs));
    bench.race(titleOf(cases, controls, apart), 3, [theirs, ours]);
  }
}

/** One grade that takes few values, beside one that takes many. */
export function raceGrades(bench: Bench): void {
  const runners = [100, 5].map((highest) =>
    prepare(
      bench,
      `grades of 1 to ${highest}`,
      studentLines(
        20_000,
        (random) => [random.int(1, highest)],
        "sorted",
        "name,a",
      ),
      "--subjects a --everyone",
    )
  );
  for (const { name, command } of runners) {
    requireSame(name, bench.output(`${command} --count`), "10000\n");
  }
  bench.race("rivals --everyone, 20,000 students", 9, runners);
}

/** Three correlated marks with two decimals. The cases' means are higher by `apart`. */
function prepareSides(
  bench: Bench,
  cases: number,
  controls: number,
  apart: number,
): Runner {
  const size = cases + controls;
  const marks: Marks = (random, k) => {
    // This spreads the cases evenly among the rows.
    const side = k * cases % size < cases ? 1 : 0;
    const shifted = bell(3, 100)(random, k).map((mark) => mark + side * apart);
    return [...shifted.map((mark) => Number(mark.toFixed(2))), side];
  };
  return prepare(
    bench,
    "rivals",
    studentLines(size, marks, "sorted", "name,a,b,c,side"),
    `--subjects a,b,c --across side --optimal ${NO_MARGINS}`,
  );
}

function titleOf(cases: number, controls: number, apart: number): string {
  return `${cases} cases and ${controls} controls, ${apart} marks apart`;
}
