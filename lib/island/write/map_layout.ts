/**
 * Lays an island out on a regular 2n-gon inside the unit circle. Each seaside
 * country is an ear of two coast sides.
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
export function layOut(island: Island): Region[] {
  const { seaside, borders } = island;
  const bowed = isBowed(seaside);
  const cuts = cutsOf(island);
  const corner = (cut: number): Point => {
    const angle = 2 * Math.PI * (cut % seaside - 0.5) / seaside;
    return [Math.sin(angle), -Math.cos(angle)];
  };
  const region = (country: number): Region => {
    const [a, b, c] = cuts[country].map(corner);
    // These weights give the incircle's centre: Euclid's, or the disc's own.
    const weights = [gap(b, c), gap(a, c), gap(a, b)].map(
      (side) => bowed ? side * side : side,
    );
    const centre = blend([a, b, c], weights, bowed);
    return { country, corners: [a, b, c], centre };
  };
  const entered = ({ from, to, toll }: Border): Region => {
    const [a, b, c] = cuts[to].map(corner);
    const apex = cuts[from].map(corner).find((point) =>
      gap(point, a) > 0 && gap(point, c) > 0
    ) as Point;
    // Long bowed borders crowd at their ends. There is most room halfway
    // between the points at which the two countries' incircles touch.
    const weights = bowed && cuts[to][2] - cuts[to][0] > 2
      ? [gap(b, c) * gap(apex, c), gap(b, a) * gap(apex, a)]
      : [1, 1];
    return {
      ...region(to),
      entry: { toll, at: blend([a, c], weights, bowed) },
    };
  };
  return [region(seaside + 1), ...borders.map(entered)];
}

/**
 * Each country's corners, in ears along the coast. The smaller side of a
 * country comes first, so that a chain of them opens like a fan.
 */
function cutsOf({ seaside, borders }: Island): number[][] {
  const ears = new Int32Array(borders.length + 2).fill(1, 1, seaside + 1);
  const sides = Array.from(ears, (): number[] => []);
  for (const { from, to } of borders.toReversed()) {
    ears[from] += ears[to];
    sides[from].unshift(to);
  }
  const starts = new Int32Array(ears.length);
  const cuts: number[][] = [];
  // An inland country's number is above that of the one it is entered from.
  for (let inland = seaside + 1; inland < ears.length; inland++) {
    cuts[inland] = [starts[inland]];
    sides[inland].sort((a, b) => ears[a] - ears[b]);
    for (const side of sides[inland]) {
      const start = starts[side] = cuts[inland][cuts[inland].length - 1];
      cuts[inland].push(start + ears[side]);
      if (side <= seaside) cuts[side] = [start, start + 0.5, start + 1];
    }
  }
  return cuts;
}

function gap([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(ax - bx, ay - by);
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
