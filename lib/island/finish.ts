/**
 * Turns a method's tree into the result. As the options ask, it roots the tree,
 * makes it binary and changes the labels. Then it numbers the countries. No step
 * changes the length of a path.
 */

import type { Note } from "../options.ts";
import type { Clusters } from "./clusters/clustering.ts";
import { notesOnFit } from "./estimate/report.ts";
import type { Island, Reconstruction, Rooting } from "./island.ts";
import type { Outline } from "./matrix.ts";
import { clusterRuleOf, type MethodOptions } from "./method_options.ts";
import { relabelled } from "./relabel.ts";
import { namesOf, samplesNamed } from "./samples.ts";
import { withBinaryForks } from "./tree/forks.ts";
import { numbered } from "./tree/numbering.ts";
import { rootedAtMidpoint, rootedAtOutgroup } from "./tree/rooting.ts";
import type { Tree } from "./tree/tree.ts";

/** What was found in the matrix's rows. */
export interface Findings {
  readonly tree: Tree;
  /** The labels of the tree's leaves, which may be only some of the file's samples. */
  readonly labels: readonly string[] | undefined;
  readonly lines: Reconstruction["lines"];
  /** The clusters at each threshold. */
  readonly byThreshold: readonly Clusters[];
}

/**
 * Takes the steps that the options ask for, and tells `note` how well the tree
 * fits. O(n).
 */
export function finished(
  findings: Findings,
  fileOutline: Outline,
  options: MethodOptions,
  note: Note,
): Reconstruction {
  const { lines, byThreshold } = findings;
  const { tree: rooted, rooting } = withRoot(findings, options);
  const tree = options.binary ? withBinaryForks(rooted) : rooted;
  const labels = findings.labels &&
    relabelled(findings.labels, fileOutline.labels, options, note);
  const island: Island = {
    seaside: tree.size,
    ...labels && { labels },
    ...numbered(tree),
    ...byThreshold.length === 1 && { clusters: byThreshold[0] },
    ...Array.isArray(options.clusters) && { clustersByThreshold: byThreshold },
    ...tree.fit && { fit: tree.fit },
  };
  for (const text of notesOnFit(island)) note(text);
  const provenance = {
    similarity: options.similarity,
    rooting,
    clusterRule: clusterRuleOf(options),
  };
  return { island, lines, provenance };
}

function withRoot(
  { tree, labels }: Findings,
  { outgroup = [], midpoint }: MethodOptions,
): { tree: Tree; rooting: Rooting } {
  if (outgroup.length > 0) {
    const names = namesOf(tree.size, labels);
    const leaves = samplesNamed(outgroup, names, "outgroup");
    return {
      tree: rootedAtOutgroup(tree, leaves, labels),
      rooting: { by: "outgroup", leaves: [...leaves] },
    };
  }
  if (midpoint && tree.size > 1) {
    return { tree: rootedAtMidpoint(tree), rooting: { by: "midpoint" } };
  }
  return { tree, rooting: { by: tree.root === undefined ? "none" : "method" } };
}
