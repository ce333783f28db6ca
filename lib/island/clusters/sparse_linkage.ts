/** Single linkage on a list of pairs, in time and memory that follow its lines. */

import { range } from "../../arrays.ts";
import { DiagonalCheck } from "../diagonal.ts";
import { emptyRow, type Row, type SparseRow } from "../matrix.ts";
import type { SparseMatrix } from "../prepare/sparse.ts";
import type { Clusters } from "./clustering.ts";
import { SingleLinkage } from "./single_linkage.ts";

/** The clusters at each threshold. Refuses a diagonal that is not 0. O((n + pairs) log n). */
export function linkPairs(
  { outline, rows, otherwise }: SparseMatrix,
  thresholds: readonly number[],
): Clusters[] {
  const linkage = new SingleLinkage(outline.size, thresholds);
  let largest = otherwise ?? 0;
  let furthestFromItself = rows[0];
  for (const row of rows) {
    const { index, columns, cells } = row;
    for (let at = 0; at < cells.length; at++) {
      if (cells[at] > largest) largest = cells[at];
      if (cells[at] <= linkage.reach) {
        linkage.link(index, columns[at], cells[at]);
      }
    }
    if (diagonalOf(row) > diagonalOf(furthestFromItself)) {
      furthestFromItself = row;
    }
  }
  // The check minds only the largest diagonal cell, so it needs only that row.
  const diagonal = new DiagonalCheck(outline);
  diagonal.add(spread(furthestFromItself, outline.size, otherwise));
  diagonal.finish(largest);
  if (otherwise !== undefined && otherwise <= linkage.reach) {
    linkUnlisted(rows, otherwise, linkage);
  }
  return linkage.clusters();
}

/**
 * Links the pairs that the list lacks, though they may be billions. From each
 * sample reached, it links to all who are not yet reached and not listed with
 * it. So each look either reaches a new sample or meets a listed pair.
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

function diagonalOf({ cells }: SparseRow): number {
  return cells[cells.length - 1] || 0;
}

/** The row with all its cells. */
function spread(
  { index, columns, cells }: SparseRow,
  size: number,
  otherwise: number = 0,
): Row {
  const row = { ...emptyRow(size), index };
  row.cells.fill(otherwise);
  columns.forEach((column, at) => row.cells[column] = cells[at]);
  return row;
}
