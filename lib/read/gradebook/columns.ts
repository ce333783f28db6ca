/** Decides which columns of a gradebook are read, and says so. */
import { fold, typed } from "../../fold.ts";
import { type InputError, OptionError, unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { isWord } from "../table/decimal_mark.ts";
import { placeOf } from "../table/places.ts";
import type { TableRow } from "../table/table.ts";
import { type ColumnChoice, itemsOf, subjectHeadings } from "./choice.ts";
import { type CodeTest, findHeader } from "./find_header.ts";
import { defaultSubjects, holdsMarks, optionFor } from "./guesses.ts";
import type { Header } from "./header.ts";
import { nameColumns } from "./headings.ts";

/** The header, and the columns to read, from 0. Any list but `subjects` may be empty. */
export interface Columns extends Record<keyof ColumnChoice, readonly number[]> {
  readonly header: Header;
}

const MOST_HEADINGS_LISTED = 40;

/** Refuses rather than guess which columns are marks. O(the sample's cells). */
export function findColumns(
  sample: readonly TableRow[],
  choice: ColumnChoice,
  isCode: CodeTest,
): Columns {
  const header = findHeader(sample, choice, isCode);
  refuseTransposed(header, sample, choice);
  const chosen = (name: keyof ColumnChoice): readonly string[] =>
    itemsOf(header, choice[name]);

  const nameHeadings = choice.name === undefined
    ? nameColumns(header.headings).map((column) => header.headings[column])
    : chosen("name");
  const name = columnsOf(header, "name", nameHeadings);
  const within = columnsOf(header, "within", chosen("within"));
  const across = columnsOf(header, "across", chosen("across"));
  if (across.length > 0 && across.every((column) => within.includes(column))) {
    throw new OptionError(
      `no pair is both ${option("within")} and ${option("across")} one column`,
    );
  }
  const subjectItems = choice.subjects === undefined
    ? defaultSubjects(header, sample, name, [...within, ...across])
    : chosen("subjects");
  // Moodle gives a mark and its feedback the same short name.
  const subjects = columnsOf(
    header,
    "subjects",
    subjectItems,
    (column) => holdsMarks(header, sample, column),
  );
  if (new Set(subjects).size < subjects.length) {
    throw unexpected(
      `a column named twice in ${option("subjects")}`,
      "each once",
    );
  }
  return { header, name, subjects, within, across };
}

/** Where the header is, and which columns were read. */
export function noteOnColumns(columns: Columns): string {
  const { header, name, subjects, within, across } = columns;
  const labels = (chosen: readonly number[]): string =>
    listed(chosen.map((at) => quote(header.labelOf(at))), Infinity);
  const sources = [
    `names from ${name.length > 0 ? labels(name) : "line numbers"}`,
    `marks from ${labels(subjects)}`,
  ];
  if (within.length > 0) sources.push(`classes from ${labels(within)}`);
  if (across.length > 0) sources.push(`sides from ${labels(across)}`);
  return `${whereIs(header)}: ${sources.join(", ")}`;
}

/** With no header to stand above, what looks like a title may be a student with no marks. */
export function notesOnTitles(
  { isLacking, lastLine }: Header,
  sample: readonly TableRow[],
): string[] {
  const titles = sample.filter(({ line }) => isLacking && line <= lastLine)
    .map(({ cells, line }) => `${line} (${quote(cells.find(Boolean) ?? "")})`);
  if (titles.length === 0) return [];
  const lines = titles.length === 1 ? "line" : "lines";
  return [`passed over what may be a title, on ${lines} ${listed(titles)}`];
}

function whereIs({ line, lastLine, isLacking }: Header): string {
  if (isLacking) {
    return `no header, as line ${line} holds marks and so is a student`;
  }
  return line === lastLine
    ? `header on line ${line}`
    : `header on lines ${line} and ${lastLine}`;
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
  const found = areHeadedAlike(header, columns)
    ? `${columns.length === 2 ? "two" : columns.length} columns headed ${
      quote(header.headings[columns[0]])
    }`
    : `more than one column headed ${quote(items[unclear])}`;
  throw unexpected(
    found,
    `one of ${labelList(header, columns)}, as in ${
      optionFor(optionName, header, [...example])
    }`,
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
  const firstColumn = sample.filter(({ line }) => line > header.lastLine)
    .map(({ cells }) => fold(cells[0]));
  const runsDown = (form: string): boolean =>
    isWord(form) && !header.has(form) && firstColumn.includes(fold(form));
  const subjects = subjectHeadings(header, choice);
  const found = subjects.flatMap((forms) => forms.find(runsDown) ?? []);
  if (found.length === 0 || found.length < subjects.length) return;
  throw unexpected(
    `${
      listed(found.map(quote))
    } down the first column, so the students seem to run across the page`,
    "a row for each student: transpose the sheet, as Paste Special can",
    header.line,
  );
}
