/** island from the top: cells become distances, a method makes a tree of them, and steps finish it. */

import { LIMITS } from "../limits.ts";
import type { Note } from "../options.ts";
import { ClusterFinder } from "./clusters.ts";
import { EstimateMethod } from "./estimate/estimate.ts";
import { EXACT_SIZES } from "./exact/exact_job.ts";
import { ExactMethod } from "./exact/exact_method.ts";
import type { Reconstruction } from "./island.ts";
import type { MatrixJob, Outline, RowSink, Sizes } from "./matrix.ts";
import { type MatrixOptions, prepared } from "./prepare/prepare.ts";
import { namesOf, plainLabels, samplesNamed } from "./samples.ts";
import { withBinaryForks } from "./tree/forks.ts";
import { numbered } from "./tree/numbering.ts";
import { rootedAtMidpoint, rootedAtOutgroup } from "./tree/rooting.ts";
import type { Tree } from "./tree/tree.ts";

/**
 * `exact` gives the one tree that fits, or refuses. `nj`, neighbour joining,
 * estimates a tree for any distances, and `bme` improves on that under balanced
 * minimum evolution. `upgma`, average linkage, gives a rooted tree whose leaves
 * are all as far from the root.
 */
export type IslandMethod = "exact" | "nj" | "bme" | "upgma";

/** How to find a tree, and what to do with it. */
export interface MethodOptions extends MatrixOptions {
  /** The default is `exact`. */
  readonly method?: IslandMethod;
  /** How far a distance may be from the tree. */
  readonly tolerance?: number;
  /** Roots the tree halfway along the edge that parts these samples from the rest. */
  readonly outgroup?: string | readonly string[];
  /** Roots it halfway along the longest path. */
  readonly midpoint?: boolean;
  /** Resolves each fork into twos, with edges of length 0. The result has a root, if only an arbitrary one. */
  readonly binary?: boolean;
  /** Rewrites the labels in letters, digits and `_.-`, and keeps them distinct. */
  readonly plainLabels?: boolean;
  /** Adds `clusters`: the samples that chains of distances up to this link. */
  readonly clusters?: number;
}

/** Every method's name. */
export const METHODS: readonly IslandMethod[] = ["exact", "nj", "bme", "upgma"];

/** The job of finding the tree. The options must be valid. `check` may refuse its size before any work. */
export function treeJob(
  options: MethodOptions,
  note: Note,
  check?: (size: number) => void,
): MatrixJob<Reconstruction> {
  const { method = "exact", tolerance, clusters } = options;
  const isExact = method === "exact";
  const start = (outline: Outline): RowSink<Reconstruction> => {
    check?.(outline.size);
    const lines: (number | undefined)[] = [];
    const finder = isExact
      ? new ExactMethod(outline, tolerance)
      : new EstimateMethod(outline, method, tolerance);
    const clustering = clusters === undefined
      ? undefined
      : new ClusterFinder(outline, clusters, note);
    return {
      add(row) {
        lines.push(row.line);
        clustering?.add(row);
        finder.add(row);
      },
      finish() {
        const tree = finished(finder.finish(), outline.labels, options);
        const labels = outline.labels && options.plainLabels
          ? plainLabels(outline.labels, note)
          : outline.labels;
        const island = {
          seaside: tree.size,
          ...labels && { labels },
          ...numbered(tree),
          ...clustering && { clusters: clustering.finish().clusters },
          ...tree.fit && { fit: tree.fit },
        };
        return { island, lines };
      },
    };
  };
  const sizes: Sizes = isExact ? EXACT_SIZES : [1, LIMITS.heldCountries];
  return prepared({ sizes, isMeasured: !isExact, start }, options, note);
}

function finished(
  found: Tree,
  labels: readonly string[] | undefined,
  { outgroup = [], midpoint, binary }: MethodOptions,
): Tree {
  const { size } = found;
  const rooted = outgroup.length > 0
    ? rootedAtOutgroup(
      found,
      samplesNamed(outgroup, namesOf(size, labels), "outgroup"),
      labels,
    )
    : midpoint && size > 1
    ? rootedAtMidpoint(found)
    : found;
  return binary ? withBinaryForks(rooted) : rooted;
}
