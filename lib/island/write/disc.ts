/**
 * Finds where text has room in a triangle whose corners are on the unit circle.
 * Each such point is a weighted mean of the corners.
 *
 * A bowed side is an arc that meets the circle at right angles. Those arcs are the
 * lines of Poincaré's disc, a model of hyperbolic geometry. Two facts about it
 * give the weights, where wa is the weight of corner a, and |ab| the straight
 * distance from a to b.
 *
 * 1. Some motion of the disc takes any such triangle to an equilateral one, and
 *    a mean moves with it if wa · wb · |ab|² stays the same for each side.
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
 * The point of the bowed side ab that is halfway between those at which the
 * incircles of abc and abd touch it. The first touches at the weights of its
 * centre without c's, which are |bc|² and |ac|², and the second likewise. By fact
 * 2, halfway between them each weight is the geometric mean of its two values.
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
