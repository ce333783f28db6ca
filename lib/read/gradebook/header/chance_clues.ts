/**
 * A student's row can show a header's clue by chance (see clues.ts). The two
 * tests here tell such a row from a true header.
 *
 *     Who   Art                    Who   Role      Art
 *     ada   2                      ada   student   70
 *     bo    7                      bo    student   65
 *
 * On the left, ada's row has the heading that `--subjects 2` seeks. On the right,
 * it has "student", which is a usual heading for the name.
 */
import { isNumeric } from "../../table/cell_kinds.ts";
import type { TableRow } from "../../table/table.ts";
import {
  chosenHeadings,
  chosenItems,
  type ColumnChoice,
} from "../columns/choice.ts";
import { isMark } from "../words.ts";
import type { Candidate } from "./clues.ts";

/**
 * Whether a candidate that has the subjects' headings is likely to be a student.
 * It must be below one of the `wide` candidates, and show one of three signs.
 * O(the candidates and its cells).
 */
export function hasSubjectsByChance(
  { header }: Candidate,
  wide: readonly Candidate[],
  { subjects }: ColumnChoice,
): boolean {
  const above = wide.filter((one) => one.header.line < header.line);
  if (above.length === 0) return false;
  // A title such as "Name:, Ms Li" may be wide, but is seldom among the fullest rows.
  const hasHeaderAbove = above.some((one) =>
    one.nameColumns.length > 0 && one.isFullest
  );
  const cells = header.headings.filter(Boolean);
  const isHalfNumbers = 2 * cells.filter(isNumeric).length >= cells.length;
  const seeksNumber = chosenHeadings(header, subjects).some(isNumeric);
  return hasHeaderAbove || isHalfNumbers || seeksNumber;
}

/**
 * Whether a candidate has a true heading for the name: one that no student has in
 * the same column, as bo has "student" in the example. If the user chose the name's column,
 * by a heading or as `#2`, only that column counts. O(the sample's cells).
 */
export function hasTrueNameHeading(
  { header, nameColumns }: Candidate,
  sample: readonly TableRow[],
  { name }: ColumnChoice,
): boolean {
  const { headings } = header;
  // If this row is really a student's, the others may be above it as well as below.
  // A row just like this one is the header again, which is refused later.
  const students = sample.filter(({ cells, line }) =>
    (line < header.line || line >= header.firstStudentLine) &&
    cells.some(isMark) &&
    cells.join() !== headings.join()
  );
  const chosen = chosenItems(header, name).flatMap((item) =>
    header.meantBy(item)
  );
  return nameColumns
    .filter((column) => chosen.length === 0 || chosen.includes(column))
    .some((column) =>
      students.every(({ cells }) => cells[column] !== headings[column])
    );
}
