/**
 * How a matrix travels from a reader to a method. The reader is given a job,
 * starts it with an outline, and hands the rows in order to the sink it gets.
 * Whatever takes rows is such a sink: a step on the way, a method, or a linkage.
 * At the end are the checks and messages on cells that the methods share.
 */

import { InputError } from "../input_error.ts";
import { type Note, option } from "../options.ts";
import { sampleName } from "./island.ts";

/** Which cells the rows hold. A triangle stands for its mirror image too. */
export type Part = "square" | "lower" | "upper";

/** Which half of a square counts, or `mean` for the mean of the two. */
export type Halves = "lower" | "upper" | "mean";

/** One row of distances. A reader reuses it for the next row. */
export interface Row {
  /** The row's number, from 0, which is also the column of its diagonal. */
  index: number;
  /**
   * By column, each of a magnitude below `TOO_LARGE`. A reader gives NaN for a cell
   * that is not there. Cells outside the matrix's part mean nothing.
   */
  readonly cells: Float64Array;
  /** Whether every cell that is there is a whole number. */
  hasOnlyIntegers: boolean;
  /** If true, no cell is below 0, and only the diagonal may be NaN. False promises nothing. */
  hasOnlyDistances: boolean;
  /** How the first missing cell was written, if that is known. */
  missingAs?: string;
  /** The line it starts on, if it came from text. */
  line?: number;
  /** Only a `SparseRow` has these. */
  readonly columns?: readonly number[];
}

/**
 * A row of a lower triangle with only the cells that are given, as from a list
 * of pairs. Unlike a `Row`'s, its cell k is in column `columns[k]`. Those rise,
 * and the last is always the diagonal, which alone may be NaN.
 */
export interface SparseRow extends Row {
  readonly columns: readonly number[];
}

/** One cell, with what its row says of itself. */
export interface Cell extends Pick<Row, "index" | "line" | "missingAs"> {
  readonly column: number;
  readonly value: number;
}

/** The fewest and the most rows that a matrix may have. */
export type Sizes = readonly [least: number, most: number];

/** What a file says that its cells are, by a heading or by its known writer. */
export interface Measure {
  /** A similarity stops a run that was not told of it. A distance, such as Fst, is never doubted. */
  readonly kind: "similarity" | "distance";
  /** The heading, or the writer's word for a column that has none, such as ANI. */
  readonly name: string;
}

/** What is known of a matrix before its rows. */
export interface Outline {
  readonly size: number;
  readonly part: Part;
  /** Holds at least the labels of the rows read so far. */
  readonly labels?: readonly string[];
  /** Absent if the file does not say. */
  readonly measure?: Measure;
  /** The highest similarity, if the distances were made from those. */
  readonly similarity?: number;
  /**
   * Set for a list of pairs. Its reader has already dropped the codes for a missing
   * cell, and the mean of two directions must not be taken for one.
   */
  readonly isFromPairs?: boolean;
  /** No cell is above this, if that is known. */
  readonly largest?: number;
}

/** Takes a matrix's rows in order. Either step may throw an `InputError`. */
export interface RowSink<Result> {
  add(row: Row): void;
  finish(): Result;
}

/** Gives the sink for a matrix's rows. */
export type Start<Result> = (outline: Outline) => RowSink<Result>;

/** Takes a matrix's rows, and hands them on to the sink that it starts, changed or fewer. */
export type Step = <Result>(
  outline: Outline,
  startNext: Start<Result>,
) => RowSink<Result>;

/** The codes for a missing cell, beyond the usual words such as NA. */
export interface AbsentCodes {
  /** The codes that are numbers. A row may still hold these. */
  readonly values: readonly number[];
  hasWord(text: string): boolean;
}

/** What the user has said of the cells. */
export interface CellOptions {
  /** What the diagonal holds, if the cells are similarities. */
  readonly similarity?: number;
  readonly absent?: AbsentCodes;
  /** If it is one half, the other may hold anything. */
  readonly halves?: Halves;
}

/** What a reader reads for. */
export interface MatrixJob<Result> extends CellOptions {
  readonly sizes: Sizes;
  readonly note: Note;
  /** Called once, with a size within `sizes`. */
  start(outline: Outline): RowSink<Result>;
  /** If the job needs no matrix, a list of pairs may call this in place of `start`. */
  readonly fromPairs?: (outline: Outline, rows: Iterable<SparseRow>) => Result;
}

/** A row for a matrix of this size. */
export function emptyRow(size: number): Row {
  const cells = new Float64Array(size);
  return {
    index: 0,
    cells,
    hasOnlyIntegers: true,
    hasOnlyDistances: true,
    missingAs: undefined,
    line: undefined,
  };
}

/** The columns `[first, end)` of row `index`, with or without its diagonal. */
export function columnsOf(
  { part, diagonal }: { readonly part: Part; readonly diagonal: boolean },
  index: number,
  size: number,
): [first: number, end: number] {
  if (part === "lower") return [0, diagonal ? index + 1 : index];
  if (part === "upper") return [diagonal ? index : index + 1, size];
  return [0, size];
}

