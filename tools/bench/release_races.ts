import type { Bench, Runner } from "./bench.ts";
import { evolve } from "./evolution.ts";
import * as island from "./island_races.ts";
import * as rivals from "./rivals_races.ts";
import { bell, studentLines } from "./workloads.ts";

const RELEASES = ["acbc9ec", "fc0d667", "881bf78"];

/** The plainest work, beside the same in each release. Needs the repository's history. */
export function raceReleases(bench: Bench): void {
  const releases = RELEASES.filter((commit) =>
    bench.has(
      `release ${commit}`,
      `mkdir ${commit} && git -C "$ROOT" archive ${commit} | tar x -C ${commit} && cd ${commit} && "$DENO" task setup`,
    )
  );
  const race = (title: string, rounds: number, { command }: Runner): void =>
    bench.race(title, rounds, [
      ...releases.map((name) => ({
        name,
        command: command.replace("$ROOT", name),
      })),
      { name: "this one", command },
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
