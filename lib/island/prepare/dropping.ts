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
  const tournament = new Tournament(counts);
  while (counts[tournament.worst] < size - dropped.size - 1) {
    const sample = tournament.worst;
    dropped.add(sample);
    // With more distances than anyone can have, it is never the worst again.
    tournament.setCount(sample, size);
    for (const other of othersOf(sample)) {
      if (!dropped.has(other)) tournament.setCount(other, counts[other] - 1);
    }
  }
  return dropped;
}

/** Keeps track of the sample with the lowest count, the last of them on a tie. */
class Tournament {
  readonly #counts: Int32Array;
  /** Sample k stands at node n + k, and node k has the worse of nodes 2k and 2k + 1. */
  readonly #worse: Int32Array;

  constructor(counts: Int32Array) {
    const size = counts.length;
    this.#counts = counts;
    this.#worse = new Int32Array(2 * size).map((_, node) => node - size);
    for (let node = size - 1; node > 0; node--) this.#play(node);
  }

  get worst(): number {
    return this.#worse[1];
  }

  /** Changes the count, and replays the sample's way to the top. O(log n). */
  setCount(sample: number, count: number): void {
    this.#counts[sample] = count;
    const start = this.#counts.length + sample;
    for (let node = start >> 1; node > 0; node >>= 1) this.#play(node);
  }

  #play(node: number): void {
    const counts = this.#counts;
    const worse = this.#worse;
    const [a, b] = [worse[2 * node], worse[2 * node + 1]];
    if (counts[a] === counts[b]) worse[node] = Math.max(a, b);
    else worse[node] = counts[a] < counts[b] ? a : b;
  }
}

/** The known pairs of a matrix. A square's missing cells must be symmetric. O(n²), and O(n) for `othersOf`. */
export function knownInRows(rows: readonly HeldRow[]): KnownPairs {
  const size = rows.length;
  const counts = new Int32Array(size).fill(size - 1);
  // Only an upper triangle has rows that start past column 0. A square holds
  // each pair twice, and is read as a lower triangle.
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

/** The known pairs of a list. O(n + pairs). */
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
