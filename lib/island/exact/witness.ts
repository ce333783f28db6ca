import type { Layout, Row } from "../matrix.ts";
import type { AdditiveTree } from "./additive_tree.ts";

/** A few leaves and the distances between them, by position in `leaves`. */
export interface Witness {
  readonly leaves: readonly number[];
  readonly between: readonly (readonly number[])[];
}

/** A cell that is off the tree, with all that its refusal needs. O(1) space. */
export interface Misfit {
  readonly row: number;
  readonly column: number;
  readonly line?: number;
  readonly found: number;
  readonly required: number;
  readonly miss: number;
  /** Absent when the cell is on the diagonal or at odds with its mirror. */
  readonly witness?: Witness;
}

/**
 * Finds three or four leaves that fit no tree, in O(n). Earlier rows are gone,
 * but they agreed with the tree, so it gives their cells back. The root, the
 * cell's two leaves and one earlier leaf are always enough.
 */
export function examine(
  tree: AdditiveTree,
  layout: Layout,
  { cells, line }: Row,
  [row, column]: readonly [number, number],
  miss: number,
): Misfit {
  const fromColumn = tree.distancesFrom(column);
  const fromRow = layout === "lower" ? cells : tree.distancesFrom(row);
  const found = cells[column];
  const misfit = { row, column, line, found, required: fromColumn[row], miss };
  if (column === row || (column < row && layout === "square")) return misfit;

  const { depth } = tree;
  const [a, b] = [depth[row], depth[column]];
  let fourth = 0;
  let widest = Math.max(found - (a + b), Math.abs(a - b) - found);
  for (let k = 1; k < row; k++) {
    const gap = topGap(found + depth[k], a + fromColumn[k], b + fromRow[k]);
    if (k !== column && gap > widest) [fourth, widest] = [k, gap];
  }
  const [c, toRow, toColumn] = [
    depth[fourth],
    fromRow[fourth],
    fromColumn[fourth],
  ];
  const leaves = fourth === 0 ? [0, row, column] : [0, row, column, fourth];
  const between = [
    [0, a, b, c],
    [a, 0, found, toRow],
    [b, found, 0, toColumn],
    [c, toRow, toColumn, 0],
  ];
  return { ...misfit, witness: { leaves, between } };
}

/** How far the largest of three sums is above the next: 0 in any tree. */
export function topGap(a: number, b: number, c: number): number {
  const middle = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  return Math.max(a, b, c) - middle;
}
