/**
 * Describes the first rows of a list of pairs: where it starts, its headings, and
 * which columns hold words and which numbers. Other files choose among those.
 *
 *     ,from,to,snps      the row `above`, which gives the `headings`
 *     0,a,b,3            column 0 numbers the rows, so `columns` are 1, 2 and 3
 *     1,a,c,4            `wordColumns` are 1 and 2, and `numberColumns` is 3
 */
import { most, range } from "../../../arrays.ts";
import { isMissing } from "../../numbers.ts";
import { isFigure, isNumeric, isWord } from "../../table/cell_kinds.ts";
import type { Table, TableRow } from "../../table/table.ts";

/** `mash dist` ends a line with its shared hashes, such as 456/1000. */
const SHARED_HASHES = /^\d+\/\d+$/;
/** A number, perhaps with a unit such as %, which the reader judges later. */
const NUMBER_WITH_UNIT = /^[+-]?[.,]?\d[\d.,]*\W*$/;
/** Enough rows for most lists to name one sample on both sides. */
const TESTED_ROWS = 5000;
/** Two names and a distance. */
const PAIR_WIDTH = 3;

/** A heading such as `p_value` or `adjPvalue`, which is not taken for the distances'. */
export const P_VALUE = /p.?value/i;
/** A heading that may be that of the distances. */
export const DISTANCE =
  /^(?!.*p.?value).*(?:dist|dissim|weight|length|value|snp)/i;

/** Two columns, from 0. */
export type TwoColumns = readonly [number, number];

/** The first rows of a list. */
export interface PairList {
  readonly rows: readonly string[][];
  /** The number of cells in a row, without any padding. */
  readonly width: number;
  /** The line of the first row. */
  readonly line: number;
  /**
   * The row before the first. It may be a header, a title, or a faulty pair.
   */
  readonly above: TableRow | undefined;
  /** By column. Empty if there is no header. */
  readonly headings: readonly string[];
  /**
   * The columns that may hold names or distances: all but an indent, or the
   * rows' numbers.
   */
  readonly columns: readonly number[];
  /** Those of them that mostly hold words. */
  readonly wordColumns: readonly number[];
  /** The others. */
  readonly numberColumns: readonly number[];
}

/** The list, from the first row that could be a pair. O(the first rows). */
export function listIn({ head }: Table): PairList | undefined {
  const start = head.findIndex(({ cells }) => mayBePair(cells));
  if (start < 0) return;
  const { line, width: paddedWidth } = head[start];
  const rows = head.slice(start, start + TESTED_ROWS).map(({ cells }) => cells);
  // An empty cell at the end of the first row counts if another row fills it.
  const longest = Math.max(...rows.map((cells) => cells.length));
  const width = Math.min(paddedWidth, longest);
  const above = head[start - 1] as TableRow | undefined;
  const headings = headingsIn(above?.cells ?? [], width);
  // Columns that start empty are an indent, or the row numbers of R and pandas.
  // They are passed over, as long as enough are left for a pair.
  const skipped = (headings.length > 0 ? headings : rows[0]).findIndex(Boolean);
  const columns = [...range(Math.min(skipped, width - PAIR_WIDTH), width)];
  const holdsWords = (column: number): boolean =>
    most(rows, (cells) => mayBeName(cells[column] ?? ""));
  const { words = [], numbers = [] } = Object.groupBy(
    columns,
    (column) => holdsWords(column) ? "words" : "numbers",
  );
  return {
    rows,
    width,
    line,
    above,
    headings,
    columns,
    wordColumns: words,
    numberColumns: numbers,
  };
}

/** Whether the list is just names and a distance, or is as `mash dist` writes it. */
export function isThreeColumnsOrMash(
  { rows, columns }: PairList,
): boolean {
  return columns.length === PAIR_WIDTH ||
    SHARED_HASHES.test(rows[0].at(-1) ?? "");
}

/** Each way to pick two of the columns, in order. */
export function combinationsOf(columns: readonly number[]): TwoColumns[] {
  return columns.flatMap((a, at) =>
    columns.slice(at + 1).map((b): TwoColumns => [a, b])
  );
}

/** Whether some cell stands in both columns, as a sample's name does. O(rows). */
export function shareNames({ rows }: PairList, [a, b]: TwoColumns): boolean {
  const names = new Set(rows.map((cells) => cells[a]));
  return rows.some((cells) => cells[b] && names.has(cells[b]));
}

/**
 * Whether the row has a number or a code such as NA after its first two cells,
 * as in `a,b,3`, or a number and then two words, as in `3,a,b`.
 */
function mayBePair(cells: readonly string[]): boolean {
  const isValue = (cell: string): boolean =>
    NUMBER_WITH_UNIT.test(cell) || isNumeric(cell) ||
    (cell !== "" && isMissing(cell));
  return cells.slice(2).some(isValue) ||
    (cells.slice(0, 2).some(isNumeric) && cells.filter(isWord).length > 1);
}

/** The row above the list, if it is as wide. R leaves out the heading of its row numbers. */
function headingsIn(
  cells: readonly string[],
  width: number,
): readonly string[] {
  if (cells.length === width - 1 && width > PAIR_WIDTH) return ["", ...cells];
  return cells.length === width ? cells : [];
}

function mayBeName(cell: string): boolean {
  return isWord(cell) && !SHARED_HASHES.test(cell) &&
    !isFigure(cell);
}
