/**
 * The result that every method gives and every writer takes. Its words come from
 * a programming contest's problem, in which the tree is an island: a leaf is a
 * seaside country, an inner node is an inland country, an edge is a border, and
 * its length is a toll. Outside the contest, a leaf is also called a sample.
 */

import { quoteAmong } from "../wording.ts";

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
  /** Every border once, in the order of that depth-first walk. Clusters with no tree have none. */
  readonly borders: readonly Border[];
  /** The inland country at the root, if there is one. It may have only two borders. */
  readonly root?: number;
  /**
   * Under the `clusters` option: each seaside country's cluster. They are numbered
   * from 1, largest first, unless `previous` gives them their earlier numbers.
   */
  readonly clusters?: readonly number[];
  /**
   * If that option is a list, this holds the clusters at each of its distances.
   * `clusters` is then present only if the list has just one.
   */
  readonly clustersByThreshold?: readonly (readonly number[])[];
  /** How well the tree fits, if it is an estimate. */
  readonly fit?: FitReport;
  /** How it was made, if a figure's caption has more to say than the method. */
  readonly provenance?: Provenance;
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
 * Under `single` linkage, two samples share a cluster if a chain of distances up
 * to the threshold links them. Under `average`, the two closest clusters merge
 * for as long as their mean distance is within the threshold, as in UPGMA.
 */
export type Linkage = "single" | "average";

/** Each of these is present only where it applies. */
export interface Provenance {
  /** The highest similarity, if the distances were made from those. */
  readonly similarity?: number;
  /** What the `missing` option filled in. */
  readonly filled?: Fill;
  /** What chose the root. That of `binary` is arbitrary. */
  readonly rootedBy?: "upgma" | "midpoint" | "outgroup" | "binary";
  /** The outgroup's seaside countries. */
  readonly outgroup?: readonly number[];
  /** What made the clusters. */
  readonly linkage?: Linkage;
  /** The distances at which the clusters were found. JSON has null for Infinity. */
  readonly thresholds?: readonly number[];
  /** The seaside country to whose cluster the tree was narrowed. */
  readonly around?: number;
}

/** The filling of a matrix's missing cells. */
export interface Fill {
  /** How many were missing. */
  readonly cells: number;
  /** What each was given. */
  readonly distance: number;
}

/** An island, with the lines that error messages cite. */
export interface Reconstruction {
  readonly island: Island;
  /** The line on which each seaside country's row starts. */
  readonly lines?: readonly (number | undefined)[];
}

/** A sample as a message names it: by its label, or else by its number from 1. */
export function sampleName(sample: number, labels?: readonly string[]): string {
  return labels ? quoteAmong(labels[sample], labels) : String(sample + 1);
}

/** The same for a seaside country, which is numbered from 1 already. */
export function countryName(
  country: number,
  labels?: readonly string[],
): string {
  return sampleName(country - 1, labels);
}
