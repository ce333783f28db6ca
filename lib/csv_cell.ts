/** Writes a user's text as a CSV cell that no spreadsheet will run as a formula. */

import { FORMULA, guardedInside } from "./formula_guard.ts";
import { papa } from "./papaparse.ts";
import { harmless } from "./wording.ts";

/** One cell, quoted if need be. O(text). */
export function csvCell(text: string): string {
  // Most cells are a single word that needs nothing, and papaparse is slow.
  if (/^\w[\w.]*$/.test(text)) return text;
  const cell = guardedInside(text.replace(/[^\n]+/g, harmless));
  // Papaparse adds the quotes, and the guard at the cell's start.
  return papa.unparse([[cell]], { escapeFormulae: FORMULA });
}
