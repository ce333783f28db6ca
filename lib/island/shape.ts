/** Tells the statement's islands from the other trees. Each check is O(n). */
import { InputError, unexpected } from "../input_error.ts";
import { CONTEST } from "../limits.ts";
import { listed } from "../wording.ts";
import {
  type Border,
  countryName,
  type Island,
  type Reconstruction,
} from "./island.ts";
import { lastPlace, roundTo } from "./precision.ts";

const OTHER_FORMAT = "It is a valid tree, which --format newick prints.";

/** Refuses a tree in which more than three borders meet. */
export function requireTriangles(tree: Reconstruction): void {
  const { seaside, borders } = tree.island;
  if (borders.length === 2 * seaside - 3) return;
  const degrees = new Int32Array(borders.length + 2);
  for (const { from, to } of borders) {
    degrees[from]++;
    degrees[to]++;
  }
  const crowded = degrees.findIndex((degree: number): boolean => degree > 3);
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
  const free = island.borders.find(({ toll }: Border): boolean => toll === 0);
  if (free === undefined) return;
  const ways = waysOut(island, free.from);
  const middle =
    ways.find(({ country }: Way): boolean => country === free.to) ??
      ways[0];
  const [a, b] = ways.filter((way: Way): boolean => way !== middle);
  throw new InputError(
    `found ${cell(island, a, b)}, which gives country ` +
      `${names(island, [middle])} a zero toll: ${cell(island, a, middle)} ` +
      `and ${cell(island, middle, b)}. An island requires less than their ` +
      `sum, so that every toll is above 0.\n${OTHER_FORMAT}`,
    tree.lines?.[Math.max(middle.country, b.country) - 1],
  );
}

/** Refuses a size outside the statement's bounds. O(1). */
export function requireContestSize(size: number, line: number): void {
  const { fewestCountries, mostCountries } = CONTEST;
  if (size >= fewestCountries && size <= mostCountries) return;
  const wanted = `${fewestCountries} to ${mostCountries} under --strict`;
  throw unexpected(`${size} seaside countries`, wanted, line);
}

/** Refuses whatever the statement does not allow of an island's borders. */
export function requireContestIsland(tree: Reconstruction): void {
  requireTolls(tree);
  requireTriangles(tree);
  const { island } = tree;
  const odd = island.borders.find(({ toll }: Border): boolean =>
    !Number.isInteger(toll) || toll > CONTEST.highestToll
  );
  if (odd === undefined) return;
  const ways = waysOut(island, odd.from);
  throw unexpected(
    `a toll of ${odd.toll} between countries ${odd.to} and ${odd.from}, ` +
      `where the routes among ${names(island, ways)} meet`,
    `a whole number from 1 to ${CONTEST.highestToll} under --strict`,
    tree.lines?.[ways[2].country - 1],
  );
}

/** A seaside country, and how far it is from some inland one. */
interface Way {
  readonly country: number;
  readonly length: number;
}

/** The lowest seaside country across each border of `inland`, lowest first. */
function waysOut({ seaside, borders }: Island, inland: number): Way[] {
  const depth = new Float64Array(borders.length + 2);
  depth[seaside + 1] = borders[0].toll;
  const ways: Way[] = [];
  let isLooking = false;
  for (const { from, to, toll } of borders.slice(1)) {
    depth[to] = depth[from] + toll;
    isLooking ||= from === inland;
    if (!isLooking || to > seaside) continue;
    ways.push({ country: to, length: depth[to] - depth[inland] });
    isLooking = false;
  }
  return [{ country: 1, length: depth[inland] }, ...ways];
}

function total(ways: readonly Way[]): number {
  const sum = ways.reduce((s: number, way: Way): number => s + way.length, 0);
  return Number.isInteger(sum) ? sum : roundTo(lastPlace(sum) + 2, sum);
}

function cell({ labels }: Island, a: Way, b: Way): string {
  const pair = [countryName(a.country, labels), countryName(b.country, labels)];
  return `d(${pair.join(",")}) = ${total([a, b])}`;
}

function names({ labels }: Island, ways: readonly Way[]): string {
  return listed(
    ways.map((way: Way): string => countryName(way.country, labels)),
  );
}
