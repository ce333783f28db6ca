/**
 * Describes a table's first rows as a list of pairs, and says whether they are one.
 *
 *     ,from,to,snps      the row `above`, which gives the `headings`
 *     0,a,b,3            column 0 numbers the rows, so `columns` are 1, 2 and 3
 *     1,a,c,4            `wordColumns` are 1 and 2, and `numberColumns` is 3
 */
import { most, range } from "../../../arrays.ts";
import { SAMPLE_ROWS, type Table, type TableRow } from "../../table/table.ts";
import { isWord } from "../block.ts";
import { isPandasHeader, measureOf, writerOf } from "./known_lists.ts";

/** Two names and a distance. */
const PAIR_WIDTH = 3;

/** The first rows of a list. */
export interface PairList {
  readonly rows: readonly string[][];
  /** The number of cells in a row, without any padding. */
  readonly width: number;
  /** The line of the first row. */
  readonly line: number;
  /** The row before the first. It may be a header, a title, or a faulty pair. */
  readonly above: TableRow | undefined;
  /** By column. Empty if there is no header. */
  readonly headings: readonly string[];
  /** The columns that may hold names or distances: all but an indent, or the rows' numbers. */
  readonly columns: readonly number[];
  /** Those of them that mostly hold words. */
  readonly wordColumns: readonly number[];
  /** Those of the others that hold a value, if only NA, or are headed as distances or similarities. */
  readonly numberColumns: readonly number[];
}

/** The list, from the first row that could be a pair. */
export function listIn({ head }: Table): PairList | undefined {
  const start = firstPairIn(head);
  if (start < 0) return;
  const { line, width: paddedWidth } = head[start];
  const rows = head.slice(start, start + SAMPLE_ROWS).map(({ cells }) => cells);
  const above = head[start - 1] as TableRow | undefined;
  const top = above?.cells ?? [];
  // An empty cell at the end of the first row counts if a later row or a heading fills it.
  const longest = Math.max(...rows.map((cells) => cells.length));
  const headed = top.length <= paddedWidth ? top.length : 0;
  const width = Math.min(paddedWidth, Math.max(longest, headed));
  // R leaves out the heading of its row numbers.
  const lacksFirst = top.length === width - 1 && width > PAIR_WIDTH &&
    top.every(isWord);
  const headings = lacksFirst ? ["", ...top] : top.length === width ? top : [];
  // Columns that start empty are an indent, or the row numbers of R and pandas.
  // They are passed over, as long as enough are left for a pair.
  const skipped = (headings.length > 0 ? headings : rows[0]).findIndex(Boolean);
  const columns = [...range(Math.min(skipped, width - PAIR_WIDTH), width)];
  const wordColumns = columns.filter((column) =>
    most(rows, (cells) => isWord(cells[column]))
  );
  const numberColumns = columns.filter((column) =>
    !wordColumns.includes(column) &&
    (measureOf(headings[column]) ||
      rows.some((cells) => isValue(cells[column] ?? "")))
  );
  return {
    rows,
    width,
    line,
    above,
    headings,
    columns,
    wordColumns,
    numberColumns,
  };
}

/** Whether a table that is no square or triangle is a list, and not one of those with a fault in it. */
export function holdsPairs(table: Table): boolean {
  const list = listIn(table);
  if (!list) return false;
  if (writerOf(list)) return true;
  if (most(list.rows, (cells) => cells.length > list.width)) return false;
  return list.wordColumns.length > 1
    ? isListOfWords(list)
    : isListOfNumbers(list);
}

/**
 * With two columns of words, only a square with groups looks like a list.
 *
 *     a list     a square, with an x for a distance
 *     a,b,3      north,a,0,3,4
 *     a,c,4      north,b,3,0,x
 *     b,c,5      south,c,4,5,0
 */
function isListOfWords({ rows, headings, numberColumns }: PairList): boolean {
  const hasColumnForEachRow = rows.length >= PAIR_WIDTH &&
    numberColumns.length >= rows.length;
  return headings.length > 0 || !hasColumnForEachRow;
}

/**
 * Where the names are numbers, even rows must tell, and then a heading or their count.
 *
 *     a list       a triangle
 *     i,j,dist     3,4
 *     1,2,3        5,6,7
 *     1,3,4        8,9,2,6
 */
function isListOfNumbers(list: PairList): boolean {
  const { rows, width, headings, columns, wordColumns, numberColumns } = list;
  const [first] = columns;
  const isUneven = rows.some((cells) =>
    cells.length > width || !cells[first + 1]
  );
  const isBelowNumbers = headings.length === 0 &&
    list.above?.cells.some(isValue);
  if (isUneven || isBelowNumbers) return false;
  if (numberColumns.some((column) => measureOf(headings[column]))) return true;
  const isNarrow = columns.length === PAIR_WIDTH && rows[0].length === width;
  const isTooLongForSquare = rows.length > columns.length + 1;
  if (!isNarrow) {
    return isTooLongForSquare && wordColumns.length === 0 &&
      headings.length > 0;
  }
  if (isTooLongForSquare) return true;
  // A short list must have a line for each pair.
  const { size } = new Set(
    rows.flatMap((cells) => cells.slice(first, first + 2)),
  );
  return size > 1 && rows.length >= size * (size - 1) / 2;
}

/** The first row with a value after two cells, as in `a,b,3`, or before two words, as in `3,a,b`. */
function firstPairIn(head: readonly TableRow[]): number {
  return head.findIndex(({ cells }) =>
    !isPandasHeader(cells) && (cells.slice(2).some(isValue) ||
      (cells.some(isValue) && cells.filter(isWord).length > 1))
  );
}

/** Whether the cell is a number, perhaps with a mark such as *, or says that there is none. */
function isValue(cell: string): boolean {
  return cell !== "" && !isWord(cell);
}
