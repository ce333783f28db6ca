/** Leaves samples out. The rows are held, as a later one may decide an earlier one's fate. */

import { range } from "../../arrays.ts";
import { unexpected } from "../../input_error.ts";
import type { Note } from "../../options.ts";
import { listed, plural, quote } from "../../wording.ts";
import type { Outline, RowSink } from "../matrix.ts";
import { namesOf, samplesNamed } from "../samples.ts";
import { type HeldRow, hold, replay } from "./held_rows.ts";

/** Which samples go. */
export interface Selection {
  readonly exclude: string | readonly string[];
  readonly dropsMissing: boolean;
  /** So many must be left. */
  readonly least: number;
}

/** Starts the next sink only when all rows have come. O(n²) time and memory. */
export function selected<Result>(
  outline: Outline,
  { exclude, dropsMissing, least }: Selection,
  note: Note,
  start: (outline: Outline) => RowSink<Result>,
): RowSink<Result> {
  const { size, part } = outline;
  const held: HeldRow[] = [];
  return {
    add: (row) => held.push(hold(row, part, held.length)),
    finish() {
      const names = namesOf(size, outline.labels);
      const gone = samplesNamed(exclude, names, "exclude");
      const dropped = dropsMissing ? dropMissing(held, gone) : [];
      if (dropped.length > 0) {
        const list = listed(dropped.map((leaf) => quote(names[leaf])), 50);
        note(
          `left out ${
            plural(dropped.length, "sample")
          } with missing distances: ${list}`,
        );
      }
      const kept = range(0, size).filter((leaf) => !gone.has(leaf));
      if (kept.length < least) {
        throw unexpected(
          `${plural(kept.length, "sample")} left`,
          `at least ${least}`,
        );
      }
      const labels = gone.size > 0
        ? Array.from(kept, (leaf) => names[leaf])
        : outline.labels;
      const next = start({ size: kept.length, part, labels });
      const cells = new Float64Array(kept.length);
      let index = 0;
      return replay(held, {
        add(row) {
          if (gone.has(row.index)) return;
          for (let at = 0; at < kept.length; at++) {
            cells[at] = row.cells[kept[at]];
          }
          next.add({ ...row, index: index++, cells });
        },
        finish: () => next.finish(),
      });
    },
  };
}

/** Adds to `gone` the sample with most missing cells, the last on a tie, until none is missing. Returns those. */
function dropMissing(rows: readonly HeldRow[], gone: Set<number>): number[] {
  const lacks = (a: number, b: number): number =>
    +Number.isNaN(rows[a].cells[b - rows[a].first]);
  const counts = new Int32Array(rows.length);
  rows.forEach(({ cells, first, isPlain }, leaf) => {
    for (let at = 0; !isPlain && !gone.has(leaf) && at < cells.length; at++) {
      if (
        !Number.isNaN(cells[at]) || first + at === leaf || gone.has(first + at)
      ) continue;
      counts[leaf]++;
      counts[first + at]++;
    }
  });
  const dropped: number[] = [];
  for (;;) {
    const worst = counts.lastIndexOf(counts.reduce((a, b) => Math.max(a, b)));
    if (counts[worst] <= 0) return dropped;
    counts.forEach((_, leaf) =>
      counts[leaf] -= lacks(leaf, worst) + lacks(worst, leaf)
    );
    counts[worst] = 0;
    gone.add(worst);
    dropped.push(worst);
  }
}
