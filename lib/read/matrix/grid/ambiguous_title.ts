/**
 * Some first lines are a title in one layout, and a row in another:
 *
 *     a         With no diagonal, a is the first of three samples.
 *     b,0       If the zeros are a diagonal, a is a title above two samples.
 *     c,4,0
 *
 * A layout that can use the line, as a header or a first label, does so. For any
 * other it is a title, if at least two rows follow and it holds:
 *
 *     one word    one cell, above labels    fewer words than samples
 *     SNPs        2024                      SNPs,May
 *     3           a,0                       3
 *     4,5         b,3,0                     4,5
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
  // But in a triangle that opens with a filler, such as `-`, each has one.
  const hasSampleWithoutRow = isBare(layout) && startsWithNumber(below[0]);
  const samples = below.length + (hasSampleWithoutRow ? 1 : 0);
  return filled.every(isName) && filled.length < samples;
}
