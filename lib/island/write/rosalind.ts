import { type Reconstruction, visitNeighbours } from "../island.ts";

/** Rosalind's adjacency list: each border both ways, numbered from 0. */
export function writeRosalind({ island }: Reconstruction): string {
  let text = "";
  visitNeighbours(
    island,
    (country, neighbour, toll) => {
      text += `${country - 1}->${neighbour - 1}:${toll}\n`;
    },
  );
  return text;
}
