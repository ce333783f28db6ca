/** The two contests' formats. Each lists every country's neighbours, in rising order. */

import { requireTolls, requireTriangles } from "../contest/shape.ts";
import type { Island, Reconstruction } from "../island.ts";

/** The country across a border, and the toll to it. */
interface Neighbour {
  readonly country: number;
  readonly toll: number;
}

/** The statement's line for each country. Refuses a tree that is no island. O(n). */
export function writeText(tree: Reconstruction): string {
  requireTolls(tree);
  requireTriangles(tree);
  const lines = neighboursOf(tree.island).map((neighbours) =>
    neighbours.map(({ country, toll }) => `${country} ${toll}`).join(" ")
  );
  return `${lines.join("\n")}\n`;
}

/** Rosalind's line for each direction of each border, numbered from 0. O(n log n). */
export function writeRosalind({ island }: Reconstruction): string {
  return neighboursOf(island).flatMap((neighbours, from) =>
    neighbours.map(({ country, toll }) => `${from}->${country - 1}:${toll}\n`)
  ).join("");
}

/** A list for each country, with that of country 1 first. */
function neighboursOf({ borders }: Island): Neighbour[][] {
  const countries = borders.length + 1;
  const lists = Array.from({ length: countries }, (): Neighbour[] => []);
  for (const { from, to, toll } of borders) {
    lists[from - 1].push({ country: to, toll });
    lists[to - 1].push({ country: from, toll });
  }
  for (const list of lists) list.sort((a, b) => a.country - b.country);
  return lists;
}
