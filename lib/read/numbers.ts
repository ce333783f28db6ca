import { unexpected } from "../input_error.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { grouped, quote } from "../wording.ts";

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const MISSING = /^(?:|-|\?|#?n\/?a|[+-]?nan|null|none)$/i;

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

/** A distance; `place` says where it stands, for the refusal. */
export function parseDistance(
  text: string,
  line: number,
  place: () => string,
): number {
  const value = isNumber(text) ? Number(text) : NaN;
  if (value >= 0 && value < TOO_LARGE) return Math.abs(value);
  const shown = text === "" ? "an empty cell" : quote(text);
  if (isMissing(text)) {
    const found = `a missing distance (${shown}) ${place()}`;
    throw unexpected(found, "a number for every pair", line);
  }
  const wanted = value < 0
    ? "a distance that is not negative"
    : value > 0
    ? `a distance below the limit of 1e${LIMITS.digits}, to stay exact`
    : "a distance";
  throw unexpected(`${shown} ${place()}`, wanted, line);
}

/**
 * A mark or margin, as the one double that stands for that very decimal; or,
 * if the text is not such a number, what was wanted instead.
 */
export function exactDecimal(text: string): number | string {
  if (!isNumber(text)) return "a number";
  const value = Number(text);
  if (value < 0) return "a number that is not negative";
  if (text.length <= LIMITS.digits && value > 0 && value < Infinity) {
    return value;
  }
  const digits = text.replace(/e.*|\D/gi, "").replace(/^0+/, "");
  const isExact = !/[1-9]/.test(digits.slice(LIMITS.digits)) &&
    value < Infinity && (value > 0 || digits === "");
  if (isExact) return Math.abs(value);
  return `a number within the limit of ${LIMITS.digits} digits, to stay exact`;
}
