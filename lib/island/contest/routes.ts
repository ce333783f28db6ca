/**
 * Describes an inner node, for a refusal. In the contest's words, a node is a
 * country, which is seaside if it is a leaf and inland if not; an edge is a
 * border, and its length is a toll.
 *
 * The user's file does not name an inland country, but does name the seaside
 * ones whose routes meet there. Two such routes add up to a cell of the matrix,
 * which the user can look up. Here the routes to 1 and 2 make d(1,2) = 3:
 *
 *     (1)---1---inland---2---(2)
 *                 '------4---(3)
 */

import { listed } from "../../wording.ts";
import { countryName, type Island } from "../island.ts";
import { cellName } from "../matrix.ts";
import { lastPlace, roundTo } from "../precision.ts";

/** A seaside country, and how far it is from some inland one. */
export interface Route {
  readonly country: number;
  readonly length: number;
}

/**
 * One route across each border of `inland`, to the seaside country with the
 * lowest number on that side. They come in the order of those numbers. O(n).
 */
export function routesFrom(
  { seaside, borders }: Island,
  inland: number,
): Route[] {
  /** By country: how far it is from country 1. */
  const depth = new Float64Array(borders.length + 2);
  // The first border is country 1's own, and leads to the first inland country.
  const [first, ...others] = borders;
  depth[first.from] = first.toll;
  const routes: Route[] = [];
  // The borders are in depth-first order, lowest side first. So after a border
  // of `inland`, the next seaside country is the lowest on that side.
  let isRouteOpen = false;
  for (const { from, to, toll } of others) {
    depth[to] = depth[from] + toll;
    if (from === inland) isRouteOpen = true;
    if (isRouteOpen && to <= seaside) {
      routes.push({ country: to, length: depth[to] - depth[inland] });
      isRouteOpen = false;
    }
  }
  return [{ country: 1, length: depth[inland] }, ...routes];
}

/**
 * The sum of the routes' lengths. It keeps two digits fewer than a length does,
 * since adding can spoil those.
 */
export function totalLength(routes: readonly Route[]): number {
  const total = routes.reduce((sum, { length }) => sum + length, 0);
  return Number.isInteger(total) ? total : roundTo(lastPlace(total) + 2, total);
}

/** The cell of the matrix that two routes make: "d(1,2) = 3". */
export function cellOf({ labels }: Island, a: Route, b: Route): string {
  const name = cellName(a.country - 1, b.country - 1, labels);
  return `${name} = ${totalLength([a, b])}`;
}

/** The countries at which the routes end: "1, 2 and 4". */
export function endsOf({ labels }: Island, routes: readonly Route[]): string {
  return listed(routes.map(({ country }) => countryName(country, labels)));
}
