/**
 * Tells a list of pairs from a square or a triangle with a fault in it. Neither
 * fits a layout. Two columns of words are the usual sign of a list, and where
 * the names are numbers, its header or its number of rows must tell.
 *
 *     a list       a square, whose      a list, whose names     a triangle
 *                  rows have groups     are numbers
 *     a,b,3        north,a,0,3,4        i,j,dist                3,4
 *     a,c,4        north,b,3,0,5        1,2,3                   5,6,7
 *     b,c,5        south,c,4,5,0        1,3,4                   8,9,2,6
 *
 * The rows are first described as if they were a list. Read list.ts first, which
 * draws the fields of that `PairList`.
 */
import { isNumeric } from "../../table/cell_kinds.ts";
import type { Table } from "../../table/table.ts";
import { listsTheLabels } from "../grid/header_row.ts";
import { columnsByHeading } from "./distance_column.ts";
import {
  combinationsOf,
  isThreeColumnsOrMash,
  listIn,
  type PairList,
  shareNames,
} from "./list.ts";

/** This many rows show whether a header lists their labels. */
const LABELLED_ROWS = 32;
/** This many columns of words are searched for two that share names. */
const COMPARED_COLUMNS = 4;
/** A square that is as narrow as a pair has at most three rows and a header. */
const MOST_SQUARE_ROWS = 4;

/** Whether a table that fits no layout looks like pairs. O(the first rows). */
export function holdsPairs(table: Table): boolean {
  const list = listIn(table);
  if (!list) return false;
  return list.wordColumns.length > 1
    ? !isSquareWithGroups(list, table)
    : holdsNumberedPairs(list, table);
}

/**
 * Whether two columns of words are a faulty square's groups and labels, as in
 * `north,a,0,3,4`, and not the names of pairs.
 */
function isSquareWithGroups(list: PairList, table: Table): boolean {
  const { rows, headings, numberColumns, wordColumns } = list;
  const compared = combinationsOf(wordColumns.slice(0, COMPARED_COLUMNS));
  if (rows.length < 3 || compared.some((both) => shareNames(list, both))) {
    return false;
  }
  if (hasHeaderOfLabels(list, table)) return true;
  // With no header, a square shows by having a column of numbers for each row.
  return headings.length === 0 && numberColumns.length >= rows.length;
}

/** Whether the row above lists the rows' labels, as the header of a square does. */
function hasHeaderOfLabels(
  { above, line }: PairList,
  { head }: Table,
): boolean {
  const below = head.filter((row) => row.line >= line).slice(0, LABELLED_ROWS);
  return above !== undefined && listsTheLabels(above, below);
}

/** Whether the rows are pairs whose names are numbers, as in `1,2,0.5`. */
function holdsNumberedPairs(list: PairList, table: Table): boolean {
  if (looksLikeTriangle(list)) return false;
  if (hasDistanceHeading(list, table)) return true;
  const { rows, width } = list;
  // With no such heading, `1,2,3,` above `4,5,6,7` may be a padded triangle. So
  // the list must have a usual shape: three columns, or the five that the program
  // Mash writes. Mash's last is like `456/1000`, which no square holds.
  return rows[0].length === width && isThreeColumnsOrMash(list) &&
    hasEnoughRows(list);
}

/**
 * Whether a column of numbers has a heading such as `dist`. A square's header only
 * seems to, with `snp-dists` above its labels or a sample named `district-1`.
 */
function hasDistanceHeading(list: PairList, table: Table): boolean {
  // With no options, the headings sought are those of distances, not similarities.
  return columnsByHeading(list, {}).length > 0 &&
    !hasHeaderOfLabels(list, table);
}

/**
 * Whether the rows differ in shape, as those of a list do not. Either the row above
 * the list holds numbers and gives no headings, because it has another width, as
 * `3,4` above `5,6,7` has. Or a row is longer than the first, or lacks its second
 * name.
 */
function looksLikeTriangle(list: PairList): boolean {
  const { rows, width, columns: [first], headings, above } = list;
  if (above?.cells.some(isNumeric) && headings.length === 0) return true;
  return rows.some((cells) => cells.length > width || !cells[first + 1]);
}

/** Whether there are more rows than a square could have, or one for each pair. */
function hasEnoughRows({ rows, columns: [first] }: PairList): boolean {
  if (rows.length > MOST_SQUARE_ROWS) return true;
  const names = rows.flatMap((cells) => cells.slice(first, first + 2));
  const { size } = new Set(names);
  return size > 1 && rows.length >= size * (size - 1) / 2;
}
