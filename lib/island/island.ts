/**
 * The result that every method gives and every writer takes. Its words come from
 * a programming contest's problem, in which the tree is an island: a leaf is a
 * seaside country, an inner node is an inland country, an edge is a border, and
 * its length is a toll. Outside the contest, a leaf is also called a sample.
 */

import { quoteAmong } from "../wording.ts";
import type { ClusterRule } from "./clusters/clustering.ts";

/** A border between two countries: an edge of the tree. */
export interface Border {
  /** The inland country nearer to country 1's neighbour, where the walk starts. */
  readonly from: number;
  /** The country across the border. */
  readonly to: number;
  /** The cost of crossing: the edge's length. */
  readonly toll: number;
}

/**
 * A weighted tree. Its leaves, the seaside countries, are 1..n in the order of
 * the matrix's rows. Inland countries are numbered from n + 1, depth first from
 * country 1's neighbour, taking first the side with the lowest seaside number.
 */
export interface Island {
  /** n, the number of seaside countries. */
  readonly seaside: number;
  /** The seaside countries' labels, if the matrix had any. */
  readonly labels?: readonly string[];
  /** Every border once, in the order of that depth-first walk. */
  readonly borders: readonly Border[];
  /** The inland country at the root, if there is one. It may have only two borders. */
  readonly root?: number;
  /** Under the `clusters` option: each seaside country's cluster, from 1, largest first. */
  readonly clusters?: readonly number[];
  /**
   * If that option is a list, this holds the clusters at each of its distances.
   * `clusters` is then present only if the list has just one.
   */
  readonly clustersByThreshold?: readonly (readonly number[])[];
  /** How well the tree fits, if it is an estimate. */
  readonly fit?: FitReport;
}

/** A miss is how far the path between two leaves is from their distance. */
export interface FitReport {
  /** The method that made the estimate. */
  readonly method: "nj" | "bme" | "upgma";
  /** The root of the mean of the squared misses, over all pairs. */
  readonly rmsMiss: number;
  /** The largest miss of any pair. */
  readonly largestMiss: number;
  /** That pair's two seaside countries, the lower first. */
  readonly largestMissBetween: readonly [number, number];
  /** How many lengths came out below 0, and were set to 0. */
  readonly negativeLengths: number;
  /** The most by which d(i,j) and d(j,i) differed. Their mean was used. */
  readonly largestAsymmetry: number;
}

/**
 * An island, with the lines that error messages cite and the facts that
 * captions give.
 */
export interface Reconstruction {
  readonly island: Island;
  /** The line on which each seaside country's row starts. */
  readonly lines?: readonly (number | undefined)[];
  readonly provenance?: Provenance;
}

/** The facts of how an island was made that `Island` does not hold. */
export interface Provenance {
  /** The highest similarity, if the distances were made from those. */
  readonly similarity: number | undefined;
  readonly rooting: Rooting;
  readonly clusterRule: ClusterRule | undefined;
}

/** What chose the root. Under `none`, there is no root or an arbitrary one. */
export type Rooting =
  | { readonly by: "none" | "method" | "midpoint" }
  | { readonly by: "outgroup"; readonly leaves: readonly number[] };

/** A seaside country as a message names it. */
export function countryName(
  country: number,
  labels?: readonly string[],
): string {
  return labels ? quoteAmong(labels[country - 1], labels) : String(country);
}
