/** Titles and decimal commas fool papaparse's own guess at the separator. */
import { isNumeric } from "../table/decimal_mark.ts";
import { SAMPLE_ROWS } from "../table/table.ts";
import { parseRecords } from "./records.ts";

/** On a tie the comma loses, since it may be a decimal mark. */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_LENGTH = 2 ** 21;

/** How many rows or cells bear a separator out, in the kind of table that is wanted. */
export type SeparatorEvidence = (records: readonly string[][]) => number;

/** Names hold spaces, so a space is the last resort. */
export function separatorOf(text: string, evidence: SeparatorEvidence): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const present = SEPARATORS.filter((one) => sample.includes(one));
  const counts = present.map((one) =>
    evidence(parseRecords(sample, one, SAMPLE_ROWS).data)
  );
  const best = Math.max(0, ...counts);
  return best === 0 ? " " : present[counts.indexOf(best)];
}

/** The most rows that share one width, as a gradebook's do. */
export function evenRows(records: readonly string[][]): number {
  const rowsByWidth = new Map<number, number>();
  for (const { length } of records) {
    if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
  }
  return Math.max(0, ...rowsByWidth.values());
}

/** A matrix's rows may be uneven, and its labels may hold any separator. */
export function mostNumbers(records: readonly string[][]): number {
  const rows = records.filter(({ length }) => length > 1);
  const numbers = rows.flat().filter((cell) => isNumeric(cell.trim())).length;
  // Text with no numbers still needs a separator, for its refusal to make sense.
  const isWordy = numbers === 0 &&
    !rows.flat().some((cell) => / \d/.test(cell));
  return isWordy && rows.length > 0 ? 0.5 : numbers;
}
