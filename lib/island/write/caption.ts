/**
 * Writes a figure's caption: the method, the rooting and the clusters. An island
 * that was built by hand has no provenance, so its caption says less.
 */

import { listed, plural, visible } from "../../wording.ts";
import { reachOf, sizesOf } from "../clusters/clustering.ts";
import type { Reconstruction } from "../island.ts";

const TREES = {
  exact: "Additive tree",
  nj: "Neighbour-joining tree",
  bme: "Balanced minimum evolution tree",
  upgma: "UPGMA tree",
};
/** A larger outgroup is only counted. */
const MOST_NAMED = 3;

/** The sentences, each short enough for a line. O(n). */
export function captionOf(result: Reconstruction): string[] {
  const { island: { seaside, fit }, provenance } = result;
  const tree = TREES[fit?.method ?? "exact"];
  const sentences = [
    `${tree} of ${plural(seaside, "sample")}, ${rootingPhrase(result)}.`,
  ];
  if (provenance?.similarity !== undefined) {
    sentences.push(
      `A distance is ${provenance.similarity} less the similarity.`,
    );
  }
  return [...sentences, ...clusterSentences(result)];
}

/**
 * Whether the tree has no meaningful root, so that a figure draws it from its
 * midpoint. The `binary` option adds an arbitrary root, which does not count.
 */
export function isRootless({ island, provenance }: Reconstruction): boolean {
  return island.seaside > 1 &&
    (island.root === undefined || provenance?.rooting.by === "none");
}

function rootingPhrase(result: Reconstruction): string {
  if (isRootless(result)) return "unrooted, and drawn from its midpoint";
  const { island: { labels }, provenance } = result;
  const rooting = provenance?.rooting;
  switch (rooting?.by) {
    case "method":
      return "rooted at its last merge";
    case "midpoint":
      return "rooted at its midpoint";
    case "outgroup": {
      const { leaves } = rooting;
      const names = leaves.map((leaf) => labels?.[leaf] ?? String(leaf + 1));
      return leaves.length > MOST_NAMED
        ? `rooted on an outgroup of ${leaves.length}`
        : `rooted on the outgroup ${listed(names.map(visible))}`;
    }
    default:
      return "rooted";
  }
}

function clusterSentences({ island, provenance }: Reconstruction): string[] {
  if (island.clusters === undefined) return [];
  const { size } = sizesOf(island.clusters);
  const count = size === 1 ? "All are in one cluster" : `${size} clusters`;
  const rule = provenance?.clusterRule;
  if (rule === undefined) return [`${count}.`];
  const reach = reachOf(rule.linkage, rule.thresholds[0]);
  return [`${count} by ${rule.linkage} linkage, ${reach}.`];
}
