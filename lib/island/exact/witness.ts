/**
 * A witness is a few cells that no tree can fit. In any tree,
 *
 * - two leaves are as far apart one way as the other;
 * - three leaves obey the triangle inequality;
 * - four leaves can be paired in three ways, and the two largest of the three
 *   sums are equal. This is the four-point condition.
 *
 * Its breach is the amount by which its cells break that condition. For example:
 *
 *     d(0,1) + d(2,3) = 3 + 15 = 18
 *     d(0,2) + d(1,3) = 7 +  9 = 16      The breach is 18 - 16 = 2.
 *     d(0,3) + d(1,2) = 8 +  8 = 16
 *
 * The two largest sums hold four cells. So a tolerance of 0.5 would excuse
 * 4 × 0.5 = 2, and these cells would prove nothing.
 */

import type { Part, Row } from "../matrix.ts";
import { lastPlace } from "../precision.ts";
import type { AdditiveTree, Miss } from "./additive_tree.ts";

/** Two to four leaves, and the distances between them. */
export interface Witness {
  /**
   * For an asymmetry, the miss's [row, column]. For a triangle, [0, row, column].
   * For a quartet, those and one more.
   */
  readonly leaves: readonly number[];
  /** By two positions in `leaves`. */
  readonly between: readonly (readonly number[])[];
}

/** By how much its cells break the condition on that many leaves. */
export function breach({ leaves, between: d }: Witness): number {
  if (leaves.length === 2) return Math.abs(d[0][1] - d[1][0]);
  if (leaves.length === 3) {
    const [a, b, c] = [d[0][1], d[0][2], d[1][2]];
    return Math.max(c - (a + b), Math.abs(a - b) - c);
  }
  return topGap(d[0][1] + d[2][3], d[0][2] + d[1][3], d[0][3] + d[1][2]);
}

/**
 * A breach among k leaves rests on k cells: two mirrors, three sides, or the four
 * in the two largest sums. Each may be off by the tolerance and,
 * if they are decimals, by one last digit. A proof must exceed all that.
 */
function isProof(witness: Witness, tolerance: number): boolean {
  const cellCount = witness.leaves.length;
  const hasOnlyIntegers = witness.between.flat().every(Number.isInteger);
  const rounding = hasOnlyIntegers ? 0 : cellCount * lastDigit(witness);
  return breach(witness) > cellCount * tolerance + rounding;
}

/**
 * One unit in the last digit that a message shows of its cells. It is at most 1,
 * as a whole number is shown in full.
 */
function lastDigit({ between }: Witness): number {
  return Math.min(1, 10 ** lastPlace(Math.max(...between.flat())));
}

/** How far the largest of three sums is above the next: 2 for 9, 4 and 7. */
function topGap(a: number, b: number, c: number): number {
  const middle = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  return Math.max(a, b, c) - middle;
}

/** A miss with all that its refusal needs. */
export interface ExaminedMiss extends Miss {
  readonly line?: number;
  /** The cell. */
  readonly found: number;
  /** The distance in the tree. */
  readonly required: number;
  /** Cells of the file that no tree fits within the tolerance, if any were found. */
  readonly witness?: Witness;
}

/** The errors that a witness must allow for. */
export interface Allowance {
  /** How far the tree was off the cells before this miss. */
  readonly earlierMiss: number;
  /** How far the user lets each cell be off. */
  readonly tolerance: number;
}

/**
 * Looks for a witness among the cells around a miss in this row, in O(n). The tree
 * must still be as it was at the miss. A witness stands on its cells alone, so the
 * miss only says where to look.
 *
 * In the lower half of a square, the cell is tried against its mirror. Elsewhere,
 * three leaves are the root and the cell's two, and the fourth is whichever earlier
 * leaf gives the widest breach. No other quartet is tried, so it may find nothing.
 *
 * A witness must quote the file's own cells, but only row 0 and this row are at
 * hand. Distances in the tree stand in for the other rows, so they may be quoted
 * only if the tree fitted every cell before this one.
 */
export function examine(
  tree: AdditiveTree,
  part: Part,
  { cells, line }: Row,
  miss: Miss,
  { earlierMiss, tolerance }: Allowance,
): ExaminedMiss {
  const { row, column } = miss;
  const fromColumn = tree.distancesFrom(column);
  const found = cells[column];
  const required = fromColumn[row];
  let candidates: Witness[];
  if (part === "square" && column < row) {
    // The mirror cell's row is gone, so the tree's distance stands in for it.
    // `isQuotable` checks that it may.
    const between = [[0, found], [required, 0]];
    candidates = [{ leaves: [row, column], between }];
  } else {
    // The distances from this leaf to earlier ones. A lower triangle has them in
    // this row. An upper triangle had them in earlier rows, so the tree stands in.
    // A square has both, and its upper half is the one that the tree was built from.
    const fromRow = part === "lower" ? cells : tree.distancesFrom(row);
    candidates = triangleAndQuartet(tree, miss, found, fromRow, fromColumn);
  }
  const witness = candidates.find((candidate) =>
    isQuotable(candidate, earlierMiss) && isProof(candidate, tolerance)
  );
  return { ...miss, line, found, required, witness };
}

/** The larger breach comes first. There is no quartet if no earlier leaf gives a breach. */
function triangleAndQuartet(
  { depth }: AdditiveTree,
  { row, column }: Miss,
  found: number,
  fromRow: Float64Array,
  fromColumn: Float64Array,
): Witness[] {
  // A leaf's depth is its distance from the root, which is leaf 0.
  const triangle: Witness = {
    leaves: [0, row, column],
    between: [
      [0, depth[row], depth[column]],
      [depth[row], 0, found],
      [depth[column], found, 0],
    ],
  };
  let fourth = 0;
  let widest = 0;
  for (let k = 1; k < row; k++) {
    const gap = topGap(
      depth[k] + found, // d(0,k) + d(row,column)
      depth[row] + fromColumn[k], // d(0,row) + d(column,k)
      depth[column] + fromRow[k], // d(0,column) + d(row,k)
    );
    if (k !== column && gap > widest) [fourth, widest] = [k, gap];
  }
  if (fourth === 0) return [triangle];
  const toFourth = [depth[fourth], fromRow[fourth], fromColumn[fourth]];
  const quartet = withLeaf(triangle, fourth, toFourth);
  return widest > breach(triangle) ? [quartet, triangle] : [triangle, quartet];
}

/** Adds a leaf that is at these `distances` from the others. */
function withLeaf(
  { leaves, between }: Witness,
  leaf: number,
  distances: readonly number[],
): Witness {
  const rows = between.map((cells, at) => [...cells, distances[at]]);
  return { leaves: [...leaves, leaf], between: [...rows, [...distances, 0]] };
}

/** Whether its cells are the file's, to the digits that a message shows. */
function isQuotable(witness: Witness, earlierMiss: number): boolean {
  const { leaves } = witness;
  // A pair or a triangle with the root needs only row 0 and the cell that missed.
  const isFromRowsAtHand = leaves.length < 4 && leaves.includes(0);
  // A distance in the tree prints the same as its cell if `earlierMiss` is under half
  // a unit in the last digit shown. A quarter leaves room for our own error.
  return isFromRowsAtHand || earlierMiss <= lastDigit(witness) / 4;
}
