import { visible } from "../../wording.ts";
import type { Reconstruction } from "../island.ts";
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
const LONGEST_NAME = 32;
const KEPT_START = 14;
const COAST_GAP = 12;

/** The island's map, in O(n²). Refuses a tree that is not made of triangles. */
export function writeMap(tree: Reconstruction): string {
  const { seaside, labels, borders } = tree.island;
  requireTriangles(tree);
  const regions = layOut(tree.island);
  const names = regions.map(({ country }) =>
    visible(labels?.[country - 1] ?? String(country))
  );
  const shown = shortened(names);
  const tollWidth = Math.max(
    pillWidth(100),
    ...borders.map(({ toll }) => pillWidth(toll)),
  );
  // Three tolls' widths of coast for each ear keep the labels apart.
  const radius = isBowed(seaside)
    ? Math.max(280, seaside * tollWidth / 2)
    : Math.max(220, seaside * tollWidth);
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
    ...regions.map((region) => pen.land(region)),
    `</g>\n<g font-size="${TOLL_SIZE}" fill="${COLOURS.text}">`,
    ...regions.flatMap((region) => pen.toll(region)),
    `</g>\n<g font-size="${NAME_SIZE}" font-weight="bold" fill="${COLOURS.text}">`,
    ...regions.map((region, index) =>
      pen.name(region, shown[index], names[index])
    ),
    "</g>\n</svg>\n",
  ].join("\n");
}

/** Draws the parts of a map at one scale. */
class Pen {
  readonly #seaside: number;
  readonly #radius: number;

  constructor(seaside: number, radius: number) {
    this.#seaside = seaside;
    this.#radius = radius;
  }

  land({ country, corners }: Region): string {
    const isSeaside = country <= this.#seaside;
    const kind = isSeaside ? "seaside" : "inland";
    const style = `class="${kind}" fill="${COLOURS[kind]}"`;
    const points = corners.map((corner) => this.#place(corner).join());
    if (!isBowed(this.#seaside)) {
      return `<polygon ${style} points="${points.join(" ")}"/>`;
    }
    const sides = [1, 2, 0].map((to, from) =>
      (isSeaside && to > 0 ? "L" : this.#arc(corners[from], corners[to])) +
      points[to]
    );
    return `<path ${style} d="M${points[0]}${sides.join("")}Z"/>`;
  }

  toll({ entry }: Region): string[] {
    if (entry === undefined) return [];
    const [x, y] = this.#place(entry.at);
    const width = pillWidth(entry.toll);
    const box = `x="${-width / 2}" y="-9" width="${width}" height="18" rx="9"`;
    return [
      `<g class="toll" transform="translate(${x} ${y})">` +
      `<rect ${box} fill="#fff" stroke="${COLOURS.line}"/>` +
      `${text("", shortToll(entry.toll), String(entry.toll))}</g>`,
    ];
  }

  /** An inland name stands in its country; a seaside one, off its cape. */
  name(
    { country, corners: [, [x, y]], centre }: Region,
    shown: string,
    name: string,
  ): string {
    if (country > this.#seaside) {
      const move = `translate(${this.#place(centre).join(" ")})`;
      const size = isBowed(this.#seaside) ? TOLL_SIZE : NAME_SIZE;
      return text(` transform="${move}" font-size="${size}"`, name, name);
    }
    const isShort = name.length <= 3 && widthOf(name, NAME_SIZE) < 42;
    const gap = COAST_GAP + (isShort ? 10 : 0);
    const scale = 1 + gap / this.#radius;
    const move = `translate(${this.#place([x * scale, y * scale]).join(" ")})`;
    if (isShort) return text(` transform="${move}"`, name, name);
    const isEast = x > -1e-9;
    const turn = Math.round(Math.atan2(y, x) * 180 / Math.PI) +
      (isEast ? 0 : 180);
    const anchor = isEast ? "start" : "end";
    const style =
      ` transform="${move} rotate(${turn})" text-anchor="${anchor}"`;
    return text(style, shown, name);
  }

  #place([x, y]: Point): Point {
    return [rounded(x * this.#radius), rounded(y * this.#radius)];
  }

  /** The command for an arc that meets the coast's circle at right angles. */
  #arc([ax, ay]: Point, [bx, by]: Point): string {
    const tangent = (ax * by - ay * bx) / (1 + ax * bx + ay * by);
    const isDiameter = Math.hypot(ax + bx, ay + by) < 1e-6;
    const radius = rounded(Math.abs(tangent) * this.#radius);
    return isDiameter
      ? "L"
      : `A${radius},${radius} 0 0 ${tangent > 0 ? 0 : 1} `;
  }
}

/** What does not fit is kept whole in a tooltip. */
function text(attributes: string, shown: string, whole: string): string {
  const tooltip = shown === whole ? "" : `<title>${escaped(whole)}</title>`;
  return `<text${attributes} dy="0.35em">${escaped(shown)}${tooltip}</text>`;
}

/** Cuts out a part of each long name, but not a part that tells two apart. */
function shortened(names: readonly string[]): string[] {
  const spellings = names.map((name) => [...name]);
  const cuts = (letters: string[]): string[] => {
    if (letters.length <= LONGEST_NAME) return [letters.join("")];
    const [start, end] = [
      letters.slice(0, KEPT_START),
      letters.slice(KEPT_START + 1 - LONGEST_NAME),
    ];
    return [
      `${letters.slice(0, LONGEST_NAME - 1).join("")}…`,
      `${start.join("")}…${end.join("")}`,
    ];
  };
  const choices = spellings.map(cuts);
  return choices.map((own, index) =>
    own.find((cut) =>
      choices.every((other) => other === own || !other.includes(cut))
    ) ??
      names[index]
  );
}

function shortToll(toll: number): string {
  if (String(toll).length <= 7) return String(toll);
  const near = Number(toll.toPrecision(3));
  return String(near).length <= 7 ? String(near) : near.toExponential();
}

function pillWidth(toll: number): number {
  return Math.ceil(widthOf(shortToll(toll), TOLL_SIZE)) + 8;
}
