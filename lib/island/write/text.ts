/** The two contests' formats. Each lists every country's neighbours, in rising order. */

import { requireTolls, requireTriangles } from "../contest/shape.ts";
import type { Island, Reconstruction } from "../island.ts";

/** The statement's line for each country. Refuses a tree that is no island. O(n log n). */
export function writeText(tree: Reconstruction): string {
  requireTolls(tree);
  requireTriangles(tree);
  const lines: string[] = [];
  visitNeighbours(tree.island, (country, neighbour, toll) => {
    if (country > lines.length) lines.push(`${neighbour} ${toll}`);
    else lines[country - 1] += ` ${neighbour} ${toll}`;
  });
  return `${lines.join("\n")}\n`;
}

/** Rosalind's line for each direction of each border, numbered from 0. O(n log n). */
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
  // Plain numbers sort fastest, so the two countries become the digits of one:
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
    const wayIn = borders[entry[country]];
    const border = wayIn.from === neighbour ? wayIn : borders[entry[neighbour]];
    visit(country, neighbour, border.toll);
  }
}
