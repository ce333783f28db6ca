/**
 * Draws a tree from left to right, with a row for each leaf. In a phylogram the
 * branches are to scale, and in a cladogram the leaves line up. Each is a page
 * of blocks: a caption, a phylogram's scale, the tree, and the clusters' legend.
 */

import { plural } from "../../wording.ts";
import { type Clusters, sizesOf } from "../clusters/linkage.ts";
import type { Island, Reconstruction } from "../island.ts";
import { rootedAtMidpoint } from "../tree/rooting.ts";
import {
  childrenOf,
  depthsOf,
  levelOrder,
  topOf,
  type Tree,
  treeOf,
} from "../tree/tree.ts";
import { captionOf, isRootless } from "./caption.ts";
import {
  type Block,
  INK,
  line,
  MARGIN,
  page,
  rounded,
  ROW_HEIGHT,
  shownName,
  text,
  TEXT_SIZE,
  widthOf,
} from "./svg.ts";

/** The pixels from a phylogram's root to its furthest leaf. */
const TREE_WIDTH = 600;
const LENGTH_SIZE = 9;
const LABEL_GAP = 5;
/** Bold text is up to this many times as wide. */
const BOLD_WIDTH = 1.2;

/** To scale, with a scale bar or, for a UPGMA tree, an axis. */
export function writePhylogram({ island }: Reconstruction): string {
  const ladder = rootedLadder(island);
  const depths = depthsOf(ladder.tree, ladder.nodes);
  const deepest = depths.reduce((a, b) => Math.max(a, b));
  const xs = deepest === 0
    ? depths
    : depths.map((depth) => depth / deepest * TREE_WIDTH);
  // An outgroup may have moved the root, so that the leaves are no longer level.
  const isDendrogram = island.fit?.method === "upgma" &&
    xs.subarray(0, island.seaside).every((x) => x > TREE_WIDTH - 1e-6);
  const { linkage, thresholds } = island.provenance ?? {};
  const cut = (linkage === "average" ? thresholds?.[0] : null) ?? Infinity;
  // Two clusters merge at their mean distance, which is twice their fork's height.
  const scale = isDendrogram
    ? mergeAxis(2 * deepest, island.seaside * ROW_HEIGHT, cut)
    : scaleBar(deepest);
  return page(captionOf(island), [scale, ...treeBlocks(island, ladder, xs)]);
}

/** The shape alone, with the leaves in line and each length above its edge. */
export function writeCladogram({ island }: Reconstruction): string {
  const ladder = rootedLadder(island);
  const { tree: { parent, length }, nodes: [root, ...belowRoot] } = ladder;
  // Each edge must be wide enough for the length that is printed above it.
  /** By node: the width that it needs between itself and the leaves. */
  const room = new Float64Array(parent.length);
  for (const node of belowRoot.toReversed()) {
    const width = widthOf(shortLength(length[node]), LENGTH_SIZE);
    const needed = room[node] + Math.ceil(width) + 2 * LABEL_GAP;
    room[parent[node]] = Math.max(room[parent[node]], needed);
  }
  const xs = room.map((toLeaves) => room[root] - toLeaves);
  const lengths = belowRoot.map((node) =>
    text("length", shortLength(length[node]), {
      x: xs[parent[node]] + LABEL_GAP,
      y: yOf(ladder, node) - 6,
      "font-size": LENGTH_SIZE,
    })
  );
  const caption = [
    ...captionOf(island),
    "Branches are not to scale. Each has its length above it.",
  ];
  return page(caption, treeBlocks(island, ladder, xs, lengths));
}

function shortLength(length: number): string {
  return String(Number(length.toPrecision(length < 1000 ? 3 : 6)));
}

/** A tree in rows. */
interface Ladder {
  readonly tree: Tree;
  /** Every node, breadth first from the root. */
  readonly nodes: readonly number[];
  /** By node: its children, from the fewest leaves to the most. */
  readonly children: readonly number[][];
  /** By node: its row. Leaves have the rows 0, 1, 2 and so on. */
  readonly rows: Float64Array;
}

/**
 * Ladderizes the tree: at each fork, the child with fewer leaves goes above.
 * Each leaf then has a row of its own, and a fork stands halfway between its first
 * child and its last.
 */
function rootedLadder(island: Island): Ladder {
  const given = treeOf(island);
  const tree = isRootless(island) ? rootedAtMidpoint(given) : given;
  const children = childrenOf(tree);
  const nodes = levelOrder(children, topOf(tree));
  const forks = nodes.filter((node) => children[node].length > 0);

  const leafCounts = new Int32Array(children.length).fill(1, 0, tree.size);
  for (const fork of forks.toReversed()) {
    for (const child of children[fork]) leafCounts[fork] += leafCounts[child];
    children[fork].sort((a, b) => leafCounts[a] - leafCounts[b]);
  }

  // On the way down, each node takes the row of its first leaf.
  const rows = new Float64Array(children.length);
  for (const fork of forks) {
    let next = rows[fork];
    for (const child of children[fork]) {
      rows[child] = next;
      next += leafCounts[child];
    }
  }

  // On the way up, each fork moves to the middle of its children.
  for (const fork of forks.toReversed()) {
    const below = children[fork];
    rows[fork] = (rows[below[0]] + rows[below[below.length - 1]]) / 2;
  }
  return { tree, nodes, children, rows };
}

