/**
 * Finds where text has room in a triangle whose corners are on the unit circle: at
 * its centre, or on one of its sides.
 *
 * With straight sides, each of those points is a weighted mean of the corners. A
 * bowed side is an arc that meets the circle at right angles. There the point is
 * again a weighted mean, which `bowedMean` then pulls inward as the sides are.
 *
 * The straight picture is Klein's model of hyperbolic geometry, and the bowed one
 * is Poincaré's. Two facts of that geometry give the weights. In them wa is the
 * weight of corner a, and |ab| is the straight distance from a to b.
 *
 * 1. All such triangles are congruent. Two means are at the same spot of their
 *    triangles if wa · wb · |ab|² is the same in both, side for side.
 * 2. The hyperbolic position of a mean along the side ab is log(wa / wb) / 2.
 */

/** x to the right, y down. */
export type Point = readonly [x: number, y: number];

/** Along a straight line. */
export function distance([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(ax - bx, ay - by);
}

/** The incentre, for which each corner's weight is the length of the opposite side. */
export function straightCentre(a: Point, b: Point, c: Point): Point {
  const sides = [distance(b, c), distance(a, c), distance(a, b)];
  return straightMean([a, b, c], sides);
}

/**
 * The hyperbolic incentre. In an equilateral triangle the three products of fact 1
 * are equal, by symmetry. Weighting each corner by the square of the opposite side
 * makes them so in any: each is then |bc|² · |ac|² · |ab|².
 */
export function bowedCentre(a: Point, b: Point, c: Point): Point {
  const sides = [distance(b, c), distance(a, c), distance(a, b)];
  return bowedMean([a, b, c], sides.map((side) => side * side));
}

/** Halfway along the straight side ab. */
export function straightMiddle(a: Point, b: Point): Point {
  return straightMean([a, b], [1, 1]);
}

/** Halfway along the bowed side ab. */
export function bowedMiddle(a: Point, b: Point): Point {
  return bowedMean([a, b], [1, 1]);
}

/**
 * The point of the bowed side ab where the triangles on both sides of it, abc and
 * abd, are widest. Each is widest where its incircle touches ab, so this is halfway
 * between those two points.
 *
 * The incircle of abc touches ab at the weights |bc|² and |ac|², which a and b have
 * in `bowedCentre`. That of abd touches at |bd|² and |ad|². By fact 2, halfway
 * between the two, each weight is the geometric mean of its two values.
 */
export function roomiestPoint(a: Point, b: Point, c: Point, d: Point): Point {
  const weightOfA = distance(b, c) * distance(b, d);
  const weightOfB = distance(a, c) * distance(a, d);
  return bowedMean([a, b], [weightOfA, weightOfB]);
}

function straightMean(
  points: readonly Point[],
  weights: readonly number[],
): Point {
  const { x, y, total } = weightedSum(points, weights);
  return [x / total, y / total];
}

/**
 * Where the straight mean p goes when the map is bowed: to p / (1 + √(1 - |p|²)).
 * That takes each point of a straight border onto its arc, and so (0.8, 0) to
 * (0.5, 0). It is the change from Klein's disc to Poincaré's.
 */
function bowedMean(
  points: readonly Point[],
  weights: readonly number[],
): Point {
  const { x, y, total } = weightedSum(points, weights);
  const divisor = total + Math.sqrt(total * total - x * x - y * y);
  return [x / divisor, y / divisor];
}

function weightedSum(
  points: readonly Point[],
  weights: readonly number[],
): { x: number; y: number; total: number } {
  let [x, y, total] = [0, 0, 0];
  for (const [index, weight] of weights.entries()) {
    x += weight * points[index][0];
    y += weight * points[index][1];
    total += weight;
  }
  return { x, y, total };
}
