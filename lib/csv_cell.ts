/** Writes a user's text as a CSV cell that no spreadsheet will run as a formula. */

import { FORMULA, guardedInside } from "./formula_guard.ts";
import { papa } from "./papaparse.ts";
import { harmless } from "./wording.ts";

/** One cell, quoted if need be. */
export function csvCell(text: string): string {
  return delimitedCell(text, ",");
}

/** The same, for any separator. */
export function delimitedCell(text: string, delimiter: string): string {
  // Most cells are a single word that needs nothing, and papaparse is slow.
  if (/^\w[\w.]*$/.test(text)) return text;
  const cell = guardedInside(text.replace(/[^\n]+/g, harmless));
  // Papaparse adds the quotes, and the guard at the cell's start.
  return papa.unparse([[cell]], { delimiter, escapeFormulae: FORMULA });
}

/** The headings, with a number after each whose `key` stood before. Blanks stay blank. */
export function distinctHeadings(
  headings: readonly string[],
  key: (heading: string) => string = String,
): string[] {
  const given = new Set(headings.map(key));
  const counts = new Map<string, number>();
  return headings.map((heading) => {
    let count = (counts.get(key(heading)) ?? 0) + 1;
    while (count > 1 && given.has(key(`${heading} ${count}`))) count++;
    counts.set(key(heading), count);
    return count === 1 || heading === "" ? heading : `${heading} ${count}`;
  });
}
