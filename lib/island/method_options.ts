/** island's options, and the one check of them that the command and the library share. */

import { OptionError, wrongOption } from "../input_error.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { option } from "../options.ts";
import { describe, plural } from "../wording.ts";
import type { Linkage } from "./island.ts";
import type { Halves } from "./matrix.ts";
import { hintsOnThreshold } from "./prepare/scale.ts";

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
   * this less the cell. With the value 100, a cell of 0 is missing. "none" says that
   * they are distances, however much they look like similarities.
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
  /**
   * Adds the `clusters` at this distance, or `clustersByThreshold` for a list. If no
   * other option asks for a tree, the result has the exact one if it fits, or else none.
   */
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
}

/** Options that have been checked, and what follows from them. */
export interface Settings extends MethodOptions {
  /** Unless a tree is needed, distances that fit none still give their clusters. */
  readonly tree: "needed" | "if one fits" | "unused";
  /** Those of `clusters`, if any. Each is a distance, also among similarities. */
  readonly thresholds: readonly number[];
  /** The highest similarity, unless the cells are distances. */
  readonly top?: number;
}

/** The values that an option takes: in words, and as a test. */
type Values = readonly [wanted: string, test: (value: unknown) => boolean];

const isString = (value: unknown): boolean => typeof value === "string";
const isDistance = (value: unknown): value is number =>
  typeof value === "number" && value >= 0;

const SWITCH: Values = ["true or false", (value) => typeof value === "boolean"];
const NAMES: Values = [
  "a string or an array of strings",
  (value) => [value].flat().every(isString),
];

const VALUES: Record<keyof MethodOptions, Values> = {
  method: oneOf(["exact", "nj", "bme", "upgma"]),
  tolerance: ["a number from 0 up", isDistance],
  similarity: cellOr("none"),
  missing: cellOr("drop"),
  absent: NAMES,
  halves: oneOf(["lower", "upper", "mean"]),
  exclude: NAMES,
  outgroup: NAMES,
  midpoint: SWITCH,
  binary: SWITCH,
  shortLabels: SWITCH,
  plainLabels: SWITCH,
  clusters: ["a number from 0 up, or several that all differ", isThresholds],
  linkage: oneOf(["single", "average"]),
  around: ["a string", isString],
  previous: ["an array of rows", isRows],
};

function oneOf(choices: readonly unknown[]): Values {
  return [`one of ${choices.join(", ")}`, (value) => choices.includes(value)];
}

function cellOr(word: string): Values {
  return [
    `a number from 0 to below 1e${LIMITS.digits}, or ${word}`,
    (value) => value === word || (isDistance(value) && value < TOO_LARGE),
  ];
}

function isThresholds(value: unknown): boolean {
  const list = [value].flat();
  const areDistinct = new Set(list).size === list.length;
  return list.length > 0 && areDistinct && list.every(isDistance);
}

function isRows(value: unknown): boolean {
  return typeof value === "object" && Symbol.iterator in Object(value);
}

/** Every option's name. */
export const OPTION_NAMES = Object.keys(VALUES) as (keyof MethodOptions)[];

/** Refuses a bad value or a bad pair. From flags or JavaScript, a value may be of any type. */
export function settingsOf(
  given: { readonly [Name in keyof MethodOptions]?: unknown },
): Settings {
  for (const name of OPTION_NAMES) {
    const value = given[name];
    const [wanted, test] = VALUES[name];
    if (value === undefined || test(value)) continue;
    const found = Array.isArray(value) && value.length > 0
      ? value.slice(0, 20).map(describe).join()
      : describe(value);
    throw wrongOption(name, found, wanted);
  }
  // A copy by name also has the options that `given` only inherits.
  const options: MethodOptions = Object.fromEntries(
    OPTION_NAMES.map((name) => [name, given[name]]),
  );
  const settings: Settings = {
    ...options,
    tree: asksForTree(options) ? "needed" : "if one fits",
    thresholds: [options.clusters ?? []].flat(),
    top: options.similarity === "none" ? undefined : options.similarity,
  };
  requireAgreement(settings);
  requireFarFill(settings);
  return settings;
}

/** Whether the run is refused unless a tree fits the distances. */
export function needsExactFit({ method = "exact", tree }: Settings): boolean {
  return method === "exact" && tree === "needed";
}

/** Whether single linkage is all that must be found. Any far fill is then as good as another. */
export function needsOnlyLinks({ tree, linkage }: Settings): boolean {
  return tree !== "needed" && linkage !== "average";
}

function asksForTree(options: MethodOptions): boolean {
  const { clusters, method, tolerance, around, outgroup = [] } = options;
  if (options.midpoint || options.binary || outgroup.length > 0) return true;
  return clusters === undefined ||
    (method ?? tolerance ?? around) !== undefined;
}

function requireAgreement(settings: Settings): void {
  if (settings.midpoint && settings.outgroup?.length) {
    throw new OptionError(
      `${option("outgroup")} cannot go with ${option("midpoint")}`,
    );
  }
  const count = settings.thresholds.length;
  for (const name of ["linkage", "around", "previous"] as const) {
    if (settings[name] === undefined || count > 0) continue;
    throw new OptionError(`${option(name)} needs ${option("clusters")}`);
  }
  if (settings.around !== undefined && count > 1) {
    const wanted = `one with ${option("around")}`;
    throw wrongOption("clusters", plural(count, "threshold"), wanted);
  }
}

function requireFarFill(settings: Settings): void {
  const reach = Math.max(...settings.thresholds);
  const { missing } = settings;
  if (typeof missing !== "number" || missing > reach) return;
  const wanted =
    `a distance above the threshold ${reach}, as that fill links ` +
    "every missing pair";
  const advice = [wanted, ...hintsOnThreshold(settings)].join(". ");
  throw wrongOption("missing", String(missing), advice);
}
