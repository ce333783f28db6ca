/** The last steps before a method, which takes only distances: none missing, none below 0. */
import { type InputError, unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { plural, quote } from "../../wording.ts";
import { countryName } from "../island.ts";
import {
  columnsWithDiagonal,
  type Outline,
  type Row,
  type RowSink,
} from "../matrix.ts";

/** A cell that is missing or below 0, with what its row says of itself. */
export interface BadCell extends Pick<Row, "index" | "line" | "missingAs"> {
  readonly column: number;
  readonly value: number;
}

/** Gives each missing cell off the diagonal this distance. O(n) a row, or O(1) for one that has only distances. */
export function filled<Result>(
  { part }: Outline,
  distance: number,
  note: Note,
  next: RowSink<Result>,
): RowSink<Result> {
  let total = 0;
  return {
    add(row) {
      if (!row.hasOnlyDistances) {
        fillDiagonal(row);
        const count = fill(
          row.cells.subarray(...columnsWithDiagonal(part, row)),
          distance,
        );
        if (count > 0) row.hasOnlyIntegers &&= Number.isInteger(distance);
        total += count;
      }
      next.add(row);
    },
    finish() {
      noteFilling(total, distance, note);
      return next.finish();
    },
  };
}

/** Says how many cells were filled, if any were. */
export function noteFilling(count: number, distance: number, note: Note): void {
  if (count === 0) return;
  note(`gave ${plural(count, "missing cell")} the distance ${distance}`);
}

/** Refuses the first bad cell, and takes a missing diagonal for 0. Costs as `filled` does. */
export function completed<Result>(
  outline: Outline,
  next: RowSink<Result>,
): RowSink<Result> {
  let bad: BadCell | undefined;
  return {
    add(row) {
      fillDiagonal(row);
      if (!row.hasOnlyDistances) bad ??= firstBadCell(outline, row);
      if (bad === undefined) return next.add(row);
      // PHYLIP names a column only when its row comes, so the refusal may wait.
      const { labels } = outline;
      if (labels && labels.length <= bad.column) return;
      throw refusalOf(bad, labels);
    },
    finish: () => next.finish(),
  };
}

/** Names the cell by its two samples, and says what to try. */
export function refusalOf(
  { index, column, value, line, missingAs }: BadCell,
  labels?: readonly string[],
): InputError {
  const rowName = countryName(index + 1, labels);
  const columnName = countryName(column + 1, labels);
  const place = `in column ${columnName} of row ${rowName}`;
  if (value < 0) {
    const wanted = "a distance that is not negative";
    return unexpected(`${value} ${place}`, wanted, line);
  }
  const written = missingAs ? quote(missingAs) : "an empty cell";
  return unexpected(
    missingAs === undefined
      ? `no distance between ${columnName} and ${rowName}`
      : `a missing distance (${written}) ${place}`,
    `a number for every pair.\nGive ${option("missing")} with a distance ` +
      `for each missing one, or ${option("missing", "drop")} to leave ` +
      "samples out",
    line,
  );
}

function firstBadCell({ part }: Outline, row: Row): BadCell | undefined {
  const { index, cells, line, missingAs } = row;
  const [from, to] = columnsWithDiagonal(part, row);
  for (let column = from; column < to; column++) {
    if (cells[column] >= 0) continue;
    return { index, column, value: cells[column], line, missingAs };
  }
}

/** A diagonal that the file leaves out is NaN, and stands for 0. */
function fillDiagonal({ index, cells }: Row): void {
  cells[index] ||= 0;
}

/** Returns how many cells it filled. */
function fill(cells: Float64Array, distance: number): number {
  let count = 0;
  for (let at = 0; at < cells.length; at++) {
    if (!Number.isNaN(cells[at])) continue;
    cells[at] = distance;
    count++;
  }
  return count;
}
