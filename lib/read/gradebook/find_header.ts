/**
 * Finds a gradebook's header among its first rows.
 *
 * Titles may stand above the header, so each row is tried for three clues: it
 * has the subjects' headings, it has a heading for the name, and it is wide. A
 * wide row fills more than half as many cells as the fullest row does.
 *
 *     Year 7, spring                no clue
 *     Name   Art   Music            all three, given --subjects Art,Music
 *     ada    70    65               only wide
 *
 * The header is the first row that:
 *
 * 1. shows all three clues; or else
 * 2. has the subjects' headings; or else
 * 3. is wide and has a heading for the name; or else
 * 4. is wide.
 *
 * A student's row can show a clue by chance, so rules 2 to 4 check for that. By
 * rule 4 the file has no header if the row holds marks, and the user has chosen
 * columns only by their places, such as `#2`.
 */
import { isNumeric, isWord } from "../table/decimal_mark.ts";
import { placeIn } from "../table/places.ts";
import type { TableRow } from "../table/table.ts";
import {
  type ColumnChoice,
  headingsOf,
  isByPlaceOnly,
  itemsOf,
  subjectHeadings,
} from "./choice.ts";
import { Header } from "./header.ts";
import { hasKnownHeading, idColumns, nameColumns } from "./headings.ts";
import { isMark, standsForMark } from "./words.ts";
import { headerAt } from "./two_row_header.ts";

/** A row, or two, tried as the header, and the clues that it shows. */
interface Candidate {
  readonly header: Header;
  readonly hasSubjects: boolean;
  readonly hasName: boolean;
  readonly isWide: boolean;
}

/** `sample` is the table's first rows, and must not be empty. O(its cells). */
export function findHeader(
  sample: readonly TableRow[],
  choice: ColumnChoice,
): Header {
  const fullest = Math.max(...sample.map(({ cells }) => countFilled(cells)));
  const candidates: Candidate[] = [];
  for (const index of sample.keys()) {
    const header = headerAt(sample, index, (one) => namesIn(one, choice));
    const hasSubjects = hasEverySubject(header, choice);
    const hasName = namesIn(header, choice).length > 0;
    const isWide = 2 * countFilled(header.headings) > fullest;
    if (hasSubjects && hasName && isWide) return header;
    candidates.push({ header, hasSubjects, hasName, isWide });
  }

  const wide = candidates.filter(({ isWide }) => isWide);
  const withSubjects = candidates.find(({ header, hasSubjects }) =>
    hasSubjects && !isLikelyStudent(wide, header, fullest, choice)
  );
  const withName = wide.find(({ header, hasName }) =>
    hasName && isTrueNameHeading(sample, header, choice)
  );
  const best = withSubjects ?? withName;
  if (best) return best.header;
  return headerByWidth(sample, wide[0].header, choice);
}

/** The columns that have the chosen headings for the name, or else a usual one. */
function namesIn(header: Header, { name }: ColumnChoice): number[] {
  const headings = headingsOf(header, name);
  if (headings.length === 0) return nameColumns(header.headings);
  return headings.flatMap((heading) => header.matches(heading));
}

/**
 * A student's row may say "student" too, in a column of roles. A true heading
 * is not repeated in the students' cells of its column. If the user chose the
 * name's columns, it is also in one of those.
 */
function isTrueNameHeading(
  sample: readonly TableRow[],
  header: Header,
  choice: ColumnChoice,
): boolean {
  const chosen = itemsOf(header, choice.name).flatMap((item) =>
    header.meantBy(item)
  );
  const { headings } = header;
  // A row just like this one is the header again, which is refused later.
  const students = sample.filter(({ cells, line }) =>
    (line < header.line || line > header.lastLine) && cells.some(isMark) &&
    cells.join() !== headings.join()
  );
  const isRepeated = (column: number): boolean =>
    students.some(({ cells }) => cells[column] === headings[column]);
  return namesIn(header, choice).some((column) =>
    (chosen.length === 0 || chosen.includes(column)) && !isRepeated(column)
  );
}

function hasEverySubject(header: Header, choice: ColumnChoice): boolean {
  const subjects = subjectHeadings(header, choice);
  return subjects.length > 0 &&
    subjects.every((forms) => forms.some((form) => header.has(form)));
}

/**
 * A student's cell can equal a subject's heading by chance, as the grade "A" or
 * the mark 2 does. So a candidate below the first wide row counts as a student
 * if a full row with a heading for the name is above it, if half its cells are
 * numbers, or if a subject's heading is a number.
 */
function isLikelyStudent(
  wide: readonly Candidate[],
  candidate: Header,
  fullest: number,
  { subjects }: ColumnChoice,
): boolean {
  if (candidate.line <= wide[0].header.line) return false;
  const hasHeaderAbove = wide.some(({ header, hasName }) =>
    hasName && header.line < candidate.line &&
    countFilled(header.headings) === fullest
  );
  const numbers = candidate.headings.filter(isNumeric).length;
  return hasHeaderAbove || 2 * numbers >= countFilled(candidate.headings) ||
    headingsOf(candidate, subjects).some(isNumeric);
}

/**
 * Rule 4, where `first` is the first wide row. If that holds marks, the header
 * may be a narrow row just above it, or the file may have none.
 */
function headerByWidth(
  sample: readonly TableRow[],
  first: Header,
  choice: ColumnChoice,
): Header {
  const index = sample.findIndex(({ line }) => line === first.lastLine);
  const [above, row] = [sample[index - 1], sample[index]];
  const marks = columnsOfMarks(first, row, choice);
  if (marks.length === 0 || idColumns(row.cells).length > 0) return first;
  if (above && isNarrowHeader(above.cells, marks)) return new Header(above);
  return isByPlaceOnly(first, choice) ? Header.lacking(row) : first;
}

/**
 * Whether a row that is not wide is a header with blanks, and not a title. It is
 * if it has a usual heading, as "Name,," has, or a word above a mark, as ",Art"
 * has. A word in the first column does not count, since titles stand there.
 */
function isNarrowHeader(
  cells: readonly string[],
  marks: readonly number[],
): boolean {
  return hasKnownHeading(cells) ||
    marks.some((column) => column > 0 && isWord(cells[column] ?? ""));
}

/**
 * The columns in which the row holds a mark. If the user chose subjects by place
 * and the row fills any of those columns, only they are looked at.
 */
function columnsOfMarks(
  header: Header,
  { cells }: TableRow,
  { subjects }: ColumnChoice,
): number[] {
  const places = itemsOf(header, subjects)
    .flatMap((item) => placeIn(item) ?? []).filter((column) => cells[column]);
  if (places.length > 0) {
    return places.filter((column) => standsForMark(cells[column]));
  }
  return [...cells.keys()].filter((column) => isMark(cells[column]));
}

function countFilled(cells: readonly string[]): number {
  return cells.filter(Boolean).length;
}
