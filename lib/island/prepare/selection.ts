/** Leaves samples out of a matrix: those that the user names, or those with missing cells. */

import { range } from "../../arrays.ts";
import { unexpected } from "../../input_error.ts";
import type { Note } from "../../options.ts";
import { listed, plural, quote } from "../../wording.ts";
import { columnsWithDiagonal, type Outline, type RowSink } from "../matrix.ts";
import { namesOf } from "../samples.ts";
import { type HeldRow, replay } from "./held_rows.ts";

/** The samples that are not `gone`, in order. Refuses fewer than `least`. O(n). */
export function samplesLeft(
  size: number,
  gone: ReadonlySet<number>,
  least: number,
): Int32Array {
  const kept = range(0, size).filter((sample) => !gone.has(sample));
  if (kept.length >= least) return kept;
  const found = `${plural(kept.length, "sample")} left`;
  throw unexpected(found, `at least ${least}`);
}

/** The outline of the `kept` samples alone. Those with no labels keep their numbers. O(n). */
export function outlineOf(outline: Outline, kept: ArrayLike<number>): Outline {
  if (kept.length === outline.size) return outline;
  const names = namesOf(outline.size, outline.labels);
  const labels = Array.from(kept, (sample) => names[sample]);
  return { ...outline, size: kept.length, labels };
}

/** Replays the `kept` rows and columns, which must be in order, as a matrix of their own. O(n²). */
export function replayOnly<Result>(
  kept: ArrayLike<number>,
  outline: Outline,
  rows: HeldRow[],
  start: (outline: Outline) => RowSink<Result>,
): Result {
  const next = start(outlineOf(outline, kept));
  if (kept.length === outline.size) return replay(rows, next);
  const cells = new Float64Array(kept.length);
  const keptSet = new Set(Array.from(kept));
  const gone = range(0, outline.size).filter((sample) => !keptSet.has(sample));
  let index = 0;
  return replay(rows, {
    add(row) {
      if (row.index !== kept[index]) return;
      for (let at = 0; at < kept.length; at++) cells[at] = row.cells[kept[at]];
      // What the row says of itself must not come from a cell that is gone.
      const narrow = { ...row, index: index++, cells };
      const given = cells.subarray(
        ...columnsWithDiagonal(outline.part, narrow),
      );
      narrow.hasOnlyIntegers ||= !given.some((cell) => cell > Math.floor(cell));
      if (gone.some((k) => Number.isNaN(row.cells[k]))) {
        narrow.missingAs = undefined;
      }
      next.add(narrow);
    },
    finish: () => next.finish(),
  });
}

/** Names the samples that were dropped, if any were. */
export function noteDropped(
  dropped: ReadonlySet<number>,
  { size, labels }: Outline,
  note: Note,
): void {
  if (dropped.size === 0) return;
  const names = namesOf(size, labels);
  const list = listed([...dropped].map((sample) => quote(names[sample])), 50);
  const samples = plural(dropped.size, "sample");
  note(`left out ${samples} with missing distances: ${list}`);
}
