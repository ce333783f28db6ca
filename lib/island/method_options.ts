/** island's options, and the one check of them that the command and the library share. */

import { OptionError, wrongOption } from "../input_error.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { option } from "../options.ts";
import { describe, plural } from "../wording.ts";
import {
  type ClusterRule,
  type Linkage,
  LINKAGES,
} from "./clusters/clustering.ts";
import { HALVES, type Halves } from "./matrix.ts";
import { rounding } from "./precision.ts";
import { offTheScale } from "./prepare/scale.ts";

/**
 * `exact` gives the one tree that fits, or refuses. `nj`, neighbour joining,
 * estimates a tree for any distances, and `bme` improves on that under balanced
 * minimum evolution. `upgma`, average linkage, gives a rooted tree whose leaves
 * are all as far from the root.
 */
export type IslandMethod = "exact" | "nj" | "bme" | "upgma";

/** What to do to the cells first. */
export interface MatrixOptions {
  /**
   * The cells are similarities up to this, as 100 is for ANI, and a distance is
   * this less the cell. Under 100, a 0 is a missing cell. "none" says that they
   * are distances, however much they look like similarities.
   */
  readonly similarity?: number | "none";
  /** The distance for each missing cell, above any threshold; or "drop", to leave out samples until none is missing. */
  readonly missing?: number | "drop";
  /** More codes for a missing cell off the diagonal, such as "-99" or "n.d.". */
  readonly absent?: string | readonly string[];
  /** Which half of a square counts, however far they differ. `mean` also takes a list that gives both a,b and b,a. */
  readonly halves?: Halves;
  /** The labels of samples to leave out. Without labels, samples go by their numbers, from 1. */
  readonly exclude?: string | readonly string[];
}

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
  /**
   * Gives every inner node two children, by adding edges of length 0. The
   * result has a root, if only an arbitrary one.
   */
  readonly binary?: boolean;
  /** Drops each label's folders and its ending, such as `.fna.gz`, as far as the labels stay distinct. */
  readonly shortLabels?: boolean;
  /** Rewrites the labels in letters, digits and `_.-`, and keeps them distinct. */
  readonly plainLabels?: boolean;
  /** Adds the `clusters` at this distance. A list of distances adds `clustersByThreshold`. */
  readonly clusters?: number | readonly number[];
  /** What makes a cluster. The default is `single`. */
  readonly linkage?: Linkage;
  /** Keeps only the cluster of this sample, and any outgroup. `clusters` must be one distance. */
  readonly around?: string;
  /**
   * The rows of an earlier table of clusters, such as
   * `[["sample", "cluster"], ["elm", 7]]`. The clusters keep its numbers.
   */
  readonly previous?: Iterable<ArrayLike<unknown> | null | undefined>;
  /** False gives the clusters alone, for any distances, with no method and no borders. */
  readonly tree?: boolean;
}

/** Options as they come from flags or from JavaScript, with values of any type. */
export type UncheckedOptions = {
  readonly [Name in keyof MethodOptions]?: unknown;
};

/** The values that an option takes: in words, and as a test. */
interface Values {
  readonly wanted: string;
  include(value: unknown): boolean;
}

const SWITCH: Values = {
  wanted: "true or false",
  include: (value) => typeof value === "boolean",
};
const NAME: Values = {
  wanted: "a string",
  include: (value) => typeof value === "string",
};
const NAMES: Values = {
  wanted: "a string or an array of strings",
  include: (value) => [value].flat().every(NAME.include),
};
const DISTANCE: Values = {
  wanted: "a number from 0 up",
  include: (value) => typeof value === "number" && value >= 0,
};
const CELL: Values = {
  wanted: `a number from 0 to below 1e${LIMITS.digits}`,
  include: (value) => DISTANCE.include(value) && Number(value) < TOO_LARGE,
};

const VALUES: Record<keyof MethodOptions, Values> = {
  method: oneOf(["exact", "nj", "bme", "upgma"]),
  tolerance: DISTANCE,
  similarity: cellOr("none"),
  missing: cellOr("drop"),
  absent: NAMES,
  halves: oneOf(HALVES),
  exclude: NAMES,
  outgroup: NAMES,
  midpoint: SWITCH,
  binary: SWITCH,
  shortLabels: SWITCH,
  plainLabels: SWITCH,
  clusters: {
    wanted: `${CELL.wanted}, or several that all differ`,
    include: isThresholds,
  },
  linkage: oneOf(LINKAGES),
  around: NAME,
  previous: {
    wanted: "an array of rows",
    include: (value) =>
      typeof value === "object" && Symbol.iterator in Object(value),
  },
  tree: SWITCH,
};

