/**
 * The last rule for a gradebook's header: it is the first wide row, unless that
 * holds marks. In that case the header may be a row above it, with too many blanks
 * to be wide:
 *
 *     ,Art,        the header
 *     ada,70,65    the first wide row
 *
 * If the user has chosen columns only by their places, there may be no header.
 * The students then start at the top of the rows that look like theirs:
 *
 *     Year 7       a title, as it has too few cells
 *     ada,,        a student with no marks
 *     bo,70,65     the first wide row
 */
import { isWord } from "../../table/cell_kinds.ts";
import { placeIn } from "../../table/places.ts";
import { linesUp, type TableRow } from "../../table/table.ts";
import type { AbsenceCodes } from "../absence_codes.ts";
import {
  type ColumnChoice,
  isByPlaceOnly,
  itemsOf,
} from "../columns/choice.ts";
import { Header } from "./header.ts";
import { hasKnownHeading, idColumns } from "./headings.ts";
import { isAbsent, isMark, standsForMark } from "../words.ts";

/** `wide` is the first wide row of the `sample`, taken as a header. O(the sample's cells). */
export function headerFromWideRow(
  wide: Header,
  sample: readonly TableRow[],
  choice: ColumnChoice,
  codes: AbsenceCodes,
): Header {
  const wideIndex = sample.findLastIndex(({ line }) =>
    line < wide.firstStudentLine
  );
  const subjects = itemsOf(wide, choice.subjects).flatMap((item) =>
    placeIn(item) ?? []
  );
  if (!isByPlaceOnly(wide, choice)) {
    const columns = columnsOfMarks(sample[wideIndex], subjects);
    const above = sample[wideIndex - 1];
    if (columns.length === 0 || above === undefined) return wide;
    return isNarrowHeader(above, columns) ? Header.of(above) : wide;
  }

  // A word for no mark, such as "abs", must not pass for a heading.
  const rows = sample.map((row) => withoutAbsences(row, codes));
  const index = rows.findIndex((row, at) =>
    at >= wideIndex && !isUndecided(row, subjects)
  );
  const columns = index < 0 ? [] : columnsOfMarks(rows[index], subjects);
  if (columns.length === 0) return wide;

  // That row is a student. Go up from it, to a header or to the top of the students.
  let top = index;
  for (; top > 0; top--) {
    const above = rows[top - 1];
    if (isNarrowHeader(above, columns)) return Header.of(sample[top - 1]);
    if (!mayBeStudent(above, rows[index], columns)) break;
  }
  return Header.lacking(rows[index], sample[top].line);
}

/**
 * The columns in which the row holds a mark. If it fills any of the `subjects`,
 * only those count. A row such as "ID,1,2" holds none: its numbers are headings.
 */
function columnsOfMarks(
  { cells }: TableRow,
  subjects: readonly number[],
): number[] {
  if (idColumns(cells).length > 0) return [];
  const filled = subjects.filter((column) => cells[column]);
  return filled.length > 0
    ? filled.filter((column) => standsForMark(cells[column]))
    : [...cells.keys()].filter((column) => isMark(cells[column]));
}

/**
 * Whether a row is a header with blanks, and not a title, given the `columns` of
 * marks below it. It is if it has a usual heading, as "Name,," has, or a word above
 * a mark, as ",Art" has. The first column does not count, since titles stand there.
 */
function isNarrowHeader(
  { cells }: TableRow,
  columns: readonly number[],
): boolean {
  const isHeading = (cell: string = ""): boolean =>
    isWord(cell) && !isMark(cell);
  return hasKnownHeading(cells) ||
    columns.some((column) => column > 0 && isHeading(cells[column]));
}

/** A row such as "ada,," has no mark to make it a student, and no heading to make it a header. */
function isUndecided(
  { cells }: TableRow,
  subjects: readonly number[],
): boolean {
  return subjects.length > 0 && subjects.every((column) => !cells[column]) &&
    !hasKnownHeading(cells) && !cells.some(isMark);
}

/**
 * Whether the row has as many cells as a `student` has, and no word in the `columns`
 * of their marks. It errs toward yes: a title taken for a student has no marks, and
 * so is only reported, but a student taken for a title would be lost.
 */
function mayBeStudent(
  row: TableRow,
  student: TableRow,
  columns: readonly number[],
): boolean {
  const { cells } = row;
  return linesUp(row, student.cells.length, student.width) &&
    columns.every((column) => !cells[column] || standsForMark(cells[column]));
}

/** The row with a dash for each word that means no mark, usual or the user's own. */
function withoutAbsences(row: TableRow, codes: AbsenceCodes): TableRow {
  const cells = row.cells.map((cell) =>
    cell && (isAbsent(cell) || codes.hasWord(cell)) ? "-" : cell
  );
  return { ...row, cells };
}
