/** Writes an `Island` for a caller, with the command's own writers. */

import { unexpected, wrongOption } from "../input_error.ts";
import type { Island, Reconstruction } from "../island/island.ts";
import {
  FORMATS,
  type IslandFormat,
  requireOneThreshold,
  requireRoom,
  ROOTLESS_FORMATS,
  WRITERS,
} from "../island/write/format.ts";
import { describe } from "../wording.ts";
import { requireIsland } from "./valid_island.ts";

/**
 * A caption needs to know how an island was made, which `Island` does not say.
 * So each result is kept here. The key is its array of borders, so that a copy
 * such as `{ ...island, labels }` still finds it.
 */
const originals = new WeakMap<Island["borders"], Reconstruction>();

/** Stores the result's provenance for `formatIsland`, and returns its island. O(1). */
export function keepProvenance(result: Reconstruction): Island {
  const { island, provenance } = result;
  originals.set(island.borders, { island: { ...island }, provenance });
  return island;
}

/**
 * Writes an island from `reconstructIsland` or `readIsland`, in O(n). Throws an
 * `InputError` for a tree that the format cannot hold: `text` and `svg` need
 * three borders at each inland country, `text` tolls above 0, and `svg` at most
 * 100 seaside countries. Neither they nor `rosalind` take a root. A `phylogram` or
 * `cladogram` takes any tree of up to 5,000.
 * The default is `text`, or `newick` for an estimate or a rooted tree.
 *
 * A figure's caption gives the rooting, the linkage and the threshold. It cannot
 * for an island that was built by hand, or read back from JSON.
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
  format: IslandFormat = island?.fit || island?.root ? "newick" : "text",
): string {
  if (!FORMATS.includes(format)) {
    throw wrongOption(
      "format",
      describe(format),
      `one of ${FORMATS.join(", ")}`,
    );
  }
  requireIsland(island);
  if (island.root !== undefined && ROOTLESS_FORMATS.includes(format)) {
    throw unexpected(
      "a rooted tree",
      `one without a root for the format ${format}`,
    );
  }
  requireOneThreshold(format, island.clustersByThreshold?.length ?? 0);
  requireRoom(format, island.seaside);
  return WRITERS[format](withProvenance(island));
}

/**
 * Adds the stored provenance, unless the caller has since changed the root or
 * the clusters.
 */
function withProvenance(island: Island): Reconstruction {
  const original = originals.get(island.borders);
  const isSame = original !== undefined &&
    original.island.root === island.root &&
    original.island.clusters === island.clusters;
  return isSame ? { island, provenance: original.provenance } : { island };
}
