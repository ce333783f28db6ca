/**
 * Narrows a matrix to the cluster of one sample. Any later row may add to that
 * cluster, so the rows are held until the last has come. Those of the cluster
 * are then handed on, as a matrix of their own.
 */

import { unexpected, wrongOption } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { type Note, option } from "../../options.ts";
import { plural, quote } from "../../wording.ts";
import type { Outline, RowSink } from "../matrix.ts";
import { type HeldRow, hold } from "../prepare/held_rows.ts";
import type { Consumer } from "../prepare/prepare.ts";
import { replayOnly } from "../prepare/selection.ts";
import { namesOf, samplesNamed } from "../samples.ts";
import type { ClusterRule, Clusters } from "./clustering.ts";
import { clusterFinder } from "./finder.ts";

/** Gives `next` only the cluster of `name`. The rule must have one threshold. O(n²) time and memory. */
export function narrowedAround<Result>(
  name: string,
  rule: ClusterRule,
  note: Note,
  next: Consumer<Result>,
): Consumer<Result> {
  const [fewestSamples] = next.sizes;

  function start(outline: Outline): RowSink<Result> {
    const finder = clusterFinder(outline, rule, note);
    const held: HeldRow[] = [];
    return {
      add(row) {
        held.push(hold(row, outline.part));
        finder.add(row);
      },
      finish() {
        const names = namesOf(outline.size, outline.labels);
        const sample = oneNamed(name, names);
        const [clusters] = finder.finish();
        const kept = membersOf(clusters, clusters[sample]);
        const found = `${plural(kept.length, "sample")} in cluster ` +
          `${clusters[sample]}, which holds ${quote(name)}`;
        if (kept.length < fewestSamples) {
          const other = option("method", "nj");
          const wanted = `at least ${fewestSamples}; ${other} takes fewer`;
          throw unexpected(found, wanted);
        }
        note(`kept the ${found}`);
        return replayOnly(kept, outline, held, (narrow) => next.start(narrow));
      },
    };
  }

  return { ...next, sizes: [fewestSamples, LIMITS.heldCountries], start };
}

function oneNamed(name: string, names: readonly string[]): number {
  const samples = [...samplesNamed(name, names, "around")];
  if (samples.length === 1) return samples[0];
  throw wrongOption("around", plural(samples.length, "sample"), "one");
}

function membersOf(clusters: Clusters, cluster: number): number[] {
  return [...clusters.keys()].filter((leaf) => clusters[leaf] === cluster);
}
