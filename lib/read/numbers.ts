/** Numbers as text: what kind a cell is, what a number is worth, and whether it is within limits. */
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { grouped, quote } from "../wording.ts";

/**
 *     number     7   −0.5   1e-3   0,5   1,000.00   95%
 *     decorated  0.3**   <0.001   [0   ５
 *     missing    NA   nan   ?   -   and the empty cell
 *     word       anything else, even 2h
 *
 * A decorated cell was meant for a number, so it is neither a value nor a name.
 */
export type Kind = "number" | "decorated" | "missing" | "word";

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** Such as 0,5 or 1,234. */
export const COMMA_NUMBER = /^[+-]?\d*,\d+(?:e[+-]?\d+)?$/i;
/** Such as 1,000.00 or 1 000,00. Capture 1 groups the digits, and capture 2 is the decimal mark. */
export const GROUPED_DECIMAL =
  /^[+-]?[1-9]\d{0,2}([,. '\u00a0\u202f])\d{3}(?:\1\d{3})*(?!\1)([.,])\d+$/;
/** Such as 1'000, where what groups the digits, capture 1, can be no decimal mark. */
export const GROUPED_WHOLE =
  /^[+-]?[1-9]\d{0,2}(['\u00a0\u202f])\d{3}(?:\1\d{3})*$/;
const NUMBER_FORMS = [NUMBER, COMMA_NUMBER, GROUPED_DECIMAL, GROUPED_WHOLE];
const MISSING = /^(?:|[-–—]+|\?|#?n\/?a|[+-]?nan|null|none)$/i;
/** Brackets or a bound before a number, and signs after it. */
const DECORATION = /^[[(<>~≤≥]{1,3}|[^\p{L}\p{N}]{1,8}$/gu;

/** The kind of a trimmed cell, whichever decimal mark its table has. */
export function kindOf(cell: string): Kind {
  if (MISSING.test(cell)) return "missing";
  // Most words start with a letter, and need none of the slow tests below.
  if (/^[a-z]/i.test(cell)) return "word";
  const hasForm = (text: string): boolean =>
    NUMBER_FORMS.some((form) => form.test(text));
  if (hasForm(cell)) return "number";
  // A number that is pasted from a paper has a true minus sign.
  const bare = cell.replaceAll("−", "-").replace(/ ?%$/, "");
  if (hasForm(bare)) return "number";
  return hasForm(bare.replace(DECORATION, "").normalize("NFKC"))
    ? "decorated"
    : "word";
}

/** The value of a number such as 7, -0.5 or 1e-3, or else NaN. `Number` would also take "" and 0x10. */
export function parseNumber(text: string): number {
  return NUMBER.test(text) ? Number(text) : NaN;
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
  const value = parseNumber(text);
  if (Number.isNaN(value)) return "a number";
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
