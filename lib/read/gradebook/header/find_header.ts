/**
 * Finds a gradebook's header among its first rows.
 *
 * Titles may stand above the header, so each row is tried for three clues: it
 * has the subjects' headings, it has a heading for the name, and it is wide. A
 * wide row fills more than half as many cells as the fullest row does.
 *
 *     Year 7 spring term            no clue
 *     Name   Art   Music            all three, given --subjects Art,Music
 *     ada    70    65               only wide
 *
 * With no `--subjects`, they are Chinese, Math and English. The header is the first
 * row that:
 *
 * 1. shows all three clues; or else
 * 2. has the subjects' headings, and not by chance (`isLikelyStudent`); or else
 * 3. is wide and has a heading for the name (`isTrueNameHeading`); or else
 * 4. is wide. If that row holds marks, `first_wide_row.ts` looks for a better one.
 */
import { isNumeric } from "../../table/cell_kinds.ts";
import type { TableRow } from "../../table/table.ts";
import type { AbsenceCodes } from "../absence_codes.ts";
import {
  chosenHeadings,
  chosenItems,
  type ColumnChoice,
  subjectHeadings,
} from "../columns/choice.ts";
import { headerFromWideRow } from "./first_wide_row.ts";
import type { Header } from "./header.ts";
import { nameColumns } from "./headings.ts";
import { headerAt } from "./two_row_header.ts";
import { isMark } from "../words.ts";

/** A row, or two, tried as the header, and the clues that it shows. */
interface Candidate {
  readonly header: Header;
  readonly hasSubjects: boolean;
  readonly hasName: boolean;
  readonly isWide: boolean;
  /** Whether it fills at least as many cells as any row does. */
  readonly isFullest: boolean;
}

/** `sample` is the table's first rows, and must not be empty. O(its cells). */
export function findHeader(
  sample: readonly TableRow[],
  choice: ColumnChoice,
  codes: AbsenceCodes,
): Header {
  const mostFilled = Math.max(...sample.map(({ cells }) => countFilled(cells)));
  const candidates: Candidate[] = [];
  for (const index of sample.keys()) {
    // A header may span two rows. The name's columns help to tell whether it does.
    const header = headerAt(sample, index, (one) => nameColumnsOf(one, choice));
    const filled = countFilled(header.headings);
    const hasSubjects = hasEverySubject(header, choice);
    const hasName = nameColumnsOf(header, choice).length > 0;
    const isWide = 2 * filled > mostFilled;
    if (hasSubjects && hasName && isWide) return header;
    const isFullest = filled >= mostFilled;
    candidates.push({ header, hasSubjects, hasName, isWide, isFullest });
  }

  const wide = candidates.filter(({ isWide }) => isWide);
  const withSubjects = candidates.find(({ header, hasSubjects }) =>
    hasSubjects && !isLikelyStudent(header, wide, choice)
  );
  if (withSubjects) return withSubjects.header;
  const withName = wide.find(({ header, hasName }) =>
    hasName && isTrueNameHeading(header, sample, choice)
  );
  if (withName) return withName.header;
  return headerFromWideRow(wide[0].header, sample, choice, codes);
}

function hasEverySubject(header: Header, choice: ColumnChoice): boolean {
  const subjects = subjectHeadings(header, choice);
  return subjects.length > 0 &&
    subjects.every((forms) => forms.some((form) => header.has(form)));
}

/** The columns that have the chosen headings for the name, or else a usual one. */
function nameColumnsOf(header: Header, { name }: ColumnChoice): number[] {
  const headings = chosenHeadings(header, name);
  if (headings.length === 0) return nameColumns(header.headings);
  return headings.flatMap((heading) => header.matches(heading));
}

/**
 * Whether a candidate has the subjects' headings only by chance, as a student with
 * the grade "A" or the mark 2 may. It must be below one of the `wide` rows, and:
 *
 * - a row above it looks like the true header; or
 * - half its cells are numbers; or
 * - a heading that it matched is a number.
 */
function isLikelyStudent(
  candidate: Header,
  wide: readonly Candidate[],
  { subjects }: ColumnChoice,
): boolean {
  const above = wide.filter(({ header }) => header.line < candidate.line);
  if (above.length === 0) return false;
  // A title such as "Name:, Ms Li" may be wide, but is seldom among the fullest rows.
  const hasHeaderAbove = above.some((one) => one.hasName && one.isFullest);
  const numbers = candidate.headings.filter(isNumeric).length;
  const isHalfNumbers = 2 * numbers >= countFilled(candidate.headings);
  // Given `--subjects 2`, any student with the mark 2 has that "heading".
  const matchedByNumber = chosenHeadings(candidate, subjects).some(isNumeric);
  return hasHeaderAbove || isHalfNumbers || matchedByNumber;
}

/**
 * Whether the row's heading for the name is a true heading, and not a student's
 * cell. A student's row may say "student" too, in a column of roles. A true
 * heading is not repeated in the students' cells of its column. If the user
 * chose the name's column by its place, as `#2`, only a heading in that column
 * counts.
 */
function isTrueNameHeading(
  header: Header,
  sample: readonly TableRow[],
  choice: ColumnChoice,
): boolean {
  // An item is a heading, or a place such as #2. `nameColumnsOf` sees only headings.
  const chosenColumns = chosenItems(header, choice.name).flatMap((item) =>
    header.meantBy(item)
  );
  const { headings } = header;
  // If this row is really a student's, the others may be above it as well as below.
  // A row just like this one is the header again, which is refused later.
  const students = sample.filter(({ cells, line }) =>
    (line < header.line || line >= header.firstStudentLine) &&
    cells.some(isMark) &&
    cells.join() !== headings.join()
  );
  const isRepeated = (column: number): boolean =>
    students.some(({ cells }) => cells[column] === headings[column]);
  return nameColumnsOf(header, choice).some((column) =>
    (chosenColumns.length === 0 || chosenColumns.includes(column)) &&
    !isRepeated(column)
  );
}

function countFilled(cells: readonly string[]): number {
  return cells.filter(Boolean).length;
}
