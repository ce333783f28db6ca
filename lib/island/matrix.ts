import { InputError } from "../input_error.ts";
import { countryName } from "./island.ts";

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

/** The fewest and the most rows that a matrix may have. */
export type Sizes = readonly [least: number, most: number];

/** What is known of a matrix before its rows. */
export interface Heading {
  readonly size: number;
  readonly layout: Layout;
  /** Holds at least the labels of the rows read so far. */
  readonly labels?: readonly string[];
}

/** A distance matrix, to be read once, row by row. */
export interface Matrix extends Heading {
  readonly rows: AsyncIterable<Row> | Iterable<Row>;
  /** What its owner should be told of the reading. Whole after the last row. */
  readonly notes?: readonly string[];
}

/** A row for a matrix of this size. */
export function emptyRow(size: number): Row {
  return { cells: new Float64Array(size), isWhole: true, line: undefined };
}

/** A cell as a message names it. Rows and columns count from 0. */
export function cellName(
  row: number,
  column: number,
  labels?: readonly string[],
): string {
  return `d(${countryName(row + 1, labels)},${
    countryName(column + 1, labels)
  })`;
}

/** The refusal of row `leaf` for a diagonal that is not 0. O(n). */
export function diagonalFault(
  { size, layout, labels }: Heading,
  leaf: number,
  { cells, line }: Row,
): InputError {
  const own = cells[leaf];
  const row = cells.subarray(
    layout === "upper" ? leaf : 0,
    layout === "lower" ? leaf : size,
  );
  const advice = (own === 1 || own === 100) && row.every((cell) => cell <= own)
    ? ` These look like similarities: subtract each from ${own} first.`
    : "";
  return new InputError(
    `found ${cellName(leaf, leaf, labels)} = ${own}, but the diagonal must ` +
      `be 0.${advice}`,
    line,
  );
}
