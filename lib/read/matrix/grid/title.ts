/**
 * Decides whether a line is a title or belongs to the table. A line of words is
 * a title unless it may be the table's header or its first row.
 *
 *     Table 2,SNPs        a title: two cells cannot name three samples
 *     ,a,b,c              not a title: it lists the labels below
 *     a,0,3,4
 *     b,3,0,5
 *     c,4,5,0
 *
 * `isTitle` is false for a line that some layout could use (see ../layout/layout.ts).
 * Each of the other layouts may still take it for a title, in ambiguous_title.ts.
 */
import type { Note } from "../../../options.ts";
import { listed } from "../../../wording.ts";
import { isNearlyNumber, isNumeric, isWord } from "../../table/cell_kinds.ts";
import type { Table, TableRow } from "../../table/table.ts";
import { isFirstRow } from "./first_row.ts";
import { listsTheLabels, mayBeHeader } from "./header_row.ts";

/** Whether the row is a title, whatever the layout. `rest` are the next rows. O(their cells). */
export function isTitle(row: TableRow, rest: readonly TableRow[]): boolean {
  if (startsWithNumber(row) || !row.cells.some(isWord)) return false;
  const below = rest.filter((one) => !isComment(one));
  // A header may start with a #, so this goes before the test for a comment.
  if (listsTheLabels(row, below)) return false;
  if (isComment(row)) return true;
  if (below.length === 0) return false;
  return !isFirstRow(row, below) && !mayBeHeader(row, below);
}

/** Says which lines above `topLine` were passed over, if any were. */
export function noteTitle({ head }: Table, topLine: number, note: Note): void {
  const title = head.filter(({ line }) => line < topLine);
  if (title.length === 0) return;
  note(`took ${listed(title.map(({ line }) => `line ${line}`))} for a title`);
}

/** Whether its first filled cell is a number, or nearly one, as 95% is. O(the row). */
export function startsWithNumber({ cells }: TableRow): boolean {
  return isNearlyNumber(cells.find(Boolean) ?? "");
}

/**
 * Whether the row is a comment whose # has a cell to itself, as where spaces
 * separate the cells. In CSV, `# a comment` is one cell like any other title.
 * A row with a number is no comment, since `#,1,2,3` is a header.
 */
function isComment({ cells }: TableRow): boolean {
  return cells.find(Boolean) === "#" && !cells.some(isNumeric);
}
