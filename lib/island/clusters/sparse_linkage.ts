/** Single linkage on a list of pairs, in memory proportional to the number of pairs. */

import { range } from "../../arrays.ts";
import { DiagonalCheck } from "../diagonal.ts";
import { emptyRow, type SparseRow } from "../matrix.ts";
import type { SparseMatrix } from "../prepare/sparse.ts";
import type { Clusters } from "./clustering.ts";
import { SingleLinkage } from "./single_linkage.ts";

/** The clusters at each threshold. Refuses a diagonal that is not 0. O((n + pairs) log n). */
export function linkPairs(
  matrix: SparseMatrix,
  thresholds: readonly number[],
): Clusters[] {
  requireZeroDiagonal(matrix);
  const { outline, rows, unlisted } = matrix;
  const linkage = new SingleLinkage(outline.size, thresholds);
  for (const { index, columns, cells } of rows) {
    for (let at = 0; at < cells.length; at++) {
      if (cells[at] <= linkage.reach) {
        linkage.link(index, columns[at], cells[at]);
      }
    }
  }
  if (unlisted !== undefined && unlisted <= linkage.reach) {
    linkUnlisted(rows, unlisted, linkage);
  }
  return linkage.clusters();
}

/**
 * Links the pairs that the list lacks, though they may be billions. It searches
 * the graph of those pairs, and compares each sample only with those not yet
 * reached. A comparison either reaches a new sample or meets a listed pair, so
 * there are at most n + pairs of them.
 */
function linkUnlisted(
  rows: readonly SparseRow[],
  distance: number,
  linkage: SingleLinkage,
): void {
  let unreached = Array.from(range(0, rows.length));
  const toVisit: number[] = [];
  while (unreached.length > 0) {
    const sample = toVisit.pop() ?? unreached.pop() as number;
    const listed: number[] = [];
    for (const other of unreached) {
      if (isListed(rows, sample, other)) listed.push(other);
      else {
        linkage.link(sample, other, distance);
        toVisit.push(other);
      }
    }
    unreached = listed;
  }
}

/** A binary search in the later sample's row. */
function isListed(rows: readonly SparseRow[], a: number, b: number): boolean {
  const { columns } = rows[Math.max(a, b)];
  const wanted = Math.min(a, b);
  let [low, high] = [0, columns.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (columns[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return columns[low] === wanted;
}

/** `DiagonalCheck` minds only the largest diagonal cell, so it gets only that row. */
function requireZeroDiagonal(
  { outline, rows, unlisted = 0 }: SparseMatrix,
): void {
  const worst = rows.reduce((a, b) => diagonalOf(b) > diagonalOf(a) ? b : a);
  if (diagonalOf(worst) === 0) return;
  // The refusal looks at the whole row, to guess whether it holds similarities.
  const row = { ...emptyRow(outline.size), index: worst.index };
  row.cells.fill(unlisted);
  worst.columns.forEach((column, at) => row.cells[column] = worst.cells[at]);
  let largest = unlisted;
  for (const { cells } of rows) {
    for (let at = 0; at < cells.length; at++) {
      if (cells[at] > largest) largest = cells[at];
    }
  }
  const check = new DiagonalCheck(outline);
  check.add(row);
  check.finish(largest);
}

/** A diagonal that the list leaves out is NaN, and stands for 0. */
function diagonalOf({ cells }: SparseRow): number {
  return cells[cells.length - 1] || 0;
}
