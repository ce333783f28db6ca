/**
 * Some first lines are a title in one layout, and a row in another:
 *
 *     a
 *     b,0
 *     c,4,0
 *
 * With no diagonal, a is the first of three samples. But if the zeros are a
 * diagonal, a is a title above two samples.
 *
 * A layout that can use the line, as a header or a first label, does so. For any
 * other it is a title, if at least two rows follow and it holds one of these:
 *
 * - one word, as a does here;
 * - one cell of any kind, above labels that are words;
 * - words, but fewer than there are samples for them to name.
 */
import type { TableRow } from "../../table/table.ts";
import { isBare, type Layout } from "../layout/layout.ts";
import { isName } from "./names.ts";
import { startsWithNumber } from "./title.ts";

/** Whether the first of the rows is a title under this layout. O(the rows). */
export function startsWithAmbiguousTitle(
  layout: Layout,
  [{ cells }, ...below]: readonly TableRow[],
  labelColumn: number,
): boolean {
  const { part, header, labels, diagonal } = layout;
  if (header || below.length < 2) return false;
  const startsWithLoneLabel = part === "lower" && labels && !diagonal;
  if (startsWithLoneLabel && cells[labelColumn]) return false;

  const filled = cells.filter(Boolean);
  if (filled.length === 1) {
    // Above labels that are words, even a number such as a year is a title.
    return isName(filled[0]) ||
      (labels && below.every((row) => isName(row.cells[labelColumn] ?? "")));
  }
  // With no names and no diagonal, one sample has no row: `3` and `4,5` hold three.
  // The same three may be written `-`, `3,-` and `4,5,-`. That is still no diagonal
  // of numbers, but it gives each sample a row.
  const hasSampleWithoutRow = isBare(layout) && startsWithNumber(below[0]);
  const samples = below.length + (hasSampleWithoutRow ? 1 : 0);
  return filled.every(isName) && filled.length < samples;
}
