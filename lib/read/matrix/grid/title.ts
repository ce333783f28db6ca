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
 * Some lines depend on the layout (see ../layout/layout.ts):
 *
 *     a         With no diagonal, a is the first of three samples.
 *     b,0       If the zeros are a diagonal, a is a title above two samples.
 *     c,4,0
 *
 * `isTitle` is false for such an ambiguous line, and each layout decides for itself.
 */
import type { Note } from "../../../options.ts";
import { listed } from "../../../wording.ts";
import { isNearlyNumber, isNumeric, isWord } from "../../table/cell_kinds.ts";
import type { Table, TableRow } from "../../table/table.ts";
import { isBare, type Layout } from "../layout/layout.ts";
import { isFirstRow } from "./first_row.ts";
import { listsTheLabels, mayBeHeader } from "./header_row.ts";
import { isName } from "./names.ts";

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

/**
 * Whether the first of the rows is a title under this layout. It never is if the
 * layout can use it as a header, or as a first label, or if fewer than two rows
 * follow. Otherwise it is if it holds:
 *
 *     one word    one cell, above labels    fewer words than samples
 *     SNPs        2024                      SNPs,May
 *     3           a,0                       3
 *     4,5         b,3,0                     4,5
 *
 * O(the rows).
 */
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

/** Says which lines above `topLine` were passed over, if any were. */
export function noteTitle({ head }: Table, topLine: number, note: Note): void {
  const title = head.filter(({ line }) => line < topLine);
  if (title.length === 0) return;
  note(`took ${listed(title.map(({ line }) => `line ${line}`))} for a title`);
}

function startsWithNumber({ cells }: TableRow): boolean {
  return isNearlyNumber(cells.find(Boolean) ?? "");
}

/**
 * Whether the row is a comment whose # has a cell to itself, as where spaces
 * separate the cells. In CSV, `# a comment` is one word like any other title.
 * `#,1,2,3` is a header.
 */
function isComment({ cells }: TableRow): boolean {
  return cells.find(Boolean) === "#" && !cells.some(isNumeric);
}
