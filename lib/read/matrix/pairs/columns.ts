/**
 * Settles the columns of a list of pairs: two names and a distance. The distance
 * is the one column of numbers, or the one whose heading says so. Where there is
 * doubt, the refusal gives an option for each column that it could be.
 */
import { InputError, unexpected } from "../../../input_error.ts";
import type { MatrixJob } from "../../../island/matrix.ts";
import { type Note, option } from "../../../options.ts";
import { quote } from "../../../wording.ts";
import type { Table } from "../../table/table.ts";
import type { TableChoice } from "../form.ts";
import { most } from "../grid/names.ts";
import { noteTitle } from "../grid/title.ts";
import {
  columnNamed,
  DISTANCE,
  isPlain,
  listIn,
  type PairList,
  wordFor,
} from "./list.ts";
import { nameColumns, type TwoColumns } from "./name_columns.ts";

/** Of the headings that may be the distances', those that can be nothing else. */
const SURELY_DISTANCE = /dist|dissim/i;
const SIMILARITY = /(?<![a-z])(?:ani|p?ident(?:ity)?|similarity)(?![a-z])/i;
const MOST_OFFERS = 5;

/** Where the pairs are. */
export interface PairColumns {
  readonly firstLine: number;
  readonly names: TwoColumns;
  readonly distance: number;
  readonly width: number;
}

/** The columns, or a refusal. It may give notes. O(the first rows). */
export function pairColumns(
  table: Table,
  choice: TableChoice,
  job: MatrixJob<unknown>,
): PairColumns {
  const { names: given } = choice;
  const list = listIn(table);
  if (!list) {
    const [{ cells, line }] = table.head;
    throw unexpected(quote(cells.join(" ")), "two names and a distance", line);
  }
  const { columns, wordColumns, headings, width } = list;
  const numeric = columns.filter((column) => !wordColumns.includes(column));
  const sign = job.similarity === undefined ? DISTANCE : SIMILARITY;
  const headed = choice.column === undefined
    ? numeric.filter((column) => sign.test(headings[column] ?? ""))
    : [columnNamed(list, choice.column)];
  const names: TwoColumns = given
    ? [columnNamed(list, given[0]), columnNamed(list, given[1])]
    : nameColumns(list, headed.length === 1 ? headed[0] : undefined, job.note);
  const isFree = (column: number): boolean => !names.includes(column);
  if (names[0] === names[1] || (choice.column && !isFree(headed[0]))) {
    const wanted = "three columns: two of names, and one of distances";
    throw unexpected("one column named twice", wanted, list.above?.line);
  }

  const distance = choice.column === undefined
    ? distanceColumn(
      list,
      numeric.filter(isFree),
      headed.filter(isFree),
      choice,
      job,
    ) ??
      columns.filter(isFree)[0]
    : headed[0];
  if (job.similarity === undefined) {
    if (choice.column === undefined) refuseSimilarities(list, distance);
    noteShares(list, distance, job.note);
  }
  const firstLine = firstLineOf(list, names);
  const isHeader = firstLine === list.line && headings.length > 0;
  noteTitle(table, isHeader ? list.above?.line ?? 0 : firstLine, job.note);
  return { firstLine, names, distance, width };
}

/** One of the `candidates`, which hold numbers. Those that are `headed` have a heading that fits. */
function distanceColumn(
  list: PairList,
  candidates: readonly number[],
  headed: readonly number[],
  { input }: TableChoice,
  { note }: MatrixJob<unknown>,
): number | undefined {
  const taken = headed.length === 1 ? headed[0] : candidates[0];
  if (candidates.length < 2 || isPlain(list)) return taken;
  const offer = (columns: readonly number[]): string =>
    columns.slice(0, MOST_OFFERS)
      .map((column) => option("column", wordFor(list, column))).join(" or ");
  const others = candidates.filter((column) => column !== taken);
  const rivals = others.filter((other) => outdoes(list, other, taken));
  const isHeaded = headed.length === 1 && rivals.length === 0;
  if (isHeaded || (input === "pairs" && headed.length !== 1)) {
    const from = quote(wordFor(list, taken));
    if (list.headings.length > 0) {
      note(
        `took the distances from ${from}; for another column, give ${
          offer(others)
        }`,
      );
    }
    return taken;
  }
  const likeliestFirst = new Set([
    ...headed.length > 1 ? headed : rivals,
    ...candidates,
  ]);
  const first = headed.length === 1
    ? ""
    : `, or take the first after the names with ${option("input", "pairs")}`;
  throw new InputError(
    "cannot tell which column holds the pairs' distances. " +
      `Name it, with ${offer([...likeliestFirst])}${first}.`,
    list.line,
  );
}

/**
 * Whether the `other` column holds small fractions, as Fst and most rates are,
 * where the one `taken` holds counts. A heading such as n_snps proves nothing then.
 */
function outdoes(list: PairList, other: number, taken: number): boolean {
  const { rows, headings } = list;
  if (SURELY_DISTANCE.test(headings[taken] ?? "")) return false;
  if (/p.?value/i.test(headings[other] ?? "")) return false;
  const values = valuesIn(list, other);
  return rows.length > 0 && valuesIn(list, taken).every(Number.isInteger) &&
    !values.every(Number.isInteger) && most(values, (value) => value < 0.5);
}

function refuseSimilarities(
  { headings, above }: PairList,
  column: number,
): void {
  const heading = headings[column] ?? "";
  if (!SIMILARITY.test(heading)) return;
  throw new InputError(
    `found ${quote(heading)}, wanted distances. These look like ` +
      `similarities, which ${option("similarity", "100")} reads, or ` +
      `${option("similarity", "1")} for shares.`,
    above?.line,
  );
}

/** A measure from 0 to 1, such as Jaccard's, may be either kind. */
function noteShares(list: PairList, column: number, note: Note): void {
  const heading = list.headings[column];
  if (!heading || SURELY_DISTANCE.test(heading)) return;
  const values = valuesIn(list, column);
  if (values.every(Number.isInteger)) return;
  if (values.some((value) => value < 0 || value > 1)) return;
  note(
    `took ${quote(heading)} for distances, with 0 for the closest; if 1 is ` +
      `the closest, give ${option("similarity", "1")}`,
  );
}

/** A first pair whose distance is no number must not pass for a header. */
function firstLineOf(
  { rows, above, line }: PairList,
  names: TwoColumns,
): number {
  const samples = new Set(
    rows.flatMap((cells) => names.map((at) => cells[at])),
  );
  const isPair = above && names.every((at) => samples.has(above.cells[at]));
  return isPair ? above.line : line;
}

/** The column's numbers in the first rows, under either decimal mark. */
function valuesIn({ rows }: PairList, column: number): number[] {
  return rows.map((cells) => parseFloat(cells[column]?.replace(",", ".")))
    .filter(Number.isFinite);
}
