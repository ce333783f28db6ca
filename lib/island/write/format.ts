import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { grouped } from "../../wording.ts";
import type { Reconstruction } from "../island.ts";
import { writeCladogram, writePhylogram } from "./figure.ts";
import { writeJson } from "./json.ts";
import { writeMap } from "./map.ts";
import { writeNewick } from "./newick.ts";
import { writeRosalind } from "./rosalind.ts";
import { writeText } from "./text.ts";

/** The ways to write a tree. `text` is the contest's, and `svg` the island's map. */
export type IslandFormat =
  | "text"
  | "newick"
  | "json"
  | "rosalind"
  | "svg"
  | "phylogram"
  | "cladogram";

/** Each format's writer. */
export const WRITERS: Record<IslandFormat, (tree: Reconstruction) => string> = {
  text: writeText,
  newick: writeNewick,
  json: writeJson,
  rosalind: writeRosalind,
  svg: writeMap,
  phylogram: writePhylogram,
  cladogram: writeCladogram,
};

/** Every format's name. */
export const FORMATS = Object.keys(WRITERS) as IslandFormat[];

/** The formats that draw a rooted tree. */
const FIGURES: readonly IslandFormat[] = ["phylogram", "cladogram"];
/** The formats that can mark the clusters at one threshold. */
export const MARKED_FORMATS: readonly IslandFormat[] = [...FIGURES, "json"];
/** The formats of the contests, which have no place for a root. */
export const ROOTLESS_FORMATS: readonly IslandFormat[] = [
  "text",
  "rosalind",
  "svg",
];

/** Refuses a tree too large to draw in the format. O(1). */
export function requireRoom(
  format: IslandFormat | undefined,
  seaside: number,
): void {
  const most = format === "svg"
    ? LIMITS.drawnCountries
    : LIMITS.phylogramLeaves;
  if (seaside <= most || !["svg", ...FIGURES].includes(format ?? "")) return;
  const other = seaside > LIMITS.phylogramLeaves ? "newick" : "phylogram";
  throw unexpected(
    `${seaside} ${format === "svg" ? "seaside countries" : "samples"}`,
    `no more than the limit of ${grouped(most)} to draw; ${
      option("format", other)
    } takes more`,
  );
}
