/**
 * A run of island, between reading and writing. A reader hands over the rows of
 * a matrix one at a time, and they take these steps:
 *
 *     cells --prepare--> distances --build--> tree, clusters --finish--> island
 *
 * Clusters do not depend on the tree's method. They are found beside the tree,
 * without one, or first, to choose the samples of a tree `around` one of them.
 */

import { range } from "../arrays.ts";
import { unexpected, wrongOption } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { type Note, option } from "../options.ts";
import { plural, quote } from "../wording.ts";
import {
  type Clusters,
  cutAt,
  singleLinker,
  summaryOf,
} from "./clusters/linkage.ts";
import { followPrevious, type PreviousClusters } from "./clusters/previous.ts";
import { estimator } from "./estimate/estimate.ts";
import { notesOnAsymmetry, notesOnFit } from "./estimate/fit.ts";
import { FEWEST_FOR_EXACT } from "./exact/exact_job.ts";
import { ExactMethod } from "./exact/exact_method.ts";
import { exactIfOneFits } from "./exact/if_one_fits.ts";
import type { Fill, Island, Provenance, Reconstruction } from "./island.ts";
import {
  alongside,
  mapResult,
  type MatrixJob,
  type Outline,
  type RowSink,
  type SparseRow,
  through,
} from "./matrix.ts";
import {
  needsExactFit,
  needsOnlyLinks,
  type Settings,
} from "./method_options.ts";
import { namesOf, plainLabels, samplesNamed, shortLabels } from "./names.ts";
import { holding, replayOnly } from "./prepare/held_rows.ts";
import { absentCodesOf, preparingSteps } from "./prepare/prepare.ts";
import {
  rootedAtMidpoint,
  rootedAtOutgroup,
  withBinaryForks,
} from "./tree/rooting.ts";
import { numbered, type Tree } from "./tree/tree.ts";

/** What a run is given, beside the matrix. */
interface Request {
  readonly settings: Settings;
  readonly note: Note;
  readonly previous?: PreviousClusters;
  /** May refuse the number of a tree's leaves, before the tree is built. */
  readonly requireSize?: (size: number) => void;
}

interface Run extends Request {
  /** The whole file's outline, before any sample is left out. */
  readonly file: Outline;
  /** The line of each row that went into the tree. */
  readonly lines: (number | undefined)[];
  filled?: Fill;
}

/** What was built from the distances. */
interface Findings {
  /** The samples, which may be only some of the file's. */
  readonly outline: Outline;
  readonly tree?: Tree;
  /** The clusters at each threshold. */
  readonly clusterings?: readonly Clusters[];
  /** The sample that the `around` option names. */
  readonly around?: number;
}

/** The job to give a reader. */
export function runJob(request: Request): MatrixJob<Reconstruction> {
  const { settings, note } = request;
  const fewest = fewestSamples(settings);

  function start(outline: Outline): RowSink<Reconstruction> {
    const file = { ...outline, similarity: settings.top };
    const run: Run = { ...request, file, lines: [] };
    const onFill = (fill: Fill): Fill => run.filled = fill;
    const prepare = preparingSteps(settings, fewest, note, onFill);
    const built = through(prepare, file, (samples) => build(samples, run));
    return mapResult(built, (findings) => finish(findings, run));
  }

  function fromPairs(file: Outline, rows: Iterable<SparseRow>): Reconstruction {
    const sink = start(file);
    for (const row of rows) sink.add(row);
    return sink.finish();
  }

  return {
    sizes: [fewest, mostSamples(settings)],
    similarity: settings.top,
    absent: absentCodesOf(settings),
    halves: settings.halves,
    note,
    start,
    fromPairs: needsOnlyLinks(settings) ? fromPairs : undefined,
  };
}

function fewestSamples(settings: Settings): number {
  return needsExactFit(settings) ? FEWEST_FOR_EXACT : 1;
}

/** Only the exact method and single linkage can do without holding the matrix. */
function mostSamples(settings: Settings): number {
  const { method = "exact", linkage, around, missing, halves } = settings;
  const isHeld = method !== "exact" || linkage === "average" ||
    around !== undefined || missing === "drop" || halves === "mean" ||
    (settings.exclude ?? []).length > 0;
  return isHeld ? LIMITS.heldCountries : LIMITS.countries;
}

/**
 * The sink that does the work. In order, it is for a tree alone, one cluster's tree,
 * a UPGMA tree and its cuts, clusters alone, or a tree and clusters side by side.
 */
function build(outline: Outline, run: Run): RowSink<Findings> {
  const { thresholds, around, tree: use, method, linkage } = run.settings;
  if (thresholds.length === 0) {
    return mapResult(treeBuilder(outline, run), (tree) => ({ outline, tree }));
  }
  if (around !== undefined) return buildAround(around, outline, run);
  // Average linkage cuts the UPGMA tree, which need not be built twice.
  if (method === "upgma" && linkage === "average") {
    return mapResult(treeBuilder(outline, run), (tree) => {
      const cuts = thresholds.map((threshold) => cutAt(tree, threshold));
      return {
        outline,
        tree,
        clusterings: reportAndRenumber(cuts, outline, run),
      };
    });
  }
  const linker = clusterBuilder(outline, run);
  if (use === "unused") {
    return mapResult(linker, (clusterings) => ({ outline, clusterings }));
  }
  const builder = use === "needed"
    ? treeBuilder(outline, run)
    : exactIfOneFits(outline, run.settings);
  return mapResult(
    alongside(builder, (row) => linker.add(row)),
    (tree) => ({ outline, tree, clusterings: linker.finish() }),
  );
}

