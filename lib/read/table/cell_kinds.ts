/**
 * Tells a table's numbers from its words, before its decimal mark is known. Each
 * test takes all that those above it take, and is O(the cell):
 *
 *     isNumber         7   -0.5   1e-3      (in `numbers.ts`)
 *     isNumeric        0,5   1,000.00   1'000
 *     isFigure         95%
 *     isNearlyNumber   0.3*
 */
import { isMissing, isNumber } from "../numbers.ts";

/** Such as 0,5 or 1,234. */
export const COMMA_NUMBER = /^[+-]?\d*,\d+(?:e[+-]?\d+)?$/i;
/** Such as 1,000.00 or 1 000,00. Capture 1 groups the digits, and capture 2 is the decimal mark. */
export const GROUPED_DECIMAL =
  /^[+-]?[1-9]\d{0,2}([,. '\u00a0\u202f])\d{3}(?:\1\d{3})*(?!\1)([.,])\d+$/;
/** Such as 1'000, where what groups the digits, capture 1, can be no decimal mark. */
const GROUPED_WHOLE = /^[+-]?[1-9]\d{0,2}(['\u00a0\u202f])\d{3}(?:\1\d{3})*$/;

/** Whether the cell is a number under either decimal mark. */
export function isNumeric(cell: string): boolean {
  return isNumber(cell) || COMMA_NUMBER.test(cell) ||
    groupingIn(cell) !== undefined;
}

/** Whether the cell is a number or a percentage. */
export function isFigure(cell: string): boolean {
  return isNumeric(cell.replace(/ ?%$/, ""));
}

/** Whether the cell is a number, perhaps with one character after it, as in 95% or 0.3*. */
export function isNearlyNumber(cell: string): boolean {
  return isFigure(cell) || isNumeric(cell.slice(0, -1));
}

/** Whether the cell is neither numeric nor a way to write no value. So "95%" is a word. */
export function isWord(cell: string): boolean {
  return !isNumeric(cell) && !isMissing(cell);
}

/** What groups the digits of a number, where that is sure from the cell alone. */
export function groupingIn(cell: string): string | undefined {
  return (GROUPED_DECIMAL.exec(cell) ?? GROUPED_WHOLE.exec(cell))?.[1];
}
