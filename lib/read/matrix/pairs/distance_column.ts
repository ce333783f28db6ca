/**
 * Finds the distances in a list of pairs: the one column of numbers, or the one
 * whose heading says so. Where there is doubt, the refusal gives an option for
 * each column that it could be.
 */
import { InputError } from "../../../input_error.ts";
import type { CellOptions, MatrixJob } from "../../../island/matrix.ts";
import { type Note, option } from "../../../options.ts";
import { quote } from "../../../wording.ts";
import { most } from "../grid/names.ts";
import { DISTANCE, isPlain, P_VALUE, type PairList, wordFor } from "./list.ts";
import type { TwoColumns } from "./name_columns.ts";

/** Of the headings that may be the distances', those that can be nothing else. */
const SURELY_DISTANCE = /dist|dissim/i;
const SIMILARITY = /(?<![a-z])(?:ani|p?ident(?:ity)?|similarity)(?![a-z])/i;
const MOST_OFFERS = 5;

/** The columns of numbers whose headings fit what is wanted: distances, or similarities. */
export function headedColumns(
  { numberColumns, headings }: PairList,
  { similarity }: CellOptions,
): number[] {
  const sign = similarity === undefined ? DISTANCE : SIMILARITY;
  return numberColumns.filter((column) => sign.test(headings[column] ?? ""));
}

/** If the user `hasSaidPairs`, the first column of numbers does where no heading tells. */
export function distanceColumn(
  list: PairList,
  names: TwoColumns,
  hasSaidPairs: boolean,
  job: MatrixJob<unknown>,
): number {
  const isFree = (column: number): boolean => !names.includes(column);
  const candidates = list.numberColumns.filter(isFree);
  const headed = headedColumns(list, job).filter(isFree);
  const isHeaded = headed.length === 1;
  // With no numbers at all, the reader will refuse the first of the words.
  const [first = list.columns.filter(isFree)[0]] = candidates;
  const likeliest = isHeaded ? headed[0] : first;
  if (job.similarity === undefined) refuseSimilarities(list, likeliest);
  if (candidates.length < 2 || isPlain(list)) return likeliest;

  const others = candidates.filter((column) => column !== likeliest);
  const rates = holdsCounts(list, likeliest)
    ? others.filter((column) => holdsRates(list, column))
    : [];
  if (isHeaded ? rates.length === 0 : hasSaidPairs) {
    if (list.headings.length > 0) {
      const from = quote(wordFor(list, likeliest));
      const offer = offerOf(list, others);
      job.note(
        `took the distances from ${from}; for another column, give ${offer}`,
      );
    }
    return likeliest;
  }
  const offer = offerOf(list, [
    ...new Set([...rates, ...headed, ...candidates]),
  ]);
  const anyway = isHeaded
    ? ""
    : `, or take the first after the names with ${option("input", "pairs")}`;
  throw new InputError(
    `cannot tell which column holds the pairs' distances. Name it, with ${offer}${anyway}.`,
    list.line,
  );
}

/** A measure from 0 to 1, such as Jaccard's, may be a distance or a similarity. */
export function noteShares(list: PairList, column: number, note: Note): void {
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

/** Whole numbers under a heading such as n_snps may count what was compared, not what differed. */
function holdsCounts(list: PairList, column: number): boolean {
  return !SURELY_DISTANCE.test(list.headings[column] ?? "") &&
    valuesIn(list, column).every(Number.isInteger);
}

/** Small fractions, such as Fst, are as likely to be the distances as counts are. */
function holdsRates(list: PairList, column: number): boolean {
  const values = valuesIn(list, column);
  return !P_VALUE.test(list.headings[column] ?? "") &&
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

function offerOf(list: PairList, columns: readonly number[]): string {
  return columns.slice(0, MOST_OFFERS)
    .map((column) => option("column", wordFor(list, column))).join(" or ");
}

/** The column's numbers in the first rows, under either decimal mark. */
function valuesIn({ rows }: PairList, column: number): number[] {
  return rows.map((cells) => parseFloat(cells[column]?.replace(",", ".")))
    .filter(Number.isFinite);
}
