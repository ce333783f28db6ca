/** Titles and decimal commas fool papaparse's own guess at the separator. */
import { isNumeric } from "./decimal_mark.ts";
import { parseRecords } from "./records.ts";
import { SAMPLE_ROWS } from "./table.ts";

/** On a tie the comma loses, since it may be a decimal mark. */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_LENGTH = 2 ** 21;

/** How much records look like the kind of table that is wanted; 0 for not. */
export type SeparatorScore = (records: readonly string[][]) => number;

/** Names hold spaces, so a space is the last resort. */
export function separatorOf(text: string, score: SeparatorScore): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const present = SEPARATORS.filter((one) => sample.includes(one));
  const scores = present.map((one) =>
    score(parseRecords(sample, one, SAMPLE_ROWS).data)
  );
  const best = Math.max(0, ...scores);
  return best === 0 ? " " : present[scores.indexOf(best)];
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
