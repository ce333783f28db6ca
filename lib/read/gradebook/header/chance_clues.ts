/**
 * A student's row can show a header's clue by chance (see clues.ts). The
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
import { chosenHeadings, type ColumnChoice } from "../columns/choice.ts";
import { isMark } from "../words.ts";
import type { Candidate } from "./clues.ts";
import { recurrences, recursOften } from "./recurring.ts";

/**
 * Whether a candidate that has the subjects' headings is likely to be a student.
 * It must be below a wide one of the `candidates`, and one of these must hold:
 *
 * - a row above it looks like the true header;
 * - half its cells are numbers, as marks are;
 * - a heading sought is a number, which any mark may match.
 *
 * O(the candidates and its cells).
 */
export function hasSubjectsByChance(
  { header }: Candidate,
  candidates: readonly Candidate[],
  { subjects }: ColumnChoice,
): boolean {
  const above = candidates.filter((one) =>
    one.isWide && one.header.line < header.line
  );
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
 * The candidate's `nameColumns` that have a true heading. A true heading does not
 * recur in its column, as "student" does in the example. O(the sample's cells).
 */
export function trueNameColumns(
  { header, nameColumns }: Candidate,
  sample: readonly TableRow[],
): number[] {
  return nameColumns.filter((column) =>
    recurrences(header, column, sample) === 0
  );
}

/**
 * Whether a candidate that has the subjects' headings and one for the name is a
 * student all the same, as `ada,student,2` is under `--subjects 2`. It must hold a
 * mark, and both headings must be in doubt. As the row shows so many clues, the
 * name's heading must recur more than once. O(the sample's cells).
 */
export function hasBothByChance(
  candidate: Candidate,
  candidates: readonly Candidate[],
  sample: readonly TableRow[],
  choice: ColumnChoice,
): boolean {
  const { header, nameColumns } = candidate;
  return header.headings.some(isMark) &&
    hasSubjectsByChance(candidate, candidates, choice) &&
    nameColumns.every((column) => recursOften(header, column, sample));
}
