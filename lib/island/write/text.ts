/**
 * Two formats that list every country's neighbours in rising order. Say that
 * country 4 borders 1, 2 and 3, at tolls of 7, 8 and 9. In the contest's format,
 * its line is `1 7 2 8 3 9`. The exercises at rosalind.info count from 0, and
 * want the lines `3->0:7`, `3->1:8` and `3->2:9`.
 */

import { requireTolls, requireTriangles } from "../contest.ts";
import type { Island, Reconstruction } from "../island.ts";

/**
 * The contest's format, with a line for each country. Refuses a toll of 0, and
 * an inland country without exactly three borders.
 */
export function writeText(result: Reconstruction): string {
  requireTolls(result);
  requireTriangles(result);
  return neighboursOf(result.island)
    .map((neighbours) => `${neighbours.flat().join(" ")}\n`).join("");
}

/** Rosalind's line for each direction of each border, numbered from 0. */
export function writeRosalind({ island }: Reconstruction): string {
  return neighboursOf(island).flatMap((neighbours, node) =>
    neighbours.map(([country, toll]) => `${node}->${country - 1}:${toll}\n`)
  ).join("");
}

type Neighbour = readonly [country: number, toll: number];

/** The neighbours of each country in turn. */
function neighboursOf({ borders }: Island): Neighbour[][] {
  const lists = Array.from(
    { length: borders.length + 1 },
    (): Neighbour[] => [],
  );
  for (const { from, to, toll } of borders) {
    lists[from - 1].push([to, toll]);
    lists[to - 1].push([from, toll]);
  }
  return lists.map((list) => list.sort(([a], [b]) => a - b));
}
