/**
 * Lays an island out on a regular 2n-gon inside the unit circle. Each seaside
 * country is an ear: a triangle with two sides on the coast. Each border cuts
 * off the run of ears that lie beyond it, which fixes the inland triangles.
 *
 * The ears of any convex polygon flatten as n grows, until nothing can be seen
 * in them. So on a large map the borders bow inward, as in Poincaré's disc.
 */
import type { Border, Island } from "../island.ts";

const MOST_STRAIGHT = 10;

/** x to the right, y down. */
export type Point = readonly [x: number, y: number];

/** One country's triangle. */
export interface Region {
  readonly country: number;
  /** Clockwise. A seaside country's middle corner is the tip of its ear. */
  readonly corners: readonly [Point, Point, Point];
  /** The roomiest point inside. */
  readonly centre: Point;
  /**
   * The border by which the walk enters, from the last corner to the first, and
   * where its toll goes. The first inland country has none.
   */
  readonly entry?: { readonly toll: number; readonly at: Point };
}

/** Whether a map with this many seaside countries has bowed borders. */
export function isBowed(seaside: number): boolean {
  return seaside > MOST_STRAIGHT;
}

/** Needs three borders at each inland country. O(n). */
export function layOut(island: Island): Region[] {
  const { seaside, borders } = island;
  const bowed = isBowed(seaside);
  const places = cornerPlaces(island);

  function pointAt(place: number): Point {
    // Less a half, so that the tip of the first ear points straight up.
    const angle = 2 * Math.PI * (place % seaside - 0.5) / seaside;
    return [Math.sin(angle), -Math.cos(angle)];
  }

  function regionOf(country: number): Region {
    const [a, b, c] = places[country].map(pointAt);
    // Weighting each corner by the side opposite gives the incircle's centre.
    // In the disc it takes the squares of the sides.
    const sides = [distance(b, c), distance(a, c), distance(a, b)];
    const weights = sides.map((side) => bowed ? side * side : side);
    const centre = weightedMean([a, b, c], weights, bowed);
    return { country, corners: [a, b, c], centre };
  }

  function placeOfToll({ from, to }: Border): Point {
    const [a, inner, c] = places[to].map(pointAt);
    const earsBeyond = places[to][2] - places[to][0];
    if (!bowed || earsBeyond <= 2) return weightedMean([a, c], [1, 1], bowed);
    // Long bowed borders crowd at their ends. There is most room halfway
    // between the points at which the two countries' incircles touch.
    const [outer] = places[from].map(pointAt).filter((corner) =>
      distance(corner, a) > 0 && distance(corner, c) > 0
    );
    const weights = [c, a].map((end) =>
      distance(inner, end) * distance(outer, end)
    );
    return weightedMean([a, c], weights, bowed);
  }

  const entered = borders.map((border) => ({
    ...regionOf(border.to),
    entry: { toll: border.toll, at: placeOfToll(border) },
  }));
  return [regionOf(seaside + 1), ...entered];
}

/**
 * By country: the places of its corners along the coast, counted in ears. The
 * first ear has 0, 0.5 and 1. Of the countries beyond an inland one, that with
 * fewer ears comes first, so that a chain of them opens like a fan.
 */
function cornerPlaces({ seaside, borders }: Island): number[][] {
  const ears = new Int32Array(borders.length + 2).fill(1, 1, seaside + 1);
  const beyond = Array.from(ears, (): number[] => []);
  for (const { from, to } of borders.toReversed()) {
    ears[from] += ears[to];
    beyond[from].unshift(to);
  }
  const places: number[][] = [];
  places[seaside + 1] = [0];
  // An inland country's number is above that of the one it is entered from, so
  // its first corner is known when its turn comes.
  for (let inland = seaside + 1; inland < ears.length; inland++) {
    let [place] = places[inland];
    for (const next of beyond[inland].sort((a, b) => ears[a] - ears[b])) {
      places[next] = next > seaside ? [place] : [place, place + 0.5, place + 1];
      place += ears[next];
      places[inland].push(place);
    }
  }
  return places;
}

function distance([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(ax - bx, ay - by);
}

/** When `bowed`, the mean moves toward the centre, just as the borders do. */
function weightedMean(
  points: readonly Point[],
  weights: readonly number[],
  bowed: boolean,
): Point {
  let [x, y, sum] = [0, 0, 0];
  for (const [index, weight] of weights.entries()) {
    x += weight * points[index][0];
    y += weight * points[index][1];
    sum += weight;
  }
  // From Klein's disc to Poincaré's, a point p goes to p / (1 + √(1 - |p|²)).
  if (bowed) sum += Math.sqrt(sum * sum - x * x - y * y);
  return [x / sum, y / sum];
}
