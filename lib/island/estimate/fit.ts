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
import { depthFirst, hungFromFirstFork, type Tree } from "../tree/tree.ts";
import type { Triangle } from "./triangle.ts";

/** How far the paths in a tree are from the distances. */
export interface Misses {
  readonly rms: number;
  readonly largest: number;
  /** The two leaves of the largest miss, in rising order. */
  readonly leaves: readonly [number, number];
}

/** The misses in one row of the triangle. */
interface RowMisses {
  readonly squares: number;
  readonly largest: number;
  /** Of the largest. */
  readonly column: number;
}

/** O(n²) time and O(n) memory. */
export function measureMisses(tree: Tree, triangle: Triangle): Misses {
  const { size } = triangle;
  if (size === 1) return { rms: 0, largest: 0, leaves: [0, 0] };
  const walk = new Walk(hungFromFirstFork(tree));
  let squares = 0;
  let largest = 0;
  let leaves: Misses["leaves"] = [0, 1];
  for (let leaf = 0; leaf < size - 1; leaf++) {
    const row = missesInRow(leaf, walk, triangle);
    squares += row.squares;
    if (row.largest <= largest) continue;
    largest = row.largest;
    leaves = [leaf, row.column];
  }
  const pairs = size * (size - 1) / 2;
  return { rms: Math.sqrt(squares / pairs), largest, leaves };
}

function missesInRow(
  leaf: number,
  walk: Walk,
  { size, cells, offset }: Triangle,
): RowMisses {
  const { placeOf } = walk;
  const paths = walk.distancesFrom(leaf);
  const row = offset[leaf];
  let squares = 0;
  let largest = 0;
  let column = 0;
  for (let k = leaf + 1; k < size; k++) {
    const miss = Math.abs(paths[placeOf[k]] - cells[row + k | 0]);
    squares += miss * miss;
    if (miss <= largest) continue;
    largest = miss;
    column = k;
  }
  return { squares, largest, column };
}

/** The leaves in the order of the walk. */
class Walk {
  /** By leaf: its place in that order. The other arrays are by place. */
  readonly placeOf: Int32Array;
  readonly #depths: Float64Array;
  /** The depth at which each leaf's path parts from that of the one before. */
  readonly #partings: Float64Array;
  readonly #distances: Float64Array;

  constructor(tree: Tree) {
    const { size, parent, length } = tree;
    this.placeOf = new Int32Array(size);
    this.#depths = new Float64Array(size);
    this.#partings = new Float64Array(size).fill(Infinity);
    this.#distances = new Float64Array(size);
    const depth = new Float64Array(parent.length);
    let place = 0;
    for (const node of depthFirst(tree).slice(1)) {
      const above = depth[parent[node]];
      depth[node] = above + length[node];
      this.#partings[place] = Math.min(this.#partings[place], above);
      if (node >= size) continue;
      this.placeOf[node] = place;
      this.#depths[place++] = depth[node];
    }
  }

  /** To each other leaf, by place. The next call overwrites them. */
  distancesFrom(leaf: number): Float64Array {
    const depths = this.#depths;
    const partings = this.#partings;
    const distances = this.#distances;
    const place = this.placeOf[leaf];
    const depth = depths[place];
    for (let at = place + 1, parting = depth; at < depths.length; at++) {
      if (partings[at] < parting) parting = partings[at];
      distances[at] = depth - 2 * parting + depths[at];
    }
    for (let at = place - 1, parting = depth; at >= 0; at--) {
      if (partings[at + 1] < parting) parting = partings[at + 1];
      distances[at] = depth - 2 * parting + depths[at];
    }
    return distances;
  }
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
