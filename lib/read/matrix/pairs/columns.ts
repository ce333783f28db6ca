/**
 * Finds the columns of a list of pairs: two of names, and one of distances. The
 * user's options come first, and then a known writer's columns. Otherwise:
 *
 * - **The names** are the first two columns if their headings say so, or else the
 *   only two columns that can hold names.
 * - **The distance** is the only other column of numbers, or the only one whose
 *   heading means a distance.
 *
 * Anything else is a question. Cells tell words from numbers, but no column of
 * numbers is chosen over another for its values.
 */
import { fold, joinList, typed } from "../../../typed_text.ts";
import { InputError, unexpected } from "../../../input_error.ts";
import type { CellOptions, Measure } from "../../../island/matrix.ts";
import { option } from "../../../options.ts";
import { listed, quote } from "../../../wording.ts";
import { kindOf } from "../../numbers.ts";
import { placeIn, placeOf } from "../../table/places.ts";
import type { Table } from "../../table/table.ts";
import type { MatrixForm } from "../form.ts";
import { listIn, type PairList } from "./list.ts";
import {
  headNames,
  type KnownList,
  measureOf,
  writerOf,
} from "./known_lists.ts";

/** A question offers no more than this many choices for one option. */
const MOST_OFFERS = 6;

type TwoColumns = readonly [number, number];

/** Where the pairs are. Columns count from 0. */
export interface PairColumns {
  /** The line of the header, or else of the first pair. */
  readonly topLine: number;
  readonly firstLine: number;
  readonly names: TwoColumns;
  readonly distance: number;
  readonly width: number;
  readonly measure: Measure | undefined;
}

/** The columns, or a question. */
export function pairColumns(
  table: Table,
  form: MatrixForm,
  options: CellOptions,
): PairColumns {
  const list = listIn(table);
  if (!list) {
    const [{ cells, line }] = table.head;
    throw unexpected(quote(cells.join(" ")), "two names and a distance", line);
  }
  // First the distance, if it is stated: by the user, a known writer or one heading.
  const known = writerOf(list);
  const given = form.column === undefined
    ? undefined
    : columnNamed(list, form.column);
  const byHeading = columnsByHeading(list, options);
  const stated = given ?? known?.distance ??
    (byHeading.length === 1 ? byHeading[0] : undefined);

  // Then the names, among the other columns.
  const names: TwoColumns | undefined = form.names
    ? [columnNamed(list, form.names[0]), columnNamed(list, form.names[1])]
    : known?.names ?? nameColumns(list, stated);
  if (names && new Set([...names, stated]).size < 3) {
    const wanted = "three columns: two of names, and one of distances";
    throw unexpected("one column named twice", wanted, list.above?.line);
  }

  // Last, a distance that was not stated, among the numbers that the names leave.
  const isFree = (column: number): boolean => !names?.includes(column);
  const numbers = list.numberColumns.filter(isFree);
  // With no headings to go by, `input: "pairs"` means two names and then the distance.
  const takesFirst = numbers.length < 2 ||
    (form.input === "pairs" && list.headings.length === 0);
  // With no numbers at all, the reader will refuse the first of the words.
  const distance = stated ??
    (takesFirst ? numbers[0] ?? list.columns.find(isFree) : undefined);
  if (!names || distance === undefined) {
    const offered = [...new Set([...byHeading, ...numbers])];
    const distances = distance === undefined ? offered : [distance];
    throw whichColumns(list, known, !names, distances, options);
  }
  const measure = measureIn(list, known, distance);
  const columns = { names, distance, width: list.width, measure };
  const isNamed = [form.column, ...form.names ?? []].some((word) =>
    word !== undefined && placeIn(word) === undefined
  );
  return { ...columns, ...startOf(table, list, columns, isNamed) };
}

/**
 * The columns of numbers whose headings mean what the user expects. If distances
 * are expected and none is, similarities count too, and the run will ask of them.
 */
function columnsByHeading(
  { numberColumns, headings }: PairList,
  { similarity }: CellOptions,
): number[] {
  const { distance, similarity: similarities = [] } = Object.groupBy(
    numberColumns,
    (column) => measureOf(headings[column])?.kind ?? "other",
  );
  return similarity === undefined ? distance ?? similarities : similarities;
}

function measureIn(
  { headings }: PairList,
  known: KnownList | undefined,
  column: number,
): Measure | undefined {
  return column === known?.distance
    ? known.measure
    : measureOf(headings[column]);
}

/** The two columns of names, if the list shows them. `distance` is that column, if it is known. */
function nameColumns(
  list: PairList,
  distance: number | undefined,
): TwoColumns | undefined {
  const { headings, wordColumns } = list;
  const others = list.columns.filter((column) => column !== distance);
  const [first, second] = others;
  if (others.length === 2 || headNames(headings[first], headings[second])) {
    return [first, second];
  }
  const possible = possibleNames(list, distance);
  if (wordColumns.length === 2) {
    // In `1,2,north,south,3` the names may as well be the numbers.
    const before = possible.filter((column) => column < wordColumns[1]);
    return before.length < 3 ? [wordColumns[0], wordColumns[1]] : undefined;
  }
  // Names that are numbers come before the distance, which may be the last column.
  const end = distance ?? others[others.length - 1];
  const leading = possible.filter((column) => column < end);
  if (wordColumns.length < 2 && leading.length === 2) {
    return [leading[0], leading[1]];
  }
}

