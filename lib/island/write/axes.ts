/** The two blocks that give a phylogram its scale. Either stands right above the tree. */

import {
  type Block,
  line,
  MARGIN,
  NO_BLOCK,
  rounded,
  ROW_HEIGHT,
  text,
  widthOf,
} from "./svg.ts";

/** The pixels from a phylogram's root to its furthest leaf. */
export const TREE_WIDTH = 600;
const SMALL_TEXT = 11;
const AXIS_HEIGHT = 48;
/** How far down its block the axis runs. */
const AXIS_Y = 38;
const TICK_LENGTH = 4;
const GRID_COLOUR = "#e3e7ea";
const CUT_COLOUR = "#b3182b";
const CENTRED = { "font-size": SMALL_TEXT, "text-anchor": "middle" };

/** A bar of some round length, for a tree whose furthest leaf is this deep. */
export function scaleBar(deepest: number): Block {
  const length = roundLength(deepest / 4);
  if (length === 0) return NO_BLOCK;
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
export function mergeAxis(
  highest: number,
  treeHeight: number,
  cut: number = Infinity,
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
