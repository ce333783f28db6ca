/**
 * A narrow header has so many blanks that a student's row is the first wide one
 * (see find_header.ts). It differs from a title in what it has above the marks:
 *
 *     ,Art,        a header         Year 7,,     a title
 *     ada,70,65                     ada,70,65
 */
import { isWord } from "../../table/cell_kinds.ts";
import type { TableRow } from "../../table/table.ts";
import { isMark, standsForMark } from "../words.ts";
import { Header } from "./header.ts";
import { hasKnownHeading, idColumns } from "./headings.ts";

/**
 * If the wide row holds marks and the row above it is a header, that header.
 * `subjectPlaces` are the columns that the user chose by place, if any. O(two rows).
 */
export function narrowHeaderAbove(
  sample: readonly TableRow[],
  wideIndex: number,
  subjectPlaces: readonly number[],
): Header | undefined {
  const columns = columnsOfMarks(sample[wideIndex], subjectPlaces);
  const above = sample[wideIndex - 1];
  if (columns.length === 0 || above === undefined) return;
  if (isNarrowHeader(above, columns)) return Header.of(above);
}

/**
 * The columns in which the row holds a mark. If it fills any of the
 * `subjectPlaces`, only those count. If it is blank there, as "ada,,5" is at #2, a
 * mark elsewhere still shows a student. A row such as "ID,1,2" holds none: its
 * numbers are headings. O(the row).
 */
export function columnsOfMarks(
  { cells }: TableRow,
  subjectPlaces: readonly number[],
): number[] {
  if (idColumns(cells).length > 0) return [];
  // In a column that the user chose, a word such as "abs" counts too.
  const filled = subjectPlaces.filter((column) => cells[column]);
  return filled.length > 0
    ? filled.filter((column) => standsForMark(cells[column]))
    : [...cells.keys()].filter((column) => isMark(cells[column]));
}

/**
 * Whether a row is a header with blanks, and not a title, given the `columns` of
 * marks below it. It is if it has a usual heading, as "Name,," has, or a word above
 * a mark, as ",Art" has. Any other word in the first column does not count, since
 * titles stand there. O(the row).
 */
export function isNarrowHeader(
  { cells }: TableRow,
  columns: readonly number[],
): boolean {
  // `isWord` alone would take a percentage, such as 70%.
  const isHeading = (cell: string = ""): boolean =>
    isWord(cell) && !isMark(cell);
  return hasKnownHeading(cells) ||
    columns.some((column) => column > 0 && isHeading(cells[column]));
}
