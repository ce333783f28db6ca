/**
 * Finds a gradebook's header when no heading gives a clue. The first wide row is
 * then the header, unless it holds marks. In that case the header may be a row
 * above it, with too many blanks to be wide:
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
export function headerNear(
  wide: Header,
  sample: readonly TableRow[],
  choice: ColumnChoice,
  codes: AbsenceCodes,
): Header {
  const index = sample.findIndex(({ line }) => line === wide.lastLine);
  const subjects = itemsOf(wide, choice.subjects).flatMap((item) =>
    placeIn(item) ?? []
  );
  if (isByPlaceOnly(wide, choice)) {
    return headerOrNone(sample, index, subjects, codes) ?? wide;
  }
  const above = sample[index - 1];
  const marks = columnsOfMarks(sample[index], subjects);
  const isAbove = above && marks.length > 0 && isNarrowHeader(above, marks);
  return isAbove ? new Header(above) : wide;
}

/**
 * Where columns are chosen only by place: the narrow header above the students,
 * or the lack of one. Undefined if the wide row, at `wideIndex`, is no student.
 */
function headerOrNone(
  sample: readonly TableRow[],
  wideIndex: number,
  subjects: readonly number[],
  codes: AbsenceCodes,
): Header | undefined {
  // With a dash for it, a word such as "abs" cannot pass for a heading.
  const rows = sample.map((row) => withDashes(codes.dashed(row)));
  const marksIndex = rows.findIndex((row, index) =>
    index >= wideIndex && !mayBeHeaderOrStudent(row, subjects)
  );
  if (marksIndex < 0) return;
  const firstMarks = rows[marksIndex];
  const marks = columnsOfMarks(firstMarks, subjects);
  if (marks.length === 0) return;

  // A title taken for a student has no marks, and so is only reported. A student
  // taken for a title would be lost. So every row that could be one counts.
  let top = marksIndex;
  for (; top > 0; top--) {
    const above = rows[top - 1];
    if (isNarrowHeader(above, marks)) return new Header(sample[top - 1]);
    if (!mayBeStudent(above, firstMarks, marks)) break;
  }
  return Header.lacking(firstMarks, sample[top].line);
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
 * Whether a row above the `marks` is a header with blanks, and not a title. It is
 * if it has a usual heading, as "Name,," has, or a word above a mark, as ",Art"
 * has. A word in the first column does not count, since titles stand there.
 */
function isNarrowHeader(
  { cells }: TableRow,
  marks: readonly number[],
): boolean {
  return hasKnownHeading(cells) ||
    marks.some((column) => column > 0 && isWord(cells[column] ?? ""));
}

/** A row such as "ada,," has neither a mark nor a heading to tell which it is. */
function mayBeHeaderOrStudent(
  { cells }: TableRow,
  subjects: readonly number[],
): boolean {
  return subjects.length > 0 && subjects.every((column) => !cells[column]) &&
    !hasKnownHeading(cells) && !cells.some(isMark);
}

/** Whether the row has as many cells as a `student` has, and no word in place of their `marks`. */
function mayBeStudent(
  row: TableRow,
  student: TableRow,
  marks: readonly number[],
): boolean {
  const { cells } = row;
  return linesUp(row, student.cells.length, student.width) &&
    marks.every((column) => !cells[column] || standsForMark(cells[column]));
}

function withDashes(row: TableRow): TableRow {
  const cells = row.cells.map((cell) => cell && isAbsent(cell) ? "-" : cell);
  return { ...row, cells };
}
