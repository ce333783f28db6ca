/** Writes users' text into CSV so that it stays text. */

import { papa } from "./papaparse.ts";
import { harmless } from "./wording.ts";

/** A spreadsheet would run a cell that starts so, in either width. */
const FORMULA = /^(?:[\t\n\r]|\s*[=+\-@＝＋－＠])/;
/** One that parts cells at semicolons or tabs sees a cell start after each. */
const INNER_FORMULA = /[;\t\n](?=[ "]*[=+\-@＝＋－＠])/g;

/** One cell, quoted if need be. O(text). */
export function csvCell(text: string): string {
  // Most cells are such, and the library takes long over each.
  if (/^\w[\w.]*$/.test(text)) return text;
  const cell = text.replace(/[^\n]+/g, harmless).replace(INNER_FORMULA, "$&'");
  return papa.unparse([[cell]], { escapeFormulae: FORMULA });
}
