/**
 * Draws the island as a map. Each country is a triangle, and a seaside one is an
 * ear, with two sides on the coast. On a large map the borders are bowed into
 * arcs. `map_layout.ts` places all this in a unit circle, and this file scales it.
 *
 * There are three layers: the countries, a pill (a rounded box) with each toll,
 * and the names. The text keeps its size, and the island grows to give it room.
 */

import { visible } from "../../wording.ts";
import type { Island, Reconstruction } from "../island.ts";
import { isBowed, layOut, type Point, type Region } from "./map_layout.ts";
import { requireTriangles } from "../contest/shape.ts";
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
/** A name with more letters than this is cut. */
const LONGEST_NAME = 32;
/** The letters that stay before a cut in a name's middle. */
const KEPT_START = 14;
/** A toll with more characters than this is rounded. */
const LONGEST_TOLL = 7;
/** The pixels between the coast and a seaside country's name. */
const COAST_GAP = 12;
/** A seaside name is set level, and not turned, if it is this small. */
const LEVEL_NAME = { letters: 3, pixels: 42 };
/** In pixels, however few the countries are. */
const LEAST_RADIUS = { bowed: 280, straight: 220 };

/** O(n). Refuses a tree that is not made of triangles. */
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
  const widest = Math.max(
    ...shown.map((name) => widthOf(name, NAME_SIZE)),
  );
  const half = Math.ceil(radius + widest + 2 * COAST_GAP + (labels ? 0 : 8));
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
      pen.drawName(region, shown[index], names[index])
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
    const [x, y] = this.#inPixels(entry.at);
    const width = pillWidth(entry.toll);
    const box = `x="${-width / 2}" y="-9" width="${width}" height="18" rx="9"`;
    return [
      `<g class="toll" transform="translate(${x} ${y})">` +
      `<rect ${box} fill="#fff" stroke="${COLOURS.line}"/>` +
      `${text("", shortToll(entry.toll), String(entry.toll))}</g>`,
    ];
  }

  /**
   * An inland name stands in its country, and a seaside one off the tip of its
   * ear. There a short name is level, and a long one points out to sea.
   */
  drawName(
    { country, corners, centre }: Region,
    shown: string,
    name: string,
  ): string {
    if (country > this.#seaside) {
      const move = `translate(${this.#inPixels(centre).join(" ")})`;
      const size = isBowed(this.#seaside) ? TOLL_SIZE : NAME_SIZE;
      return text(` transform="${move}" font-size="${size}"`, name, name);
    }
    const [x, y] = corners[1];
    const isShort = name.length <= LEVEL_NAME.letters &&
      widthOf(name, NAME_SIZE) < LEVEL_NAME.pixels;
    // A level name is centred on its point, so that must lie further out.
    const gap = COAST_GAP + (isShort ? 10 : 0);
    const scale = 1 + gap / this.#radius;
    const move = `translate(${
      this.#inPixels([x * scale, y * scale]).join(" ")
    })`;
    if (isShort) return text(` transform="${move}"`, name, name);
    // In the west a name is turned over, so that it is not upside down.
    const isEast = x > -1e-9;
    const turn = Math.round(Math.atan2(y, x) * 180 / Math.PI) +
      (isEast ? 0 : 180);
    const anchor = isEast ? "start" : "end";
    const style =
      ` transform="${move} rotate(${turn})" text-anchor="${anchor}"`;
    return text(style, shown, name);
  }

  #inPixels([x, y]: Point): Point {
    return [rounded(x * this.#radius), rounded(y * this.#radius)];
  }

  /**
   * An SVG path command, less its end point, for the arc between two corners
   * that meets the coast's circle at right angles.
   */
  #arc([ax, ay]: Point, [bx, by]: Point): string {
    // Its radius is the tangent of half the angle between its ends.
    const tangent = (ax * by - ay * bx) / (1 + ax * bx + ay * by);
    const isDiameter = Math.hypot(ax + bx, ay + by) < 1e-6;
    const radius = rounded(Math.abs(tangent) * this.#radius);
    return isDiameter
      ? "L"
      : `A${radius},${radius} 0 0 ${tangent > 0 ? 0 : 1} `;
  }
}

/** A text element. If less than the `whole` is `shown`, a tooltip has it all. */
function text(attributes: string, shown: string, whole: string): string {
  const tooltip = shown === whole ? "" : `<title>${escaped(whole)}</title>`;
  return `<text${attributes} dy="0.35em">${escaped(shown)}${tooltip}</text>`;
}

/**
 * Cuts each long name at its end. If two would then look alike, it tries a cut
 * in the middle, and failing that leaves the name whole.
 */
function shortened(names: readonly string[]): string[] {
  const cuts = names.map(cutsOf);
  const uses = Map.groupBy(cuts.flat(), (cut) => cut);
  return names.map((name, at) =>
    cuts[at].find((cut) => uses.get(cut)?.length === 1) ?? name
  );
}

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
