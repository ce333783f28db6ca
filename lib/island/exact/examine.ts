/**
 * Looks for a witness (see witness.ts) among the cells around a miss.
 *
 * In the lower half of a square, the miss is tried against its mirror cell.
 * Elsewhere, the three leaves to try are the root and the two of the cell that
 * missed. The fourth is whichever earlier leaf gives the widest breach. Other
 * quartets are not tried, so the search may find nothing.
 *
 * A witness must quote the file's own cells, but only row 0 and the current row
 * are at hand. Distances in the tree stand in for the other rows, so they may be
 * quoted only if the tree fitted every cell before this one.
 *
 * A miss from `Repair` needs no case of its own. A witness stands on its cells
 * alone, so the miss only says where to look.
 */
import type { Part, Row } from "../matrix.ts";
import type { AdditiveTree, Miss } from "./additive_tree.ts";
import { breach, isProof, lastDigit, topGap, type Witness } from "./witness.ts";

/** A miss with all that its refusal needs, in O(1) space. */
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
 * Looks for a witness to a miss in this row. The tree must still be as it was
 * at the miss. It finds none if earlier misses, the tolerance or rounding leave
 * a doubt. O(n).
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