/** The columns of words, and of numbers with no decimal mark. */
function possibleNames(list: PairList, distance: number | undefined): number[] {
  const { rows, columns, wordColumns, numberColumns } = list;
  const isFraction = (cell: string = ""): boolean =>
    kindOf(cell) === "number" && /[.,]/.test(cell);
  return columns.filter((column) =>
    column !== distance &&
    (wordColumns.includes(column) ||
      (numberColumns.includes(column) &&
        !rows.some((cells) => isFraction(cells[column]))))
  );
}

/**
 * Where the list starts. A row above it is a pair too, whose distance is empty or
 * no number, if it names one of the samples or stands below a known header.
 * `isNamed` says that the user has named a heading.
 */
function startOf(
  { head }: Table,
  { rows, above, headings, line }: PairList,
  { names: [a, b], distance }: Pick<PairColumns, "names" | "distance">,
  isNamed: boolean,
): { topLine: number; firstLine: number } {
  const isHeader = (cells: readonly string[] = []): boolean =>
    headNames(cells[a], cells[b]) || measureOf(cells[distance]) !== undefined;
  const samples = new Set(rows.flatMap((cells) => [cells[a], cells[b]]));
  const top = isNamed || isHeader(headings)
    ? []
    : head.filter((row) => row.line < line);
  let firstLine = line;
  for (let row; (row = top.pop());) {
    const names = [row.cells[a], row.cells[b]];
    const isBelowHeader = isHeader(top.at(-1)?.cells);
    const isPair = isBelowHeader || names.some((name) => samples.has(name));
    if (!isPair || !names.every(Boolean) || isHeader(row.cells)) break;
    const cell = row.cells[distance];
    if (cell) {
      const skip = option("skip", String(row.line));
      const advice = isBelowHeader
        ? ""
        : `. If that line is a header, give ${skip}`;
      throw unexpected(quote(cell), `a distance${advice}`, row.line);
    }
    names.forEach((name) => samples.add(name));
    firstLine = row.line;
  }
  const hasHeader = above && headings.length > 0 && firstLine === line;
  return { topLine: hasHeader ? above.line : firstLine, firstLine };
}

/** The question that offers every option that the list is known to need. */
function whichColumns(
  list: PairList,
  known: KnownList | undefined,
  needsNames: boolean,
  distances: readonly number[],
  { similarity }: CellOptions,
): InputError {
  const similarityFor = (column: number): string => {
    const kind = measureIn(list, known, column)?.kind;
    if (kind !== "similarity" || similarity !== undefined) return "";
    const arePercentages = list.rows.some((cells) =>
      parseFloat(cells[column]) > 1
    );
    const top = known?.top ?? (arePercentages ? 100 : 1);
    return ` ${option("similarity", String(top))}`;
  };
  const needsDistance = distances.length > 1;
  const asked: string[] = [];
  const offers: string[] = [];
  if (needsNames) {
    const distance = needsDistance ? undefined : distances[0];
    const more = distance === undefined ? "" : similarityFor(distance);
    const choices = nameChoices(list, distance).map((two) =>
      option("name", joinList(two.map((one) => wordFor(list, one)))) + more
    );
    asked.push("names");
    offers.push(`For the names, give ${choices.join(" or ")}`);
  }
  if (needsDistance) {
    const choices = distances.slice(0, MOST_OFFERS).map((column) =>
      option("column", wordFor(list, column)) + similarityFor(column)
    );
    asked.push("distances");
    offers.push(`For the distances, give ${choices.join(" or ")}`);
  }
  const question = `cannot tell which columns hold the pairs' ${
    listed(asked)
  }.`;
  return new InputError([question, ...offers].join("\n"), list.line);
}

/** The twos of columns to offer for the names. Those that share a cell, as names do, come first. */
function nameChoices(
  list: PairList,
  distance: number | undefined,
): TwoColumns[] {
  const possible = possibleNames(list, distance);
  const columns =
    (possible.length > 1
      ? possible
      : list.columns.filter((column) => column !== distance))
      .slice(0, 2 * MOST_OFFERS);
  const twos = columns.flatMap((a, at) =>
    columns.slice(at + 1).map((b): TwoColumns => [a, b])
  );
  const sharing = twos.filter(([a, b]) => {
    const names = new Set(list.rows.map((cells) => cells[a]));
    return list.rows.some((cells) => cells[b] && names.has(cells[b]));
  });
  return [...new Set([...sharing, ...twos])].slice(0, MOST_OFFERS);
}

/** What a user can type for the column: its heading if no other has it, or else its place. */
function wordFor({ headings }: PairList, column: number): string {
  const heading = typed(headings[column] ?? "");
  const isUnique = heading !== "" &&
    columnsHeaded(headings, heading).length === 1;
  return isUnique ? heading : placeOf(column);
}

/** The column that a user's heading or place names. Refuses one that names none, or several. */
function columnNamed(list: PairList, word: string): number {
  const { headings, above, width, line } = list;
  const headed = columnsHeaded(headings, word);
  if (headed.length === 1) return headed[0];
  const place = headed.length === 0 ? placeIn(word) : undefined;
  if (place !== undefined && place < width) return place;
  const places = `a place from ${placeOf(0)} to ${placeOf(width - 1)}`;
  if (place !== undefined) throw unexpected(quote(word), places, line);
  const known = headings.filter(Boolean).map(quote);
  throw unexpected(
    `${headed.length > 1 ? "more than one" : "no"} column headed ${
      quote(word)
    }`,
    known.length > 0 ? `one of ${listed(known)}, or ${places}` : places,
    above?.line,
  );
}

function columnsHeaded(headings: readonly string[], word: string): number[] {
  return [...headings.keys()].filter((at) => fold(headings[at]) === fold(word));
}
