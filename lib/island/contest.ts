/**
 * Tells the contest's islands from other trees, in the contest's words. A node is
 * a country, which is seaside if it is a leaf and inland if not. An edge is a
 * border, and its length is a toll.
 *
 * On an island, every inland country is a triangle, and so has just three borders,
 * and every toll is above 0. The contest's answer needs both, and its map the first. `strict` also
 * bounds the number of countries, and wants small whole tolls.
 *
 * A refusal quotes the cells that show the fault. The file does not name an inland
 * country, but does name the seaside ones whose routes meet there, and two such
 * routes add up to a cell. Here the routes to 1 and 2 make d(1,2) = 3:
 *
 *     (1)---1---inland---2---(2)
 *                 '------4---(3)
 *
 * An estimate gets no such quote, since its paths are not the file's cells.
 */

import { InputError, unexpected } from "../input_error.ts";
import { CONTEST } from "../limits.ts";
import { option } from "../options.ts";
import { listed } from "../wording.ts";
import { countryName, type Island, type Reconstruction } from "./island.ts";
import { cellName } from "./matrix.ts";
import { lastPlace, roundTo } from "./precision.ts";

const UNDER_STRICT = `under ${option("strict")}`;

/** Refuses a size outside the bounds. */
export function requireContestSize(size: number): void {
  const { fewestCountries, mostCountries } = CONTEST;
  if (size >= fewestCountries && size <= mostCountries) return;
  const wanted = `${fewestCountries} to ${mostCountries} ${UNDER_STRICT}`;
  const lineOfSize = 1;
  throw unexpected(`${size} seaside countries`, wanted, lineOfSize);
}

/** Refuses a tree that is no island, or has a toll outside the bounds. */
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

const OTHER_FORMAT = `It is a valid tree, which ${
  option("format", "newick")
} prints.`;

/** Refuses a tree in which more than three borders meet. It must be unrooted. */
export function requireTriangles(
  { island, lines }: Reconstruction,
  advice: string = OTHER_FORMAT,
): void {
  const { seaside, borders } = island;
  // A tree with n leaves has 2n - 3 edges just if every inner node has three.
  if (borders.length === 2 * seaside - 3) return;
  if (seaside < 3) {
    const countries = seaside === 1 ? "country" : "countries";
    throw noIsland(
      advice,
      `found ${seaside} seaside ${countries}, and an island requires 3.`,
    );
  }
  const degrees = new Int32Array(borders.length + 2);
  for (const { from, to } of borders) {
    degrees[from]++;
    degrees[to]++;
  }
  const crowded = degrees.findIndex((degree) => degree > 3);
  if (island.fit) {
    throw noIsland(
      advice,
      `found ${degrees[crowded]} borders that meet, and an island requires 3.`,
    );
  }
  // Four routes from one point can be paired in three ways, and each way gives
  // two cells that add up to the same total. The message calls those pair sums.
  const routes = routesFrom(island, crowded).slice(0, 4);
  const [, , third, fourth] = routes;
  throw noIsland(
    advice,
    `found ${cellOf(island, third, fourth)}, which makes ` +
      `${degrees[crowded]} borders meet between countries ` +
      `${endsOf(island, routes)}: all three of their pair sums are ` +
      `${totalLength(routes)}. An island requires one sum to be smaller, so ` +
      `that only three borders meet.`,
    lines?.[third.country - 1],
  );
}

/** Refuses a zero toll. The tree must be unrooted, so that only a seaside country can have one. */
export function requireTolls(
  { island, lines }: Reconstruction,
  advice: string = OTHER_FORMAT,
): void {
  const free = island.borders.find(({ toll }) => toll === 0);
  if (free === undefined) return;
  const name = countryName(free.to, island.labels);
  if (island.fit || island.seaside === 2) {
    throw noIsland(
      advice,
      `found a zero toll for country ${name}, and an island requires every ` +
        `toll above 0.`,
    );
  }
  // The country with no toll lies right on the way between two others.
  const routes = routesFrom(island, free.from);
  const middle = routes.find(({ country }) => country === free.to) ?? routes[0];
  const [a, b] = routes.filter((route) => route !== middle);
  throw noIsland(
    advice,
    `found ${cellOf(island, a, b)}, which gives country ${name} a zero toll: ` +
      `${cellOf(island, a, middle)} and ${cellOf(island, middle, b)}. An ` +
      `island requires less than their sum, so that every toll is above 0.`,
    lines?.[Math.max(middle.country, b.country) - 1],
  );
}

function noIsland(advice: string, reason: string, line?: number): InputError {
  return new InputError(`${reason}\n${advice}`, line);
}

/** A seaside country, and how far it is from some inland one. */
interface Route {
  readonly country: number;
  readonly length: number;
}

/**
 * One route across each border of `inland`, to the seaside country with the
 * lowest number on that side. They come in the order of those numbers.
 */
function routesFrom({ seaside, borders }: Island, inland: number): Route[] {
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
function totalLength(routes: readonly Route[]): number {
  const total = routes.reduce((sum, { length }) => sum + length, 0);
  return Number.isInteger(total) ? total : roundTo(lastPlace(total) + 2, total);
}

/** The cell of the matrix that two routes make: "d(1,2) = 3". */
function cellOf({ labels }: Island, a: Route, b: Route): string {
  const name = cellName(a.country - 1, b.country - 1, labels);
  return `${name} = ${totalLength([a, b])}`;
}

/** The countries at which the routes end: "1, 2 and 4". */
function endsOf({ labels }: Island, routes: readonly Route[]): string {
  return listed(routes.map(({ country }) => countryName(country, labels)));
}
