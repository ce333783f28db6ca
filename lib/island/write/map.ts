/**
 * Draws the island as a map. Each country is a triangle, and a seaside one is an
 * ear, with two sides on the coast. On a large map the borders are bowed into
 * arcs. All this is laid out in a unit circle, and then scaled.
 *
 * There are three layers: the countries, a pill (a rounded box) with each toll,
 * and the names. The text keeps its size, and the island grows to give it room.
 */

import { requireTriangles } from "../contest.ts";
import type { Border, Island, Reconstruction } from "../island.ts";
import { escaped, INK, rounded, shownName, widthOf } from "./svg.ts";

const COLOURS = {
  sea: "#dcecf5",
  seaside: "#f4d58d",
  inland: "#a9cf9b",
  line: "#4a5240",
};
const NAME_SIZE = 18;
const TOLL_SIZE = 13;
/** A toll with more characters than this is rounded. */
const LONGEST_TOLL = 7;
/** The pixels between the coast and a seaside country's name. */
const COAST_GAP = 12;
/** A level name is centred on its point, so that must lie further out. */
const LEVEL_COAST_GAP = 22;
/** The pixels of sea past the longest name, if the names are labels or numbers. */
const SEA_MARGIN = { labels: 12, numbers: 20 };
/** A seaside name is set level, and not turned, if it is this small. */
const LEVEL_NAME = { letters: 3, pixels: 42 };
/** In pixels, however few the countries are. */
const LEAST_RADIUS = { bowed: 280, straight: 220 };

/** Refuses a tree that is not made of triangles. */
export function writeMap(result: Reconstruction): string {
  const { island } = result;
  const { seaside, labels } = island;
  requireTriangles(result);
  const regions = layOut(island);
  const names = regions.map(({ country }) => shownName(country, island));
  const shown = shortened(names);
  const radius = radiusOf(island);
  const widest = Math.max(...shown.map((name) => widthOf(name, NAME_SIZE)));
  const margin = labels ? SEA_MARGIN.labels : SEA_MARGIN.numbers;
  const half = Math.ceil(radius + widest + COAST_GAP + margin);
  const side = 2 * half;
  const inlandSize = isBowed(seaside) ? TOLL_SIZE : NAME_SIZE;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-half} ${-half} ${side} ${side}" ` +
    `width="${side}" height="${side}" role="img" font-family="sans-serif" text-anchor="middle">`,
    `<title>An island with ${seaside} seaside countries</title>`,
    `<rect x="${-half}" y="${-half}" width="${side}" height="${side}" fill="${COLOURS.sea}"/>`,
    `<g stroke="${COLOURS.line}" stroke-width="1.5" stroke-linejoin="round">`,
    ...regions.map((region) => drawCountry(region, seaside, radius)),
    `</g>\n<g font-size="${TOLL_SIZE}" fill="${INK}">`,
    ...regions.flatMap((region) => drawToll(region, radius)),
    `</g>\n<g font-size="${NAME_SIZE}" font-weight="bold" fill="${INK}">`,
    ...regions.map(({ country, centre, corners }, at) =>
      country > seaside
        ? text(`${moveTo(centre, radius)} font-size="${inlandSize}"`, names[at])
        : drawSeasideName(corners[1], shown[at], names[at], radius)
    ),
    "</g>\n</svg>\n",
  ].join("\n");
}

/**
 * The radius at which the tolls stay apart. Each ear gets 2π · radius / n of the
 * coast. That comes to about three pills on a bowed map, and six on a straight one.
 */
function radiusOf({ seaside, borders }: Island): number {
  // There is always room for a toll of three digits.
  const widest = Math.max(
    pillWidth(100),
    ...borders.map(({ toll }) => pillWidth(toll)),
  );
  return isBowed(seaside)
    ? Math.max(LEAST_RADIUS.bowed, seaside * widest / 2)
    : Math.max(LEAST_RADIUS.straight, seaside * widest);
}

function drawCountry(
  { country, corners }: Region,
  seaside: number,
  radius: number,
): string {
  const kind = country <= seaside ? "seaside" : "inland";
  const style = `class="${kind}" fill="${COLOURS[kind]}"`;
  const points = corners.map((corner) => inPixels(corner, radius).join());
  if (!isBowed(seaside)) {
    return `<polygon ${style} points="${points.join(" ")}"/>`;
  }
  const sides = corners.map((corner, from) => {
    const to = (from + 1) % 3;
    // An ear's sides 0-1 and 1-2 are coast, and stay straight. 2-0 is its border.
    const isCoast = kind === "seaside" && to > 0;
    return (isCoast ? "L" : arc(corner, corners[to], radius)) + points[to];
  });
  return `<path ${style} d="M${points[0]}${sides.join("")}Z"/>`;
}

