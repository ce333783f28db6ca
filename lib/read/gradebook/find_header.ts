/**
 * Finds a gradebook's header among its first rows.
 *
 * Titles may stand above the header, so each row is tried in turn. There are
 * three clues. A header has the subjects' headings. It has a heading for the
 * name. And it is wide: it fills more than half as many cells as the fullest
 * row does, which a title seldom does. The first row with all three clues is
 * the header. Failing that, it is the first with the subjects, then the first
 * wide one with a name, and then the first wide one.
 *
 * That last row may be a student, in a file with no header. It is taken for one
 * if it holds marks and the user has chosen columns only by their places.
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

/** The sample must have a row. O(its cells). */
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
    hasSubjects && !isStudentBelow(wide, header, fullest, choice)
  );
  const withName = wide.find(({ header, hasName }) =>
    hasName && isTrueNameHeading(sample, header, choice)
  );
  const best = withSubjects ?? withName;
  if (best) return best.header;
  return headerWithoutClues(sample, wide[0].header, choice);
}

/** The columns that have the chosen headings for the name, or else a usual one. */
function namesIn(header: Header, { name }: ColumnChoice): number[] {
  const headings = headingsOf(header, name);
  if (headings.length === 0) return nameColumns(header.headings);
  return headings.flatMap((heading) => header.matches(heading));
}

/**
 * A student's row may say "student" too, in a column of roles. A true heading
 * is in no student's cell, and stands where the user said that the name is.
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
 * the mark 2 does. So a row below the first wide one is a student if a full row
 * with a name's heading is above it, if half its cells are numbers, or if the
 * heading that was found in it is a number.
 */
function isStudentBelow(
  wide: readonly Candidate[],
  row: Header,
  fullest: number,
  { subjects }: ColumnChoice,
): boolean {
  if (row.line <= wide[0].header.line) return false;
  const hasHeaderAbove = wide.some(({ header, hasName }) =>
    hasName && header.line < row.line &&
    countFilled(header.headings) === fullest
  );
  const numbers = row.headings.filter(isNumeric).length;
  return hasHeaderAbove || 2 * numbers >= countFilled(row.headings) ||
    headingsOf(row, subjects).some(isNumeric);
}

/** The first wide row, unless it holds marks: then the header is above it, or there is none. */
function headerWithoutClues(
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

/** Blank headings make a header narrow, as in ",Art" or "Name,,". A title starts in the first column. */
function isNarrowHeader(
  cells: readonly string[],
  marks: readonly number[],
): boolean {
  return hasKnownHeading(cells) ||
    marks.some((column) => column > 0 && isWord(cells[column] ?? ""));
}

/** Where the row holds a mark. Only the subjects' places count, if it fills any of them. */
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
