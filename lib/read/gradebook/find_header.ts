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
 * columns only by their places, such as `#2`. The rows just above it that have
 * its shape, such as `ada,`, are then students with no marks.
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
import { isAbsent, isMark, standsForMark } from "./words.ts";
import { headerAt } from "./two_row_header.ts";

/** Whether a cell is one of the user's own codes for no mark. */
export type CodeTest = (cell: string) => boolean;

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
  isCode: CodeTest,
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
  const first = wide[0].header;
  return isByPlaceOnly(first, choice)
    ? headerByPlace(sample, first, choice, isCode)
    : headerByWidth(sample, first, choice);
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
 * may be a narrow row just above it.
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
  return above && isNarrowHeader(above.cells, marks)
    ? new Header(above)
    : first;
}

/**
 * Rule 4 where columns are chosen only by place, so that the file may have no
 * header. The first marks show the students' shape, and the header is looked for
 * above all the rows that have it. A title taken for a student has no marks, so
 * it is only reported, whereas a student taken for a title would be lost.
 */
function headerByPlace(
  sample: readonly TableRow[],
  first: Header,
  choice: ColumnChoice,
  isCode: CodeTest,
): Header {
  const dashed = sample.map((row) => ({
    ...row,
    cells: row.cells.map((cell) =>
      cell && (isCode(cell) || isAbsent(cell)) ? "-" : cell
    ),
  }));
  const places = placesOfSubjects(first, choice);
  const saysNothing = ({ cells }: TableRow): boolean =>
    places.length > 0 && places.every((column) => !cells[column]) &&
    !hasKnownHeading(cells) && !cells.some(isMark);
  let index = dashed.findIndex((row) =>
    row.line >= first.lastLine && !saysNothing(row)
  );
  if (index < 0) return first;
  const row = dashed[index];
  const marks = columnsOfMarks(first, row, choice);
  if (marks.length === 0 || idColumns(row.cells).length > 0) return first;

  for (; index > 0; index--) {
    const { cells, width } = dashed[index - 1];
    if (isNarrowHeader(cells, marks)) return new Header(sample[index - 1]);
    const hasShape = width >= row.cells.length && cells.length <= row.width &&
      marks.every((column) => !cells[column] || standsForMark(cells[column]));
    if (!hasShape) break;
  }
  return Header.lacking(row, sample[index].line);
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
  choice: ColumnChoice,
): number[] {
  const places = placesOfSubjects(header, choice).filter((at) => cells[at]);
  if (places.length > 0) {
    return places.filter((column) => standsForMark(cells[column]));
  }
  return [...cells.keys()].filter((column) => isMark(cells[column]));
}

function placesOfSubjects(
  header: Header,
  { subjects }: ColumnChoice,
): number[] {
  return itemsOf(header, subjects).flatMap((item) => placeIn(item) ?? []);
}

function countFilled(cells: readonly string[]): number {
  return cells.filter(Boolean).length;
}
