import {
  type Border,
  bordersByCountry,
  type Reconstruction,
} from "./island.ts";
import { requireTolls, requireTriangles } from "./shape.ts";

/** The statement's 2n - 2 lines, in O(n). Refuses a tree that is no island. */
export function writeText(tree: Reconstruction): string {
  requireTolls(tree);
  requireTriangles(tree);
  return bordersByCountry(tree.island).map((borders: Border[]): string =>
    borders.map(({ to, toll }: Border): string => `${to} ${toll}`).join(" ") +
    "\n"
  ).join("");
}
