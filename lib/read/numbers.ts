/**
 * Tests on numbers as text: whether a cell is a number or is missing, whether a
 * count is within its limits, and whether a double can stand for a decimal.
 */
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { grouped, quote } from "../wording.ts";

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const MISSING = /^(?:|[-–—]+|\?|#?n\/?a|[+-]?nan|null|none)$/i;

/** Whether the text is a decimal number, with or without sign and exponent. */
export function isNumber(text: string): boolean {
  return NUMBER.test(text);
}

/** Whether the text is how some tool writes "no value". */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/**
 * Parses the count of `things` that heads a file. Refuses one outside `least`
 * to `most`.
 */
export function parseCount(
  text: string,
  things: string,
  [least, most]: readonly [number, number],
  line: number,
): number {
  const wanted = `the number of ${things}`;
  if (!/^\d+$/.test(text)) throw unexpected(quote(text), wanted, line);
  const count = Number(text);
  if (count >= least && count <= most) return count;
  const bound = count < least
    ? `at least ${least}`
    : `within the limit of ${grouped(most)}`;
  throw unexpected(quote(text), `${wanted}, ${bound}`, line);
}

/**
 * Returns a count of `things` that a reader made. Refuses one outside `least`
 * to `most`.
 */
export function checkedCount(
  count: number,
  things: string,
  [least, most]: readonly [number, number],
  line: number,
): number {
  if (count >= least && count <= most) return count;
  const bound = count < least
    ? `at least ${least}`
    : `no more than the limit of ${grouped(most)}`;
  const singular = things.replace(/s\b/, "");
  const noun = count === 1 ? singular : things;
  throw unexpected(`${count} ${noun}`, bound, line);
}

/**
 * Parses a mark or a margin, which must not be negative or lose any digit. If the
 * text will not do, the result is a string that says what was wanted instead.
 */
export function exactDecimal(text: string): number | string {
  if (!isNumber(text)) return "a number";
  const value = Number(text);
  if (value < 0) return "a number that is not negative";
  if (fitsDouble(text, value)) return Math.abs(value);
  return `a number within the limit of ${LIMITS.digits} digits, to stay exact`;
}

/**
 * Whether `value`, the double nearest to a number's text, keeps all its digits.
 * It does not if there are over 15 significant ones, if it has overflowed, as
 * 1e999 does, or if it has underflowed to 0, as 1e-999 does.
 */
export function fitsDouble(text: string, value: number): boolean {
  if (!Number.isFinite(value)) return false;
  // Most texts are too short to have too many digits, and "0" or "00" is truly 0.
  if (text.length <= LIMITS.digits && (value !== 0 || text.length < 3)) {
    return true;
  }
  // "-0.0120e5" has the digits "120".
  const digits = text.replace(/e.*|\D/gi, "").replace(/^0+/, "");
  const hasTooMany = /[1-9]/.test(digits.slice(LIMITS.digits));
  const hasUnderflowed = value === 0 && digits !== "";
  return !hasTooMany && !hasUnderflowed;
}
