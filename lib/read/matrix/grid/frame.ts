/**
 * Finds a grid's frame: what stands above the grid, and what stands to its
 * left. This is done once, for all layouts. Columns count from 0.
 *
 *     SNP distances             a title, which is left out of `rows`
 *     ,group,pop,A,B,C
 *     ,x,A,0,1,4                `margin` is 1, for the empty column
 *     ,x,B,1,0,5                `labelColumn` is 2, next to the numbers
 */
import { most } from "../../../arrays.ts";
import { isWord } from "../../table/cell_kinds.ts";
import type { Table, TableRow } from "../../table/table.ts";
import type { CellParser } from "../distances.ts";
import { isName, namesAgree } from "./names.ts";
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
  const firstRows = head.slice(0, MOST_TITLE_ROWS + TESTED_ROWS + 1)
    .map((row) => withMissingAsNA(row, parser));
  const top = countTitleRows(firstRows);
  const rows = firstRows.slice(top, top + TESTED_ROWS);
  const isWholeFile = !readRest && top + rows.length === head.length;
  const margin = Math.min(...rows.map(({ cells }) => cells.findIndex(Boolean)));
  // Of several columns of names, the last holds the labels.
  let labelColumn = margin;
  while (holdsLabels(rows, labelColumn + 1)) labelColumn++;
  return { rows, isWholeFile, margin, labelColumn };
}

/** The user's own words for a missing cell must not pass for names. */
function withMissingAsNA(row: TableRow, parser: CellParser): TableRow {
  const cells = row.cells.map((cell) =>
    parser.isMissing(cell) && isWord(cell) ? "NA" : cell
  );
  return { ...row, cells };
}

/** The last row is never counted, so that the frame has one. */
function countTitleRows(rows: readonly TableRow[]): number {
  const limit = Math.min(rows.length - 1, MOST_TITLE_ROWS);
  for (let at = 0; at < limit; at++) {
    if (!isTitle(rows[at], rows.slice(at + 1, at + 1 + TESTED_ROWS))) return at;
  }
  return limit;
}

/** Whether the column holds names, or numbers that the top row gives as names. */
function holdsLabels(
  [top, ...body]: readonly TableRow[],
  column: number,
): boolean {
  const [corner = "", ...names] = top.cells.slice(column);
  if (body.length < 2 || (corner !== "" && !isWord(corner))) return false;
  const labels = body.map(({ cells }) => cells[column] ?? "");
  // The first must be a name too. Words further down may lie in the half of a
  // square that the user has asked to ignore.
  if (isName(labels[0])) return most(labels, isName);
  return labels.every((label, at) => namesAgree(label, names[at])) &&
    !isFirstColumnOfSquare(corner, body, column);
}

/**
 * A square's first column repeats its first row, just as labels repeat a header:
 *
 *     labels 7, 8 and 9    a square
 *     ,,7,8,9              a,,3,4
 *     1,7,0,3,4            b,3,,5
 *     2,8,3,0,5            c,4,5,
 *       ^ column             ^ column
 *
 * It is a square if distinct names stand to the column's left. It is also one if
 * it starts like a square: the next `diagonal` cell equals the `corner`, and the
 * cells `above` and `below` that diagonal agree. On the right, both are 5.
 */
function isFirstColumnOfSquare(
  corner: string,
  body: readonly TableRow[],
  column: number,
): boolean {
  const left = body.map(({ cells }) => cells[column - 1] ?? "");
  if (new Set(left).size === left.length && most(left, isName)) return true;
  const [diagonal, above] = body[0].cells.slice(column + 1);
  const below = body[1].cells[column + 1];
  return diagonal === corner && Boolean(above) && above === below;
}
