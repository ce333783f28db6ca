/**
 * Lays an island out on a regular 2n-gon inside the unit circle. Each seaside
 * country is an ear of two coast sides, in the order of the depth-first walk.
 *
 * The ears of any convex polygon flatten as n grows, until nothing can be seen
 * in them. So on a large map the borders bow inward, as in Poincaré's disc.
 */
import type { Border, Island } from "./island.ts";

const MOST_STRAIGHT = 10;

/** x to the right, y down. */
export type Point = readonly [x: number, y: number];

/** One country's triangle. */
export interface Region {
  readonly country: number;
  /** Clockwise. The last and the first end the border toward the walk's start. */
  readonly corners: readonly [Point, Point, Point];
  /** The roomiest point inside. */
  readonly centre: Point;
  /** That border, and where its toll goes. The first inland country has none. */
  readonly entry?: { readonly toll: number; readonly at: Point };
}

/** Whether a map with this many seaside countries has bowed borders. */
export function isBowed(seaside: number): boolean {
  return seaside > MOST_STRAIGHT;
}

/** Needs three borders at each inland country. O(n). */
export function layOut({ seaside, borders }: Island): Region[] {
  const corner = (ear: number): Point => {
    const angle = 2 * Math.PI * (ear - 0.5) / seaside;
    return [Math.sin(angle), -Math.cos(angle)];
  };
  // For each country, the ears at which the sides beyond it start and end.
  const cuts = Array.from({ length: borders.length + 2 }, (): number[] => []);
  let ear = seaside;
  for (const { from, to } of borders.toReversed()) {
    if (to <= seaside) cuts[to] = [--ear, ear + 0.5, ear + 1];
    if (cuts[from].length === 0) cuts[from] = [cuts[to][2]];
    cuts[from].unshift(cuts[to][0]);
  }
  const bowed = isBowed(seaside);
  const region = (country: number, toll?: number): Region => {
    const [a, b, c] = cuts[country].map(corner);
    // The weights give the incircle's centre: Euclid's, or the disc's own.
    const weigh = (p: Point, q: Point): number =>
      Math.hypot(p[0] - q[0], p[1] - q[1]) ** (bowed ? 2 : 1);
    const [u, v, w] = [weigh(b, c), weigh(a, c), weigh(a, b)];
    const mix = (...weights: number[]): Point =>
      blend([a, b, c], weights, bowed);
    const at = bowed ? mix(u, 0, w) : mix(1, 0, 1);
    const entry = toll === undefined ? undefined : { toll, at };
    return { country, corners: [a, b, c], centre: mix(u, v, w), entry };
  };
  return [
    region(seaside + 1),
    ...borders.map(({ to, toll }: Border): Region => region(to, toll)),
  ];
}

/** A weighted mean; when `bowed`, moved to where straight lines become arcs. */
function blend(points: Point[], weights: number[], bowed: boolean): Point {
  let [x, y, sum] = [0, 0, 0];
  for (const [index, weight] of weights.entries()) {
    x += weight * points[index][0];
    y += weight * points[index][1];
    sum += weight;
  }
  if (bowed) sum += Math.sqrt(sum * sum - x * x - y * y);
  return [x / sum, y / sum];
}
