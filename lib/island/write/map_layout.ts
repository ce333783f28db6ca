/**
 * Lays an island of n seaside countries out as triangles whose corners are all on
 * the unit circle. A corner's position is measured clockwise, and a full turn is
 * n. Each seaside country is an ear: a triangle that spans one unit, with two sides
 * on the coast. A border spans the ears that lie beyond it, as seen from the first
 * inland country, n + 1. That fixes the inland triangles.
 *
 * Say that country 5 borders 1, 2 and 6, and that 6 borders 3 and 4. The corners
 * are then at these positions, where 4 is the same point as 0:
 *
 *     1: 0, 0.5, 1      3: 2, 2.5, 3      5: 0, 1, 2
 *     2: 1, 1.5, 2      4: 3, 3.5, 4      6: 2, 3, 4
 *
 * As n grows, the ears flatten until nothing can be seen in them. So a large map
 * keeps the corners, but bows each border inward to an arc.
 */

import type { Border, Island } from "../island.ts";

/** The most seaside countries that a map with straight borders has. */
const MOST_STRAIGHT = 10;

/** x to the right, y down. */
export type Point = readonly [x: number, y: number];

/** One country's triangle. */
export interface Region {
  readonly country: number;
  /** Clockwise. A seaside country's middle corner is the tip of its ear. */
  readonly corners: readonly [Point, Point, Point];
  /** The point that is equally far from its sides, where a name has room. */
  readonly centre: Point;
  /**
   * The toll of the border that leads `to` this country, and where to write it.
   * That border joins the last corner to the first. Country n + 1 has none.
   */
  readonly entry?: { readonly toll: number; readonly at: Point };
}

/** Whether a map with this many seaside countries has bowed borders. */
export function isBowed(seaside: number): boolean {
  return seaside > MOST_STRAIGHT;
}

/** Every country's triangle. Needs three borders at each inland country. */
export function layOut(island: Island): Region[] {
  const { seaside, borders } = island;
  const bowed = isBowed(seaside);
  const positions = cornerPositions(island);

  function pointAt(position: number): Point {
    // Taking off a half makes the tip of the first ear point straight up.
    const angle = 2 * Math.PI * (position % seaside - 0.5) / seaside;
    return [Math.sin(angle), -Math.cos(angle)];
  }

  function regionOf(country: number): Region {
    const [a, b, c] = positions[country].map(pointAt);
    const centre = incentre(a, b, c, bowed);
    return { country, corners: [a, b, c], centre };
  }

  function tollPoint({ from, to }: Border): Point {
    // The border runs from `start` to `end`. The triangle on each side of it has
    // one more corner, its apex.
    const [start, apexOfTo, end] = positions[to].map(pointAt);
    const earsBeyond = positions[to][2] - positions[to][0];
    if (!bowed || earsBeyond <= 2) return mean([start, end], [1, 1], bowed);
    // The middle of a longer arc may be close beside another arc, with no room for
    // text. A shared corner is the very same point, since `pointAt` turns n into 0.
    const [apexOfFrom] = positions[from].map(pointAt).filter((corner) =>
      distance(corner, start) > 0 && distance(corner, end) > 0
    );
    return roomiestPoint(start, end, apexOfTo, apexOfFrom);
  }

  const entered = borders.map((border) => ({
    ...regionOf(border.to),
    entry: { toll: border.toll, at: tollPoint(border) },
  }));
  return [regionOf(seaside + 1), ...entered];
}

/**
 * By country: the positions of its corners, as in the table above. Country n + 1
 * spans the whole circle, so its list ends with a fourth, n, which is its first
 * corner again.
 */
function cornerPositions({ seaside, borders }: Island): number[][] {
  /** By country: how many ears it spans. A seaside country spans just its own. */
  const ears = new Int32Array(borders.length + 2).fill(1, 1, seaside + 1);
  const children = Array.from(ears, (): number[] => []);
  for (const { from, to } of borders.toReversed()) {
    ears[from] += ears[to];
    children[from].unshift(to);
  }

  // An inland country's children share out its span. Its first corner is where
  // that starts, and it gains another where each child's share ends. A parent
  // has a lower number than its inland children, so it sets their starts in time.
  const positions: number[][] = [];
  positions[seaside + 1] = [0];
  for (let inland = seaside + 1; inland < ears.length; inland++) {
    let [start] = positions[inland];
    // With the smaller child first, a chain of countries opens like a fan.
    children[inland].sort((a, b) => ears[a] - ears[b]);
    for (const child of children[inland]) {
      const end = start + ears[child];
      positions[child] = child > seaside ? [start] : [start, start + 0.5, end];
      positions[inland].push(end);
      start = end;
    }
  }
  return positions;
}

/*
 * The rest finds where text has room in a triangle: at its centre, or on one of
 * its sides.
 *
 * With straight sides, each of those points is a weighted mean of the corners. A
 * bowed side is an arc that meets the circle at right angles. There the point is
 * again a weighted mean, which is then pulled inward as the sides are.
 *
 * The straight picture is Klein's model of hyperbolic geometry, and the bowed one
 * is Poincaré's. Two facts of that geometry give the weights. In them wa is the
 * weight of corner a, and |ab| is the straight distance from a to b.
 *
 * 1. All such triangles are congruent. Two means are at the same spot of their
 *    triangles if wa · wb · |ab|² is the same in both, side for side.
 * 2. The hyperbolic position of a mean along the side ab is log(wa / wb) / 2.
 */

/** Along a straight line. */
function distance([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(ax - bx, ay - by);
}

/**
 * With straight sides, each corner's weight is the length of the opposite side. With
 * bowed ones it is the square of that. In an equilateral triangle the three products
 * of fact 1 are equal, by symmetry, and those weights make them so in any: each is
 * then |bc|² · |ac|² · |ab|².
 */
function incentre(a: Point, b: Point, c: Point, bowed: boolean): Point {
  const sides = [distance(b, c), distance(a, c), distance(a, b)];
  const weights = bowed ? sides.map((side) => side * side) : sides;
  return mean([a, b, c], weights, bowed);
}

/**
 * The point of the bowed side ab where the triangles on both sides of it, abc and
 * abd, are widest. Each is widest where its incircle touches ab, so this is halfway
 * between those two points.
 *
 * The incircle of abc touches ab at the weights |bc|² and |ac|², which a and b have
 * in `incentre`. That of abd touches at |bd|² and |ad|². By fact 2, halfway
 * between the two, each weight is the geometric mean of its two values.
 */
function roomiestPoint(a: Point, b: Point, c: Point, d: Point): Point {
  const weightOfA = distance(b, c) * distance(b, d);
  const weightOfB = distance(a, c) * distance(a, d);
  return mean([a, b], [weightOfA, weightOfB], true);
}

/**
 * The weighted mean p or, on a bowed map, p / (1 + √(1 - |p|²)). That takes each
 * point of a straight border onto its arc, and so (0.8, 0) to (0.5, 0). It is the
 * change from Klein's disc to Poincaré's.
 */
function mean(points: Point[], weights: number[], bowed: boolean): Point {
  let [x, y, total] = [0, 0, 0];
  for (const [index, weight] of weights.entries()) {
    x += weight * points[index][0];
    y += weight * points[index][1];
    total += weight;
  }
  if (bowed) total += Math.sqrt(total * total - x * x - y * y);
  return [x / total, y / total];
}
