/**
 * Tells a list of pairs from a square or a triangle with a fault in it. Neither
 * fits a layout. Two columns of words are the plain sign of a list, and where
 * the names are numbers, its header or its length must tell.
 */
import { isNumeric } from "../../table/decimal_mark.ts";
import type { Table } from "../../table/table.ts";
import { listsTheLabels } from "../grid/header_row.ts";
import {
  DISTANCE,
  hasStandardColumns,
  listIn,
  type PairList,
  shareNames,
} from "./list.ts";

/** This many rows show whether a header lists their labels. */
const LABELLED_ROWS = 32;

/** Whether a table that fits no layout looks like pairs. O(the first rows). */
export function holdsPairs(table: Table): boolean {
  const list = listIn(table);
  if (!list) return false;
  if (list.wordColumns.length > 1) return !isSquareWithTwoLabels(list, table);
  const { rows, width, columns: [first], headings, above } = list;
  // There is at most one column of words, so any names are numbers. Below a row
  // of numbers of another width, the rows are a triangle's.
  if (above?.cells.some(isNumeric) && headings.length === 0) return false;
  if (rows.some((cells) => cells.length > width || !cells[first + 1])) {
    return false;
  }
  if (headings.some((heading) => DISTANCE.test(heading))) return true;
  // With no such heading, it takes more rows than a square three cells wide
  // has, even with a header, or else a row for every two samples.
  const { size } = new Set(
    rows.flatMap((cells) => cells.slice(first, first + 2)),
  );
  const hasEveryPair = size > 1 && rows.length >= size * (size - 1) / 2;
  return hasStandardColumns(list) && (rows.length > 4 || hasEveryPair);
}

/**
 * Whether two columns of words are a faulty square's labels and groups, as in
 * `north,a,0,3,4`, and not the names of pairs.
 */
function isSquareWithTwoLabels(list: PairList, { head }: Table): boolean {
  const { rows, line, above, headings, numberColumns, wordColumns } = list;
  const leftmost = wordColumns.slice(0, 4);
  const haveSameNames = leftmost.some((a) =>
    leftmost.some((b) => a < b && shareNames(list, a, b))
  );
  if (rows.length < 3 || haveSameNames) return false;
  const below = head.filter((row) => row.line >= line).slice(0, LABELLED_ROWS);
  if (above && listsTheLabels(above, below)) return true;
  return headings.length === 0 && numberColumns.length >= rows.length;
}
