/**
 * Drops samples until no distance is missing. Each step drops the sample that
 * lacks most distances to those who are left, and the last of them on a tie.
 */
import { range } from "../../arrays.ts";
import type { HeldRow } from "./held_rows.ts";

/** The samples to drop, in that order. A square's missing cells must be symmetric. O(n²). */
export function samplesToDrop(rows: readonly HeldRow[]): Set<number> {
  const lacking = countMissing(rows);
  const left = Array.from(range(0, rows.length));
  const dropped = new Set<number>();
  for (;;) {
    let worst = left[0];
    for (const sample of left) {
      if (lacking[sample] >= lacking[worst]) worst = sample;
    }
    if (lacking[worst] === 0) return dropped;
    dropped.add(worst);
    left.splice(left.indexOf(worst), 1);
    for (const sample of left) {
      if (Number.isNaN(distanceIn(rows, worst, sample))) lacking[sample]--;
    }
  }
}

/** By sample: to how many others it has no distance. */
function countMissing(rows: readonly HeldRow[]): Int32Array {
  const lacking = new Int32Array(rows.length);
  // A square holds each pair twice, so only its lower half is counted.
  const isUpper = rows.some(({ first }) => first > 0);
  for (const { index, cells, first, isPlain } of rows) {
    if (isPlain) continue;
    const [from, to] = isUpper ? [index + 1, rows.length] : [0, index];
    for (let column = from; column < to; column++) {
      if (!Number.isNaN(cells[column - first])) continue;
      lacking[index]++;
      lacking[column]++;
    }
  }
  return lacking;
}

/** From the row of `a` if it has that column, and else from the row of `b`. */
function distanceIn(rows: readonly HeldRow[], a: number, b: number): number {
  const { cells, first } = rows[a];
  const isInRow = b >= first && b < first + cells.length;
  return isInRow ? cells[b - first] : rows[b].cells[a - rows[b].first];
}
