/** For work that cannot start until the last row has come. */
import {
  columnsWithDiagonal,
  type Part,
  type Row,
  type RowSink,
} from "../matrix.ts";

/** The part of a row that its matrix has. Unlike a `Row`'s, its cell k is in column `first + k`. */
export interface HeldRow extends Row {
  readonly first: number;
}

/** A copy of the row, without the cells outside `part`. O(n). */
export function hold(row: Row, part: Part): HeldRow {
  const [first, end] = columnsWithDiagonal(part, row);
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

/** Hands the rows on, in O(n²). Empties the list, to free them as it goes. */
export function replay<Result>(held: HeldRow[], sink: RowSink<Result>): Result {
  const cells = new Float64Array(held.length);
  held.reverse();
  for (let row; (row = held.pop());) {
    cells.set(row.cells, row.first);
    sink.add({ ...row, cells });
  }
  return sink.finish();
}
