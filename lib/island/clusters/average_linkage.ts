/**
 * Average linkage cuts the UPGMA tree at one height, and each subtree below the
 * cut is a cluster. An inner node's height is half the mean distance between its
 * two sides, so the cut is at half the threshold.
 */

import { range } from "../../arrays.ts";
import type { Note } from "../../options.ts";
import { EstimateMethod } from "../estimate/estimate.ts";
import { notesOnAsymmetry } from "../estimate/fit.ts";
import { mapResult, type Outline, type RowSink } from "../matrix.ts";
import { depthFirst, type Tree } from "../tree/tree.ts";
import { type Clusters, numberedBySize } from "./clustering.ts";

/** Lengths of 0.1 and 0.2 add up to a hair above 0.3, and must count as 0.3. */
const ROUNDING_ERROR = 1e-13;

/** Gives the clusters at each threshold, in O(n²) time and 8n² bytes. */
export function averageLinker(
  outline: Outline,
  thresholds: readonly number[],
  note: Note,
): RowSink<Clusters[]> {
  return mapResult(new EstimateMethod(outline, "upgma"), (tree) => {
    for (const text of notesOnAsymmetry(tree.fit)) note(text);
    return thresholds.map((threshold) => cutAt(tree, threshold));
  });
}

/** The clusters of a UPGMA tree, which must still have its own root. O(n log n). */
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
