/** `deno task bench [PART...]`, from the project's root. Needs a POSIX shell. */
import { Bench } from "./bench.ts";
import { raceEstimates } from "./estimate_races.ts";
import * as island from "./island_races.ts";
import { racePartners } from "./partner_races.ts";
import * as rivals from "./rivals_races.ts";
import { bell, studentLines } from "./workloads.ts";

function raceContest(bench: Bench): void {
  bench.save("empty.ts", []);
  bench.race("Contest sizes", 101, [
    { name: "an empty script", command: '$TIME "$DENO" run empty.ts' },
    { ...island.prepare(bench, 100, "contest"), name: "island, n = 100" },
    rivals.prepare(bench, "rivals, N = 1,000", studentLines(1000, bell(3))),
  ]);
}

const PARTS: Record<string, ((bench: Bench) => void)[]> = {
  contest: [raceContest],
  island: [island.raceIsland],
  estimates: [raceEstimates],
  rivals: [rivals.raceRivals],
  partners: [racePartners],
  hard: [island.raceHardIslands, rivals.raceHardRivals],
};

const names = Deno.args.length > 0 ? Deno.args : Object.keys(PARTS);
if (!names.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`Usage: deno task bench [${Object.keys(PARTS).join("|")}]...`);
  Deno.exit(2);
}
using bench = new Bench({ DENO: Deno.execPath(), ROOT: Deno.cwd() });
console.log(
  `Deno ${Deno.version.deno}, ${navigator.hardwareConcurrency} cores`,
);
for (const name of names) for (const race of PARTS[name]) race(bench);
