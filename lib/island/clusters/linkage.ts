/** Puts samples in clusters, by single or by average linkage, and numbers those. */

import { range } from "../../arrays.ts";
import { InputError } from "../../input_error.ts";
import { plural } from "../../wording.ts";
import { type Linkage, sampleName } from "../island.ts";
import {
  columnAt,
  DiagonalCheck,
  diagonalOf,
  HALVES_ADVICE,
  type Outline,
  type Row,
  type RowSink,
  spanOf,
} from "../matrix.ts";
import type { Settings } from "../method_options.ts";
import { rounding } from "../precision.ts";
import { depthFirst, type Tree } from "../tree/tree.ts";

/** By sample: the number of its cluster at one threshold. */
export type Clusters = readonly number[];

/** Union-find sets. By sample: an earlier sample of its set, or itself if it is the first. */
type Sets = Int32Array;

/**
 * Single linkage: each distance within a threshold merges two of that threshold's
 * sets. So no cell need be kept, and a threshold takes O(n) memory.
 *
 * A square's halves can then not be compared cell by cell. Each half gets sets of
 * its own, and if those end up different, the user must say which half counts.
 */
export function singleLinker(
  outline: Outline,
  thresholds: readonly number[],
): RowSink<Clusters[]> {
  const allAlone = (): Sets[] => thresholds.map(() => range(0, outline.size));
  const lower = allAlone();
  const upper = outline.part === "square" ? allAlone() : lower;
  const diagonal = new DiagonalCheck();
  let largest = 0;
  return {
    add(row) {
      const [first, end] = spanOf(outline.part, row);
      largest = Math.max(
        largest,
        link(lower, thresholds, row, first, diagonalOf(row)),
        link(upper, thresholds, row, diagonalOf(row) + 1, end),
      );
      diagonal.add(row);
    },
    finish() {
      diagonal.finish(largest, outline);
      return thresholds.map((threshold, at) => {
        const [below, above] = [lower[at], upper[at]]
          .map((sets) => sets.map((_, sample) => firstOfSet(sets, sample)));
        requireSameClusters(below, above, threshold, outline);
        return numberedBySize(below);
      });
    },
  };
}

/** Merges each threshold's sets by the row's cells `[from, to)`, and returns the largest of those. */
function link(
  sets: readonly Sets[],
  thresholds: readonly number[],
  row: Row,
  from: number,
  to: number,
): number {
  const { index, cells } = row;
  const reach = Math.max(...thresholds);
  let largest = 0;
  for (let at = from; at < to; at++) {
    const distance = cells[at];
    if (distance > largest) largest = distance;
    if (distance > reach) continue;
    for (let k = 0; k < thresholds.length; k++) {
      if (distance <= thresholds[k]) merge(sets[k], index, columnAt(row, at));
    }
  }
  return largest;
}

function merge(earlier: Sets, a: number, b: number): void {
  // In a large cluster, most pairs already point to the same sample.
  if (earlier[a] === earlier[b]) return;
  const firstOfA = firstOfSet(earlier, a);
  const firstOfB = firstOfSet(earlier, b);
  earlier[Math.max(firstOfA, firstOfB)] = Math.min(firstOfA, firstOfB);
}

function firstOfSet(earlier: Sets, sample: number): number {
  while (earlier[sample] !== sample) {
    // Skipping a link halves the way for the next search.
    earlier[sample] = earlier[earlier[sample]];
    sample = earlier[sample];
  }
  return sample;
}

/** Each half gives, by sample, the first sample of its cluster. */
function requireSameClusters(
  below: Int32Array,
  above: Int32Array,
  threshold: number,
  { labels }: Outline,
): void {
  const sample = below.findIndex((first, at) => first !== above[at]);
  if (sample < 0) return;
  // The earlier of its two first samples is in its cluster in one half only.
  const other = Math.min(below[sample], above[sample]);
  const [a, b] = [other, sample].map((one) => sampleName(one, labels));
  const [linked, parted] = other === below[sample]
    ? ["below", "above"]
    : ["above", "below"];
  throw new InputError(
    `the square's halves give different clusters ` +
      `${reachOf("single", threshold)}: ${a} and ${b} share one by the ` +
      `cells ${linked} the diagonal, but not by those ${parted}.\n` +
      HALVES_ADVICE,
  );
}

/** Lengths of 0.1 and 0.2 add up to a hair above 0.3, and must count as 0.3. */
const ROUNDING_ERROR = 1e-13;

/**
 * Average linkage cuts the UPGMA tree, which must still have its own root, and each
 * subtree below the cut is a cluster. A fork's height is half the mean distance
 * between its two sides, so the cut is at half the threshold.
 */
export function cutAt(tree: Tree, threshold: number): Clusters {
  const { size, parent, length } = tree;
  const belowRoot = depthFirst(tree).slice(1);
  const heights = new Float64Array(parent.length);
  for (const node of belowRoot.toReversed()) {
    heights[parent[node]] = heights[node] + length[node];
  }
  const cutHeight = threshold / 2 * (1 + ROUNDING_ERROR);
  /** By node: its highest ancestor that is not above the cut, or else itself. */
  const highest = range(0, parent.length);
  for (const node of belowRoot) {
    const above = parent[node];
    if (heights[above] <= cutHeight) highest[node] = highest[above];
  }
  return numberedBySize(highest.subarray(0, size));
}

/**
 * Numbers the clusters from 1: the largest first, and then by their first
 * samples. Samples with the same key are in one cluster.
 */
function numberedBySize(keys: Int32Array): Clusters {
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

/** Sums up the clusters at one threshold, for a note. */
export function summaryOf(
  clusters: Clusters,
  threshold: number,
  { linkage = "single", top }: Settings,
): string {
  const sizes = [...sizesOf(clusters).values()];
  const largest = plural(sizes.reduce((a, b) => Math.max(a, b)), "sample");
  const alone = sizes.filter((size) => size === 1).length;
  const asSimilarity = top === undefined
    ? ""
    : ` (similarities from ${rounding(top)(top - threshold)} up)`;
  return `${plural(sizes.length, "cluster")} ${reachOf(linkage, threshold)}` +
    `${asSimilarity}: the largest has ${largest}, and ` +
    `${alone} ${alone === 1 ? "has" : "have"} only one`;
}

/** How far a cluster reaches, in the words of the notes and the captions. */
export function reachOf(linkage: Linkage, threshold: number): string {
  const distances = linkage === "average" ? "mean distances" : "distances";
  return `at ${distances} up to ${threshold}`;
}
