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

/** The count of `things` that heads a file, from `least` to `most`. */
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

/** A count of `things` that was made while reading, from `least` to `most`. */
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
  const noun = count === 1 ? things.replace(/s\b/, "") : things;
  throw unexpected(`${count} ${noun}`, bound, line);
}

/**
 * A mark or margin, as the one double that stands for that very decimal; or,
 * if the text is not such a number, what was wanted instead.
 */
export function exactDecimal(text: string): number | string {
  if (!isNumber(text)) return "a number";
  const value = Number(text);
  if (value < 0) return "a number that is not negative";
  if (fitsDouble(text, value)) return Math.abs(value);
  return `a number within the limit of ${LIMITS.digits} digits, to stay exact`;
}

/** Whether `value`, the double nearest to a number's text, has all its digits. */
export function fitsDouble(text: string, value: number): boolean {
  if (!Number.isFinite(value)) return false;
  if (text.length <= LIMITS.digits && (value !== 0 || text.length < 3)) {
    return true;
  }
  const digits = text.replace(/e.*|\D/gi, "").replace(/^0+/, "");
  return !/[1-9]/.test(digits.slice(LIMITS.digits)) &&
    (value !== 0 || digits === "");
}