function yOf({ rows }: Ladder, node: number): number {
  return rounded((rows[node] + 0.5) * ROW_HEIGHT);
}

/** The tree with its labels, and then the legend. `xs` tells how far across each node is. */
function treeBlocks(
  island: Island,
  ladder: Ladder,
  xs: Float64Array,
  lengths: readonly string[] = [],
): Block[] {
  const { seaside, clusters = [], provenance: { around } = {} } = island;
  // A figure of one cluster needs no key, and cannot tell whether its outgroup is alone.
  const key = keyOf(around === undefined ? clusters : []);
  const branches = ladder.nodes.map((node) => branchOf(node, ladder, xs));
  const leaves = ladder.nodes.filter((node) => node < seaside);
  leaves.sort((a, b) => ladder.rows[a] - ladder.rows[b]);
  const labels = leaves.map((leaf) => {
    const name = shownName(leaf + 1, island);
    const [x, y] = [xs[leaf] + LABEL_GAP, yOf(ladder, leaf)];
    if (leaf + 1 !== around) {
      return marked("leaf", name, clusters[leaf], [x, y], key);
    }
    const svg = text("leaf", name, { x, y, "font-weight": "bold" });
    return { svg, end: x + widthOf(name, TEXT_SIZE) * BOLD_WIDTH };
  });
  const tree = blockOf(labels, seaside);
  const elements = [...branches, ...tree.elements, ...lengths];
  return [{ ...tree, elements }, legendOf(key)];
}

/** A line across from the node's parent, and one down from its first child to its last. */
function branchOf(node: number, ladder: Ladder, xs: Float64Array): string {
  const { tree, children } = ladder;
  const x = rounded(xs[node]);
  let path = "";
  if (node !== tree.root) {
    path += `M${rounded(xs[tree.parent[node]])} ${yOf(ladder, node)}H${x}`;
  }
  const ys = children[node].map((child) => yOf(ladder, child));
  if (ys.length > 0) path += `M${x} ${ys[0]}V${ys[ys.length - 1]}`;
  return line("branch", path);
}

const SMALL_TEXT = 11;
const AXIS_HEIGHT = 48;
/** How far down its block the axis runs. */
const AXIS_Y = 38;
const TICK_LENGTH = 4;
const GRID_COLOUR = "#e3e7ea";
const CUT_COLOUR = "#b3182b";
const CENTRED = { "font-size": SMALL_TEXT, "text-anchor": "middle" };

/** A bar of some round length, for a tree whose furthest leaf is this deep. */
function scaleBar(deepest: number): Block {
  const length = roundLength(deepest / 4);
  if (length === 0) return { width: 0, height: 0, elements: [] };
  const end = rounded(length / deepest * TREE_WIDTH);
  const y = ROW_HEIGHT / 2;
  const label = `branch length ${length}`;
  return {
    width: end + TICK_LENGTH + widthOf(label, SMALL_TEXT),
    height: 1.5 * ROW_HEIGHT,
    elements: [
      line("scale", `M0 ${y}H${end}`),
      line("tick", `M0 ${y - 3}v6M${end} ${y - 3}v6`),
      text("scale", label, {
        x: end + TICK_LENGTH,
        y,
        "font-size": SMALL_TEXT,
      }),
    ],
  };
}

/**
 * An axis for a UPGMA tree. It shows the mean distance at which two clusters
 * merge, from `highest` at the root to 0 at the leaves. Its grid runs on down
 * behind the tree. So does a dashed line at `cut`, the clusters' threshold,
 * unless that lies beyond the root.
 */
function mergeAxis(
  highest: number,
  treeHeight: number,
  cut: number,
): Block {
  const xOf = (distance: number): number =>
    rounded(TREE_WIDTH * (1 - distance / highest));
  const y = AXIS_Y;
  const down = (x: number): string => `M${x} ${y}V${AXIS_HEIGHT + treeHeight}`;
  const elements = [
    text("axis", "Merge distance", { x: TREE_WIDTH / 2, y: 7, ...CENTRED }),
  ];
  for (const distance of ticksUpTo(highest)) {
    const x = xOf(distance);
    const label = String(distance);
    // A label at the very left would otherwise be cut off by the page's edge.
    const middle = Math.max(x, widthOf(label, SMALL_TEXT) / 2 - MARGIN);
    elements.push(
      line("grid", down(x), { stroke: GRID_COLOUR }),
      line("tick", `M${x} ${y}v${-TICK_LENGTH}`),
      text("tick", label, { x: middle, y: y - 12, ...CENTRED }),
    );
  }
  elements.push(line("axis", `M0 ${y}H${TREE_WIDTH}`));
  if (cut <= highest) {
    const dashed = { stroke: CUT_COLOUR, "stroke-dasharray": "5 3" };
    elements.push(line("cut", down(xOf(cut)), dashed));
  }
  return { width: TREE_WIDTH, height: AXIS_HEIGHT, elements };
}

