/**
 * A run of island, between reading and writing. A reader hands over the rows of
 * a matrix one at a time, and they take these steps:
 *
 *     cells --prepare--> distances --build--> tree, clusters --finish--> island
 *
 * Clusters come from the distances, and not from the tree: beside it, without
 * one, or first, to choose the samples of a tree `around` one of them.
 */

import { range } from "../arrays.ts";
import { unexpected, wrongOption } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { type Note, option } from "../options.ts";
import { plural, quote } from "../wording.ts";
import { averageLinker, cutAt } from "./clusters/average_linkage.ts";
import {
  type ClusterRule,
  type Clusters,
  noteClusters,
} from "./clusters/clustering.ts";
import { followPrevious, type PreviousClusters } from "./clusters/previous.ts";
import { SingleLinker } from "./clusters/single_linkage.ts";
import { EstimateMethod } from "./estimate/estimate.ts";
import { notesOnFit } from "./estimate/fit.ts";
import { EXACT_SIZES } from "./exact/exact_job.ts";
import { ExactMethod } from "./exact/exact_method.ts";
import type { Fill, Island, Provenance, Reconstruction } from "./island.ts";
import {
  mapResult,
  type MatrixJob,
  type Outline,
  type RowSink,
  type SparseRow,
  through,
} from "./matrix.ts";
import {
  clusterRuleOf,
  isMeasured,
  type MethodOptions,
  topSimilarityOf,
} from "./method_options.ts";
import { type HeldRow, hold, replayOnly } from "./prepare/held_rows.ts";
import { absentCodesOf, preparingSteps } from "./prepare/prepare.ts";
import { onlyLinks } from "./prepare/questions.ts";
import { relabelled } from "./relabel.ts";
import { namesOf, samplesNamed } from "./samples.ts";
import { withBinaryForks } from "./tree/forks.ts";
import { numbered } from "./tree/numbering.ts";
import { rootedAtMidpoint, rootedAtOutgroup } from "./tree/rooting.ts";
import type { Tree } from "./tree/tree.ts";

/** What a run is given, beside the matrix. */
export interface Request {
  /** These must be checked. */
  readonly options: MethodOptions;
  readonly note: Note;
  readonly previous?: PreviousClusters;
  /** May refuse the number of a tree's leaves, before the tree is built. */
  requireSize?(size: number): void;
}

/** What was built from the distances. */
interface Findings {
  /** The samples, which may be only some of the file's. */
  readonly outline: Outline;
  readonly tree?: Tree;
  readonly lines?: Reconstruction["lines"];
  /** The clusters at each threshold. */
  readonly columns: readonly Clusters[];
  /** The sample that the `around` option names. */
  readonly around?: number;
}

/** The job to give a reader. */
export function runJob(request: Request): MatrixJob<Reconstruction> {
  const { options, note } = request;
  const start = (file: Outline): RowSink<Reconstruction> =>
    new Run(request, file).start();

  function fromPairs(file: Outline, rows: Iterable<SparseRow>): Reconstruction {
    const sink = start(file);
    for (const row of rows) sink.add(row);
    return sink.finish();
  }

  return {
    sizes: [fewestSamples(options), mostSamples(options)],
    similarity: topSimilarityOf(options),
    absent: absentCodesOf(options),
    halves: options.halves,
    note,
    start,
    fromPairs: onlyLinks(options) ? fromPairs : undefined,
  };
}

function fewestSamples(options: MethodOptions): number {
  return isMeasured(options) ? 1 : EXACT_SIZES[0];
}

/** Only the exact method and single linkage can do without holding the matrix. */
function mostSamples(options: MethodOptions): number {
  const { method = "exact", linkage, around, missing, halves } = options;
  const isHeld = method !== "exact" || linkage === "average" ||
    around !== undefined || missing === "drop" || halves === "mean" ||
    (options.exclude ?? []).length > 0;
  return isHeld ? LIMITS.heldCountries : LIMITS.countries;
}

