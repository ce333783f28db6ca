/**
 * A spreadsheet runs a CSV cell that starts with =, +, - or @ as a formula. An
 * apostrophe before that character guards it, so that it stays text.
 */

/** A cell that needs the guard, in either width. A lone dash is no formula. */
export const FORMULA: RegExp = /^(?!-$)(?:[\t\n\r]|\s*[=+\-@＝＋－＠])/;
/** A spreadsheet that parts cells at semicolons or tabs sees a cell start after each. */
const INNER_FORMULA = /[;\t\n](?=[ "]*[=+\-@＝＋－＠])/g;
const GUARD = /(?<=^|[;\t\n])'(?=[\s"]*[=+\-@＝＋－＠])/g;

/** The text with a guard wherever a formula could start inside it. O(text). */
export function guardedInside(text: string): string {
  return text.replace(INNER_FORMULA, "$&'");
}

/** The text as it was before any guard. Other apostrophes stay. O(text). */
export function unguarded(text: string): string {
  return text.includes("'") ? text.replace(GUARD, "") : text;
}
