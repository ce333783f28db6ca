/**
 * Draws a tree from left to right, with a row for each leaf. In a phylogram the
 * branches are to scale, and in a cladogram the leaves line up. Each is a page
 * of blocks: a caption, a phylogram's scale, the tree, and the clusters' legend.
 */

import { visible } from "../../wording.ts";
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
import { mergeAxis, scaleBar, TREE_WIDTH } from "./axes.ts";
import { captionOf, isRootless } from "./caption.ts";
import { ClusterKey } from "./cluster_key.ts";
import {
  type Block,
  line,
  page,
  paragraph,
  rounded,
  ROW_HEIGHT,
  text,
  TEXT_SIZE,
  widthOf,
} from "./svg.ts";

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
  const key = keyOf(island);
  const caption = captionOf(island);
  return page(caption, [
    paragraph(caption),
    scale,
    treeBlock(island, ladder, xs, key),
    key.legend(),
  ]);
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
  const key = keyOf(island);
  const block = treeBlock(island, ladder, xs, key);
  const caption = [
    ...captionOf(island),
    "Branches are not to scale. Each has its length above it.",
  ];
  return page(caption, [
    paragraph(caption),
    { ...block, elements: [...block.elements, ...lengths] },
    key.legend(),
  ]);
}

/** A figure of one cluster needs no key, and cannot tell whether its outgroup is alone. */
function keyOf({ clusters, provenance }: Island): ClusterKey {
  return new ClusterKey(provenance?.around === undefined ? clusters : []);
}

function rootedLadder(island: Island): Ladder {
  const tree = treeOf(island);
  return ladderOf(isRootless(island) ? rootedAtMidpoint(tree) : tree);
}

/** The branches, and each leaf's label. `xs` tells how far across each node is. */
function treeBlock(
  { seaside, labels, clusters, provenance }: Island,
  ladder: Ladder,
  xs: Float64Array,
  key: ClusterKey,
): Block {
  const elements = ladder.nodes.map((node) => branchOf(node, ladder, xs));
  const leaves = ladder.nodes.filter((node) => node < seaside);
  leaves.sort((a, b) => ladder.rows[a] - ladder.rows[b]);
  let width = 0;
  for (const leaf of leaves) {
    const name = visible(labels?.[leaf] ?? String(leaf + 1));
    const place = { x: xs[leaf] + LABEL_GAP, y: yOf(ladder, leaf) };
    const cluster = clusters?.[leaf];
    const isBold = leaf + 1 === provenance?.around;
    elements.push(
      isBold
        ? text("leaf", name, { ...place, "font-weight": "bold" })
        : key.marked("leaf", name, cluster, place),
    );
    const nameWidth = widthOf(name, TEXT_SIZE) * (isBold ? BOLD_WIDTH : 1);
    width = Math.max(width, place.x + key.roomFor(cluster) + nameWidth);
  }
  return { width, height: seaside * ROW_HEIGHT, elements };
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

function yOf({ rows }: Ladder, node: number): number {
  return rounded((rows[node] + 0.5) * ROW_HEIGHT);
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
 * Ladderizes a rooted tree: at each fork, the child with fewer leaves goes above.
 * Each leaf then has a row of its own, and a fork stands halfway between its first
 * child and its last. No recursion.
 */
function ladderOf(tree: Tree): Ladder {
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
