/**
 * Describes an inland country, for a refusal. The user's file does not name it,
 * but does name the seaside countries whose routes meet there. Two such routes
 * add up to a cell of the matrix, which the user can look up.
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

/** Across each border of `inland`, the route to the lowest seaside country. Lowest first. O(n). */
export function routesFrom(
  { seaside, borders }: Island,
  inland: number,
): Route[] {
  /** By country: how far it is from country 1. */
  const depth = new Float64Array(borders.length + 2);
  depth[seaside + 1] = borders[0].toll;
  const routes: Route[] = [];
  // After it crosses a border, the walk's next seaside country is the lowest there.
  let hasCrossed = false;
  for (const { from, to, toll } of borders.slice(1)) {
    depth[to] = depth[from] + toll;
    if (from === inland) hasCrossed = true;
    if (hasCrossed && to <= seaside) {
      routes.push({ country: to, length: depth[to] - depth[inland] });
      hasCrossed = false;
    }
  }
  return [{ country: 1, length: depth[inland] }, ...routes];
}

/** The routes' lengths added up, less the last two digits, which adding spoils. */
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