class Run {
  readonly #request: Request;
  readonly #options: MethodOptions;
  readonly #note: Note;
  readonly #rule: ClusterRule | undefined;
  /** The whole file's outline, before any sample is left out. */
  readonly #file: Outline;
  #filled: Fill | undefined;

  constructor(request: Request, file: Outline) {
    this.#request = request;
    this.#options = request.options;
    this.#note = request.note;
    this.#rule = clusterRuleOf(request.options);
    this.#file = file;
  }

  /** The sink for the file's rows. */
  start(): RowSink<Reconstruction> {
    const prepare = preparingSteps(this.#options, {
      fewest: fewestSamples(this.#options),
      note: this.#note,
      onFill: (fill) => this.#filled = fill,
    });
    const built = through(
      prepare,
      this.#file,
      (outline) => this.#build(outline),
    );
    return mapResult(built, (findings) => this.#finish(findings));
  }

  #build(outline: Outline): RowSink<Findings> {
    const { around, tree } = this.#options;
    const rule = this.#rule;
    if (rule === undefined) return this.#buildTree(outline);
    if (around !== undefined) return this.#buildAround(outline, rule, around);
    if (tree !== false) return this.#buildBoth(outline, rule);
    return mapResult(
      this.#link(outline, rule),
      (columns) => ({ outline, columns }),
    );
  }

