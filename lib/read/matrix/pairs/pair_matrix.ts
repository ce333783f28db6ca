/**
 * Distances that come in any order, held as a lower triangle. A row starts as a
 * map of its few cells, and becomes an array, which is faster, as it fills.
 */
import {
  emptyRow,
  type RowSink,
  type SparseRow,
  survey,
} from "../../../island/matrix.ts";

/** A row gets all its cells once one in this many is given. */
const SPARSE = 32;

type Cells = Map<number, number> | Float64Array;

/** Memory is O(the pairs given), up to 4n² bytes, however many names they have. */
export class PairMatrix {
  /** By sample. One that is the later sample of no pair has none. */
  readonly #rows: (Cells | undefined)[] = [];

  /** Sets a distance, and returns what it was before, or NaN. O(1), amortised. */
  replace(a: number, b: number, distance: number): number {
    const index = Math.max(a, b);
    const column = Math.min(a, b);
    while (this.#rows.length <= index) this.#rows.push(undefined);
    const row = this.#rows[index] ??= new Map();
    if (row instanceof Map) {
      const held = row.get(column) ?? NaN;
      if (row.set(column, distance).size * SPARSE > index) {
        this.#rows[index] = spread(row, new Float64Array(index + 1));
      }
      return held;
    }
    const held = row[column];
    row[column] = distance;
    return held;
  }

  /** Hands on `size` rows, with NaN for a pair never given, and frees them. O(n²). */
  replay<Result>(size: number, sink: RowSink<Result>): Result {
    const row = emptyRow(size);
    for (let index = 0; index < size; index++) {
      const held = this.#take(index);
      if (held instanceof Map) spread(held, row.cells.subarray(0, index + 1));
      else row.cells.set(held);
      row.index = index;
      survey(row, "lower");
      sink.add(row);
    }
    return sink.finish();
  }

  /** Yields `size` rows of only the cells that were given, and frees them. O(n + pairs log n). */
  *sparseRows(size: number): Generator<SparseRow> {
    for (let index = 0; index < size; index++) {
      const held = this.#take(index);
      const columns = columnsGiven(held, index);
      columns.push(index);
      const cells = new Float64Array(columns.length);
      for (let at = 0; at < columns.length; at++) {
        const cell = held instanceof Map
          ? held.get(columns[at])
          : held[columns[at]];
        cells[at] = cell ?? NaN;
      }
      yield {
        index,
        columns,
        cells,
        hasOnlyIntegers: false,
        hasOnlyDistances: false,
      };
    }
  }

  #take(index: number): Cells {
    const held = this.#rows[index] ?? new Map();
    this.#rows[index] = undefined;
    return held;
  }
}

/** The columns before `end` that have a cell, in order. */
function columnsGiven(row: Cells, end: number): number[] {
  if (row instanceof Map) {
    return [...row.keys()].filter((column) => column < end).sort((a, b) =>
      a - b
    );
  }
  const columns: number[] = [];
  for (let column = 0; column < end; column++) {
    if (!Number.isNaN(row[column])) columns.push(column);
  }
  return columns;
}

function spread(row: Map<number, number>, cells: Float64Array): Float64Array {
  cells.fill(NaN);
  for (const [column, distance] of row) cells[column] = distance;
  return cells;
}
