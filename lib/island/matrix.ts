import { InputError } from "../input_error.ts";
import { type Note, option } from "../options.ts";
import { countryName } from "./island.ts";

/** Which cells the rows hold. A triangle stands for its mirror image too. */
export type Part = "square" | "lower" | "upper";

/** Which half of a square counts, or `mean` for the mean of the two. */
export type Halves = "lower" | "upper" | "mean";

/** Every such choice. */
export const HALVES: readonly Halves[] = ["lower", "upper", "mean"];

/** One row of distances. A reader reuses it for the next row. */
export interface Row {
  /** The row's number, from 0, which is also the column of its diagonal. */
  index: number;
  /**
   * By column, each of a size below `TOO_LARGE`. A reader gives NaN for a cell
   * that is not there. Cells outside the matrix's part mean nothing.
   */
  readonly cells: Float64Array;
  /** Whether every cell that is there is a whole number. */
  isWhole: boolean;
  /** False if a cell may be below 0 or, off the diagonal, NaN. */
  isPlain: boolean;
  /** How the first missing cell was written. */
  missingAs?: string;
  /** The line it starts on, if it came from text. */
  line?: number;
}

/** The fewest and the most rows that a matrix may have. */
export type Sizes = readonly [least: number, most: number];

/** What is known of a matrix before its rows. */
export interface Outline {
  readonly size: number;
  readonly part: Part;
  /** Holds at least the labels of the rows read so far. */
  readonly labels?: readonly string[];
  /** The highest similarity, if the distances were made from those. */
  readonly similarity?: number;
}

/** Takes a matrix's rows in order. Either step may throw an `InputError`. */
export interface RowSink<Result> {
  add(row: Row): void;
  finish(): Result;
}

/** What a reader reads for. */
export interface MatrixJob<Result> {
  readonly sizes: Sizes;
  /** What the diagonal holds, if the cells are similarities. */
  readonly similarity?: number;
  readonly note: Note;
  /** Called once, with a size within `sizes`. */
  start(outline: Outline): RowSink<Result>;
}

/** A row for a matrix of this size. */
export function emptyRow(size: number): Row {
  const cells = new Float64Array(size);
  return {
    index: 0,
    cells,
    isWhole: true,
    isPlain: true,
    missingAs: undefined,
    line: undefined,
  };
}

/** The columns `[first, end)` of row `leaf`, with or without its diagonal. */
export function columnsOf(
  { part, diagonal }: { readonly part: Part; readonly diagonal: boolean },
  leaf: number,
  size: number,
): [first: number, end: number] {
  return [
    part === "upper" ? leaf + +!diagonal : 0,
    part === "lower" ? leaf + +diagonal : size,
  ];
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
  { size, part, labels }: Outline,
  leaf: number,
  { cells, line }: Row,
): InputError {
  const own = cells[leaf];
  const row = cells.subarray(
    part === "upper" ? leaf : 0,
    part === "lower" ? leaf : size,
  );
  const advice = (own === 1 || own === 100) && row.every((cell) => cell <= own)
    ? ` These look like similarities, which ${
      option("similarity", String(own))
    } reads.`
    : "";
  return new InputError(
    `found ${cellName(leaf, leaf, labels)} = ${own}, but the diagonal must ` +
      `be 0.${advice}`,
    line,
  );
}
