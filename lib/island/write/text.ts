import { type Reconstruction, visitNeighbours } from "../island.ts";
import { requireTolls, requireTriangles } from "../contest/shape.ts";

/** The statement's 2n - 2 lines. Refuses a tree that is no island. */
export function writeText(tree: Reconstruction): string {
  requireTolls(tree);
  requireTriangles(tree);
  const lines: string[] = [];
  visitNeighbours(
    tree.island,
    (country, neighbour, toll) => {
      if (country > lines.length) lines.push(`${neighbour} ${toll}`);
      else lines[country - 1] += ` ${neighbour} ${toll}`;
    },
  );
  return `${lines.join("\n")}\n`;
}
