import type { Random } from "../../tests/support/random.ts";
import { type Bench, requireSame, type Runner } from "./bench.ts";
import { bell, studentLines } from "./workloads.ts";

const RIVALS = '$TIME "$DENO" run "$ROOT/rivals.ts"';
const FOUR = "--subjects a,b,c,d";

/** A Python that has the module. Debian's packages belong to one that may not be on PATH. */
export function pythonWith(
  bench: Bench,
  name: string,
  module: string,
): string | undefined {
  const find = "for p in python3 /usr/bin/python3; do " +
    `$p -c 'import ${module}' && echo $p && exit; done`;
  return bench.has(name, find) ? bench.output(find).trim() : undefined;
}

/** The first student is far from all the others, who are those of `bell`. */
function withOutlier(random: Random, k: number): number[] {
  return k === 0 ? [1e9, 0, 0] : bell(3)(random, k);
}

function withHalf(random: Random, k: number): number[] {
  return k === 0 ? [90.5, 90, 90] : bell(3)(random, k);
}

/** The pairs of `bell`, as a table with a fourth subject. */
function inFourSubjects(count: number): Iterable<string> {
  const marks = (
    random: Random,
    k: number,
  ): number[] => [...bell(3)(random, k), 0];
  return studentLines(count, marks, "sorted", "name,a,b,c,d");
}

/** rivals beside SciPy, and at three sizes. */
export function raceRivals(bench: Bench): void {
  const python = pythonWith(bench, "SciPy", "scipy");
  const small = prepare(bench, "bell", studentLines(1e5, bell(3)));
  for (const flag of ["", " --count"]) {
    const runners = [{ name: "rivals", command: small.command + flag }];
    if (python) {
      const command =
        `$TIME ${python} "$ROOT/tools/bench/scipy_rivals.py"${flag} < bell`;
      const [ours, theirs] = [small.command + flag, command].map(
        (line) => bench.output(`${line} | cksum`),
      );
      requireSame(command, ours, theirs);
      runners.push({ name: "SciPy", command });
    }
    bench.race(`rivals${flag}, 100,000 students`, 5, runners);
  }
  const half = prepare(bench, "text", studentLines(5e4, bell(3)));
  bench.race("rivals, every pair of 50,000 students", 5, [half, {
    name: "csv",
    command: `${half.command} --format csv`,
  }]);
  bench.race(
    "rivals --count, tenfold steps",
    5,
    [1e5, 1e6, 1e7].map((count) =>
      prepare(
        bench,
        count.toLocaleString("en"),
        studentLines(count, bell(3)),
        "--count",
      )
    ),
  );
}

/** The inputs on which rivals might be slow. */
export function raceHardRivals(bench: Bench): void {
  const sorted = prepare(bench, "bell", studentLines(1e5, bell(3)));
  const pairs = bench.output(`${sorted.command} --count`);
  const samePairs = [
    prepare(bench, "shuffled names", studentLines(1e5, bell(3), "shuffled")),
    prepare(
      bench,
      "1,000 distinct names",
      studentLines(1e5, bell(3), "repeated"),
    ),
    prepare(bench, "one far outlier", studentLines(1e5 + 1, withOutlier)),
    prepare(bench, "a constant fourth subject", inFourSubjects(1e5), FOUR),
    {
      name: "16-byte writes",
      command: `dd bs=16 2> /dev/null < bell | ${RIVALS}`,
    },
    {
      name: "a reader that waits 2 s",
      command: `${sorted.command} | (sleep 2; cat)`,
    },
  ];
  for (const { name, command } of samePairs) {
    requireSame(name, bench.output(`${command} | wc -l`).trimStart(), pairs);
  }
  const six = studentLines(1e5, bell(6, 10), "sorted", "name,a,b,c,d,e,f");
  bench.race(`rivals, 100,000 students, ${pairs.trim()} pairs, hard cases`, 3, [
    sorted,
    ...samePairs,
    prepare(bench, "all marks in tenths", studentLines(1e5, bell(3, 10))),
    prepare(bench, "6 subjects in tenths", six, "--subjects a,b,c,d,e,f"),
  ]);

  const counting = (name: string, lines: Iterable<string>): Runner =>
    prepare(bench, name, lines, "--count");
  const [plain, alike, ...sameCount] = [
    counting("bell", studentLines(1e6, bell(3))),
    counting("identical", studentLines(1e6, () => [90, 90, 90])),
    prepare(
      bench,
      "CSV",
      studentLines(1e6, bell(3), "shuffled", "name,a,b,c"),
      "--subjects a,b,c --count",
    ),
    counting("one far outlier", studentLines(1e6 + 1, withOutlier)),
    prepare(
      bench,
      "a constant fourth subject",
      inFourSubjects(1e6),
      `${FOUR} --count`,
    ),
  ];
  requireSame("identical", bench.output(alike.command), "499999500000\n");
  for (const { name, command } of sameCount) {
    requireSame(name, bench.output(command), bench.output(plain.command));
  }
  bench.race("rivals --count, 1,000,000 students, hard cases", 3, [
    plain,
    alike,
    ...sameCount,
    counting("one mark of 90.5", studentLines(1e6, withHalf)),
    counting("all marks in tenths", studentLines(1e6, bell(3, 10))),
    ...[0, 16, 50].map((margin) => ({
      name: `--margin ${margin}`,
      command: `${plain.command} --margin ${margin}`,
    })),
  ]);
}

/** Saves the lines as the file `name`, for rivals to read. */
export function prepare(
  bench: Bench,
  name: string,
  lines: Iterable<string>,
  flags: string = "",
): Runner {
  bench.save(name, lines);
  return { name, command: `${RIVALS} ${flags} < "${name}"` };
}
