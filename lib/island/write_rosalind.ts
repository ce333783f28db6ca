import {
  type Border,
  bordersByCountry,
  type Reconstruction,
} from "./island.ts";

/** Rosalind's adjacency list: each border both ways, numbered from 0. O(n). */
export function writeRosalind({ island }: Reconstruction): string {
  return bordersByCountry(island).flat().map(
    ({ from, to, toll }: Border): string => `${from - 1}->${to - 1}:${toll}\n`,
  ).join("");
}
