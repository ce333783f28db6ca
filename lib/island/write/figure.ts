/** The two rectangular figures, as SVG with a row for each leaf. Each is O(n log n). */

import { visible } from "../../wording.ts";
import type { Island, Reconstruction } from "../island.ts";
import { treeOf } from "../tree/numbering.ts";
import { rootedAtMidpoint } from "../tree/rooting.ts";
import { depthsOf, type Tree } from "../tree/tree.ts";
import { ClusterKey } from "./cluster_key.ts";
import { type Ladder, ladderOf } from "./ladder.ts";
import { escaped, rounded, widthOf } from "./svg.ts";

const TEXT_SIZE = 13;
const LENGTH_SIZE = 9;
const ROW_HEIGHT = 18;
const MARGIN = 16;
const LABEL_GAP = 5;
/** From a phylogram's root to its furthest leaf. */
const TREE_WIDTH = 600;
const INK = "#1d2a30";

/** A rooted tree in its rows. */
interface Drawing extends Ladder {
  readonly island: Island;
  readonly tree: Tree;
}

/** What sets one kind of figure apart. */
interface Style {
  x(node: number): number;
  /** The rows that it needs below the leaves, and what it adds to the lines and to the text. */
  readonly rows: number;
  readonly paths: readonly string[];
  readonly texts: readonly string[];
}

/** To scale, with a scale bar. */
export function writePhylogram({ island }: Reconstruction): string {
  const drawing = drawingOf(island);
  const depths = depthsOf(drawing.tree, drawing.nodes);
  const deepest = depths.reduce((a, b) => Math.max(a, b));
  const across = (depth: number): number =>
    rounded(MARGIN + (depth && depth / deepest * TREE_WIDTH));
  const bar = roundLength(deepest / 4);
  const y = yOf(island.seaside + 0.5);
  return draw(drawing, {
    x: (node) => across(depths[node]),
    rows: 1,
    paths: [`<path class="scale" d="M${MARGIN} ${y}H${across(bar)}"/>`],
    texts: [label(across(bar), y, "scale", String(bar))],
  });
}

/** The shape alone, with the leaves in line and each length above its edge. */
export function writeCladogram({ island }: Reconstruction): string {
  const drawing = drawingOf(island);
  const { tree: { parent, length }, nodes, rows } = drawing;
  const edges = nodes.slice(1);
  const shown = (node: number): string =>
    String(Number(length[node].toPrecision(length[node] < 1000 ? 3 : 6)));
  // By node: the room that it needs to its right, for the lengths on the way to its leaves.
  const room = new Float64Array(parent.length);
  for (const node of edges.toReversed()) {
    const width = Math.ceil(widthOf(shown(node), LENGTH_SIZE)) + 2 * LABEL_GAP;
    room[parent[node]] = Math.max(room[parent[node]], room[node] + width);
  }
  const x = (node: number): number => MARGIN + room[nodes[0]] - room[node];
  const texts = edges.map((node) =>
    `<text class="length" x="${x(parent[node]) + LABEL_GAP}" y="${
      rounded(yOf(rows[node]) - 3)
    }" font-size="${LENGTH_SIZE}">${shown(node)}</text>`
  );
  return draw(drawing, { x, rows: 0, paths: [], texts });
}

/** A tree without a root is drawn from its midpoint. */
function drawingOf(island: Island): Drawing {
  const given = treeOf(island);
  const tree = given.root === undefined ? rootedAtMidpoint(given, true) : given;
  return { island, tree, ...ladderOf(tree) };
}

function draw(
  { island, tree, nodes, children, rows }: Drawing,
  style: Style,
): string {
  const { seaside, labels, root, clusters } = island;
  const { x } = style;
  const y = (node: number): number => yOf(rows[node]);
  const branches = nodes.map((node, at) => {
    const { 0: first, length, [length - 1]: last } = children[node];
    return (at > 0 ? `M${x(tree.parent[node])} ${y(node)}H${x(node)}` : "") +
      (length > 0 ? `M${x(node)} ${y(first)}V${y(last)}` : "");
  });
  const key = new ClusterKey(clusters ?? []);
  const leaves = nodes.filter((node) => node < seaside).sort((a, b) =>
    rows[a] - rows[b]
  );
  const entries = [
    ...leaves.map((leaf) => ({
      x: x(leaf),
      y: y(leaf),
      kind: "leaf",
      text: visible(labels?.[leaf] ?? String(leaf + 1)),
      cluster: clusters?.[leaf],
    })),
    ...key.legend.map((entry, at) => ({
      ...entry,
      x: MARGIN - LABEL_GAP,
      y: yOf(seaside + style.rows + 1 + at),
      kind: "legend",
    })),
  ];
  const texts = entries.map(({ x, y, kind, text, cluster }) =>
    key.badge(cluster, x + LABEL_GAP, y) +
    label(x + key.roomFor(cluster), y, kind, text, key.colourOf(cluster))
  );
  const width = MARGIN + LABEL_GAP + Math.ceil(Math.max(
    ...entries.map(({ x, text, cluster }) =>
      x + key.roomFor(cluster) + widthOf(text, TEXT_SIZE)
    ),
  ));
  const height =
    Math.max(yOf(seaside + style.rows - 0.5), entries[entries.length - 1].y) +
    MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ` +
    `width="${width}" height="${height}" role="img" font-family="sans-serif">`,
    root === undefined
      ? `<title>A tree of ${seaside} leaves, rooted at its midpoint</title>`
      : `<title>A rooted tree of ${seaside} leaves</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<g fill="none" stroke="${INK}" stroke-width="1.2" stroke-linecap="square">`,
    ...branches.map((path) => `<path class="branch" d="${path}"/>`),
    ...style.paths,
    `</g>\n<g font-size="${TEXT_SIZE}" fill="${INK}">`,
    ...texts,
    ...style.texts,
    "</g>\n</svg>\n",
  ].join("\n");
}

function yOf(row: number): number {
  return rounded(MARGIN + (row + 0.5) * ROW_HEIGHT);
}

function label(
  x: number,
  y: number,
  kind: string,
  text: string,
  colour?: string,
): string {
  const place = `x="${rounded(x + LABEL_GAP)}" y="${y}" dy="0.35em"`;
  return `<text class="${kind}" ${place}${colour ? ` fill="${colour}"` : ""}>${
    escaped(text)
  }</text>`;
}

/** The longest of 1, 2 or 5 times a power of ten that is within `most`. */
function roundLength(most: number): number {
  const [digits, power] = most.toExponential().split("e").map(Number);
  return Number(`${[5, 2, 1].find((one) => one <= digits) ?? 0}e${power}`);
}
