/**
 * A spreadsheet runs a CSV cell that starts with =, +, - or @ as a formula. An
 * apostrophe before that sign guards it, so that it stays text.
 *
 * A spreadsheet may also split the text at a semicolon, a tab or a line break, and
 * so start a cell there. So `=a;=b` needs two guards, and is written `'=a;'=b`.
 */

/** The four signs, and the full-width forms that East Asian keyboards type. */
const SIGN = "[-=+@－＝＋＠]";
/** Where a spreadsheet may split the text. */
const SPLIT = "[;\\t\\n]";

/**
 * Text that needs a guard at its start: it begins with a sign, or with a tab or a
 * line break, which a spreadsheet may drop. A lone dash is no formula.
 */
export const FORMULA: RegExp = new RegExp(`^(?!-$)(?:[\\t\\n\\r]|\\s*${SIGN})`);
/** A split that has a sign after it, past any spaces and quotes. */
const SPLIT_BEFORE_SIGN = new RegExp(`${SPLIT}(?=[ "]*${SIGN})`, "g");
/** An apostrophe at the start or after a split, with a sign after it likewise. */
const GUARD = new RegExp(`(?<=^|${SPLIT})'(?=[\\s"]*${SIGN})`, "g");

/** The text with every guard that it needs, except one at its start. */
export function guardedInside(text: string): string {
  return text.replace(SPLIT_BEFORE_SIGN, "$&'");
}

/** The text without the guard before any sign. Other apostrophes stay. */
export function unguarded(text: string): string {
  return text.includes("'") ? text.replace(GUARD, "") : text;
}
