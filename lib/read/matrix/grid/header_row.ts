/**
 * A line of words may be a title, or the header of the rows below it. It is
 * surely the header if it lists their labels. Otherwise it must have about one
 * cell for each sample, and no other header may follow it.
 *
 *     a header    too narrow    too wide             a header follows
 *     a,b,c       SNPs,May      a,study,of,my,own    my,first,try
 *     3,4         0,3,4         3,4                  a,b,c
 *     5           3,0,5         5                    3,4
 *                 4,5,0                              5
 */
import { most } from "../../../arrays.ts";
import { isNumeric, isWord } from "../../table/cell_kinds.ts";
import type { TableRow } from "../../table/table.ts";
import { areGrowing } from "./first_row.ts";
import { isName, namesAgree } from "./names.ts";

/** Labels, with any row numbers or groups, lie within this many columns. */
const LEFT_COLUMNS = 8;

/** Whether the row names most of the rows below it. O(those rows, squared). */
export function listsTheLabels(
  row: TableRow,
  below: readonly TableRow[],
): boolean {
  // Only the header's first names can be those of the first rows.
  const names = row.cells.slice(0, below.length + LEFT_COLUMNS);
  const isListed = (cell: string): boolean =>
    isWord(cell) && names.some((name) => namesAgree(cell, name));
  return most(
    below,
    ({ cells }) => cells.slice(0, LEFT_COLUMNS).some(isListed),
  );
}

/**
 * Whether a row that lists no labels may be the header all the same. There must
 * be a row below.
 */
export function mayBeHeader(
  row: TableRow,
  below: readonly TableRow[],
): boolean {
  if (isTooNarrow(row, below)) return false;
  // A wide row with a number is left in the table, for the layouts to judge.
  if (row.cells.some(isNumeric)) return true;
  return !startWithHeader(below) && !isTooWide(row, below);
}

/** Whether the row has too few cells to name the samples below it. */
function isTooNarrow({ cells }: TableRow, below: readonly TableRow[]): boolean {
  // The gap in `a,,c,d` may be a name that was left out, so it counts. Those in
  // `Table 2,,,SNPs` do not: one or two cells so spread out are a title.
  const filled = cells.filter(Boolean).length;
  return (filled > 2 ? cells.length : filled) < fewestSamples(below);
}

/** How many samples the rows show, by their columns or by their number. */
function fewestSamples(rows: readonly TableRow[]): number {
  const lengths = rows.map(({ cells }) => cells.length);
  const longest = Math.max(0, ...lengths);
  // A footer adds a row but no sample, so the columns limit the count too. They
  // do not in a lower triangle, whose rows are still growing.
  const mayBeLower = longest > lengths[0];
  const byRows = mayBeLower ? rows.length : Math.min(rows.length, longest);
  // One column may hold labels.
  return Math.max(byRows, longest - 1);
}

/** Whether the row has too many cells to be the header of the rows below. */
function isTooWide(row: TableRow, below: readonly TableRow[]): boolean {
  const widest = Math.max(...below.map(({ width }) => width));
  // An upper triangle's header is wider by a cell, as `a,b,c` is than `3,4`.
  const excess = row.cells.length - widest;
  if (most(below, ({ cells }) => cells.some(isName))) return excess > 1;
  // A lower triangle's header is rightly far wider than its first rows.
  if (areGrowing(below)) return false;
  // With no labels to check it by, allow one more. A triangle whose first row
  // was deleted then keeps its header, and is refused. Without the header, it
  // would be read in silence as a smaller matrix with no names.
  return excess > 2;
}

/** Whether a header comes before the first number in the rows. */
function startWithHeader(rows: readonly TableRow[]): boolean {
  for (const [at, row] of rows.entries()) {
    const below = rows.slice(at + 1);
    if (listsTheLabels(row, below)) return true;
    if (row.cells.some(isNumeric)) return false;
    const hasSeveralWords = row.cells.filter(isWord).length > 1;
    if (hasSeveralWords && !isTooNarrow(row, below)) return true;
  }
  return false;
}
