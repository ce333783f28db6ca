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
  const lines: string[] = [];
  visitNeighbours(result.island, (country, neighbour, toll) => {
    if (country > lines.length) lines.push(`${neighbour} ${toll}`);
    else lines[country - 1] += ` ${neighbour} ${toll}`;
  });
  return `${lines.join("\n")}\n`;
}

/** Rosalind's line for each direction of each border, numbered from 0. */
export function writeRosalind({ island }: Reconstruction): string {
  let text = "";
  visitNeighbours(island, (country, neighbour, toll) => {
    text += `${country - 1}->${neighbour - 1}:${toll}\n`;
  });
  return text;
}

/** Visits each border from both sides, by rising country and then rising neighbour. */
function visitNeighbours(
  { borders }: Island,
  visit: (country: number, neighbour: number, toll: number) => void,
): void {
  // Numbers sort faster than pairs, so the two countries become the digits of one:
  // where `base` is 10, country 5 with neighbour 2 is 52.
  const base = borders.length + 2;
  const keys = new Float64Array(2 * borders.length);
  /** By country: which border leads to it. */
  const entry = new Int32Array(base);
  borders.forEach(({ from, to }, index) => {
    keys[2 * index] = from * base + to;
    keys[2 * index + 1] = to * base + from;
    entry[to] = index;
  });
  for (const key of keys.sort()) {
    const country = Math.floor(key / base);
    const neighbour = key % base;
    // The border between the two leads either to this country or to the neighbour.
    // The first country has no way in, so its entry stays 0: a border that leaves it.
    const wayIn = borders[entry[country]];
    const border = wayIn.from === neighbour ? wayIn : borders[entry[neighbour]];
    visit(country, neighbour, border.toll);
  }
}
