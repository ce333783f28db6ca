/** Tells the statement's islands from the other trees. Each check is O(n). */
import { InputError } from "../../input_error.ts";
import { option } from "../../options.ts";
import { countryName, type Reconstruction } from "../island.ts";
import { cell, names, total, waysOut } from "./routes.ts";

const OTHER_FORMAT = `It is a valid tree, which ${
  option("format", "newick")
} prints.`;

/** Refuses a tree in which more than three borders meet. */
export function requireTriangles(tree: Reconstruction): void {
  const { seaside, borders } = tree.island;
  if (borders.length === 2 * seaside - 3) return;
  if (seaside < 3) {
    throw new InputError(
      `found ${seaside} seaside countr${
        seaside === 1 ? "y" : "ies"
      }, and an island requires 3.\n${OTHER_FORMAT}`,
    );
  }
  const degrees = new Int32Array(borders.length + 2);
  for (const { from, to } of borders) {
    degrees[from]++;
    degrees[to]++;
  }
  const crowded = degrees.findIndex((degree) => degree > 3);
  // An estimate's paths are not the file's cells, so none is quoted.
  if (tree.island.fit) {
    throw new InputError(
      `found ${degrees[crowded]} borders that meet, and an island requires ` +
        `3.\n${OTHER_FORMAT}`,
    );
  }
  const ways = waysOut(tree.island, crowded).slice(0, 4);
  const sum = total(ways);
  throw new InputError(
    `found ${cell(tree.island, ways[2], ways[3])}, which makes ` +
      `${degrees[crowded]} borders meet between countries ` +
      `${names(tree.island, ways)}: all three of their pair sums are ${sum}. ` +
      `An island requires one sum to be smaller, so that only three borders ` +
      `meet.\n${OTHER_FORMAT}`,
    tree.lines?.[ways[2].country - 1],
  );
}

/** Refuses a tree with a zero toll. Only a seaside border can have one. */
export function requireTolls(tree: Reconstruction): void {
  const { island } = tree;
  const free = island.borders.find(({ toll }) => toll === 0);
  if (free === undefined) return;
  if (island.fit || island.seaside === 2) {
    throw new InputError(
      `found a zero toll for country ${countryName(free.to, island.labels)}, ` +
        `and an island requires every toll above 0.\n${OTHER_FORMAT}`,
    );
  }
  const ways = waysOut(island, free.from);
  const middle = ways.find(({ country }) => country === free.to) ??
    ways[0];
  const [a, b] = ways.filter((way) => way !== middle);
  throw new InputError(
    `found ${cell(island, a, b)}, which gives country ` +
      `${names(island, [middle])} a zero toll: ${cell(island, a, middle)} ` +
      `and ${cell(island, middle, b)}. An island requires less than their ` +
      `sum, so that every toll is above 0.\n${OTHER_FORMAT}`,
    tree.lines?.[Math.max(middle.country, b.country) - 1],
  );
}
