/** Steps that rewrite cells as the rows pass. Each is O(1) for a plain row, and else O(n). */

import type { Note } from "../../options.ts";
import { plural } from "../../wording.ts";
import { columnsOf, type Outline, type Row, type RowSink } from "../matrix.ts";

/** Takes -1 for a missing cell and, if `isMeasured`, anything between that and 0 for 0. */
export function withoutNegatives<Result>(
  outline: Outline,
  isMeasured: boolean,
  note: Note,
  next: RowSink<Result>,
): RowSink<Result> {
  let [count, lowest] = [0, 0];
  return rewritten(
    outline,
    next,
    (cell, row) => {
      if (cell === -1) row.missingAs ??= "-1";
      if (!(isMeasured && cell > -1 && cell < 0)) {
        return cell === -1 ? NaN : cell;
      }
      count++;
      lowest = Math.min(lowest, cell);
      return 0;
    },
    () =>
      count > 0 &&
      note(
        `took ${plural(count, "cell")} below 0 for 0; the lowest was ${lowest}`,
      ),
  );
}

/** Gives each missing cell off the diagonal this distance. */
export function filled<Result>(
  outline: Outline,
  distance: number,
  note: Note,
  next: RowSink<Result>,
): RowSink<Result> {
  let count = 0;
  return rewritten(
    outline,
    next,
    (cell, row, isOwn) => {
      if (isOwn || !Number.isNaN(cell)) return cell;
      count++;
      row.isWhole &&= Number.isInteger(distance);
      return distance;
    },
    () =>
      count > 0 &&
      note(`gave ${plural(count, "missing cell")} the distance ${distance}`),
  );
}

function rewritten<Result>(
  { part, size }: Outline,
  next: RowSink<Result>,
  rewrite: (cell: number, row: Row, isOwn: boolean) => number,
  report: () => void,
): RowSink<Result> {
  let leaf = 0;
  return {
    add(row) {
      const [first, end] = columnsOf({ part, diagonal: true }, leaf, size);
      for (let k = first; !row.isPlain && k < end; k++) {
        if (!(row.cells[k] >= 0)) {
          row.cells[k] = rewrite(row.cells[k], row, k === leaf);
        }
      }
      leaf++;
      next.add(row);
    },
    finish() {
      report();
      return next.finish();
    },
  };
}