/**
 * An SVG path command, less its end point, for the arc between two corners that
 * meets the coast's circle at right angles.
 */
function arc([ax, ay]: Point, [bx, by]: Point, coastRadius: number): string {
  const isDiameter = Math.hypot(ax + bx, ay + by) < 1e-6;
  if (isDiameter) return "L";
  // Its radius is the tangent of half the angle between its ends, which is
  // sin / (1 + cos). The sign tells which way it bends.
  const tangent = (ax * by - ay * bx) / (1 + ax * bx + ay * by);
  const radius = rounded(Math.abs(tangent) * coastRadius);
  return `A${radius},${radius} 0 0 ${tangent > 0 ? 0 : 1} `;
}

function drawToll({ entry }: Region, radius: number): string[] {
  if (entry === undefined) return [];
  const width = pillWidth(entry.toll);
  const box = `x="${-width / 2}" y="-9" width="${width}" height="18" rx="9"`;
  return [
    `<g class="toll" ${moveTo(entry.at, radius)}>` +
    `<rect ${box} fill="#fff" stroke="${COLOURS.line}"/>` +
    `${text("", shortToll(entry.toll), String(entry.toll))}</g>`,
  ];
}

/** Off the tip of the ear, a short name is level, and a long one points out to sea. */
function drawSeasideName(
  [x, y]: Point,
  shown: string,
  name: string,
  radius: number,
): string {
  const isShort = name.length <= LEVEL_NAME.letters &&
    widthOf(name, NAME_SIZE) < LEVEL_NAME.pixels;
  if (isShort) return text(moveTo([x, y], radius + LEVEL_COAST_GAP), name);
  // In the west a name is turned over, so that it is not upside down.
  const isEast = x > -1e-9;
  const degrees = Math.round(Math.atan2(y, x) * 180 / Math.PI);
  const turn = ` rotate(${isEast ? degrees : degrees + 180})`;
  const move = moveTo([x, y], radius + COAST_GAP, turn);
  return text(`${move} text-anchor="${isEast ? "start" : "end"}"`, shown, name);
}

function moveTo(point: Point, radius: number, turn: string = ""): string {
  return `transform="translate(${inPixels(point, radius).join(" ")})${turn}"`;
}

function inPixels(point: Point, radius: number): number[] {
  return point.map((coordinate) => rounded(coordinate * radius));
}

/** A text element. If less than the `whole` is `shown`, a tooltip has it all. */
function text(
  attributes: string,
  shown: string,
  whole: string = shown,
): string {
  const tooltip = shown === whole ? "" : `<title>${escaped(whole)}</title>`;
  const all = `${attributes} dy="0.35em"`.trimStart();
  return `<text ${all}>${escaped(shown)}${tooltip}</text>`;
}

function shortToll(toll: number): string {
  if (String(toll).length <= LONGEST_TOLL) return String(toll);
  const near = Number(toll.toPrecision(3));
  return String(near).length <= LONGEST_TOLL
    ? String(near)
    : near.toExponential();
}

function pillWidth(toll: number): number {
  return Math.ceil(widthOf(shortToll(toll), TOLL_SIZE)) + 8;
}

/** A name with more letters than this is cut. */
const LONGEST_NAME = 32;
/** The letters that stay before a cut in a name's middle. */
const KEPT_START = 14;

/**
 * Each name as it is to be shown. A long one is cut at its end. If two would then
 * look alike, the cut is tried in the middle, and failing that the name stays whole.
 */
function shortened(names: readonly string[]): string[] {
  const cuts = names.map(cutsOf);
  const uses = Map.groupBy(cuts.flat(), (cut) => cut);
  return names.map((name, at) =>
    cuts[at].find((cut) => uses.get(cut)?.length === 1) ?? name
  );
}

/** The ways to show the name, the best first. */
function cutsOf(name: string): string[] {
  const letters = [...name];
  if (letters.length <= LONGEST_NAME) return [name];
  const keptEnd = LONGEST_NAME - 1 - KEPT_START;
  const part = (from: number, to?: number): string =>
    letters.slice(from, to).join("");
  const atEnd = `${part(0, LONGEST_NAME - 1)}…`;
  const inMiddle = `${part(0, KEPT_START)}…${part(-keptEnd)}`;
  return [atEnd, inMiddle];
}

/** The most seaside countries that a map with straight borders has. */
const MOST_STRAIGHT = 10;

/** x to the right, y down. */
type Point = readonly [x: number, y: number];

/** One country's triangle. */
interface Region {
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
function isBowed(seaside: number): boolean {
  return seaside > MOST_STRAIGHT;
}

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
function layOut(island: Island): Region[] {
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
