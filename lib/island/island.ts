import { quote } from "../wording.ts";

/** A border between two countries: an edge of the tree. */
export interface Border {
  /** The inland country on the side nearer to country 1. */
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
}

/** An island, and the line on which each seaside country's row starts. */
export interface Reconstruction {
  readonly island: Island;
  readonly lines?: readonly (number | undefined)[];
}

/**
 * Each country's borders as seen from it, by rising neighbour, in O(n).
 * Country c is at index c - 1.
 */
export function bordersByCountry({ borders }: Island): Border[][] {
  const lists = Array.from({ length: borders.length + 1 }, (): Border[] => []);
  for (const { from, to, toll } of borders) {
    lists[from - 1].push({ from, to, toll });
    lists[to - 1].push({ from: to, to: from, toll });
  }
  for (const list of lists) {
    list.sort((a: Border, b: Border): number => a.to - b.to);
  }
  return lists;
}

/** A seaside country as a message names it. */
export function countryName(
  country: number,
  labels?: readonly string[],
): string {
  return labels ? quote(labels[country - 1]) : String(country);
}
