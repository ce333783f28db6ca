/** The steps that leave samples out: those that the user names, and those with missing cells. */

import { range } from "../../arrays.ts";
import { unexpected } from "../../input_error.ts";
import type { Note } from "../../options.ts";
import { listed, plural, quote } from "../../wording.ts";
import type { Step } from "../matrix.ts";
import { namesOf, samplesNamed } from "../names.ts";
import { type HeldRow, holding, replayOnly } from "./held_rows.ts";

const MOST_NAMED = 50;

/** Leaves these samples out, whatever their cells hold. Refuses to leave fewer than `fewest`. */
export function excludeNamed(
  lists: string | readonly string[],
  fewest: number,
): Step {
  return (outline, startNext) =>
    holding(outline.part, (rows) => {
      const gone = samplesNamed(lists, namesOf(outline), "exclude");
      const kept = samplesLeft(outline.size, gone, fewest);
      return replayOnly(kept, outline, rows, startNext);
    });
}

/** Leaves samples out until no distance is missing. Refuses to leave fewer than `fewest`. */
export function dropIncomplete(fewest: number, note: Note): Step {
  return (outline, startNext) =>
    holding(outline.part, (rows) => {
      const known = rows[0].columns ? knownInPairs(rows) : knownInRows(rows);
      const dropped = samplesToDrop(known);
      if (dropped.size > 0) {
        const names = namesOf(outline);
        const list = listed([...dropped], MOST_NAMED, (k) => quote(names[k]));
        const samples = plural(dropped.size, "sample");
        note(`left out ${samples} with missing distances: ${list}`);
      }
      const kept = samplesLeft(outline.size, dropped, fewest);
      return replayOnly(kept, outline, rows, startNext);
    });
}

function samplesLeft(
  size: number,
  gone: ReadonlySet<number>,
  fewest: number,
): Int32Array {
  const kept = range(0, size).filter((sample) => !gone.has(sample));
  if (kept.length >= fewest) return kept;
  const found = `${plural(kept.length, "sample")} left`;
  throw unexpected(found, `at least ${fewest}`);
}

/** Which samples have a distance to which. */
interface KnownPairs {
  /** By sample: to how many others. Dropping changes it. */
  readonly counts: Int32Array;
  othersOf(sample: number): readonly number[];
}

/**
 * The samples to drop, in that order. Each has fewest distances to those who are
 * left, and is the last of them on a tie. O(log n) for each distance of theirs.
 */
function samplesToDrop({ counts, othersOf }: KnownPairs): Set<number> {
  const size = counts.length;
  const dropped = new Set<number>();
  // A tournament finds that sample. Sample k stands at node n + k, node k has the
  // worse of nodes 2k and 2k + 1, and so node 1 has the worst of all.
  const worse = range(-size, size);

  function play(node: number): void {
    const [a, b] = [worse[2 * node], worse[2 * node + 1]];
    if (counts[a] === counts[b]) worse[node] = Math.max(a, b);
    else worse[node] = counts[a] < counts[b] ? a : b;
  }

  function setCount(sample: number, count: number): void {
    counts[sample] = count;
    for (let node = (size + sample) >> 1; node > 0; node >>= 1) play(node);
  }

  for (let node = size - 1; node > 0; node--) play(node);
  while (counts[worse[1]] < size - dropped.size - 1) {
    const sample = worse[1];
    dropped.add(sample);
    // With more distances than anyone can have, it is never the worst again.
    setCount(sample, size);
    for (const other of othersOf(sample)) {
      if (!dropped.has(other)) setCount(other, counts[other] - 1);
    }
  }
  return dropped;
}

/** The known pairs of a matrix. A square's missing cells must be symmetric. */
function knownInRows(rows: readonly HeldRow[]): KnownPairs {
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

/** The known pairs of a list. */
function knownInPairs(rows: readonly HeldRow[]): KnownPairs {
  const others = rows.map(({ columns = [] }) => columns.slice(0, -1));
  for (const { index, columns = [] } of rows) {
    for (const column of columns) {
      if (column < index) others[column].push(index);
    }
  }
  return {
    counts: Int32Array.from(others, ({ length }) => length),
    othersOf: (sample) => others[sample],
  };
}
