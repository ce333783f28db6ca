/** Which cells the rows hold. A triangle stands for its mirror image too. */
export type Layout = "square" | "lower" | "upper";

/** One row of distances. A reader reuses it for the next row. */
export interface Row {
  /**
   * By column, each from 0 up to `TOO_LARGE`. The diagonal is always set;
   * cells outside the layout mean nothing.
   */
  readonly cells: Float64Array;
  /** Whether every cell is a whole number. */
  isWhole: boolean;
  /** The line it starts on, if it came from text. */
  line?: number;
}

/** A distance matrix of size 3 or more, to be read once, row by row. */
export interface Matrix {
  readonly size: number;
  readonly layout: Layout;
  /** Holds at least the labels of the rows read so far. */
  readonly labels?: readonly string[];
  readonly rows: AsyncIterable<Row>;
}

/** A row for a matrix of this size. */
export function emptyRow(size: number): Row {
  return { cells: new Float64Array(size), isWhole: true, line: undefined };
}
