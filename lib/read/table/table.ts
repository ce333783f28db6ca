/** Rows of cells, from delimited text or from a workbook. */
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../wording.ts";
import type { Scanner } from "../scanner.ts";
import type { NumberReader } from "./decimal_mark.ts";

/** So many rows show a table's shape. */
export const SAMPLE_ROWS = 200;

/** A row that is not empty. */
export interface TableRow {
  /** Without padding, and without the empty cells at the end. */
  readonly cells: string[];
  /** How many cells were written, those empty ones included. */
  readonly width: number;
  readonly line: number;
}

/** A table, to be read once. */
export interface Table {
  /** The rows read so far, of which there is at least one. */
  readonly head: readonly TableRow[];
  /** The others, a block at a time. */
  readonly rest: AsyncIterable<readonly TableRow[]> | readonly [];
  readonly plainNumber: NumberReader;
  /** What its owner should be told of the reading. */
  readonly notes?: readonly string[];
  /** Where the rest is text, a reader may take it from here instead. */
  readonly text?: TableText;
}

/** The bytes of a table, for a reader that can take some lines itself. */
export interface TableText {
  readonly scanner: Scanner;
  readonly separator: number;
  /** The byte that is sure to be the decimal mark, or -1. */
  readonly point: number;
  /** One cell from its text, unless that is not just one cell. */
  cell(text: string): string | undefined;
  /** Takes the row that starts on the current line, and perhaps some more. */
  takeRows(): Promise<readonly TableRow[]>;
}

/** The rows that show the table's shape. */
export function sampleOf({ head }: Pick<Table, "head">): readonly TableRow[] {
  return head.slice(0, SAMPLE_ROWS);
}

/** Visits every row from line `from` on. */
export async function forEachRow(
  { head, rest }: Table,
  from: number,
  visit: (row: TableRow) => void,
): Promise<void> {
  for (const row of head) if (row.line >= from) visit(row);
  for await (const block of rest) for (const row of block) visit(row);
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
