/** The statement's own bounds on an island. */
import { unexpected } from "../../input_error.ts";
import { CONTEST } from "../../limits.ts";
import { option } from "../../options.ts";
import type { Reconstruction } from "../island.ts";
import { names, waysOut } from "./routes.ts";
import { requireTolls, requireTriangles } from "./shape.ts";

/** Refuses a size outside the statement's bounds. O(1). */
export function requireContestSize(size: number): void {
  const { fewestCountries, mostCountries } = CONTEST;
  if (size >= fewestCountries && size <= mostCountries) return;
  const wanted = `${fewestCountries} to ${mostCountries} under ${
    option("strict")
  }`;
  throw unexpected(`${size} seaside countries`, wanted, 1);
}

/** Refuses whatever the statement does not allow of an island's borders. O(n). */
export function requireContestIsland(tree: Reconstruction): void {
  requireTolls(tree);
  requireTriangles(tree);
  const { island } = tree;
  const odd = island.borders.find(({ toll }) =>
    !Number.isInteger(toll) || toll > CONTEST.highestToll
  );
  if (odd === undefined) return;
  const ways = waysOut(island, odd.from);
  throw unexpected(
    `a toll of ${odd.toll} between countries ${odd.to} and ${odd.from}, ` +
      `where the routes among ${names(island, ways)} meet`,
    `a whole number from 1 to ${CONTEST.highestToll} under ${option("strict")}`,
    tree.lines?.[ways[2].country - 1],
  );
}