/** 0 and from four to ten more round numbers, evenly spaced. */
function ticksUpTo(highest: number): number[] {
  const step = roundLength(highest / 4);
  const count = step === 0 ? 0 : Math.floor(highest / step + 1e-9);
  // Three steps of 0.1 must be written 0.3.
  const tick = (k: number): number => Number((k * step).toPrecision(12));
  return Array.from({ length: count + 1 }, (_, k) => tick(k));
}

/** The longest of 1, 2 or 5 times a power of ten that is within `most`. */
function roundLength(most: number): number {
  const [digits, power] = most.toExponential().split("e").map(Number);
  return Number(`${[5, 2, 1].find((one) => one <= digits) ?? 0}e${power}`);
}

/**
 * Each is dark enough to read against white. They are reused, so only its
 * number identifies a cluster.
 */
const COLOURS = [
  "#0067a5",
  "#c44500",
  "#00795a",
  "#a3407c",
  "#7d6400",
  "#5b3fa8",
  "#b3182b",
  "#24707f",
];
const GREY = "#687076";
const NUMBER_SIZE = 10;
const BADGE_GAP = 4;
/** A legend with more entries than this is set in columns. */
const LEGEND_ROWS = 8;
const LEGEND_COLUMNS = 3;
const COLUMN_WIDTH = 230;

/**
 * Each cluster of several samples has a colour and a numbered badge, and a sample
 * that is alone is grey. Where all are in one cluster, nothing is marked.
 */
interface Key {
  /** The size of each cluster that has a badge, by rising cluster number. */
  readonly sizes: ReadonlyMap<number, number>;
  /** How many samples are marked as alone. */
  readonly alone: number;
  readonly badgeWidth: number;
}

function keyOf(clusters: Clusters): Key {
  const all = [...sizesOf(clusters)].sort(([a], [b]) => a - b);
  const shown = all.length > 1 ? all : [];
  const sizes = new Map(shown.filter(([, size]) => size > 1));
  const highest = String(Math.max(0, ...sizes.keys()));
  const badgeWidth = Math.ceil(widthOf(highest, NUMBER_SIZE)) + 8;
  return { sizes, alone: shown.length - sizes.size, badgeWidth };
}

/** A label as it is drawn, and how far across it ends. */
interface Label {
  readonly svg: string;
  readonly end: number;
}

/** Draws any badge of the cluster, and then the words in its colour, with the class `kind`. */
function marked(
  kind: string,
  words: string,
  cluster: number | undefined,
  [x, y]: readonly [number, number],
  { sizes, alone, badgeWidth }: Key,
): Label {
  let fill = alone > 0 ? GREY : INK;
  let badge = "";
  if (cluster !== undefined && sizes.has(cluster)) {
    fill = COLOURS[(cluster - 1) % COLOURS.length];
    const number = text("number", String(cluster), {
      x: badgeWidth / 2,
      "font-size": NUMBER_SIZE,
      "font-weight": "bold",
      "text-anchor": "middle",
      fill: "#fff",
    });
    badge = `<g class="cluster" transform="translate(${rounded(x)} ${y})">` +
      `<rect y="-7" width="${badgeWidth}" height="14" rx="4" fill="${fill}"/>` +
      `${number}</g>`;
    x += badgeWidth + BADGE_GAP;
  }
  const svg = badge + text(kind, words, { x, y, fill });
  return { svg, end: x + widthOf(words, TEXT_SIZE) };
}

/** An entry for each cluster of several, and below those one for all who are alone. */
function legendOf(key: Key): Block {
  const { sizes, alone } = key;
  const columns = sizes.size > LEGEND_ROWS ? LEGEND_COLUMNS : 1;
  let rows = Math.ceil(sizes.size / columns);
  const labels = [...sizes].map(([cluster, size], at) => {
    const x = Math.floor(at / rows) * COLUMN_WIDTH;
    const y = (at % rows + 1.5) * ROW_HEIGHT;
    const words = `cluster ${cluster}: ${size} samples`;
    return marked("legend", words, cluster, [x, y], key);
  });
  if (alone > 0) {
    const y = (rows + 1.5) * ROW_HEIGHT;
    const words = `no number: ${plural(alone, "sample")} alone`;
    labels.push(marked("legend", words, undefined, [0, y], key));
    rows++;
  }
  return blockOf(labels, rows + 1);
}

function blockOf(labels: readonly Label[], rows: number): Block {
  return {
    width: Math.max(0, ...labels.map(({ end }) => end)),
    height: rows * ROW_HEIGHT,
    elements: labels.map(({ svg }) => svg),
  };
}
