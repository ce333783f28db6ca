import type { Bench, Runner } from "./bench.ts";
import { evolve } from "./evolution.ts";
import * as island from "./island_races.ts";
import * as rivals from "./rivals_races.ts";
import { bell, studentLines } from "./workloads.ts";

const RELEASES = ["acbc9ec", "fc0d667", "881bf78", "f340832"];

/** Whether the release could be unpacked from the repository's history, and set up. */
export function hasRelease(bench: Bench, commit: string): boolean {
  return bench.has(
    `release ${commit}`,
    `mkdir -p ${commit} && git -C "$ROOT" archive ${commit} | tar x -C ${commit} && cd ${commit} && "$DENO" task setup`,
  );
}

/** The same command in a release for which `hasRelease` held. */
export function inRelease(commit: string, { command }: Runner): Runner {
  return { name: commit, command: command.replace("$ROOT", commit) };
}

/** The plainest work, beside the same in each release. Needs the repository's history. */
export function raceReleases(bench: Bench): void {
  const releases = RELEASES.filter((commit) => hasRelease(bench, commit));
  const race = (title: string, rounds: number, runner: Runner): void =>
    bench.race(title, rounds, [
      ...releases.map((commit) => inRelease(commit, runner)),
      { ...runner, name: "this one" },
    ]);
  race("island, n = 100", 61, island.prepare(bench, 100, "contest"));
  race(
    "rivals, N = 1,000",
    61,
    rivals.prepare(bench, "small", studentLines(1000, bell(3))),
  );
  race("island, n = 5,000", 21, island.prepare(bench, 5000, "contest"));
  race(
    "rivals, N = 100,000",
    15,
    rivals.prepare(bench, "large", studentLines(1e5, bell(3))),
  );
  // The first release had no matching, and no estimates.
  releases.splice(0, releases.indexOf("acbc9ec") + 1);
  race(
    "rivals --match, N = 100,000",
    9,
    rivals.prepare(bench, "large", studentLines(1e5, bell(3)), "--match"),
  );
  bench.save("species-5000", evolve(5000, "species")[1]);
  race("island --method nj, n = 5,000", 9, {
    name: "nj",
    command: `${island.ISLAND} --method nj < species-5000 2> /dev/null`,
  });
}