  #buildTree(outline: Outline): RowSink<Findings & { tree: Tree }> {
    this.#request.requireSize?.(outline.size);
    const { method = "exact", tolerance } = this.#options;
    const builder = method === "exact"
      ? new ExactMethod(outline, tolerance)
      : new EstimateMethod(outline, method, tolerance);
    const lines: (number | undefined)[] = [];
    return {
      add(row) {
        lines.push(row.line);
        builder.add(row);
      },
      finish: () => ({ outline, tree: builder.finish(), lines, columns: [] }),
    };
  }

  #buildBoth(outline: Outline, rule: ClusterRule): RowSink<Findings> {
    const builder = this.#buildTree(outline);
    // Average linkage cuts the UPGMA tree, which need not be built twice.
    if (this.#options.method === "upgma" && rule.linkage === "average") {
      return mapResult(builder, (findings) => {
        const cuts = rule.thresholds.map((one) => cutAt(findings.tree, one));
        return { ...findings, columns: this.#announce(cuts, outline, rule) };
      });
    }
    const linker = this.#link(outline, rule);
    return {
      add(row) {
        linker.add(row);
        builder.add(row);
      },
      finish: () => ({ ...builder.finish(), columns: linker.finish() }),
    };
  }

  /** Any later row may add to the sample's cluster, so the rows are held until the last. */
  #buildAround(
    outline: Outline,
    rule: ClusterRule,
    name: string,
  ): RowSink<Findings> {
    const linker = this.#link(outline, rule);
    const rows: HeldRow[] = [];
    return {
      add(row) {
        rows.push(hold(row, outline.part));
        linker.add(row);
      },
      finish: () => {
        const sample = oneNamed(name, namesOf(outline));
        const [clusters] = linker.finish();
        const kept = this.#keptAround(
          outline,
          clusters,
          clusters[sample],
          name,
        );
        return {
          ...replayOnly(kept, outline, rows, (few) => this.#buildTree(few)),
          columns: [Array.from(kept, (one) => clusters[one])],
          around: kept.indexOf(sample),
        };
      },
    };
  }

  /** The samples of the cluster that holds `name`, and the outgroup wherever it lies. */
  #keptAround(
    outline: Outline,
    clusters: Clusters,
    cluster: number,
    name: string,
  ): Int32Array {
    const outgroup = this.#outgroupIn(outline);
    const isMember = (sample: number): boolean => clusters[sample] === cluster;
    const kept = range(0, outline.size)
      .filter((sample) => isMember(sample) || outgroup.has(sample));
    const members = kept.filter(isMember).length;
    const others = kept.length > members ? ", and the outgroup" : "";
    const found = `${plural(members, "sample")} in cluster ${cluster}, ` +
      `which holds ${quote(name)}${others}`;
    const fewest = fewestSamples(this.#options);
    if (kept.length < fewest) {
      const estimate = option("method", "nj");
      const wanted = `at least ${fewest}; ${estimate} takes fewer`;
      throw unexpected(found, wanted);
    }
    this.#note(`kept the ${found}`);
    return kept;
  }

  #link(outline: Outline, rule: ClusterRule): RowSink<readonly Clusters[]> {
    const linker = rule.linkage === "single"
      ? new SingleLinker(outline, rule.thresholds)
      : averageLinker(outline, rule.thresholds, this.#note);
    return mapResult(
      linker,
      (columns) => this.#announce(columns, outline, rule),
    );
  }

  /** Sums the clusters up in a note, and gives them any previous numbers. */
  #announce(
    columns: readonly Clusters[],
    outline: Outline,
    rule: ClusterRule,
  ): readonly Clusters[] {
    noteClusters(columns, rule, outline.similarity, this.#note);
    const { previous } = this.#request;
    if (previous === undefined) return columns;
    const names = namesOf(outline);
    const present = {
      ...rule,
      columns,
      names,
      namesInFile: namesOf(this.#file),
    };
    return followPrevious(present, previous, this.#options, this.#note);
  }

  /** Roots the tree and changes the labels, as the options ask. No path changes its length. */
  #finish(findings: Findings): Reconstruction {
    const { outline, lines, columns, around } = findings;
    const options = this.#options;
    const { tree, ...rooting } = this.#rooted(findings);
    const labels = outline.labels &&
      relabelled(outline.labels, this.#file.labels, options, this.#note);
    const { similarity } = outline;
    const provenance: Provenance = {
      ...similarity !== undefined && { similarity },
      ...this.#filled && { filled: this.#filled },
      ...rooting,
      ...this.#rule,
      ...around !== undefined && { around: around + 1 },
    };
    const island: Island = {
      seaside: outline.size,
      ...labels && { labels },
      ...tree ? numbered(tree) : { borders: [] },
      ...columns.length === 1 && { clusters: columns[0] },
      ...Array.isArray(options.clusters) && { clustersByThreshold: columns },
      ...tree?.fit && { fit: tree.fit },
      ...Object.keys(provenance).length > 0 && { provenance },
    };
    for (const text of notesOnFit(island)) this.#note(text);
    return { island, lines };
  }

  /** The tree with the root and the forks that the options ask for, and what chose that root. */
  #rooted(
    { tree, outline }: Findings,
  ): { tree?: Tree } & Pick<Provenance, "rootedBy" | "outgroup"> {
    if (tree === undefined) return {};
    const { midpoint, binary } = this.#options;
    const forked = (rooted: Tree): Tree =>
      binary ? withBinaryForks(rooted) : rooted;
    const outgroup = this.#outgroupIn(outline);
    if (outgroup.size > 0) {
      return {
        tree: forked(rootedAtOutgroup(tree, outgroup, outline.labels)),
        rootedBy: "outgroup",
        outgroup: Array.from(outgroup, (leaf) => leaf + 1),
      };
    }
    if (tree.size === 1) return { tree };
    if (midpoint) {
      return { tree: forked(rootedAtMidpoint(tree)), rootedBy: "midpoint" };
    }
    if (tree.root !== undefined) {
      return { tree: forked(tree), rootedBy: "upgma" };
    }
    return binary ? { tree: forked(tree), rootedBy: "binary" } : { tree };
  }

  #outgroupIn(outline: Outline): Set<number> {
    const { outgroup = [] } = this.#options;
    if (outgroup.length === 0) return new Set();
    return samplesNamed(outgroup, namesOf(outline), "outgroup");
  }
}

function oneNamed(name: string, names: readonly string[]): number {
  const samples = [...samplesNamed(name, names, "around")];
  if (samples.length === 1) return samples[0];
  throw wrongOption("around", plural(samples.length, "sample"), "one");
}
