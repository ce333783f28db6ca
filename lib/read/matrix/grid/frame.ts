/**
 * Finds a grid's frame: what stands above the grid, and what stands to its
 * left. This is done once, for all layouts. Columns count from 0.
 *
 *     SNP distances             a title, which is left out of `rows`
 *     ,group,pop,A,B,C
 *     ,x,A,0,1,4                `margin` is 1, for the empty column
 *     ,x,B,1,0,5                `labelColumn` is 2, next to the numbers
 */
import { isWord } from "../../table/decimal_mark.ts";
import type { Table, TableRow } from "../../table/table.ts";
import type { CellParser } from "../distances.ts";
import { isName, most, namesAgree } from "./names.ts";
import { isTitle } from "./title.ts";

/** The layouts are tried on this many rows. */
const TESTED_ROWS = 32;
const MOST_TITLE_ROWS = 20;

/** Where the table is. */
export interface Frame {
  /** Its first rows, below any title. There is at least one. */
  readonly rows: readonly TableRow[];
  /** Whether the file has no more than those. */
  readonly isWholeFile: boolean;
  /** How many empty columns indent it. */
  readonly margin: number;
  /** Where its labels are, if it has any. Row numbers or groups may come before. */
  readonly labelColumn: number;
}

/** The table's frame, in O(the first rows) for each line of title. */
export function frameOf({ head, readRest }: Table, parser: CellParser): Frame {
  // The user's own words for a missing cell must not pass for names.
  const start = head.slice(0, MOST_TITLE_ROWS + TESTED_ROWS + 1).map((row) => ({
    ...row,
    cells: row.cells.map((cell) =>
      parser.isMissing(cell) && isWord(cell) ? "NA" : cell
    ),
  }));
  const from = (top: number): TableRow[] => start.slice(top, top + TESTED_ROWS);
  const lowestTop = Math.min(head.length - 1, MOST_TITLE_ROWS);
  let top = 0;
  while (top < lowestTop && isTitle(start[top], from(top + 1))) top++;
  const rows = from(top);
  const margin = Math.min(...rows.map(({ cells }) => cells.findIndex(Boolean)));
  let labelColumn = margin;
  while (holdsLabels(rows, labelColumn + 1)) labelColumn++;
  const isWholeFile = !readRest && top + rows.length === head.length;
  return { rows, isWholeFile, margin, labelColumn };
}

/** Whether the column holds names, or numbers that the header gives as names. */
function holdsLabels(
  [first, ...others]: readonly TableRow[],
  column: number,
): boolean {
  const [heading = "", ...names] = first.cells.slice(column);
  const cells = others.map((row) => row.cells[column] ?? "");
  if (cells.length < 2 || (heading !== "" && !isWord(heading))) return false;
  // The first cell must be a name too. Words further down may lie in the half
  // of a square that the user has asked to ignore.
  if (isName(cells[0])) return most(cells, isName);
  return cells.every((label, at) => namesAgree(label, names[at])) &&
    !startsSquare(heading, others, column);
}

/**
 * A square's first row and column agree too, as in `a,,3,4` above `b,3,,5`. That
 * is the likelier if labels stand to their left, or if the `heading` is written
 * like the next cell of a square's diagonal.
 */
function startsSquare(
  heading: string,
  rows: readonly TableRow[],
  column: number,
): boolean {
  const left = rows.map(({ cells }) => cells[column - 1] ?? "");
  if (new Set(left).size === left.length && most(left, isName)) return true;
  const [second, third] = rows.map(({ cells }) => cells.slice(column + 1));
  const isSymmetric = Boolean(second[1]) && second[1] === third[0];
  return isSymmetric && second[0] === heading;
}
