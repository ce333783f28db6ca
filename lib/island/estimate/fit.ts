/**
 * Measures how well a tree fits a matrix, and words the notes that report it.
 *
 * Put the leaves in the order in which a depth-first walk meets them. The paths
 * from the top to two leaves then part at the shallowest point that the walk
 * passes between them. So one sweep outward from a leaf gives its distance to
 * every other.
 */

import { plural } from "../../wording.ts";
import { countryName, type FitReport, type Island } from "../island.ts";
import { depthFirst, depthsOf, hungFrom, type Tree } from "../tree/tree.ts";
import type { Triangle } from "./triangle.ts";

/** How far the paths in a tree are from the distances. */
interface Misses {
  /** The sum of their squares. */
  squares: number;
  largest: number;
  /** The two leaves of the largest miss, in rising order. */
  leaves: readonly [number, number];
}

/** O(n²) time and O(n) memory. */
export function measureMisses(tree: Tree, triangle: Triangle): Misses {
  const { size } = triangle;
  if (size === 1) return { squares: 0, largest: 0, leaves: [0, 0] };
  const walk = walkOf(hungFrom(tree, tree.parent[0]));
  const paths = new Float64Array(size);
  const misses: Misses = { squares: 0, largest: 0, leaves: [0, 1] };
  for (let leaf = 0; leaf < size - 1; leaf++) {
    sweepFrom(walk.placeOf[leaf], walk, paths);
    addRow(misses, leaf, paths, walk, triangle);
  }
  return misses;
}

/** The leaves in the order of the walk. */
interface Walk {
  /** By leaf: its place in that order. The other arrays are by place. */
  readonly placeOf: Int32Array;
  readonly depths: Float64Array;
  /** The depth at which each leaf's path parts from that of the one before. */
  readonly partings: Float64Array;
}

function walkOf(tree: Tree): Walk {
  const { size, parent } = tree;
  const placeOf = new Int32Array(size);
  const depths = new Float64Array(size);
  const partings = new Float64Array(size).fill(Infinity);
  const nodes = depthFirst(tree);
  const depthOf = depthsOf(tree, nodes);
  let place = 0;
  for (const node of nodes.slice(1)) {
    partings[place] = Math.min(partings[place], depthOf[parent[node]]);
    if (node >= size) continue;
    placeOf[node] = place;
    depths[place++] = depthOf[node];
  }
  return { placeOf, depths, partings };
}

/** Fills in, by place, the length of the path from this leaf to each other. */
function sweepFrom(place: number, walk: Walk, paths: Float64Array): void {
  const { depths, partings } = walk;
  const depth = depths[place];
  for (let at = place + 1, parting = depth; at < depths.length; at++) {
    if (partings[at] < parting) parting = partings[at];
    paths[at] = depth - 2 * parting + depths[at];
  }
  for (let at = place - 1, parting = depth; at >= 0; at--) {
    if (partings[at + 1] < parting) parting = partings[at + 1];
    paths[at] = depth - 2 * parting + depths[at];
  }
}

function addRow(
  misses: Misses,
  leaf: number,
  paths: Float64Array,
  { placeOf }: Walk,
  { size, cells, offset }: Triangle,
): void {
  const row = offset[leaf];
  let { largest } = misses;
  let squares = 0;
  for (let k = leaf + 1; k < size; k++) {
    const miss = Math.abs(paths[placeOf[k]] - cells[row + k | 0]);
    squares += miss * miss;
    if (miss <= largest) continue;
    misses.largest = largest = miss;
    misses.leaves = [leaf, k];
  }
  misses.squares += squares;
}

const METHODS = {
  nj: "neighbour joining",
  bme: "balanced minimum evolution",
  upgma: "average linkage",
} as const;
const SHOWN_DIGITS = 6;

/** What a reader of an estimated tree should know; nothing for an exact one. */
export function notesOnFit({ fit, labels, seaside }: Island): string[] {
  if (fit === undefined || seaside === 1) return [];
  const { method, rmsMiss, negativeLengths } = fit;
  const notes = notesOnAsymmetry(fit);
  if (negativeLengths > 0) {
    notes.push(`set ${plural(negativeLengths, "negative length")} to 0`);
  }
  notes.push(
    `${METHODS[method]} (${method}): root-mean-square miss ` +
      `${shown(rmsMiss)}, largest miss ${largestMissOf(fit, labels)}`,
  );
  return notes;
}

/** Says that a square's halves differed, if they did. */
export function notesOnAsymmetry(fit?: FitReport): string[] {
  if (!fit?.largestAsymmetry) return [];
  return [
    `the matrix is not symmetric, by up to ${shown(fit.largestAsymmetry)}: ` +
    "used the mean of its two halves",
  ];
}

/** The largest miss and its two samples, such as `0.5 between "elm" and "oak"`. */
export function largestMissOf(
  { largestMiss, largestMissBetween }: FitReport,
  labels: readonly string[] | undefined,
  digits?: number,
): string {
  const [a, b] = largestMissBetween.map((one) => countryName(one, labels));
  return `${shown(largestMiss, digits)} between ${a} and ${b}`;
}

function shown(value: number, digits: number = SHOWN_DIGITS): number {
  return Number(value.toPrecision(digits));
}
