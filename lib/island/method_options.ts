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
import { HALVES } from "./matrix.ts";
import type { MatrixOptions } from "./prepare/prepare.ts";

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
  /** Keeps only the cluster of this sample. `clusters` must be one distance. */
  readonly around?: string;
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
  similarity: CELL,
  missing: {
    wanted: `${CELL.wanted}, or drop`,
    include: (value) => value === "drop" || CELL.include(value),
  },
  absent: NAMES,
  halves: oneOf(HALVES),
  exclude: NAMES,
  outgroup: NAMES,
  midpoint: SWITCH,
  binary: SWITCH,
  shortLabels: SWITCH,
  plainLabels: SWITCH,
  clusters: {
    wanted: `${DISTANCE.wanted}, or several that all differ`,
    include: isThresholds,
  },
  linkage: oneOf(LINKAGES),
  around: NAME,
};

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
  return options;
}

/** The clusters that the options ask for, if any. */
export function clusterRuleOf(
  { clusters, linkage = "single" }: MethodOptions,
): ClusterRule | undefined {
  if (clusters === undefined) return;
  return { linkage, thresholds: [clusters].flat() };
}

function requireAgreement(options: MethodOptions): void {
  if (options.midpoint && options.outgroup?.length) {
    throw new OptionError(
      `${option("outgroup")} cannot go with ${option("midpoint")}`,
    );
  }
  const count = clusterRuleOf(options)?.thresholds.length ?? 0;
  for (const name of ["linkage", "around"] as const) {
    if (options[name] === undefined || count > 0) continue;
    throw new OptionError(`${option(name)} needs ${option("clusters")}`);
  }
  if (options.around !== undefined && count > 1) {
    const wanted = `one with ${option("around")}`;
    throw wrongOption("clusters", plural(count, "threshold"), wanted);
  }
}

function oneOf(choices: readonly unknown[]): Values {
  return {
    wanted: `one of ${choices.join(", ")}`,
    include: (value) => choices.includes(value),
  };
}

function isThresholds(value: unknown): boolean {
  const list = [value].flat();
  return list.length > 0 && list.every(DISTANCE.include) &&
    new Set(list).size === list.length;
}
