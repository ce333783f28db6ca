/**
 * Writes a figure's caption: the method, the rooting, what was done to the cells,
 * and the clusters. An island with no provenance gets a caption that says less.
 */

import { listed, plural } from "../../wording.ts";
import { reachOf, sizesOf } from "../clusters/linkage.ts";
import type { Island } from "../island.ts";
import { shownName } from "./svg.ts";

const TREES = {
  exact: "Additive tree",
  nj: "Neighbour-joining tree",
  bme: "Balanced minimum evolution tree",
  upgma: "UPGMA tree",
};
/** A larger outgroup is only counted. */
const MOST_NAMED = 3;

/** The sentences, each short enough for a line. */
export function captionOf(island: Island): string[] {
  const { seaside, fit, provenance: { similarity, filled } = {} } = island;
  const tree = TREES[fit?.method ?? "exact"];
  const sentences = [
    `${tree} of ${plural(seaside, "sample")}, ${rootingPhrase(island)}.`,
  ];
  if (similarity !== undefined) {
    sentences.push(`A distance is ${similarity} less the similarity.`);
  }
  if (filled !== undefined) {
    sentences.push(
      `The matrix had ${plural(filled.cells, "missing cell")}, filled with ` +
        `the distance ${filled.distance}.`,
    );
  }
  return [...sentences, ...clusterSentences(island)];
}

/**
 * Whether the tree has no meaningful root, so that a figure draws it from its
 * midpoint. The `binary` option adds an arbitrary root, which does not count.
 */
export function isRootless({ seaside, root, provenance }: Island): boolean {
  return seaside > 1 &&
    (root === undefined || provenance?.rootedBy === "binary");
}

function rootingPhrase(island: Island): string {
  if (isRootless(island)) return "unrooted, and drawn from its midpoint";
  const { rootedBy, outgroup = [] } = island.provenance ?? {};
  if (rootedBy === "upgma") return "rooted at its last merge";
  if (rootedBy === "midpoint") return "rooted at its midpoint";
  if (outgroup.length === 0) return "rooted";
  if (outgroup.length > MOST_NAMED) {
    return `rooted on an outgroup of ${outgroup.length}`;
  }
  const names = outgroup.map((country) => shownName(country, island));
  return `rooted on the outgroup ${listed(names)}`;
}

function clusterSentences(island: Island): string[] {
  const { clusters, provenance: { linkage, thresholds, around } = {} } = island;
  if (clusters === undefined) return [];
  const sizes = sizesOf(clusters);
  const rule = linkage && thresholds
    ? ` by ${linkage} linkage, ${reachOf(linkage, thresholds[0] ?? Infinity)}`
    : "";
  if (around === undefined) {
    const { size } = sizes;
    const count = size === 1 ? "All are in one cluster" : `${size} clusters`;
    return [`${count}${rule}.`];
  }
  const cluster = clusters[around - 1];
  const samples = plural(sizes.get(cluster) ?? 0, "sample");
  return [
    `Cluster ${cluster}${rule}, has ${samples}.`,
    `It is that of ${shownName(around, island)}, in bold.`,
  ];
}