/** The places `[first, end)` in `row.cells` that the matrix has, the diagonal included. */
export function spanOf(part: Part, row: Row): [first: number, end: number] {
  const { length } = row.cells;
  if (row.columns) return [0, length];
  return columnsOf({ part, diagonal: true }, row.index, length);
}

/** The place of the diagonal in `row.cells`. */
export function diagonalOf({ index, columns }: Row): number {
  return columns ? columns.length - 1 : index;
}

/** The column of a place in `row.cells`. */
export function columnAt({ columns }: Row, place: number): number {
  return columns ? columns[place] : place;
}

/** The cell at a place in `row.cells`, which outlasts the row. */
export function cellAt(row: Row, place: number): Cell {
  const { index, line, missingAs, cells } = row;
  const column = columnAt(row, place);
  return { index, line, missingAs, column, value: cells[place] };
}

/** The sink whose rows pass through the steps in turn, and then reach `last`. */
export function through<Result>(
  [step, ...later]: readonly Step[],
  outline: Outline,
  last: Start<Result>,
): RowSink<Result> {
  if (step === undefined) return last(outline);
  return step(outline, (changed) => through(later, changed, last));
}

/** The sink, with each row first shown to `visit`, which may change it. `atEnd` follows the last. */
export function alongside<Result>(
  sink: RowSink<Result>,
  visit: (row: Row) => void,
  atEnd?: () => void,
): RowSink<Result> {
  return {
    add(row) {
      visit(row);
      sink.add(row);
    },
    finish() {
      atEnd?.();
      return sink.finish();
    },
  };
}

/** The same as a step. */
export function eachRow(
  visit: (row: Row, outline: Outline) => void,
  atEnd?: () => void,
): Step {
  return (outline, startNext) =>
    alongside(startNext(outline), (row) => visit(row, outline), atEnd);
}

/** The sink, with one more step after it has finished. */
export function mapResult<Found, Result>(
  sink: RowSink<Found>,
  step: (found: Found) => Result,
): RowSink<Result> {
  return { add: (row) => sink.add(row), finish: () => step(sink.finish()) };
}

/** Sets `hasOnlyIntegers` and `hasOnlyDistances` from the row's cells in `part`. */
export function survey(row: Row, part: Part): void {
  const { index, cells } = row;
  const [from, to] = spanOf(part, row);
  let hasOnlyIntegers = true;
  let hasOnlyDistances = true;
  for (let column = from; column < to; column++) {
    const cell = cells[column];
    if (cell > Math.floor(cell)) hasOnlyIntegers = false;
    if (cell < 0 || (Number.isNaN(cell) && column !== index)) {
      hasOnlyDistances = false;
    }
  }
  row.hasOnlyIntegers = hasOnlyIntegers;
  row.hasOnlyDistances = hasOnlyDistances;
}

/** Whether a message can name the sample yet. PHYLIP gives a label only with its row. */
export function hasLabel(sample: number, { labels }: Outline): boolean {
  return labels === undefined || sample < labels.length;
}

/** A cell as a message names it. Rows and columns count from 0. */
export function cellName(
  row: number,
  column: number,
  labels?: readonly string[],
): string {
  const [a, b] = [row, column].map((leaf) => sampleName(leaf, labels));
  return `d(${a},${b})`;
}

/** Halves that differ by up to this share of the largest distance, or similarity, count as one measure. */
export const MOST_ASYMMETRY = 0.01;

/** The advice for a square that is not symmetric. */
export const HALVES_ADVICE: string =
  `${option("halves", "lower")} reads only the cells below the diagonal, ` +
  `${option("halves", "upper")} only those above, and ` +
  `${option("halves", "mean")} the mean of the two.`;

/** For a message that quotes cells: a line to add if the file held similarities. */
export function remarksOnSimilarity({ similarity }: Outline): string[] {
  if (similarity === undefined) return [];
  return [`These figures are distances: ${similarity} less each similarity.`];
}

/** The refusal of a diagonal cell that is not 0. */
export function diagonalFault(cell: Cell, { labels }: Outline): InputError {
  const name = cellName(cell.index, cell.index, labels);
  const fault = `found ${name} = ${cell.value}, but the diagonal must be 0.`;
  return new InputError(fault, cell.line);
}

/** Single precision leaves an error of this share of the largest distance. */
const SINGLE_PRECISION = 1e-6;

/** Judges the diagonal of measured distances, which may be a little off 0. */
export class DiagonalCheck {
  #worst: Cell | undefined;

  add(row: Row): void {
    const cell = cellAt(row, diagonalOf(row));
    if (cell.value > (this.#worst?.value ?? 0)) this.#worst = cell;
  }

  /** Refuses a diagonal that is more than noise beside the `largest` distance. */
  finish(largest: number, outline: Outline): void {
    if (this.#worst && this.#worst.value > SINGLE_PRECISION * largest) {
      throw diagonalFault(this.#worst, outline);
    }
  }
}
