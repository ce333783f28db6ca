/**
 * Tells the contest's islands from other trees. In the contest's words, a node
 * is a country, which is seaside if it is a leaf and inland if not; an edge is a
 * border, and its length is a toll. On an island, every inland country is drawn
 * as a triangle, and so has just three borders. Every toll is above 0.
 *
 * A refusal quotes the cells that show otherwise. An estimate, which is a tree
 * with a `fit`, gets no such quote, since its paths are not the file's cells.
 */

import { InputError } from "../../input_error.ts";
import { option } from "../../options.ts";
import { countryName, type Reconstruction } from "../island.ts";
import { cellOf, endsOf, routesFrom, totalLength } from "./routes.ts";

const OTHER_FORMAT = `It is a valid tree, which ${
  option("format", "newick")
} prints.`;

/** Refuses a tree in which more than three borders meet. It must be unrooted. O(n). */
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

/**
 * Refuses a tree with a zero toll. The tree must be unrooted. It then has no
 * inner edge of length 0, so any zero toll is a seaside country's. O(n).
 */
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
