/** For the formats whose rows are not whole, or not counted, until the end. */
import { type DraftRow, draftRow, startRow } from "./distances.ts";

/** The part of a row that the file has. */
export interface HeldRow extends Pick<DraftRow, "line" | "gap"> {
  readonly cells: Float64Array;
  /** The column of the first of them. */
  readonly first: number;
}

/** The rows in order, in O(n²). Empties the list, to free them as it goes. */
export function* replay(held: HeldRow[]): Generator<DraftRow> {
  const row = draftRow(held.length);
  held.reverse();
  for (let index = 0, next; (next = held.pop()); index++) {
    startRow(row, index, next.line);
    row.cells.set(next.cells, next.first);
    row.isWhole = next.cells.every(Number.isInteger);
    row.gap = next.gap;
    yield row;
  }
}
