/**
 * Finds clusters while a tree is being built from the same rows. Clusters come
 * from the distances, so as a rule a `clusterFinder` reads the rows too.
 *
 * A UPGMA tree is special, because cutting it gives the clusters of average
 * linkage. If those are wanted, the rows need not be read twice. If single
 * linkage is wanted, its clusters may not match the tree, and a note says so.
 */

import { type Note, option } from "../../options.ts";
import { plural } from "../../wording.ts";
import type { Outline, Row } from "../matrix.ts";
import { clusterRuleOf, type MethodOptions } from "../method_options.ts";
import type { Tree } from "../tree/tree.ts";
import { cutAt } from "./average_linkage.ts";
import { type Clusters, noteClusters, sizesOf } from "./clustering.ts";
import { clusterFinder } from "./finder.ts";

/** Takes the rows if it needs them, and then the method's own tree. */
export interface ClustersBesideTree {
  add?(row: Row): void;
  /** The clusters at each threshold. */
  finish(tree: Tree): Clusters[];
}

/** The options must have passed `checkedOptions`. Costs no more than `clusterFinder`. */
export function clustersBesideTree(
  outline: Outline,
  options: MethodOptions,
  note: Note,
): ClustersBesideTree {
  const rule = clusterRuleOf(options);
  if (rule === undefined) return { finish: () => [] };
  if (options.around !== undefined) {
    // The rows were narrowed to one cluster before they came here.
    return { finish: ({ size }) => [new Array(size).fill(1)] };
  }
  const isUpgma = options.method === "upgma";
  if (isUpgma && rule.linkage === "average") {
    return {
      finish(tree) {
        const cuts = rule.thresholds.map((threshold) => cutAt(tree, threshold));
        noteClusters(cuts, rule, outline.similarity, note);
        return cuts;
      },
    };
  }
  const finder = clusterFinder(outline, rule, note);
  return {
    add: (row) => finder.add(row),
    finish(tree) {
      const found = finder.finish();
      if (isUpgma) noteMismatches(tree, found, rule.thresholds, note);
      return found;
    },
  };
}

/**
 * Notes each threshold at which single linkage `found` other clusters than
 * cutting the tree does.
 */
function noteMismatches(
  upgma: Tree,
  found: readonly Clusters[],
  thresholds: readonly number[],
  note: Note,
): void {
  for (const [at, threshold] of thresholds.entries()) {
    const cut = cutAt(upgma, threshold);
    if (cut.every((cluster, leaf) => cluster === found[at][leaf])) continue;
    note(
      `the clusters are by single linkage, but cutting this tree at ` +
        `${threshold} gives ${plural(sizesOf(cut).size, "cluster")}, which ` +
        `${option("linkage", "average")} marks`,
    );
  }
}
