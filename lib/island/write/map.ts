/**
 * Draws the island as a map. Each country is a triangle, and a seaside one is an
 * ear, with two sides on the coast. On a large map the borders are bowed into
 * arcs. All this is laid out in a unit circle, and then scaled.
 *
 * There are three layers: the countries, a pill (a rounded box) with each toll,
 * and the names. The text keeps its size, and the island grows to give it room.
 */

import { visible } from "../../wording.ts";
import { requireTriangles } from "../contest.ts";
import type { Island, Reconstruction } from "../island.ts";
import { isBowed, layOut, type Point, type Region } from "./map_layout.ts";
import { escaped, rounded, widthOf } from "./svg.ts";

const COLOURS = {
  sea: "#dcecf5",
  seaside: "#f4d58d",
  inland: "#a9cf9b",
  line: "#4a5240",
  text: "#1d2a30",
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
  const names = regions.map(({ country }) =>
    visible(labels?.[country - 1] ?? String(country))
  );
  const shown = shortened(names);
  const radius = radiusOf(island);
  const pen = new Pen(seaside, radius);
  const widest = Math.max(...shown.map((name) => widthOf(name, NAME_SIZE)));
  const margin = labels ? SEA_MARGIN.labels : SEA_MARGIN.numbers;
  const half = Math.ceil(radius + widest + COAST_GAP + margin);
  const side = 2 * half;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-half} ${-half} ${side} ${side}" ` +
    `width="${side}" height="${side}" role="img" font-family="sans-serif" text-anchor="middle">`,
    `<title>An island with ${seaside} seaside countries</title>`,
    `<rect x="${-half}" y="${-half}" width="${side}" height="${side}" fill="${COLOURS.sea}"/>`,
    `<g stroke="${COLOURS.line}" stroke-width="1.5" stroke-linejoin="round">`,
    ...regions.map((region) => pen.drawCountry(region)),
    `</g>\n<g font-size="${TOLL_SIZE}" fill="${COLOURS.text}">`,
    ...regions.flatMap((region) => pen.drawToll(region)),
    `</g>\n<g font-size="${NAME_SIZE}" font-weight="bold" fill="${COLOURS.text}">`,
    ...regions.map((region, index) =>
      region.country > seaside
        ? pen.drawInlandName(region, names[index])
        : pen.drawSeasideName(region, shown[index], names[index])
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

/** Draws the parts of a map at one scale. */
class Pen {
  readonly #seaside: number;
  readonly #radius: number;

  constructor(seaside: number, radius: number) {
    this.#seaside = seaside;
    this.#radius = radius;
  }

  drawCountry({ country, corners }: Region): string {
    const isSeaside = country <= this.#seaside;
    const kind = isSeaside ? "seaside" : "inland";
    const style = `class="${kind}" fill="${COLOURS[kind]}"`;
    const points = corners.map((corner) => this.#inPixels(corner).join());
    if (!isBowed(this.#seaside)) {
      return `<polygon ${style} points="${points.join(" ")}"/>`;
    }
    const sides = corners.map((corner, from) => {
      const to = (from + 1) % 3;
      // An ear's sides 0-1 and 1-2 are coast, and stay straight. 2-0 is its border.
      const isCoast = isSeaside && to > 0;
      return (isCoast ? "L" : this.#arc(corner, corners[to])) + points[to];
    });
    return `<path ${style} d="M${points[0]}${sides.join("")}Z"/>`;
  }

  drawToll({ entry }: Region): string[] {
    if (entry === undefined) return [];
    const width = pillWidth(entry.toll);
    const box = `x="${-width / 2}" y="-9" width="${width}" height="18" rx="9"`;
    return [
      `<g class="toll" transform="${this.#moveTo(entry.at)}">` +
      `<rect ${box} fill="#fff" stroke="${COLOURS.line}"/>` +
      `${text([], shortToll(entry.toll), String(entry.toll))}</g>`,
    ];
  }

  drawInlandName({ centre }: Region, name: string): string {
    const size = isBowed(this.#seaside) ? TOLL_SIZE : NAME_SIZE;
    const style = [
      `transform="${this.#moveTo(centre)}"`,
      `font-size="${size}"`,
    ];
    return text(style, name, name);
  }

  /** Off the tip of the ear, a short name is level, and a long one points out to sea. */
  drawSeasideName({ corners }: Region, shown: string, name: string): string {
    const [x, y] = corners[1];
    const moveOffshore = (gap: number): string => {
      const scale = 1 + gap / this.#radius;
      return this.#moveTo([x * scale, y * scale]);
    };
    const isShort = name.length <= LEVEL_NAME.letters &&
      widthOf(name, NAME_SIZE) < LEVEL_NAME.pixels;
    if (isShort) {
      return text([`transform="${moveOffshore(LEVEL_COAST_GAP)}"`], name, name);
    }
    // In the west a name is turned over, so that it is not upside down.
    const isEast = x > -1e-9;
    const degrees = Math.round(Math.atan2(y, x) * 180 / Math.PI);
    const turn = isEast ? degrees : degrees + 180;
    const style = [
      `transform="${moveOffshore(COAST_GAP)} rotate(${turn})"`,
      `text-anchor="${isEast ? "start" : "end"}"`,
    ];
    return text(style, shown, name);
  }

  #moveTo(point: Point): string {
    return `translate(${this.#inPixels(point).join(" ")})`;
  }

  #inPixels([x, y]: Point): Point {
    return [rounded(x * this.#radius), rounded(y * this.#radius)];
  }

  /**
   * An SVG path command, less its end point, for the arc between two corners
   * that meets the coast's circle at right angles.
   */
  #arc([ax, ay]: Point, [bx, by]: Point): string {
    const isDiameter = Math.hypot(ax + bx, ay + by) < 1e-6;
    if (isDiameter) return "L";
    // Its radius is the tangent of half the angle between its ends, which is
    // sin / (1 + cos). The sign tells which way it bends.
    const tangent = (ax * by - ay * bx) / (1 + ax * bx + ay * by);
    const radius = rounded(Math.abs(tangent) * this.#radius);
    return `A${radius},${radius} 0 0 ${tangent > 0 ? 0 : 1} `;
  }
}

/** A text element. If less than the `whole` is `shown`, a tooltip has it all. */
function text(
  attributes: readonly string[],
  shown: string,
  whole: string,
): string {
  const tooltip = shown === whole ? "" : `<title>${escaped(whole)}</title>`;
  const all = [...attributes, 'dy="0.35em"'].join(" ");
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
