import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { describe, grouped } from "../../wording.ts";
import type { Island, Reconstruction } from "../island.ts";
import { requireWalk } from "../validate.ts";
import { writeJson } from "./json.ts";
import { writeNewick } from "./newick.ts";
import { writeRosalind } from "./rosalind.ts";
import { writeMap } from "./map.ts";
import { writePhylogram } from "./phylogram.ts";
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

/**
 * Writes an island from `reconstructIsland` or `readIsland`, in O(n). Throws an
 * `InputError` for a tree that the format cannot hold: `text` and `svg` need
 * three borders at each inland country, `text` tolls above 0, and `svg` at most
 * 100 seaside countries. A `phylogram` takes any tree of up to 5,000.
 * The default is `text`, or `newick` for an estimate.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { formatIsland, reconstructIsland } from "../../../mod.ts";
 *
 * const island = reconstructIsland([[0, 3, 4], [3, 0, 5], [4, 5, 0]]);
 * assertEquals(formatIsland(island), "4 1\n4 2\n4 3\n1 1 2 2 3 3\n");
 * assertEquals(formatIsland(island, "newick"), "(1:1,2:2,3:3);\n");
 * ```
 */
export function formatIsland(
  island: Island,
  format: IslandFormat = island?.fit ? "newick" : "text",
): string {
  if (!FORMATS.includes(format)) {
    throw unexpected(describe(format), `one of ${FORMATS.join(", ")}`);
  }
  requireWalk(island);
  requireRoom(format, island.seaside);
  return WRITERS[format]({ island });
}
