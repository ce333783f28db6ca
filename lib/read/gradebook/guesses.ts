/**
 * Guesses columns when the user has chosen none.
 *
 * Class numbers and totals look just like marks, so subjects are taken unasked
 * in only two cases. One is a header with Chinese, Math and English. The other
 * is a table of just a name and three columns of marks. Any other guess is only
 * suggested, as an option that the user can copy, such as `--subjects Art,Music`.
 */
import { typed } from "../../fold.ts";
import { InputError, unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { joinList } from "../../lists.ts";
import { option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { placeIn, placeOf } from "../table/places.ts";
import type { TableRow } from "../table/table.ts";
import type { Header } from "./header.ts";
import {
  CONTEST_HEADINGS,
  hasKnownHeading,
  idColumns,
  isNeverAMark,
  isUnlikelyMark,
} from "./headings.ts";
import { weekHeadingOf } from "./weeks.ts";
import {
  isAbsent,
  isMark,
  isNoStudent,
  isPostingPolicy,
  standsForMark,
} from "./words.ts";

/** The cells of the students' rows in the sample. */
type Body = readonly (readonly string[])[];

const DEFAULT_SUBJECT_COUNT = 3;
const MOST_SUGGESTED = 3;
/** So many marks do not run 1, 2, 3 and so on by chance. */
const FEWEST_ROW_NUMBERS = 10;

/**
 * The subjects' headings in either of the two cases above. Refuses any other
 * table. `taken` is the columns of classes and sides. O(cells).
 */
export function defaultSubjects(
  header: Header,
  sample: readonly TableRow[],
  name: readonly number[],
  taken: readonly number[],
): string[] {
  const known = CONTEST_HEADINGS.flatMap((forms) =>
    forms.find((form) => header.has(form)) ?? []
  );
  if (known.length === CONTEST_HEADINGS.length) return known;

  const body = bodyOf(header, sample);
  const headingOf = (column: number): string => header.headings[column] ?? "";
  const isLikely = (column: number): boolean =>
    headingOf(column) !== "" && !isUnlikelyMark(headingOf(column));
  const areOnlyMarks = (columns: readonly number[]): boolean =>
    columns.length === DEFAULT_SUBJECT_COUNT &&
    columns.every((column) =>
      isLikely(column) && isMostlyMarks(body, column) &&
      !surelyHoldsIds(header, body, column)
    );
  const free = freeColumns(header, [...name, ...taken]);
  // "Group project" beside "Partner quiz" is headed like a week, yet holds marks.
  const renamed = [...header.added].filter((column) =>
    ![...name, ...taken].includes(column) && !weekHeadingOf(headingOf(column))
  );
  const headed = free.filter((column) => headingOf(column) !== "");
  const only = [headed, [...headed, ...renamed].sort((a, b) => a - b)]
    .find(areOnlyMarks);
  if (name.length > 0 && only) return only.map(headingOf);

  // The columns are narrowed down in steps: free, numeric, possible, likely.
  // A stray word does not count against a column: its own line will be refused.
  const numeric = free.filter((column) => isMostlyMarks(body, column));
  const possible = numeric.filter((column) => !holdsIds(header, body, column));
  const likely = possible.filter(isLikely);
  // Even what looks like IDs is a way on, where there is nothing better.
  const best = [likely, possible, numeric].find(({ length }) => length > 0);
  if (best === undefined) {
    const wanted =
      `a header of words above columns of marks, or their columns named with ${
        option("subjects")
      }`;
    throw unexpected(quote(header.headings.join(",")), wanted, header.line);
  }
  const example = subjectsToSuggest(body, best);
  const headerMayBeStudent = name.length === 0 &&
    !hasKnownHeading(header.headings) &&
    (possible.length > 0 ? possible : numeric).every((column) =>
      standsForMark(headingOf(column))
    );
  if (headerMayBeStudent) throw headerOrStudent(header, sample, example);
  if (possible.length === 0) throw noMarks(header, numeric, example);
  throw new InputError(
    `cannot tell which columns are marks. These hold numbers: ${
      labelsOf(header, possible)
    }.\nName the subjects, as in ${optionFor("subjects", header, example)}`,
    header.line,
  );
}

/** Whether most of what a column holds is marks. O(rows). */
export function holdsMarks(
  header: Header,
  sample: readonly TableRow[],
  column: number,
): boolean {
  return isMostlyMarks(bodyOf(header, sample), column);
}

/**
 * The option that would give each student a name of their own, by adding a
 * column to those of the `name`; undefined if no column would. O(cells).
 */
export function suggestName(
  header: Header,
  sample: readonly TableRow[],
  subjects: readonly number[],
  name: readonly number[],
): string | undefined {
  const column = distinctColumn(header, sample, subjects, name);
  if (column === undefined) return;
  return optionFor("name", header, [...name, column]);
}

/** The option that chooses these columns, each by its heading or its place. */
export function optionFor(
  name: string,
  header: Header,
  columns: readonly number[],
): string {
  const labels = columns.map((column) => typed(header.labelOf(column)));
  return option(name, joinList(labels));
}

/**
 * A column in which every student differs. To add to a name, an ID is best, as it
 * tells namesakes apart. To serve as the whole name, a column of words is best.
 */
function distinctColumn(
  header: Header,
  sample: readonly TableRow[],
  subjects: readonly number[],
  name: readonly number[],
): number | undefined {
  const body = bodyOf(header, sample);
  const distinct = freeColumns(header, [...subjects, ...name]).filter(
    (column) => new Set(filledCells(body, column)).size === body.length,
  );
  const ids = name.length > 0 ? idColumns(header.headings) : [];
  return distinct.find((column) => ids.includes(column)) ??
    distinct.find((column) => !isMostlyMarks(body, column)) ??
    distinct.find((column) => holdsIds(header, body, column));
}

function noMarks(
  header: Header,
  numeric: readonly number[],
  example: readonly number[],
): InputError {
  return unexpected(
    `numbers only under ${
      labelsOf(header, numeric)
    }, which seem to be no marks`,
    `columns of marks.\nIf they are marks, use ${
      optionFor("subjects", header, example)
    }`,
    header.line,
  );
}

/** A first row such as "ada,70" may be a student, or a header with numbers for headings. */
function headerOrStudent(
  header: Header,
  sample: readonly TableRow[],
  subjects: readonly number[],
): InputError {
  const name = distinctColumn(header, sample, subjects, []);
  const optionsBy = (wordOf: (column: number) => string): string => {
    const marks = option("subjects", joinList(subjects.map(wordOf)));
    if (name === undefined) return marks;
    return `${option("name", joinList([wordOf(name)]))} ${marks}`;
  };
  const labelOf = (column: number): string => typed(header.labelOf(column));
  let remedy = `If that row is a student, use ${optionsBy(placeOf)}`;
  // With nothing but places, the row would be read as a student again.
  const chosen = name === undefined ? subjects : [name, ...subjects];
  if (chosen.some((column) => placeIn(labelOf(column)) === undefined)) {
    remedy += `\nIf it is the header, use ${optionsBy(labelOf)}`;
  }
  return unexpected(
    quote(header.headings.join(",")),
    `a header of words above columns of marks.\n${remedy}`,
    header.line,
  );
}

/**
 * The first few columns that hold no stray word. A student needs every mark, so
 * a column is skipped if adding it would leave out over half of those who remain.
 */
function subjectsToSuggest(body: Body, columns: readonly number[]): number[] {
  const best: number[] = [];
  let students = body;
  for (const column of columns.slice(0, LIMITS.subjects)) {
    const marked = students.filter((cells) => !isAbsent(cells[column] ?? ""));
    const keepsHalf = best.length === 0 || 2 * marked.length >= students.length;
    if (!keepsHalf || shareOfMarks(body, column) < 1) continue;
    students = marked;
    best.push(column);
    if (best.length === MOST_SUGGESTED) break;
  }
  return best.length > 0 ? best : columns.slice(0, 1);
}

/** The columns that are not `taken`, and that no earlier run added. */
function freeColumns(header: Header, taken: readonly number[]): number[] {
  return Array.from({ length: header.width }, (_, column) => column)
    .filter((column) => !taken.includes(column) && !header.added.has(column));
}

function labelsOf(header: Header, columns: readonly number[]): string {
  return listed(columns, LIMITS.subjects, (at) => quote(header.labelOf(at)));
}

function bodyOf({ lastLine }: Header, sample: readonly TableRow[]): Body {
  return sample.filter(({ line }) => line > lastLine).map(({ cells }) => cells)
    .filter((cells) => {
      const first = cells.find(Boolean) ?? "";
      return !isNoStudent(first) && !isPostingPolicy(first);
    });
}

function filledCells(body: Body, column: number): string[] {
  return body.map((cells) => cells[column]).filter(Boolean);
}

function isMostlyMarks(body: Body, column: number): boolean {
  return shareOfMarks(body, column) >= 0.5;
}

function shareOfMarks(body: Body, column: number): number {
  const cells = filledCells(body, column).filter((cell) => !isAbsent(cell));
  return cells.filter(isMark).length / Math.max(1, cells.length);
}

/** Whether a column of numbers holds IDs, times or row numbers, by its heading or its cells. */
function surelyHoldsIds(header: Header, body: Body, column: number): boolean {
  const areRowNumbers = body.length >= FEWEST_ROW_NUMBERS &&
    body.every((cells, at) => cells[column] === `${at + 1}`);
  return isNeverAMark(header.headings[column] ?? "") || areRowNumbers ||
    body.every((cells) => /^\d{7,}$/.test(cells[column] ?? ""));
}

/** Whether it looks enough like such a column not to be suggested. It may yet be pay, or points. */
function holdsIds(header: Header, body: Body, column: number): boolean {
  const marked = body.filter((cells) => !isAbsent(cells[column] ?? ""));
  const cells = filledCells(marked, column);
  return surelyHoldsIds(header, marked, column) ||
    (new Set(cells).size === cells.length &&
      cells.every((cell) => /^\d{5,}$/.test(cell)));
}
