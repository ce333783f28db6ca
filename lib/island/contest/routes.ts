/** Describes an inland country by the routes that meet there, for a refusal. */
import { listed } from "../../wording.ts";
import { countryName, type Island } from "../island.ts";
import { cellName } from "../matrix.ts";
import { lastPlace, roundTo } from "../precision.ts";

/** A seaside country, and how far it is from some inland one. */
export interface Way {
  readonly country: number;
  readonly length: number;
}

/** The lowest seaside country across each border of `inland`, lowest first. O(n). */
export function waysOut({ seaside, borders }: Island, inland: number): Way[] {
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

/** The lengths of the ways, added up. */
export function total(ways: readonly Way[]): number {
  const sum = ways.reduce((s, way) => s + way.length, 0);
  return Number.isInteger(sum) ? sum : roundTo(lastPlace(sum) + 2, sum);
}

/** The cell of the matrix that two ways make. */
export function cell({ labels }: Island, a: Way, b: Way): string {
  return `${cellName(a.country - 1, b.country - 1, labels)} = ${total([a, b])}`;
}

/** The countries at which the ways end. */
export function names({ labels }: Island, ways: readonly Way[]): string {
  return listed(
    ways.map((way) => countryName(way.country, labels)),
  );
}
