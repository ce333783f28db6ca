import { visible } from "../../wording.ts";
import type { Reconstruction } from "../island.ts";
import { type Clade, layOutClades } from "./phylogram_layout.ts";
import { escaped, rounded, widthOf } from "./svg.ts";

const TEXT_SIZE = 13;
const ROW_HEIGHT = 18;
const MARGIN = 16;
const LABEL_GAP = 5;
/** From the root to the furthest leaf. */
const TREE_WIDTH = 600;
const INK = "#1d2a30";

/** A rectangular tree to scale, as SVG, with a row for each leaf. O(n log n). */
export function writePhylogram({ island }: Reconstruction): string {
  const clades = layOutClades(island);
  const leaves = clades.filter(({ children }) => children.length === 0)
    .sort((a, b) => a.row - b.row);
  const deepest = Math.max(...leaves.map(({ depth }) => depth));
  const x = ({ depth }: Pick<Clade, "depth">): number =>
    rounded(MARGIN + (depth && depth / deepest * TREE_WIDTH));
  const y = ({ row }: Pick<Clade, "row">): number =>
    rounded(MARGIN + (row + 0.5) * ROW_HEIGHT);
  const nameOf = ({ country }: Clade): string =>
    visible(island.labels?.[country - 1] ?? String(country));

  const branches = clades.map((clade) => {
    const { parent, children: { 0: first, length, [length - 1]: last } } =
      clade;
    return (parent ? `M${x(parent)} ${y(clade)}H${x(clade)}` : "") +
      (length > 0 ? `M${x(clade)} ${y(first)}V${y(last)}` : "");
  });
  const labels = leaves.map((leaf) =>
    label(x(leaf), y(leaf), "leaf", nameOf(leaf))
  );
  const bar = { depth: roundLength(deepest / 4), row: leaves.length + 0.5 };
  const width = MARGIN + LABEL_GAP + Math.ceil(Math.max(
    ...leaves.map((leaf) => x(leaf) + widthOf(nameOf(leaf), TEXT_SIZE)),
  ));
  const height = y(bar) + MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ` +
    `width="${width}" height="${height}" role="img" font-family="sans-serif">`,
    `<title>A tree of ${leaves.length} leaves, rooted at its midpoint</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<g fill="none" stroke="${INK}" stroke-width="1.2" stroke-linecap="square">`,
    ...branches.map((path) => `<path class="branch" d="${path}"/>`),
    `<path class="scale" d="M${MARGIN} ${y(bar)}H${x(bar)}"/>`,
    `</g>\n<g font-size="${TEXT_SIZE}" fill="${INK}">`,
    ...labels,
    label(x(bar), y(bar), "scale", String(bar.depth)),
    "</g>\n</svg>\n",
  ].join("\n");
}

function label(x: number, y: number, kind: string, text: string): string {
  const place = `x="${rounded(x + LABEL_GAP)}" y="${y}" dy="0.35em"`;
  return `<text class="${kind}" ${place}>${escaped(text)}</text>`;
}

/** The longest of 1, 2 or 5 times a power of ten that is within `most`. */
function roundLength(most: number): number {
  const [digits, power] = most.toExponential().split("e").map(Number);
  return Number(`${[5, 2, 1].find((one) => one <= digits) ?? 0}e${power}`);
}
