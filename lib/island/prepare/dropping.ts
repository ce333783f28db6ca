/**
 * Drops samples until no distance is missing. Each step drops the sample that
 * has fewest distances to those who are left, and the last of them on a tie.
 */
import type { SparseRow } from "../matrix.ts";
import type { HeldRow } from "./held_rows.ts";

/** Which samples have a distance to which. */
export interface KnownPairs {
  /** By sample: to how many others. Dropping changes it. */
  readonly counts: Int32Array;
  othersOf(sample: number): readonly number[];
}

/** The samples to drop, in that order. O(log n) for each distance of theirs. */
export function samplesToDrop({ counts, othersOf }: KnownPairs): Set<number> {
  const size = counts.length;
  const dropped = new Set<number>();
  /** A tournament. Sample k stands at `size + k`, and node k has the worse of nodes 2k and 2k + 1. */
  const worst = new Int32Array(2 * size).map((_, node) => node - size);

  function play(node: number): void {
    const [a, b] = [worst[2 * node], worst[2 * node + 1]];
    if (counts[a] === counts[b]) worst[node] = Math.max(a, b);
    else worst[node] = counts[a] < counts[b] ? a : b;
  }

  function setCount(sample: number, count: number): void {
    counts[sample] = count;
    for (let node = (size + sample) >> 1; node > 0; node >>= 1) play(node);
  }

  for (let node = size - 1; node > 0; node--) play(node);
  while (counts[worst[1]] < size - dropped.size - 1) {
    const sample = worst[1];
    dropped.add(sample);
    // With more distances than anyone can have, it is never the worst again.
    setCount(sample, size);
    for (const other of othersOf(sample)) {
      if (!dropped.has(other)) setCount(other, counts[other] - 1);
    }
  }
  return dropped;
}

/** Those of a matrix. A square's missing cells must be symmetric. O(n²), and O(n) for `othersOf`. */
export function knownInRows(rows: readonly HeldRow[]): KnownPairs {
  const size = rows.length;
  const counts = new Int32Array(size).fill(size - 1);
  // A square holds each pair twice, and is read as a lower triangle.
  const isUpper = rows.some(({ first }) => first > 0);
  for (const { index, cells, first, hasOnlyDistances } of rows) {
    if (hasOnlyDistances) continue;
    const [from, to] = isUpper ? [index + 1, size] : [0, index];
    for (let column = from; column < to; column++) {
      if (!Number.isNaN(cells[column - first])) continue;
      counts[index]--;
      counts[column]--;
    }
  }

  function othersOf(sample: number): number[] {
    const others: number[] = [];
    for (let other = 0; other < size; other++) {
      const earlier = Math.min(sample, other);
      const later = Math.max(sample, other);
      const cell = isUpper
        ? rows[earlier].cells[later - earlier]
        : rows[later].cells[earlier];
      if (other !== sample && !Number.isNaN(cell)) others.push(other);
    }
    return others;
  }

  return { counts, othersOf };
}

/** Those of a list of pairs. O(n + pairs). */
export function knownInPairs(rows: readonly SparseRow[]): KnownPairs {
  const others = rows.map(({ columns }) => columns.slice(0, -1));
  for (const { index, columns } of rows) {
    for (const column of columns) {
      if (column < index) others[column].push(index);
    }
  }
  return {
    counts: Int32Array.from(others, ({ length }) => length),
    othersOf: (sample) => others[sample],
  };
}
