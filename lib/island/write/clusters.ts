import { csvCell } from "../../csv_cell.ts";
import type { Clustering } from "../clusters.ts";

/** CSV with a row for each sample, in O(n). */
export function writeClusters({ names, clusters }: Clustering): string {
  return `sample,cluster\n${
    names.map((name, leaf) => `${csvCell(name)},${clusters[leaf]}\n`).join("")
  }`;
}
