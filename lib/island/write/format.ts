import { unexpected } from "../../input_error.ts";
import { describe } from "../../wording.ts";
import type { Island, Reconstruction } from "../island.ts";
import { requireWalk } from "../validate.ts";
import { writeJson } from "./json.ts";
import { writeNewick } from "./newick.ts";
import { writeRosalind } from "./rosalind.ts";
import { writeSvg } from "./map.ts";
import { writeText } from "./text.ts";

/** The ways to write a tree. `text` is the contest's. */
export type IslandFormat = "text" | "newick" | "json" | "rosalind" | "svg";

/** Each format's writer. */
export const WRITERS: Record<IslandFormat, (tree: Reconstruction) => string> = {
  text: writeText,
  newick: writeNewick,
  json: writeJson,
  rosalind: writeRosalind,
  svg: writeSvg,
};

/** Every format's name. */
export const FORMATS = Object.keys(WRITERS) as IslandFormat[];

/**
 * Writes an island from `reconstructIsland` or `readIsland`, in O(n). Throws an
 * `InputError` for a tree that the format cannot hold: `text` and `svg` need
 * three borders at each inland country, `text` tolls above 0, and `svg` at most
 * 100 seaside countries.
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
  format: IslandFormat = "text",
): string {
  if (!FORMATS.includes(format)) {
    throw unexpected(describe(format), `one of ${FORMATS.join(", ")}`);
  }
  requireWalk(island);
  return WRITERS[format]({ island });
}
