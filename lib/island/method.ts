/**
 * The jobs that `island` gives a reader, which then hands over one row at a
 * time. A tree takes three steps:
 *
 *     cells --prepared--> distances --a method--> tree --finished--> island
 *
 * `finished` roots the tree and numbers it. Clusters come from the same rows,
 * beside the tree or without one.
 */

import { LIMITS } from "../limits.ts";
import type { Note } from "../options.ts";
import { narrowedAround } from "./clusters/around.ts";
import { clustersBesideTree } from "./clusters/beside_tree.ts";
import {
  type ClusterRule,
  type Clusters,
  type ClusterTable,
  noteClusters,
} from "./clusters/clustering.ts";
import { clusterFinder } from "./clusters/finder.ts";
import { linkPairs } from "./clusters/sparse_linkage.ts";
import { EstimateMethod } from "./estimate/estimate.ts";
import { EXACT_SIZES } from "./exact/exact_job.ts";
import { ExactMethod } from "./exact/exact_method.ts";
import { type Findings, finished } from "./finish.ts";
import type { Reconstruction } from "./island.ts";
import {
  mapResult,
  type MatrixJob,
  type Outline,
  type RowSink,
} from "./matrix.ts";
import { clusterRuleOf, type MethodOptions } from "./method_options.ts";
import { type Consumer, prepared } from "./prepare/prepare.ts";
import type { SparseMatrix } from "./prepare/sparse.ts";
import { relabelled } from "./relabel.ts";
import { namesOf } from "./samples.ts";

/**
 * The job of finding the tree. The options must be checked. `requireSize` may
 * refuse the number of its leaves, before the tree is built.
 */
export function treeJob(
  options: MethodOptions,
  note: Note,
  requireSize?: (size: number) => void,
): MatrixJob<Reconstruction> {
  const { method = "exact", around } = options;
  const rule = clusterRuleOf(options);
  const treeConsumer: Consumer<Findings> = {
    sizes: [method === "exact" ? EXACT_SIZES[0] : 1, mostSamples(options)],
    isMeasured: method !== "exact",
    start(outline) {
      requireSize?.(outline.size);
      return treeSink(outline, options, note);
    },
  };
  const consumer = rule && around !== undefined
    ? narrowedAround(around, rule, note, treeConsumer)
    : treeConsumer;
  return followedBy(
    prepared(consumer, options, note),
    (findings, outline) => finished(findings, outline, options, note),
  );
}

/** The job of finding clusters, with no tree. The options must be checked. */
export function clusterJob(
  options: MethodOptions,
  rule: ClusterRule,
  note: Note,
): MatrixJob<ClusterTable> {
  const { linkage, thresholds } = rule;
  const { missing, similarity } = options;

  function tableOf(
    { size, labels }: Outline,
    columns: Clusters[],
  ): ClusterTable {
    return { names: namesOf(size, labels), thresholds, columns };
  }

  function fromPairs(matrix: SparseMatrix): ClusterTable {
    const columns = linkPairs(matrix, thresholds);
    noteClusters(columns, rule, similarity, note);
    return tableOf(matrix.outline, columns);
  }

  // Single linkage links a pair if either of its two cells is close enough. A fill
  // above every threshold links nothing, so the pair then depends on its other
  // cell alone, just as if that had been copied into the missing one.
  const isFillTooFar = typeof missing === "number" &&
    thresholds.every((threshold) => missing > threshold);
  const consumer: Consumer<ClusterTable> = {
    sizes: [1, mostSamples(options)],
    isMeasured: true,
    needsNoMirrors: linkage === "single" && isFillTooFar,
    start(outline) {
      const finder = clusterFinder(outline, rule, note);
      return mapResult(finder, (columns) => tableOf(outline, columns));
    },
    fromPairs: linkage === "single" ? fromPairs : undefined,
  };
  return followedBy(prepared(consumer, options, note), (table, outline) => ({
    ...table,
    names: relabelled(table.names, outline.labels, options, note),
  }));
}

/**
 * The job, with one more step after it. The step is given the job's result, and
 * the outline of the whole file.
 */
export function followedBy<Found, Result>(
  job: MatrixJob<Found>,
  step: (found: Found, outline: Outline) => Result,
): MatrixJob<Result> {
  const { fromPairs } = job;
  return {
    ...job,
    fromPairs: fromPairs &&
      ((outline, rows) => step(fromPairs(outline, rows), outline)),
    start: (outline) =>
      mapResult(job.start(outline), (found) => step(found, outline)),
  };
}

/** Only the exact method and single linkage do without holding the matrix. */
function mostSamples({ method = "exact", linkage }: MethodOptions): number {
  const isHeld = method !== "exact" || linkage === "average";
  return isHeld ? LIMITS.heldCountries : LIMITS.countries;
}

/** Hands each row to the chosen method, and to the clusters if there are any. */
function treeSink(
  outline: Outline,
  options: MethodOptions,
  note: Note,
): RowSink<Findings> {
  const { method = "exact", tolerance } = options;
  const builder = method === "exact"
    ? new ExactMethod(outline, tolerance)
    : new EstimateMethod(outline, method, tolerance);
  const clusters = clustersBesideTree(outline, options, note);
  const lines: (number | undefined)[] = [];
  return {
    add(row) {
      lines.push(row.line);
      clusters.add?.(row);
      builder.add(row);
    },
    finish() {
      const tree = builder.finish();
      const byThreshold = clusters.finish(tree);
      return { tree, labels: outline.labels, lines, byThreshold };
    },
  };
}
