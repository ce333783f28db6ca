/**
 * A table is rows of cells, from delimited text or from a workbook. Its head is
 * the first rows, which are held so that a caller can study them and choose a
 * reader. That reader is then given the head, and the rest as it streams in.
 */
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../wording.ts";
import type { Scanner } from "../scanner.ts";
import { type NumberNormalizer, numberStyle } from "./decimal_mark.ts";

/** This many rows are enough to show a table's shape. */
export const SAMPLE_ROWS = 200;

/**
 * A row that is not empty. The line `a, 3,,` has 2 `cells` and a `width` of 4.
 */
export interface TableRow {
  /** Trimmed, and without the empty cells at the end. */
  readonly cells: string[];
  /** How many cells were written, those empty ones included. A workbook's rows all have the widest's. */
  readonly width: number;
  readonly line: number;
  /**
   * By column, a workbook's number with all its digits, where its format may show
   * something else: "84.6%" for the cell "85%", and "7" for "07/20".
   */
  readonly exact?: readonly (string | undefined)[];
}

/** A table, to be read once. */
export interface Table {
  /** The rows read so far, of which there is at least one. */
  readonly head: readonly TableRow[];
  /** Rewrites a number from this table's style, such as 1,5, to 1.5. */
  readonly normalizeNumber: NumberNormalizer;
  /** What stands between the cells, if the table is delimited text. */
  readonly separator?: string;
  /** Hands the other rows to a reader. Absent if there are none. */
  readRest?(reader: TableReader<unknown>): Promise<void>;
}

/** Makes something of a table's rows. Any step may throw an `InputError`. */
export interface TableReader<Result> {
  /** The rows above this line are not for `read`. */
  readonly firstLine: number;
  read(row: TableRow): void;
  /**
   * The fast path: takes the scanner's line as `read` would, up to its line
   * end. If anything in it is unusual, returns false and takes nothing. The
   * readers of matrices have one, and that of gradebooks has none.
   */
  readLine?(text: TableText): boolean;
  finish(): Result;
}

/** The bytes of a table, for a reader that can take some lines itself. */
export interface TableText {
  readonly scanner: Scanner;
  readonly separator: number;
  /** The byte that is sure to be the decimal mark, or -1. */
  readonly point: number;
  /**
   * The text unquoted and trimmed, or nothing if it is not exactly one cell.
   */
  cell(text: string): string | undefined;
}

/** The rows that show the table's shape. */
export function sampleOf({ head }: Pick<Table, "head">): readonly TableRow[] {
  return head.slice(0, SAMPLE_ROWS);
}

/**
 * Whether a row has as many cells as another, which has `filled` cells and a
 * `width`. Empty cells at the end may be left off, so `a,3` lines up with `b,4,,`.
 * It is enough that neither has a filled cell past the other's end.
 */
export function linesUp(row: TableRow, filled: number, width: number): boolean {
  return row.cells.length <= width && filled <= row.width;
}

/**
 * A table whose rows are all in its head. Refuses one with no rows. `hasFractions`
 * says that a cell such as 7.125 was a true number, and so has a decimal point.
 */
export function heldTable(
  head: readonly TableRow[],
  hasFractions: boolean,
): Table {
  if (head.length === 0) throw unexpected("only empty cells", "data");
  const cells = sampleOf({ head }).flatMap((row) => row.cells);
  // There is no separator to give a hint, and a comma gives none.
  const { normalizeNumber } = numberStyle(cells, ",", hasFractions);
  return { head, normalizeNumber };
}

/** Reads a table whose rows are all in its head, without waiting. */
export function readHeld<Result>(
  table: Table,
  reader: TableReader<Result>,
): Result {
  readHead(table, reader);
  return reader.finish();
}

/** Reads any table, as it streams in. */
export async function readTable<Result>(
  table: Table,
  reader: TableReader<Result>,
): Promise<Result> {
  readHead(table, reader);
  await table.readRest?.(reader);
  return reader.finish();
}

function readHead({ head }: Table, reader: TableReader<unknown>): void {
  for (const row of head) if (row.line >= reader.firstLine) reader.read(row);
}

/** Trims the cells in place, and adds them to `rows` unless all are empty. */
export function addRow(
  rows: TableRow[],
  cells: string[],
  line: number,
  width: number = cells.length,
): void {
  if (width > LIMITS.tableColumns) throw tooWide(line);
  for (let at = 0; at < cells.length; at++) cells[at] = cells[at].trim();
  while (cells.length > 0 && cells[cells.length - 1] === "") cells.pop();
  if (cells.length > 0) rows.push({ cells, width, line });
}

/** The refusal of a row past the limit. */
export function tooWide(line: number): Error {
  const wanted = `no more than the limit of ${grouped(LIMITS.tableColumns)}`;
  return unexpected("too many columns or quotes in a row", wanted, line);
}
