/**
 * Tells a table's separator. Titles and decimal commas fool papaparse's own
 * guess. Names hold spaces, so a space is the last resort.
 */
import { kindOf } from "../numbers.ts";
import { SAMPLE_ROWS } from "../table/table.ts";
import { parseRecords } from "../../papaparse.ts";

/**
 * In order of preference. The comma is last, since it may be a decimal mark.
 */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_LENGTH = 2 ** 21;

/** The separator that gives most rows one width. */
export function gradebookSeparator(text: string): string {
  const best = likeliest(SEPARATORS, (separator) => {
    const byWidth = Map.groupBy(
      splitRows(text, separator),
      (row) => row.length,
    );
    return Math.max(0, ...Array.from(byWidth.values(), (rows) => rows.length));
  });
  // A table of one column may have a space in its heading alone. It has no tab, so
  // a tab as its separator leaves each line whole.
  return best ?? (splitRows(text, " ").length > 1 ? " " : "\t");
}

/**
 * The separator that gives most numbers, since a matrix's rows may be uneven and
 * its labels may hold any character.
 */
export function matrixSeparator(text: string): string {
  const isNumber = (cell: string): boolean => kindOf(cell) === "number";
  const numbersBy = (separator: string): number =>
    splitRows(text, separator).flat().filter(isNumber).length;
  // A row such as `0;1,5;2,5` shows that its commas are decimal marks.
  const hasDecimalCommas = [";", "\t", "|", " "].some((separator) =>
    splitRows(text, separator).some((row) =>
      row.every(isNumber) && row.some((cell) => cell.includes(","))
    )
  );
  const separators = SEPARATORS.filter((one) =>
    one !== "," || !hasDecimalCommas
  );
  const best = likeliest(separators, numbersBy);
  if (best !== undefined) return best;
  if (numbersBy(" ") > 0) return " ";
  // The first rows have no number, and may all be NA.
  return separators.find((one) => splitRows(text, one).length > 0) ?? " ";
}

/** The first separator with the highest count, unless that is 0. */
function likeliest(
  separators: readonly string[],
  countOf: (separator: string) => number,
): string | undefined {
  const counts = separators.map(countOf);
  const highest = Math.max(...counts);
  if (highest > 0) return separators[counts.indexOf(highest)];
}

/** Those of the first rows that the separator splits. */
function splitRows(text: string, separator: string): string[][] {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (!sample.includes(separator)) return [];
  const { data } = parseRecords(sample, separator, SAMPLE_ROWS);
  return data.filter(({ length }) => length > 1)
    .map((row) => row.map((cell) => cell.trim()));
}
