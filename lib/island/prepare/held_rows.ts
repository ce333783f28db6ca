/** Holds a matrix for work that cannot start until the last row has come, and hands it on. */

import {
  type Outline,
  type Part,
  type Row,
  type RowSink,
  spanOf,
  type Start,
} from "../matrix.ts";

/** The part of a row that its matrix has. Unless it is sparse, its cell k is in column `first + k`. */
export interface HeldRow extends Row {
  readonly first: number;
}

/** A copy of the row, without the cells outside `part`. */
function hold(row: Row, part: Part): HeldRow {
  // No reader reuses a sparse row.
  if (row.columns) return Object.assign(row, { first: 0 });
  const [first, end] = spanOf(part, row);
  return { ...row, cells: row.cells.slice(first, end), first };
}

/** A sink that keeps every row for `finish`, in 8 bytes a cell. */
export function holding<Result>(
  part: Part,
  finish: (rows: HeldRow[]) => Result,
): RowSink<Result> {
  const rows: HeldRow[] = [];
  return {
    add: (row) => rows.push(hold(row, part)),
    finish: () => finish(rows),
  };
}

/** Hands the rows on. Empties the list, to free them as it goes. */
export function replay<Result>(held: HeldRow[], sink: RowSink<Result>): Result {
  const cells = new Float64Array(held.length);
  held.reverse();
  for (let row; (row = held.pop());) {
    if (row.columns) {
      sink.add(row);
    } else {
      cells.set(row.cells, row.first);
      sink.add({ ...row, cells });
    }
  }
  return sink.finish();
}

/**
 * Replays the `kept` rows and columns, which must be in order, as a matrix of
 * their own. Samples with no labels keep their numbers.
 */
export function replayOnly<Result>(
  kept: Int32Array,
  outline: Outline,
  rows: HeldRow[],
  start: Start<Result>,
): Result {
  if (kept.length === outline.size) return replay(rows, start(outline));
  const labels = Array.from(kept, (k) => outline.labels?.[k] ?? String(k + 1));
  const next = start({ ...outline, size: kept.length, labels });
  /** By sample: its number among those kept, or -1. */
  const numbers = new Int32Array(outline.size).fill(-1);
  kept.forEach((sample, index) => numbers[sample] = index);
  const gone = [...numbers.keys()].filter((sample) => numbers[sample] < 0);
  const cells = new Float64Array(kept.length);

  function narrowed(row: Row): Row {
    for (let at = 0; at < kept.length; at++) cells[at] = row.cells[kept[at]];
    const narrow = { ...row, index: numbers[row.index], cells };
    // What the row says of itself must not come from a cell that is gone.
    const given = cells.subarray(...spanOf(outline.part, narrow));
    narrow.hasOnlyIntegers ||= !given.some((cell) => cell > Math.floor(cell));
    if (gone.some((k) => Number.isNaN(row.cells[k]))) {
      narrow.missingAs = undefined;
    }
    return narrow;
  }

  function narrowedSparse(row: Row, given: readonly number[]): Row {
    const columns = given.map((column) => numbers[column]);
    const index = numbers[row.index];
    if (!columns.includes(-1)) return { ...row, index, columns };
    return {
      ...row,
      index,
      columns: columns.filter((column) => column >= 0),
      cells: row.cells.filter((_, at) => columns[at] >= 0),
    };
  }

  return replay(rows, {
    add(row) {
      if (numbers[row.index] < 0) return;
      next.add(row.columns ? narrowedSparse(row, row.columns) : narrowed(row));
    },
    finish: () => next.finish(),
  });
}
