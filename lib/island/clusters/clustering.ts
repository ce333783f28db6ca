/** What clusters are under either linkage: their numbers, and the notes on them. */

import type { Note } from "../../options.ts";
import { plural } from "../../wording.ts";
import { rounding } from "../precision.ts";

/**
 * Under `single` linkage, two samples share a cluster if a chain of distances up
 * to the threshold links them. Under `average`, the two closest clusters merge
 * for as long as their mean distance is within the threshold, as in UPGMA.
 */
export type Linkage = "single" | "average";

/** Every linkage's name. */
export const LINKAGES: readonly Linkage[] = ["single", "average"];

/** The clusters that are asked for. */
export interface ClusterRule {
  readonly linkage: Linkage;
  /** At least one. Each is a distance, also where the cells are similarities. */
  readonly thresholds: readonly number[];
}

/** By sample: the number of its cluster at one threshold. */
export type Clusters = readonly number[];

/**
 * Numbers the clusters from 1: the largest first, and then by their first
 * samples. Samples with the same key are in one cluster. O(n log n).
 */
export function numberedBySize(keys: Int32Array): Clusters {
  const groups = [...Map.groupBy(keys.keys(), (leaf) => keys[leaf]).values()];
  groups.sort((a, b) => b.length - a.length);
  const clusters = new Array<number>(keys.length);
  for (const [at, group] of groups.entries()) {
    for (const leaf of group) clusters[leaf] = at + 1;
  }
  return clusters;
}

/** How many samples each cluster has, by its number. */
export function sizesOf(clusters: Clusters): Map<number, number> {
  const sizes = new Map<number, number>();
  for (const cluster of clusters) {
    sizes.set(cluster, (sizes.get(cluster) ?? 0) + 1);
  }
  return sizes;
}

/** Sums up the clusters that were `found` at each threshold. */
export function noteClusters(
  found: readonly Clusters[],
  { linkage, thresholds }: ClusterRule,
  similarity: number | undefined,
  note: Note,
): void {
  for (const [at, threshold] of thresholds.entries()) {
    const sizes = [...sizesOf(found[at]).values()];
    const largest = plural(sizes.reduce((a, b) => Math.max(a, b)), "sample");
    const alone = sizes.filter((size) => size === 1).length;
    const asSimilarity = similarity === undefined
      ? ""
      : ` (similarities from ${
        rounding(similarity)(similarity - threshold)
      } up)`;
    note(
      `${plural(sizes.length, "cluster")} ${reachOf(linkage, threshold)}` +
        `${asSimilarity}: the largest has ${largest}, and ` +
        `${alone} ${alone === 1 ? "has" : "have"} only one`,
    );
  }
}

/** How far a cluster reaches, in the words of the notes and the captions. */
export function reachOf(linkage: Linkage, threshold: number): string {
  const distances = linkage === "average" ? "mean distances" : "distances";
  return `at ${distances} up to ${threshold}`;
}
