/** `deno task bench [PART...]`, from the project's root. Needs a POSIX shell. */
import { Bench } from "./bench.ts";
import { raceEstimates, raceLargeEstimate } from "./estimate_races.ts";
import * as island from "./island_races.ts";
import { racePartners } from "./partner_races.ts";
import * as rivals from "./rivals_races.ts";
import { raceHardMatchings, raceOptimal } from "./optimal_races.ts";
import {
  raceGrades,
  raceSidesWithBlossoms,
  raceSidesWithPot,
} from "./side_races.ts";
import { raceSparse } from "./sparse_races.ts";
import { raceReleases } from "./release_races.ts";

const PARTS: Record<string, ((bench: Bench) => void)[]> = {
  releases: [raceReleases],
  island: [island.raceIsland],
  estimates: [raceEstimates],
  sparse: [raceSparse],
  large: [raceLargeEstimate],
  rivals: [rivals.raceRivals],
  partners: [racePartners],
  optimal: [raceOptimal],
  shapes: [raceHardMatchings],
  sides: [raceSidesWithPot, raceSidesWithBlossoms],
  grades: [raceGrades],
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
