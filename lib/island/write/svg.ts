/**
 * The parts of an SVG picture: text, lines and coordinates. A figure is a page of
 * blocks, each drawn from its own corner, and set one under another.
 */

import { visible } from "../../wording.ts";
import type { Island } from "../island.ts";

export const TEXT_SIZE = 13;
export const ROW_HEIGHT = 18;
export const INK = "#1d2a30";
export const MARGIN = 16;

/** A part of a figure, with its top left corner at 0,0. */
export interface Block {
  readonly width: number;
  readonly height: number;
  readonly elements: readonly string[];
}

/** An SVG element's attributes. They are not escaped, so must hold no user's text. */
type Attributes = Readonly<Record<string, string | number>>;

/** The whole SVG file, with the caption first. That is its title too, for a screen reader. */
export function page(
  caption: readonly string[],
  below: readonly Block[],
): string {
  const blocks = [paragraph(caption), ...below];
  const widest = Math.max(...blocks.map(({ width }) => width));
  const width = Math.ceil(widest) + 2 * MARGIN;
  const groups: string[] = [];
  let top = MARGIN;
  for (const { height, elements } of blocks) {
    if (elements.length === 0) continue;
    const move = `translate(${MARGIN} ${top})`;
    groups.push(`<g transform="${move}">\n${elements.join("\n")}\n</g>`);
    top += height;
  }
  const height = top + MARGIN;
  const size = `width="${width}" height="${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ` +
    `${size} role="img" font-family="sans-serif" font-size="${TEXT_SIZE}" fill="${INK}">`,
    `<title>${escaped(caption.join(" "))}</title>`,
    `<rect ${size} fill="#fff"/>`,
    ...groups,
    "</svg>\n",
  ].join("\n");
}

/** A row for each sentence, and a little room below. */
function paragraph(sentences: readonly string[]): Block {
  return {
    width: Math.max(...sentences.map((one) => widthOf(one, TEXT_SIZE))),
    height: (sentences.length + 0.5) * ROW_HEIGHT,
    elements: sentences.map((sentence, row) =>
      text("caption", sentence, { x: 0, y: (row + 0.5) * ROW_HEIGHT })
    ),
  };
}

/** Text of the class `kind`, with its middle at the height `y`. */
export function text(
  kind: string,
  content: string,
  attributes: Attributes,
): string {
  const all = written({ class: kind, ...attributes, dy: "0.35em" });
  return `<text ${all}>${escaped(content)}</text>`;
}

/** A path of the class `kind`, in ink unless the attributes say otherwise. */
export function line(
  kind: string,
  path: string,
  attributes: Attributes = { stroke: INK, "stroke-linecap": "square" },
): string {
  const all = written({ class: kind, d: path, fill: "none", ...attributes });
  return `<path ${all}/>`;
}

function written(attributes: Attributes): string {
  return Object.entries(attributes).map(([name, value]) =>
    `${name}="${typeof value === "number" ? rounded(value) : value}"`
  ).join(" ");
}

/** A country's label, or else its number, with any control character spelled out. */
export function shownName(country: number, { labels }: Island): string {
  return visible(labels?.[country - 1] ?? String(country));
}

/** Text as the content of an XML element. It must hold no control character. */
export function escaped(text: string): string {
  return text.toWellFormed().replace(/[\ufffe\uffff]/g, "\ufffd")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/**
 * Estimates the text's width in pixels. Fonts differ, so it errs on the wide
 * side: 0.68 of the font's size for each character, and 0.4 more for a wide one.
 */
export function widthOf(text: string, size: number): number {
  const wide = text.match(/[^ -~]|[A-Zmw@%]/gu)?.length ?? 0;
  return size * (0.68 * [...text].length + 0.4 * wide);
}

/** A coordinate, to a tenth of a pixel. */
export function rounded(length: number): number {
  return Math.round(length * 10) / 10;
}
