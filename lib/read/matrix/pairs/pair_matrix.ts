/** Distances that come in any order, held as a lower triangle. */
import { emptyRow, type RowSink } from "../../../island/matrix.ts";

/** A row gets all its cells once one in so many is given. */
const SPARSE = 32;

/** Memory follows the pairs given, up to 4n² bytes, however many names they have. */
export class PairMatrix {
  readonly #rows: (Map<number, number> | Float64Array)[] = [];

  /** Makes room for one more sample. */
  addSample(): void {
    this.#rows.push(new Map());
  }

  /** Sets a distance, and returns what it was before, or NaN. O(1), amortised. */
  swap(a: number, b: number, distance: number): number {
    const leaf = Math.max(a, b);
    const column = Math.min(a, b);
    const row = this.#rows[leaf];
    if (row instanceof Map) {
      const held = row.get(column) ?? NaN;
      if (row.set(column, distance).size * SPARSE > leaf) {
        this.#rows[leaf] = spread(row, new Float64Array(leaf + 1));
      }
      return held;
    }
    const held = row[column];
    row[column] = distance;
    return held;
  }

  /** Hands the rows on, with NaN for a pair never given, and frees them. O(n²). */
  replay<Result>(sink: RowSink<Result>): Result {
    const rows = this.#rows.reverse();
    const row = emptyRow(rows.length);
    for (let leaf = 0, held; (held = rows.pop()); leaf++) {
      const cells = row.cells.subarray(0, leaf + 1);
      if (held instanceof Map) spread(held, cells);
      else cells.set(held);
      row.index = leaf;
      row.isWhole = row.isPlain = true;
      for (let column = 0; column <= leaf; column++) {
        if (cells[column] > Math.floor(cells[column])) row.isWhole = false;
        if (
          cells[column] < 0 || (column < leaf && Number.isNaN(cells[column]))
        ) row.isPlain = false;
      }
      sink.add(row);
    }
    return sink.finish();
  }
}

function spread(row: Map<number, number>, cells: Float64Array): Float64Array {
  cells.fill(NaN);
  for (const [column, distance] of row) cells[column] = distance;
  return cells;
}
