/**
 * Draws the island as a map. Each country is a triangle, and a seaside one is an
 * ear, with two sides on the coast. On a large map the borders are bowed into
 * arcs. All this is laid out in a unit circle, and then scaled.
 *
 * There are three layers: the countries, a pill (a rounded box) with each toll,
 * and the names. The text keeps its size, and the island grows to give it room.
 */

import { requireTriangles } from "../contest.ts";
import type { Island, Reconstruction } from "../island.ts";
import { isBowed, layOut, type Point, type Region } from "./map_layout.ts";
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
