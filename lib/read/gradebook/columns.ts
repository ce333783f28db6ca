/** Finds the columns that the user asked for. Where an item means no column or several, it asks. */
import { fold, joinList, typed } from "../../typed_text.ts";
import { InputError, OptionError, unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { placeOf } from "../table/places.ts";
import { SAMPLE_ROWS, type TableRow } from "../table/table.ts";
import type { ColumnChoice } from "./find_header.ts";
import type { Header } from "./header.ts";
import { markText, type Notation } from "./marks.ts";
import {
  columnsWhere,
  CONTEST_HEADINGS,
  idColumns,
  isLabel,
  nameColumns,
} from "./words.ts";

/** The columns to read, from 0. Any list but `subjects` may be empty. */
export interface Columns extends Record<keyof ColumnChoice, readonly number[]> {
  /** One for each column, as a sheet would write them. */
  readonly headings: readonly string[];
  /** Those of a student's full name, whatever `--name` says. */
  readonly fullName: readonly number[];
  /** Whether IDs name the students, with no `--name` to say so. */
  readonly isNamedById: boolean;
  /** What messages and results call a column: its heading, or else its place. */
  labelOf(column: number): string;
}

/** What a gradebook's first rows show. */
export interface Preview {
  readonly header: Header;
  /** The rows below the header, but for those that start with a known label. */
  readonly students: readonly TableRow[];
  /** Whether the table may go on below them. */
  readonly isPartial: boolean;
  readonly notation: Notation;
}

const MOST_HEADINGS_LISTED = 40;
const MOST_WORDS_LISTED = 3;
const MOST_ANSWERS = 12;

export function previewOf(
  sample: readonly TableRow[],
  header: Header,
  notation: Notation,
): Preview {
  const students = sample.filter(({ line, cells }) =>
    line >= header.firstStudentLine && !isLabel(cells.find(Boolean) ?? "")
  );
  const isPartial = sample.length === SAMPLE_ROWS;
  return { header, students, isPartial, notation };
}

export function findColumns(preview: Preview, choice: ColumnChoice): Columns {
  const { header } = preview;
  const headings = [...header.headings];
  const find = (
    kind: keyof ColumnChoice,
    items: readonly string[],
  ): number[] => {
    const columns = columnsOf(preview, kind, items);
    // The same items must find them in a sheet, whose header has one row.
    for (const [at, column] of columns.entries()) {
      if (headings[column]) {
        headings[column] = header.headingFor(items[at], column);
      }
    }
    return columns;
  };
  const chosen = (kind: keyof ColumnChoice): number[] =>
    find(kind, header.itemsOf(choice[kind] ?? []));

  const [within, across] = [chosen("within"), chosen("across")];
  if (across.length > 0 && across.every((column) => within.includes(column))) {
    throw new OptionError(
      `${option("within")} and ${option("across")} name the same column, ` +
        "so no two students can be partners",
    );
  }
  const subjects = choice.subjects === undefined
    ? find("subjects", contestSubjects(preview))
    : chosen("subjects");
  if (new Set(subjects).size < subjects.length) {
    const found = `a column named twice in ${option("subjects")}`;
    throw unexpected(found, "each once");
  }
  const labelOf = (column: number): string => header.labelOf(column);
  const columns = { headings, subjects, within, across, labelOf };

  const fullName = nameColumns(headings);
  if (choice.name !== undefined) {
    return { ...columns, name: chosen("name"), fullName, isNamedById: false };
  }
  const ids = idColumns(headings).filter((id) =>
    ![...subjects, ...within, ...across].includes(id) &&
    hasEveryone(preview, id)
  );
  const name = fullName.length > 0 ? fullName : ids.slice(0, 1);
  // Two columns headed Name are a question.
  find("name", fullName.map((column) => headings[column]));
  const isNamedById = fullName.length === 0 && name.length > 0;
  return { ...columns, name, fullName, isNamedById };
}

/** The columns whose headings say that they name the students: those of a name, or else one of IDs. */
export function usualNameColumns(headings: readonly string[]): number[] {
  const names = nameColumns(headings);
  return names.length > 0 ? names : idColumns(headings).slice(0, 1);
}

/** Whether each student has a cell in the column. Only a row of bare marks, such as a total, may lack it. */
function hasEveryone({ students, notation }: Preview, column: number): boolean {
  const lacking = students.filter(({ cells }) => !cells[column]);
  const isBare = ({ cells }: TableRow): boolean =>
    cells.every((cell) => cell === "" || notation.kindOf(cell) !== "word");
  return 2 * lacking.length < students.length && lacking.every(isBare);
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

/** The option that would give each student a name of their own, by adding one column. */
export function suggestName(
  preview: Preview,
  { name, subjects, headings }: Columns,
): string | undefined {
  const { header, students } = preview;
  const tellsAllApart = (column: number): boolean =>
    !name.includes(column) && !subjects.includes(column) &&
    column < header.weeksStart &&
    // Numbers can tell namesakes apart, but on their own they may be marks.
    (name.length > 0 || holdsMostlyWords(preview, column)) &&
    new Set(students.map(({ cells }) => cells[column]).filter(Boolean)).size ===
      students.length;
  const column = [...idColumns(headings), ...headings.keys()].find(
    tellsAllApart,
  );
  if (column !== undefined) return optionFor("name", header, [...name, column]);
}

/** The one column of each item in an option's list. */
function columnsOf(
  preview: Preview,
  kind: keyof ColumnChoice,
  items: readonly string[],
): number[] {
  const meant = items.map((item) => {
    const columns = preview.header.meantBy(item);
    if (columns.length === 0) throw unknownColumn(preview, item);
    if (kind !== "subjects" || areHeadedAlike(preview.header, columns)) {
      return columns;
    }
    // Moodle gives a mark and its feedback the same short name.
    const marked = columns.filter((at) => !holdsMostlyWords(preview, at));
    return marked.length === 1 ? marked : columns;
  });
  const unclear = meant.findIndex(({ length }) => length > 1);
  if (unclear < 0) return meant.flat();

  const { header } = preview;
  const columns = meant[unclear];
  const answers = columns.slice(0, MOST_ANSWERS).map((column) => {
    // Any other unclear item gets a column too, so that the answer can be pasted.
    const answer: number[] = [];
    const isFree = (one: number): boolean =>
      one !== column && !answer.includes(one);
    for (const [at, own] of meant.entries()) {
      answer.push(at === unclear ? column : own.find(isFree) ?? own[0]);
    }
    const flag = optionFor(kind, header, answer);
    return `\nFor ${wholeLabel(header, column)}, use ${flag}`;
  });
  throw unexpected(
    `${columns.length} columns headed ${quote(items[unclear])}`,
    `one.${answers.join("")}`,
    header.line,
  );
}

function areHeadedAlike(
  { headings }: Header,
  columns: readonly number[],
): boolean {
  return new Set(columns.map((at) => fold(headings[at] ?? ""))).size === 1;
}

function holdsMostlyWords(preview: Preview, column: number): boolean {
  const { mark = [], word = [] } = cellsByKind(preview, column);
  return mark.length === 0 || word.length > mark.length;
}

/** The refusal of an item that no heading fits. A student's row may hold it. */
function unknownColumn(
  { header, students }: Preview,
  item: string,
): InputError {
  const isItem = (cell: string): boolean =>
    cell.length === item.length && fold(cell) === fold(item);
  const row = students.find(({ cells }) => cells.some(isItem));
  if (row && isItem(row.cells[0]) && /\p{L}/u.test(item)) {
    return unexpected(
      `${quote(item)} down the first column, ` +
        "so the students seem to run across the page",
      "a row for each student: transpose the sheet, as Paste Special can",
      row.line,
    );
  }
  let wanted = `a place from #1 to ${placeOf(header.width - 1)}`;
  if (header.line !== undefined) {
    const headed = columnsWhere(header.headings, () => true);
    const labels = listed(
      headed,
      MOST_HEADINGS_LISTED,
      (column) => wholeLabel(header, column),
    );
    wanted = `one of ${labels}, or ${wanted}`;
  }
  if (row && row.line > 1) {
    const skip = option("skip", `${row.line - 1}`);
    wanted += `.\nIf line ${row.line} is the header, use ${skip}`;
  }
  return unexpected(`no column headed ${quote(item)}`, wanted, header.line);
}

/**
 * The only subjects that are taken unasked. IDs, classes and totals look just like
 * marks, so any other table gets a list of its numbers to choose from.
 */
function contestSubjects(preview: Preview): string[] {
  const { header, students, isPartial, notation } = preview;
  const known = CONTEST_HEADINGS.flatMap((headings) =>
    headings.find((heading) => header.has(heading)) ?? []
  );
  if (known.length === CONTEST_HEADINGS.length) return known;

  const numeric = Array.from({ length: header.width }, (_, column) => column)
    .filter((column) =>
      students.some((row) =>
        row.cells[column] && notation.kindAt(row, column) === "mark"
      )
    );
  const among = isPartial ? ` in the first ${students.length} rows` : "";
  const subjects = option("subjects");
  if (numeric.length === 0) {
    const found = `no column of numbers${among}`;
    const wanted =
      `marks, which must be numbers, and their columns named with ${subjects}`;
    throw unexpected(found, wanted, header.line);
  }
  const lines = [
    `name the columns of marks with ${subjects}. These hold numbers${among}:`,
    ...numeric.slice(0, LIMITS.subjects).map((column) =>
      `  ${wholeLabel(header, column)}: ${rangeOf(preview, column)}`
    ),
  ];
  if (numeric.length > LIMITS.subjects) {
    lines.push(`  and ${numeric.length - LIMITS.subjects} more`);
  }
  if (header.line === undefined) {
    lines.push(
      `Line ${header.firstStudentLine} counts as a student if columns go by place, ` +
        "and as the header if they go by its cells.",
    );
  }
  throw new InputError(lines.join("\n"), header.line);
}

/** Such as `30 to 74, and "BH"`. */
function rangeOf(preview: Preview, column: number): string {
  const { mark = [], word = [] } = cellsByKind(preview, column);
  const valueIn = (cell: string): number => preview.notation.valueIn(cell);
  const sure = mark.filter((cell) => !Number.isNaN(valueIn(cell)))
    .sort((a, b) => valueIn(a) - valueIn(b));
  const ends = new Set([...sure.slice(0, 1), ...sure.slice(-1)]);
  const others = new Set([
    ...word,
    ...mark.filter((cell) => !sure.includes(cell)),
  ]);
  return [
    Array.from(ends, (cell) => quote(cell).slice(1, -1)).join(" to "),
    others.size > 0 ? listed([...others], MOST_WORDS_LISTED, quote) : "",
  ].filter(Boolean).join(", and ");
}

function cellsByKind(
  { students, notation }: Preview,
  column: number,
): Partial<Record<"mark" | "word", string[]>> {
  const cells = students.map((row) => markText(row, column));
  return Object.groupBy(cells, (cell) => notation.kindOf(cell));
}

/** The option that chooses these columns, each by its heading or its place. */
function optionFor(
  name: string,
  header: Header,
  columns: readonly number[],
): string {
  const labels = columns.map((column) => typed(header.labelOf(column)));
  return option(name, joinList(labels));
}

/** A label is not cut short as other quoted text is, so that it can be copied. */
function wholeLabel(header: Header, column: number): string {
  return `"${typed(header.labelOf(column)).slice(0, LIMITS.nameBytes)}"`;
}
