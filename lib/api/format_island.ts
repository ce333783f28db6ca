/** Writes an `Island` for a caller, with the command's own writers. */

import { unexpected, wrongOption } from "../input_error.ts";
import type { Island } from "../island/island.ts";
import {
  FORMATS,
  type IslandFormat,
  requireOneThreshold,
  requireRoom,
  ROOTLESS_FORMATS,
  WRITERS,
} from "../island/write/format.ts";
import { option } from "../options.ts";
import { describe } from "../wording.ts";
import { isClustersAlone, requireIsland } from "./valid_island.ts";

/**
 * Writes an island from `reconstructIsland` or `readIsland`, in O(n). Throws an
 * `InputError` for a tree that the format cannot hold: `text` and `svg` need
 * three borders at each inland country, `text` tolls above 0, and `svg` at most
 * 100 seaside countries. Neither they nor `rosalind` take a root. A `phylogram` or
 * `cladogram` takes any tree of up to 5,000.
 * The default is `text`, or `newick` for an estimate or a rooted tree.
 * Clusters with no tree go only into `json`.
 *
 * A figure's caption comes from the island's `provenance`, which JSON keeps.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { formatIsland, reconstructIsland } from "../../mod.ts";
 *
 * const island = reconstructIsland([[0, 3, 4], [3, 0, 5], [4, 5, 0]]);
 * assertEquals(formatIsland(island), "4 1\n4 2\n4 3\n1 1 2 2 3 3\n");
 * assertEquals(formatIsland(island, "newick"), "(1:1,2:2,3:3);\n");
 * ```
 */
export function formatIsland(
  island: Island,
  format: IslandFormat = usualFormat(island),
): string {
  if (!FORMATS.includes(format)) {
    throw wrongOption(
      "format",
      describe(format),
      `one of ${FORMATS.join(", ")}`,
    );
  }
  requireIsland(island);
  if (isClustersAlone(island) && format !== "json") {
    throw unexpected(
      "clusters with no tree",
      `a tree for the format ${format}; ${option("method", "nj")} estimates ` +
        "one for any distances",
    );
  }
  if (island.root !== undefined && ROOTLESS_FORMATS.includes(format)) {
    throw unexpected(
      "a rooted tree",
      `one without a root for the format ${format}`,
    );
  }
  requireOneThreshold(format, island.clustersByThreshold?.length ?? 0);
  requireRoom(format, island.seaside);
  return WRITERS[format]({ island });
}

function usualFormat(island: Island): IslandFormat {
  return island?.fit || island?.root ? "newick" : "text";
}