/** Clusters alone have no use for these. */
const TREE_OPTIONS = [
  "method",
  "tolerance",
  "outgroup",
  "midpoint",
  "binary",
  "around",
] as const;

/** Every option's name. */
export const OPTION_NAMES = Object.keys(VALUES) as (keyof MethodOptions)[];

/** The options themselves, or an `OptionError` for a bad value or a bad pair. */
export function checkedOptions(given: UncheckedOptions): MethodOptions {
  for (const name of OPTION_NAMES) {
    const value = given[name];
    if (value === undefined || VALUES[name].include(value)) continue;
    const found = Array.isArray(value) && value.length > 0
      ? value.slice(0, 20).map(describe).join()
      : describe(value);
    throw wrongOption(name, found, VALUES[name].wanted);
  }
  const options = given as MethodOptions;
  requireAgreement(options);
  refuseSlipsOfUnit(options);
  return options;
}

/** The clusters that the options ask for, if any. */
export function clusterRuleOf(
  { clusters, linkage = "single" }: MethodOptions,
): ClusterRule | undefined {
  if (clusters === undefined) return;
  return { linkage, thresholds: [clusters].flat() };
}

/** The highest similarity, unless the cells are distances. */
export function topSimilarityOf(
  { similarity }: MethodOptions,
): number | undefined {
  return similarity === "none" ? undefined : similarity;
}

/** Whether the distances are taken as measured, and need not fit a tree. */
export function isMeasured({ method = "exact", tree }: MethodOptions): boolean {
  return method !== "exact" || tree === false;
}

function requireAgreement(options: MethodOptions): void {
  if (options.midpoint && options.outgroup?.length) {
    throw new OptionError(
      `${option("outgroup")} cannot go with ${option("midpoint")}`,
    );
  }
  const count = clusterRuleOf(options)?.thresholds.length ?? 0;
  for (const name of ["linkage", "around", "previous"] as const) {
    if (options[name] === undefined || count > 0) continue;
    throw new OptionError(`${option(name)} needs ${option("clusters")}`);
  }
  if (options.around !== undefined && count > 1) {
    const wanted = `one with ${option("around")}`;
    throw wrongOption("clusters", plural(count, "threshold"), wanted);
  }
  if (options.tree === false) {
    const other = TREE_OPTIONS.find((name) =>
      [options[name] ?? []].flat().some((value) => value !== false)
    );
    const alone = `${option("tree")} is false`;
    if (other) {
      throw new OptionError(`${alone}, so ${option(other)} has no use`);
    }
    if (count > 0) return;
    throw new OptionError(`${alone}, which needs ${option("clusters")}`);
  }
}

/** Refuses a threshold or a fill that would put everything in one cluster, whatever the cells. */
function refuseSlipsOfUnit(options: MethodOptions): void {
  const thresholds = clusterRuleOf(options)?.thresholds;
  if (thresholds === undefined) return;
  const reach = thresholds.reduce((a, b) => Math.max(a, b));
  const top = topSimilarityOf(options);
  // Correlations go down to -1, so they can be 2 apart.
  if (top === 100 && reach >= 100 || top === 1 && reach >= 2) {
    throw offTheScale(reach, top);
  }
  const { missing } = options;
  if (typeof missing !== "number" || missing > reach) return;
  let wanted = `a distance above the threshold ${reach}, as that fill links ` +
    "every missing pair";
  if (top !== undefined && reach > top / 2 && reach < top) {
    const distance = String(rounding(top)(top - reach));
    wanted += `. For similarities from ${reach} up, give ` +
      option("clusters", distance);
  }
  throw wrongOption("missing", String(missing), wanted);
}

function cellOr(word: string): Values {
  return {
    wanted: `${CELL.wanted}, or ${word}`,
    include: (value) => value === word || CELL.include(value),
  };
}

function oneOf(choices: readonly unknown[]): Values {
  return {
    wanted: `one of ${choices.join(", ")}`,
    include: (value) => choices.includes(value),
  };
}

function isThresholds(value: unknown): boolean {
  const list = [value].flat();
  return list.length > 0 && list.every(CELL.include) &&
    new Set(list).size === list.length;
}
