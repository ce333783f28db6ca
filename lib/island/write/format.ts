import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { grouped } from "../../wording.ts";
import type { Reconstruction } from "../island.ts";
import { writeJson } from "./json.ts";
import { writeMap } from "./map.ts";
import { writeNewick } from "./newick.ts";
import { writePhylogram } from "./phylogram.ts";
import { writeRosalind } from "./rosalind.ts";
import { writeText } from "./text.ts";

/** The ways to write a tree. `text` is the contest's, and `svg` the island's map. */
export type IslandFormat =
  | "text"
  | "newick"
  | "json"
  | "rosalind"
  | "svg"
  | "phylogram";

/** Each format's writer. */
export const WRITERS: Record<IslandFormat, (tree: Reconstruction) => string> = {
  text: writeText,
  newick: writeNewick,
  json: writeJson,
  rosalind: writeRosalind,
  svg: writeMap,
  phylogram: writePhylogram,
};

/** Every format's name. */
export const FORMATS = Object.keys(WRITERS) as IslandFormat[];

/** Refuses a tree too large to draw in the format. O(1). */
export function requireRoom(
  format: IslandFormat | undefined,
  seaside: number,
): void {
  const most = format === "svg"
    ? LIMITS.drawnCountries
    : LIMITS.phylogramLeaves;
  if (seaside <= most || (format !== "svg" && format !== "phylogram")) return;
  const other = seaside > LIMITS.phylogramLeaves ? "newick" : "phylogram";
  throw unexpected(
    `${seaside} seaside countries`,
    `no more than the limit of ${grouped(most)} to draw; ${
      option("format", other)
    } takes more`,
  );
}
