/**
 * The last rule for a gradebook's header: it is the first wide row, unless that
 * holds marks. In that case the header may be a row above it, with too many blanks
 * to be wide:
 *
 *     ,Art,        the header
 *     ada,70,65    the first wide row
 *
 * If the user has chosen columns only by their places, there may be no header.
 * To find the first student, start at the first row with marks, and go up while
 * the rows have as many cells, counting empty ones, and where a mark belongs
 * have a number, a blank or a code such as "abs":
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
  chosenItems,
  type ColumnChoice,
  isByPlaceOnly,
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
  // If the wide header has two rows, this is the lower.
  const wideIndex = sample.findLastIndex(({ line }) =>
    line < wide.firstStudentLine
  );
  const subjectPlaces = chosenItems(wide, choice.subjects).flatMap((item) =>
    placeIn(item) ?? []
  );
  const better = isByPlaceOnly(wide, choice)
    ? narrowOrLackingHeader(sample, wideIndex, subjectPlaces, codes)
    : narrowHeaderAbove(sample, wideIndex, subjectPlaces);
  return better ?? wide;
}

/** If the wide row holds marks and the row above it is a header, that header. */
function narrowHeaderAbove(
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
 * For a file that may lack a header. Returns undefined, so that the wide row stays
 * the header, if a row of headings comes before any marks.
 */
function narrowOrLackingHeader(
  sample: readonly TableRow[],
  wideIndex: number,
  subjectPlaces: readonly number[],
  codes: AbsenceCodes,
): Header | undefined {
  // A word for no mark, such as "abs", must not pass for a heading.
  const rows = sample.map((row) => withoutAbsences(row, codes));
  // Pass over rows such as `ada,7A,,`, to one that is clearly a student or a header.
  const firstDecided = rows.findIndex((row, at) =>
    at >= wideIndex && !isUndecided(row, subjectPlaces)
  );
  if (firstDecided < 0) return;
  const columns = columnsOfMarks(rows[firstDecided], subjectPlaces);
  // With no marks, it is a row of headings.
  if (columns.length === 0) return;
  const student = rows[firstDecided];

  // Go up from that student, to a header or to the top of the students.
  let top = firstDecided;
  for (; top > 0; top--) {
    const above = rows[top - 1];
    if (isNarrowHeader(above, columns)) return Header.of(sample[top - 1]);
    if (!mayBeStudent(above, student, columns)) break;
  }
  return Header.lacking(student, sample[top].line);
}

/**
 * The columns in which the row holds a mark. If it fills any of the
 * `subjectPlaces`, only those count. A row such as "ID,1,2" holds none: its
 * numbers are headings.
 */
function columnsOfMarks(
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
 * titles stand there.
 */
function isNarrowHeader(
  { cells }: TableRow,
  columns: readonly number[],
): boolean {
  // `isWord` alone would take a percentage, such as 70%.
  const isHeading = (cell: string = ""): boolean =>
    isWord(cell) && !isMark(cell);
  return hasKnownHeading(cells) ||
    columns.some((column) => column > 0 && isHeading(cells[column]));
}

/** A row such as "ada,," has no mark to make it a student, and no heading to make it a header. */
function isUndecided(
  { cells }: TableRow,
  subjectPlaces: readonly number[],
): boolean {
  return subjectPlaces.length > 0 &&
    subjectPlaces.every((column) => !cells[column]) &&
    !hasKnownHeading(cells) && !cells.some(isMark);
}

/**
 * Whether the row has as many cells as a `student` has, with only marks, blanks or
 * codes for no mark in the `columns` of their marks. It errs toward yes: a title
 * taken for a student shows in the notes or the results, but a student taken for a
 * title would be lost.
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
