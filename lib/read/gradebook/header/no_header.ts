/**
 * Finds where the students start, in a file that may have no header. The first
 * of them may have no marks, and so look like a title. So start at the first row
 * with marks, and go up while the rows may be students':
 *
 *     Year 7       a title, as it has too few cells
 *     ada,,        a student with no marks
 *     bo,70,65     the first row with marks
 *
 * Written as `Year 7,,`, that title is no different from ada's row. It then counts
 * as one more student with no marks, which does less harm than to lose ada. The
 * climb may also end at a header after all (see narrow_header.ts).
 */
import { linesUp, type TableRow } from "../../table/table.ts";
import type { AbsenceCodes } from "../absence_codes.ts";
import { isAbsent, isMark, standsForMark } from "../words.ts";
import { Header } from "./header.ts";
import { hasKnownHeading } from "./headings.ts";
import { columnsOfMarks, isNarrowHeader } from "./narrow_header.ts";
import { withoutChanceHeadings } from "./recurring.ts";

/**
 * Returns one of three things:
 *
 * - a narrow header, if one stands above the students;
 * - a placeholder (`Header.lacking`), if none does;
 * - undefined, so that the wide row stays the header, if no row has marks or a row
 *   of headings comes first.
 *
 * `subjectPlaces` are the subjects' columns, if chosen. O(the sample's cells) for
 * each row.
 */
export function narrowOrLackingHeader(
  sample: readonly TableRow[],
  wideIndex: number,
  subjectPlaces: readonly number[],
  codes: AbsenceCodes,
): Header | undefined {
  // A student's words must not pass for headings: neither "abs" for no mark, nor
  // "student" for a role. A header that is found is taken from the `sample`, with
  // its words intact.
  const rows = sample.map((row) =>
    withoutAbsences(withoutChanceHeadings(row, sample), codes)
  );
  // Pass over rows that are blank in the subjects' places, to one that is clearly a
  // student or a header.
  const firstDecided = rows.findIndex((row, at) =>
    at >= wideIndex && !isUndecided(row, subjectPlaces)
  );
  if (firstDecided < 0) return;
  const columns = columnsOfMarks(rows[firstDecided], subjectPlaces);
  // With no marks, it is a row of headings.
  if (columns.length === 0) return;
  const student = rows[firstDecided];
  // A heading may stand above any subject, even one in which that student is blank.
  const headed = [...subjectPlaces, ...columns];

  // Go up from that student, to a header or to the top of the students.
  let top = firstDecided;
  for (; top > 0; top--) {
    const above = rows[top - 1];
    if (isNarrowHeader(above, headed)) return Header.of(sample[top - 1]);
    if (!mayBeStudent(above, student, columns)) break;
  }
  return Header.lacking(student, sample[top].line);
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
