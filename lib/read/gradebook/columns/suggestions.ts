/**
 * Guesses the columns that a user may want, and words each guess as an option to
 * copy, such as `--subjects Art,Music`. No guess here is ever acted on.
 */
import { typed } from "../../../fold.ts";
import { InputError, unexpected } from "../../../input_error.ts";
import { LIMITS } from "../../../limits.ts";
import { joinList } from "../../../lists.ts";
import { option } from "../../../options.ts";
import { listed, quote } from "../../../wording.ts";
import { placeIn, placeOf } from "../../table/places.ts";
import type { Header } from "../header/header.ts";
import {
  hasKnownHeading,
  idColumns,
  isLikelyMark,
} from "../header/headings.ts";
import type { Preview } from "./preview.ts";
import { isAbsent, standsForMark } from "../words.ts";

const MOST_SUGGESTED = 3;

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
 * The option that would give each student a name of their own, by adding a
 * column to those of the `name`; undefined if no column would. O(cells).
 */
export function suggestName(
  preview: Preview,
  subjects: readonly number[],
  name: readonly number[],
): string | undefined {
  const column = distinctColumn(preview, subjects, name);
  if (column === undefined) return;
  return optionFor("name", preview.header, [...name, column]);
}

/** The refusal of a table whose subjects, if it has any, are among these `columns`. O(cells). */
export function askForSubjects(
  preview: Preview,
  columns: readonly number[],
  hasName: boolean,
): InputError {
  const { header } = preview;
  const numeric = columns.filter((column) => preview.holdsMarks(column));
  if (numeric.length === 0) return noNumbers(header);

  // Each step narrows the choice, but only if it leaves something to suggest.
  const notIds = numeric.filter((column) => !preview.mayHoldIds(column));
  const possible = notIds.length > 0 ? notIds : numeric;
  const likely = notIds.filter((at) => isLikelyMark(header.headings[at]));
  const example = firstSubjects(preview, likely.length > 0 ? likely : possible);

  const hasMarksForHeadings = possible.every((column) =>
    standsForMark(header.headings[column] ?? "")
  );
  if (hasMarksForHeadings && !hasName && !hasKnownHeading(header.headings)) {
    return headerOrStudent(preview, example);
  }
  const labels = listed(
    possible,
    LIMITS.subjects,
    (column) => quote(header.labelOf(column)),
  );
  const remedy = optionFor("subjects", header, example);
  if (notIds.length === 0) {
    return unexpected(
      `numbers only under ${labels}, which seem to be no marks`,
      `columns of marks.\nIf they are marks, use ${remedy}`,
      header.line,
    );
  }
  return new InputError(
    `cannot tell which columns are marks. These hold numbers: ${labels}.\n` +
      `Name the subjects, as in ${remedy}`,
    header.line,
  );
}

function noNumbers({ headings, line }: Header): InputError {
  return unexpected(
    quote(headings.join(",")),
    "a header of words above columns of marks, " +
      `or their columns named with ${option("subjects")}`,
    line,
  );
}

/** A first row such as "ada,70" may be a student, or a header with numbers for headings. */
function headerOrStudent(
  preview: Preview,
  subjects: readonly number[],
): InputError {
  const { header } = preview;
  const name = distinctColumn(preview, subjects, []);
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
 * The first few `columns` that hold no stray word. A student needs every mark, so
 * a column is skipped if adding it would leave out over half of those who remain.
 */
function firstSubjects(preview: Preview, columns: readonly number[]): number[] {
  const chosen: number[] = [];
  let { students } = preview;
  for (const column of columns.slice(0, LIMITS.subjects)) {
    const marked = students.filter((cells) => !isAbsent(cells[column] ?? ""));
    const keepsHalf = chosen.length === 0 ||
      2 * marked.length >= students.length;
    if (!keepsHalf || preview.shareOfMarks(column) < 1) continue;
    students = marked;
    chosen.push(column);
    if (chosen.length === MOST_SUGGESTED) break;
  }
  return chosen.length > 0 ? chosen : columns.slice(0, 1);
}

/**
 * A column in which every student differs. To add to a name, an ID is best, as it
 * tells namesakes apart. To serve as the whole name, a column of words is best.
 */
function distinctColumn(
  preview: Preview,
  subjects: readonly number[],
  name: readonly number[],
): number | undefined {
  const distinct = preview.columnsBeside([...subjects, ...name])
    .filter((column) => preview.tellsAllApart(column));
  const ids = name.length > 0 ? idColumns(preview.header.headings) : [];
  return distinct.find((column) => ids.includes(column)) ??
    distinct.find((column) => !preview.holdsMarks(column)) ??
    distinct.find((column) => preview.mayHoldIds(column));
}
