/**
 * Looks for a proof that no tree fits. Only the first row and the current one
 * are at hand. The tree gives the others back, but only while it has missed
 * none of their cells, so after a miss a proof may not rest on them.
 */
import type { Part, Row } from "../matrix.ts";
import { lastPlace } from "../precision.ts";
import type { AdditiveTree } from "./additive_tree.ts";

/** A few leaves and the distances between them, by position in `leaves`. */
export interface Witness {
  readonly leaves: readonly number[];
  readonly between: readonly (readonly number[])[];
}

/** A cell that is off the tree, and how well the tree fitted before it. */
export interface Miss {
  readonly row: number;
  readonly column: number;
  readonly miss: number;
  readonly earlierMiss: number;
}

/** A miss with all that its refusal needs, in O(1) space. */
export interface Misfit extends Miss {
  readonly line?: number;
  readonly found: number;
  readonly required: number;
  /**
   * Cells of the file that no tree fits within the tolerance: the two of one
   * pair, or those of three or four leaves.
   */
  readonly witness?: Witness;
}

/**
 * O(n). If no cell was missed before, the root, the cell's two leaves and one
 * earlier leaf are always enough to prove that no tree fits exactly.
 */
export function examine(
  tree: AdditiveTree,
  part: Part,
  { cells, line }: Row,
  miss: Miss,
  tolerance: number,
): Misfit {
  const { row, column } = miss;
  const fromColumn = tree.distancesFrom(column);
  const found = cells[column];
  const required = fromColumn[row];
  const candidates = column < row && part === "square"
    ? [{ leaves: [row, column], between: [[0, found], [required, 0]] }]
    : smallSets(tree, miss, found, fromColumn, part === "lower" && cells);
  const witness = candidates.find((witness) =>
    isQuotable(witness, miss) && proves(witness, tolerance)
  );
  return { ...miss, line, found, required, witness };
}

/** The triangle at the root, and the worst quartet; the stronger first. */
function smallSets(
  tree: AdditiveTree,
  { row, column }: Miss,
  found: number,
  fromColumn: Float64Array,
  lowerRow: Float64Array | false,
): Witness[] {
  const fromRow = lowerRow || tree.distancesFrom(row);
  const { depth } = tree;
  const [a, b] = [depth[row], depth[column]];
  const triangle = {
    leaves: [0, row, column],
    between: [[0, a, b], [a, 0, found], [b, found, 0]],
  };
  let fourth = 0;
  let widest = 0;
  for (let k = 1; k < row; k++) {
    const gap = topGap(found + depth[k], a + fromColumn[k], b + fromRow[k]);
    if (k !== column && gap > widest) [fourth, widest] = [k, gap];
  }
  if (fourth === 0) return [triangle];
  const last = [depth[fourth], fromRow[fourth], fromColumn[fourth], 0];
  const quartet = {
    leaves: [...triangle.leaves, fourth],
    between: [...triangle.between.map((own, k) => [...own, last[k]]), last],
  };
  return widest > breach(triangle) ? [quartet, triangle] : [triangle, quartet];
}

/** Whether its cells are the file's, to the digits that a message shows. */
function isQuotable(witness: Witness, { earlierMiss }: Miss): boolean {
  const { leaves } = witness;
  const isAtHand = leaves.length < 4 && leaves.includes(0);
  return isAtHand || earlierMiss <= lastDigit(witness) / 4;
}

/** A tolerance lets each of the cells in the broken condition move that far. */
function proves(witness: Witness, tolerance: number): boolean {
  const cells = witness.leaves.length;
  const isWhole = witness.between.flat().every(Number.isInteger);
  const noise = isWhole ? 0 : cells * lastDigit(witness);
  return breach(witness) > cells * tolerance + noise;
}

function lastDigit({ between }: Witness): number {
  return Math.min(1, 10 ** lastPlace(Math.max(...between.flat())));
}

/** How far it is from symmetry, the triangle inequality or the four-point condition. */
export function breach({ leaves, between: d }: Witness): number {
  if (leaves.length === 2) return Math.abs(d[0][1] - d[1][0]);
  if (leaves.length === 4) {
    return topGap(d[0][1] + d[2][3], d[0][2] + d[1][3], d[0][3] + d[1][2]);
  }
  const [a, b, c] = [d[0][1], d[0][2], d[1][2]];
  return Math.max(c - (a + b), Math.abs(a - b) - c);
}

/** How far the largest of three sums is above the next: 0 in any tree. */
function topGap(a: number, b: number, c: number): number {
  const middle = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  return Math.max(a, b, c) - middle;
}
