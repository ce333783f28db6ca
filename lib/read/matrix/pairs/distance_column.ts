/**
 * Finds the distances in a list of pairs: the one column of numbers, or the one
 * whose heading says so. Where there is doubt, the refusal gives an option for
 * each column that it could be.
 */
import { most } from "../../../arrays.ts";
import { InputError } from "../../../input_error.ts";
import type { CellOptions, MatrixJob } from "../../../island/matrix.ts";
import { type Note, option } from "../../../options.ts";
import { quote } from "../../../wording.ts";
import { headingOrPlace } from "./headings.ts";
import {
  DISTANCE,
  isThreeColumnsOrMash,
  P_VALUE,
  type PairList,
  type TwoColumns,
} from "./list.ts";

/** Of the headings that may be the distances', those that can be nothing else. */
const SURELY_DISTANCE = /dist|dissim/i;
const SIMILARITY = /(?<![a-z])(?:ani|p?ident(?:ity)?|similarity)(?![a-z])/i;
const MOST_OFFERS = 5;

/** The columns of numbers whose headings name what is wanted: distances, or similarities. */
export function columnsByHeading(
  { numberColumns, headings }: PairList,
  { similarity }: CellOptions,
): number[] {
  const pattern = similarity === undefined ? DISTANCE : SIMILARITY;
  return numberColumns.filter((column) => pattern.test(headings[column] ?? ""));
}

/**
 * The column of distances, among those that are not `names`: the only one whose
 * heading says so, or else the leftmost. It may give a note. O(the list's cells).
 *
 * It refuses a heading such as ANI where distances are wanted. A list with several
 * columns of numbers, other than Mash's, is also refused if:
 *
 * - one heading says so, but another column looks more like distances; or
 * - not exactly one heading says so, and the user did not give `input: "pairs"`.
 */
export function distanceColumn(
  list: PairList,
  names: TwoColumns,
  hasSaidPairs: boolean,
  job: MatrixJob<unknown>,
): number {
  const isFree = (column: number): boolean => !names.includes(column);
  const numbers = list.numberColumns.filter(isFree);
  const byHeading = columnsByHeading(list, job).filter(isFree);
  const isKnownByHeading = byHeading.length === 1;
  // With no numbers at all, the reader will refuse the first of the words.
  const [leftmost] = [...numbers, ...list.columns.filter(isFree)];
  const taken = isKnownByHeading ? byHeading[0] : leftmost;
  if (job.similarity === undefined) refuseSimilarities(list, taken);
  if (numbers.length < 2 || isThreeColumnsOrMash(list)) return taken;

  const others = numbers.filter((column) => column !== taken);
  const likelier = likelierThan(list, taken, others);
  if (isKnownByHeading ? likelier.length > 0 : !hasSaidPairs) {
    throw cannotTell(
      list,
      [...likelier, ...byHeading, ...numbers],
      isKnownByHeading,
    );
  }
  if (list.headings.length > 0) {
    job.note(
      `took the distances from ${quote(headingOrPlace(list, taken))}; ` +
        `for another column, give ${offerOf(list, others)}`,
    );
  }
  return taken;
}

/**
 * Gives a note if the column holds fractions from 0 to 1 and its heading does
 * not call them distances. A measure such as Jaccard's may be a similarity.
 * O(the list's rows).
 */
export function noteIfMayBeSimilarities(
  list: PairList,
  column: number,
  note: Note,
): void {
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

/**
 * Those of the `others` that look more like distances than the column does, as
 * `fst` does beside `n_snps`. Whole numbers that are not called distances may
 * count the sites that were compared, and not those that differed.
 */
function likelierThan(
  list: PairList,
  column: number,
  others: readonly number[],
): number[] {
  if (SURELY_DISTANCE.test(list.headings[column] ?? "")) return [];
  if (!valuesIn(list, column).every(Number.isInteger)) return [];
  return others.filter((other) => holdsSmallFractions(list, other));
}

/**
 * Whether the column mostly holds fractions below 0.5 that are not p-values.
 * Larger ones, such as 0.98, are likelier the share of a genome that was compared.
 */
function holdsSmallFractions(list: PairList, column: number): boolean {
  const values = valuesIn(list, column);
  return !P_VALUE.test(list.headings[column] ?? "") &&
    !values.every(Number.isInteger) && most(values, (value) => value < 0.5);
}

function refuseSimilarities(list: PairList, column: number): void {
  const heading = list.headings[column] ?? "";
  if (!SIMILARITY.test(heading)) return;
  const top = valuesIn(list, column).some((value) => value > 1) ? "100" : "1";
  throw new InputError(
    `found ${quote(heading)}, wanted distances. These look like ` +
      `similarities, which ${option("similarity", top)} reads.`,
    list.above?.line,
  );
}

/** The refusal that offers each of the columns once, in their order. */
function cannotTell(
  list: PairList,
  columns: readonly number[],
  isKnownByHeading: boolean,
): InputError {
  const orElse = isKnownByHeading
    ? ""
    : `, or take the leftmost of them with ${option("input", "pairs")}`;
  return new InputError(
    "cannot tell which column holds the pairs' distances. " +
      `Name it, with ${offerOf(list, [...new Set(columns)])}${orElse}.`,
    list.line,
  );
}

function offerOf(list: PairList, columns: readonly number[]): string {
  const words = columns.slice(0, MOST_OFFERS)
    .map((column) => headingOrPlace(list, column));
  return words.map((word) => option("column", word)).join(" or ");
}

/** The column's numbers in the first rows, under either decimal mark. */
function valuesIn({ rows }: PairList, column: number): number[] {
  return rows.map((cells) => parseFloat(cells[column]?.replace(",", ".")))
    .filter(Number.isFinite);
}
