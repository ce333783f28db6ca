/**
 * The contest's bounds, which hold only under `strict`. The contest calls a tree
 * an island, its leaves seaside countries, its edges borders, and their lengths
 * tolls. It bounds the number of leaves, and wants small whole tolls.
 */

import { unexpected } from "../../input_error.ts";
import { CONTEST } from "../../limits.ts";
import { option } from "../../options.ts";
import type { Reconstruction } from "../island.ts";
import { endsOf, routesFrom } from "./routes.ts";
import { requireTolls, requireTriangles } from "./shape.ts";

const UNDER_STRICT = `under ${option("strict")}`;

/** Refuses a size outside the bounds. O(1). */
export function requireContestSize(size: number): void {
  const { fewestCountries, mostCountries } = CONTEST;
  if (size >= fewestCountries && size <= mostCountries) return;
  const wanted = `${fewestCountries} to ${mostCountries} ${UNDER_STRICT}`;
  const lineOfSize = 1;
  throw unexpected(`${size} seaside countries`, wanted, lineOfSize);
}

/** Refuses a tree that is no island, or has a toll outside the bounds. O(n). */
export function requireContestIsland(tree: Reconstruction): void {
  const advice = `It is a valid tree, but no valid test ${UNDER_STRICT}.`;
  requireTolls(tree, advice);
  requireTriangles(tree, advice);
  const { island, lines } = tree;
  const wrong = island.borders.find(({ toll }) =>
    !Number.isInteger(toll) || toll > CONTEST.highestToll
  );
  if (wrong === undefined) return;
  const { from, to, toll } = wrong;
  const routes = routesFrom(island, from);
  // The message cites the row of the last of the three countries that it names.
  const [, , last] = routes;
  throw unexpected(
    `a toll of ${toll} between countries ${to} and ${from}, ` +
      `where the routes among ${endsOf(island, routes)} meet`,
    `a whole number from 1 to ${CONTEST.highestToll} ${UNDER_STRICT}`,
    lines?.[last.country - 1],
  );
}
