/** Decides which columns of a gradebook are read: those that the user chose, or the usual ones. */
import { fold, typed } from "../../../fold.ts";
import {
  type InputError,
  OptionError,
  unexpected,
} from "../../../input_error.ts";
import { LIMITS } from "../../../limits.ts";
import { option } from "../../../options.ts";
import { listed, quote } from "../../../wording.ts";
import { isWord } from "../../table/cell_kinds.ts";
import { placeOf } from "../../table/places.ts";
import type { TableRow } from "../../table/table.ts";
import type { AbsenceCodes } from "../absence_codes.ts";
import { chosenItems, type ColumnChoice, subjectHeadings } from "./choice.ts";
import { defaultSubjects } from "./default_subjects.ts";
import { findHeader } from "../header/find_header.ts";
import type { Header } from "../header/header.ts";
import { usualNameColumns } from "../header/headings.ts";
import { Preview } from "./preview.ts";
import { optionFor } from "./suggestions.ts";

/** The header, and the columns to read, from 0. Any list but `subjects` may be empty. */
export interface Columns extends Record<keyof ColumnChoice, readonly number[]> {
  readonly header: Header;
  /** One for each column, as a sheet would write them. */
  readonly headings: readonly string[];
}

const MOST_HEADINGS_LISTED = 40;

/** Refuses rather than guess which columns are marks. O(the sample's cells). */
export function findColumns(
  sample: readonly TableRow[],
  choice: ColumnChoice,
  codes: AbsenceCodes,
): Columns {
  const header = findHeader(sample, choice, codes);
  const preview = new Preview(header, sample);
  refuseTransposed(header, sample, choice);
  const chosen = (name: keyof ColumnChoice): readonly string[] =>
    chosenItems(header, choice[name]);

  const nameHeadings = choice.name === undefined
    ? usualNameColumns(header.headings).map((column) => header.headings[column])
    : chosen("name");
  const name = columnsOf(header, "name", nameHeadings);
  const within = columnsOf(header, "within", chosen("within"));
  const across = columnsOf(header, "across", chosen("across"));
  if (across.length > 0 && across.every((column) => within.includes(column))) {
    throw new OptionError(
      `${option("within")} and ${option("across")} name the same column, ` +
        "so no two students can be partners",
    );
  }
  const subjectItems = choice.subjects === undefined
    ? defaultSubjects(preview, name, [...within, ...across])
    : chosen("subjects");
  // Moodle gives a mark and its feedback the same short name.
  const subjects = columnsOf(
    header,
    "subjects",
    subjectItems,
    (column) => preview.holdsMarks(column),
  );
  if (new Set(subjects).size < subjects.length) {
    throw unexpected(
      `a column named twice in ${option("subjects")}`,
      "each once",
    );
  }
  return { header, headings: header.headings, name, subjects, within, across };
}

/** A student's name: their filled cells in those columns, with a space between. */
export function nameIn(
  cells: readonly string[],
  columns: readonly number[],
): string {
  let name = "";
  for (const column of columns) {
    if (cells[column]) name += name ? ` ${cells[column]}` : cells[column];
  }
  return name;
}

/**
 * The one column of each item in an option's list, or a refusal. Where an item
 * is short for several different headings, `isPreferred` may pick one.
 */
function columnsOf(
  header: Header,
  optionName: keyof ColumnChoice,
  items: readonly string[],
  isPreferred?: (column: number) => boolean,
): number[] {
  const meant = items.map((item) => {
    const columns = header.meantBy(item);
    if (columns.length === 0) throw unknownColumn(header, item);
    if (areHeadedAlike(header, columns)) return columns;
    const preferred = columns.filter((column) => isPreferred?.(column));
    return preferred.length === 1 ? preferred : columns;
  });
  const unclear = meant.findIndex(({ length }) => length > 1);
  if (unclear < 0) return meant.flat();

  // "Test,Test" most likely means the first such column, and then the second.
  const example = new Set<number>();
  for (const columns of meant) {
    example.add(columns.find((column) => !example.has(column)) ?? columns[0]);
  }
  const columns = meant[unclear];
  const count = columns.length === 2 ? "two" : columns.length;
  const found = areHeadedAlike(header, columns)
    ? `${count} columns headed ${quote(header.headings[columns[0]])}`
    : `more than one column headed ${quote(items[unclear])}`;
  const remedy = optionFor(optionName, header, [...example]);
  throw unexpected(
    found,
    `one of ${labelList(header, columns)}, as in ${remedy}`,
    header.line,
  );
}

function areHeadedAlike({ headings }: Header, columns: number[]): boolean {
  return new Set(columns.map((at) => fold(headings[at] ?? ""))).size === 1;
}

function unknownColumn(header: Header, item: string): InputError {
  const { headings, width, line, isLacking } = header;
  const places = `a place from #1 to ${placeOf(width - 1)}`;
  const headed = [...headings.keys()].filter((column) => headings[column]);
  return unexpected(
    `no column headed ${quote(item)}`,
    isLacking ? places : `one of ${labelList(header, headed)}, or ${places}`,
    line,
  );
}

/** Labels are given whole, so that they can be copied. */
function labelList(header: Header, columns: readonly number[]): string {
  const whole = (column: number): string =>
    `"${typed(header.labelOf(column)).slice(0, LIMITS.nameBytes)}"`;
  return listed(columns, MOST_HEADINGS_LISTED, whole);
}

/** Refuses subjects that the header lacks, and that run down the first column. */
function refuseTransposed(
  header: Header,
  sample: readonly TableRow[],
  choice: ColumnChoice,
): void {
  const firstColumn = sample.filter(({ line }) =>
    line >= header.firstStudentLine
  )
    .map(({ cells }) => fold(cells[0]));
  const runsDown = (form: string): boolean =>
    isWord(form) && !header.has(form) && firstColumn.includes(fold(form));
  const subjects = subjectHeadings(header, choice);
  const found = subjects.flatMap((forms) => forms.find(runsDown) ?? []);
  if (found.length === 0 || found.length < subjects.length) return;
  throw unexpected(
    `${listed(found.map(quote))} down the first column, ` +
      "so the students seem to run across the page",
    "a row for each student: transpose the sheet, as Paste Special can",
    header.line,
  );
}
