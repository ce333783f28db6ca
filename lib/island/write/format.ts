/** The formats: each one's writer, and what it has room for. */

import { unexpected, wrongOption } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { grouped, plural, toJson } from "../../wording.ts";
import type { Reconstruction } from "../island.ts";
import { writeCladogram, writePhylogram } from "./figure.ts";
import { writeMap } from "./map.ts";
import { writeNewick } from "./newick.ts";
import { writeRosalind, writeText } from "./text.ts";

/** The ways to write a tree. `text` is the contest's, and `svg` the island's map. */
export type IslandFormat =
  | "text"
  | "newick"
  | "json"
  | "rosalind"
  | "svg"
  | "phylogram"
  | "cladogram";

export const WRITERS: Record<IslandFormat, (result: Reconstruction) => string> =
  {
    text: writeText,
    newick: writeNewick,
    json: writeJson,
    rosalind: writeRosalind,
    svg: writeMap,
    phylogram: writePhylogram,
    cladogram: writeCladogram,
  };

export const FORMATS = Object.keys(WRITERS) as IslandFormat[];

/** The pictures of a tree that can show its clusters. */
export const FIGURES: readonly IslandFormat[] = ["phylogram", "cladogram"];

/** The formats that have no place for a root. */
export const ROOTLESS_FORMATS: readonly IslandFormat[] = [
  "text",
  "rosalind",
  "svg",
];

/** Refuses a tree too large to draw in the format. */
export function requireRoom(
  format: IslandFormat | undefined,
  seaside: number,
): void {
  const isDrawn = format === "svg" || FIGURES.some((one) => one === format);
  const most = format === "svg"
    ? LIMITS.drawnCountries
    : LIMITS.phylogramLeaves;
  if (!isDrawn || seaside <= most) return;
  const roomier = seaside > LIMITS.phylogramLeaves ? "newick" : "phylogram";
  throw unexpected(
    `${seaside} ${format === "svg" ? "seaside countries" : "samples"}`,
    `no more than the limit of ${grouped(most)} to draw; ` +
      `${option("format", roomier)} takes more`,
  );
}

/** Refuses several thresholds for a figure, as it has room for one. */
export function requireOneThreshold(format: IslandFormat, count: number): void {
  if (count <= 1 || !FIGURES.includes(format)) return;
  const wanted = `one with ${option("format", format)}`;
  throw wrongOption("clusters", plural(count, "threshold"), wanted);
}

/** One line, with the keys in a fixed order. */
function writeJson({ island }: Reconstruction): string {
  const { seaside, labels, borders, root, clusters, fit, provenance } = island;
  const json = toJson({
    seaside,
    labels,
    borders,
    root,
    clusters,
    // With one threshold, it would only repeat `clusters`.
    clustersByThreshold: clusters ? undefined : island.clustersByThreshold,
    fit,
    provenance,
  });
  return `${json}\n`;
}
