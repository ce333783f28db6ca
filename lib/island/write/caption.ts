/**
 * Says what a figure shows: the method, the rooting and the clusters. Of an
 * island with no provenance, it says only what the island itself tells.
 */

import { listed, plural, visible } from "../../wording.ts";
import { sizesOf } from "../clusters/clustering.ts";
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
    `${tree} of ${plural(seaside, "sample")}, ${rootingOf(result)}.`,
  ];
  if (provenance?.similarity !== undefined) {
    sentences.push(
      `A distance is ${provenance.similarity} less the similarity.`,
    );
  }
  return [...sentences, ...clustersOf(result)];
}

/**
 * Whether a figure must choose a root, and so takes the midpoint. The root that
 * only resolving the forks gave is arbitrary, and does not count.
 */
export function isRootless({ island, provenance }: Reconstruction): boolean {
  return island.seaside > 1 &&
    (island.root === undefined || provenance?.rooting.by === "none");
}

function rootingOf(result: Reconstruction): string {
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

function clustersOf({ island, provenance }: Reconstruction): string[] {
  if (island.clusters === undefined) return [];
  const { size } = sizesOf(island.clusters);
  const count = size === 1 ? "All are in one cluster" : `${size} clusters`;
  const rule = provenance?.clusterRule;
  if (rule === undefined) return [`${count}.`];
  const distances = rule.linkage === "average" ? "mean distances" : "distances";
  const reach = `at ${distances} up to ${rule.thresholds[0]}`;
  return [`${count} by ${rule.linkage} linkage, ${reach}.`];
}