function treeBuilder(outline: Outline, run: Run): RowSink<Tree> {
  run.requireSize?.(outline.size);
  const { method = "exact", tolerance } = run.settings;
  const builder = method === "exact"
    ? new ExactMethod(outline, tolerance)
    : estimator(outline, method, tolerance);
  return alongside(builder, ({ line }) => run.lines.push(line));
}

function clusterBuilder(outline: Outline, run: Run): RowSink<Clusters[]> {
  const { linkage, thresholds } = run.settings;
  const linker = linkage === "average"
    ? mapResult(estimator(outline, "upgma"), (tree) => {
      for (const text of notesOnAsymmetry(tree.fit)) run.note(text);
      return thresholds.map((threshold) => cutAt(tree, threshold));
    })
    : singleLinker(outline, thresholds);
  return mapResult(
    linker,
    (clusterings) => reportAndRenumber(clusterings, outline, run),
  );
}

/** Sums the clusters up in notes, and gives them any previous numbers. */
function reportAndRenumber(
  clusterings: Clusters[],
  outline: Outline,
  { settings, note, previous, file }: Run,
): Clusters[] {
  for (const [at, threshold] of settings.thresholds.entries()) {
    note(summaryOf(clusterings[at], threshold, settings));
  }
  if (previous === undefined) return clusterings;
  const [names, inFile] = [outline, file].map(namesOf);
  return followPrevious(clusterings, names, inFile, previous, settings, note);
}

/**
 * The tree of one sample's cluster, and of the outgroup wherever that lies. Any
 * later row may add to the cluster, so the rows are held until the last.
 */
function buildAround(
  name: string,
  outline: Outline,
  run: Run,
): RowSink<Findings> {
  const linker = clusterBuilder(outline, run);
  const held = holding(outline.part, (rows) => {
    const named = samplesNamed(name, namesOf(outline), "around");
    if (named.size !== 1) {
      throw wrongOption("around", plural(named.size, "sample"), "one");
    }
    const [sample] = named;
    const [clusters] = linker.finish();
    const outgroup = outgroupIn(outline, run.settings);
    const isMember = (one: number): boolean =>
      clusters[one] === clusters[sample];
    const kept = range(0, outline.size)
      .filter((one) => isMember(one) || outgroup.has(one));
    const members = kept.filter(isMember).length;
    const others = kept.length > members ? ", and the outgroup" : "";
    const found = `${plural(members, "sample")} in cluster ` +
      `${clusters[sample]}, which holds ${quote(name)}${others}`;
    const fewest = fewestSamples(run.settings);
    if (kept.length < fewest) {
      const estimate = option("method", "nj");
      throw unexpected(found, `at least ${fewest}; ${estimate} takes fewer`);
    }
    run.note(`kept the ${found}`);
    const clusterings = [Array.from(kept, (one) => clusters[one])];
    const around = kept.indexOf(sample);
    return replayOnly(kept, outline, rows, (few) =>
      mapResult(
        treeBuilder(few, run),
        (tree) => ({ outline: few, tree, clusterings, around }),
      ));
  });
  return alongside(held, (row) => linker.add(row));
}

/** Roots the tree and changes the labels, as the options ask. No path changes its length. */
function finish(findings: Findings, run: Run): Reconstruction {
  const { outline, clusterings, around } = findings;
  const { settings, note, file, filled, lines } = run;
  const { top, thresholds, linkage = "single" } = settings;
  const { tree, ...rooting } = rooted(findings, settings);
  let { labels } = outline;
  if (labels && file.labels && settings.shortLabels) {
    labels = shortLabels(labels, file.labels, note);
  }
  if (labels && settings.plainLabels) labels = plainLabels(labels, note);
  const provenance: Provenance = {
    ...top !== undefined && { similarity: top },
    ...filled && { filled },
    ...rooting,
    ...clusterings && { linkage, thresholds },
    ...around !== undefined && { around: around + 1 },
  };
  const island: Island = {
    seaside: outline.size,
    ...labels && { labels },
    ...tree ? numbered(tree) : { borders: [] },
    ...clusterings?.length === 1 && { clusters: clusterings[0] },
    ...Array.isArray(settings.clusters) && { clustersByThreshold: clusterings },
    ...tree?.fit && { fit: tree.fit },
    ...Object.keys(provenance).length > 0 && { provenance },
  };
  for (const text of notesOnFit(island)) note(text);
  return { island, lines };
}

/** The tree with the root and the forks that the options ask for, and what chose that root. */
function rooted(
  { tree, outline }: Findings,
  settings: Settings,
): { tree?: Tree } & Pick<Provenance, "rootedBy" | "outgroup"> {
  if (tree === undefined) return {};
  const { midpoint, binary } = settings;
  const forked = (one: Tree): Tree => binary ? withBinaryForks(one) : one;
  const outgroup = outgroupIn(outline, settings);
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
  if (tree.root !== undefined) return { tree: forked(tree), rootedBy: "upgma" };
  return binary ? { tree: forked(tree), rootedBy: "binary" } : { tree };
}

function outgroupIn(outline: Outline, { outgroup }: Settings): Set<number> {
  if (!outgroup?.length) return new Set();
  return samplesNamed(outgroup, namesOf(outline), "outgroup");
}
