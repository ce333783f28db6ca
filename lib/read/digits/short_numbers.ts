/**
 * The two fast readers of a run of numbers, as `run.ts` describes them. They take
 * four digits at a time, as a quad: four bytes, the first lowest, each XORed with
 * "0" so that a digit is its value. Each number must end in a separator.
 */
import type { Scanner } from "../scanner.ts";
import { QUADS } from "./quads.ts";
import type { Numbers, Punctuation } from "./run.ts";

const { quadAt, nonDigits, countDigits, valueOf, valueOfFirst } = QUADS;
/** The byte of "0". It is repeated here, as V8 folds only a module's own constants. */
const ZERO = 48;
/** Seven whole digits and eight decimal places make fifteen, which a double holds exactly. */
const MOST_WHOLE_DIGITS = 7;

/** Reads whole numbers of up to four digits, as nearly all whole distances are. */
export function readShortWholes(
  scanner: Scanner,
  { cells }: Numbers,
  column: number,
  end: number,
  punctuation: Punctuation,
): number {
  const { view } = scanner;
  const separator = punctuation.separator | 0;
  let at = scanner.at | 0;
  end |= 0;
  for (column |= 0; column < end; column = column + 1 | 0) {
    const quad = quadAt(view, at);
    const digits = countDigits(quad);
    if (digits === 0 || view.getUint8(at + digits | 0) !== separator) break;
    cells[column] = valueOfFirst(digits, quad);
    at = at + digits + 1 | 0;
  }
  scanner.at = at;
  return column;
}

/**
 * Reads numbers with up to seven digits before the point, and up to eight after
 * it. Those after it are its (decimal) places.
 *
 * The places are taken as two quads, with whatever follows them masked to zeros.
 * That gives the fraction in units of 1e-8:
 *
 *     text     0.37149,0.6
 *     quads      3714 9,0.
 *     masked     3714 9000
 *
 * Most files give every number the same places. So they are counted, and the masks
 * made, only when a number does not have as many as the one before.
 */
export function readShortDecimals(
  scanner: Scanner,
  row: Numbers,
  column: number,
  end: number,
  punctuation: Punctuation,
): number {
  const { view } = scanner;
  const { cells } = row;
  const separator = punctuation.separator | 0;
  const point = punctuation.point | 0;
  /** The text "0." as the first two bytes of a quad. */
  const zeroPoint = (point ^ ZERO) << 8;
  let start = scanner.at | 0;
  // How many places the last fraction had, and the masks that keep that many.
  let places = 0;
  let firstMask = 0;
  let secondMask = 0;
  /** All the fractions, ORed together: 0 if every number is whole. */
  let fractions = 0;
  for (column |= 0; column < end; column = column + 1 | 0) {
    // The whole part. Most often it is one digit, which needs no counting. The XOR
    // cancels a point in the second byte. What is left is from 0 to 9 exactly if
    // the text starts with one digit and a point: 7 for "7.".
    const quad = quadAt(view, start);
    const digitBeforePoint = (quad & 0xffff) ^ zeroPoint;
    let whole: number;
    let at: number;
    if (isDigitValue(digitBeforePoint)) {
      whole = digitBeforePoint;
      at = start + 1 | 0;
    } else {
      const digits = countDigits(quad);
      if (digits === 0) break;
      whole = valueOfFirst(digits, quad);
      at = start + digits | 0;
      for (; at - start < MOST_WHOLE_DIGITS; at = at + 1 | 0) {
        const digit = view.getUint8(at) - ZERO | 0;
        if (!isDigitValue(digit)) break;
        whole = Math.imul(whole, 10) + digit | 0;
      }
      const next = view.getUint8(at);
      if (next === separator) {
        cells[column] = whole;
        start = at + 1 | 0;
        continue;
      }
      if (next !== point) break;
    }

    // The places, after the point.
    at = at + 1 | 0;
    const first = quadAt(view, at);
    const second = quadAt(view, at + 4 | 0);
    // They are as many as last time if that many digits and a separator follow.
    const hasSamePlaces = view.getUint8(at + places | 0) === separator &&
      (nonDigits(first & firstMask) | nonDigits(second & secondMask)) === 0;
    if (!hasSamePlaces) {
      places = countDigits(first);
      if (places === 4) places = 4 + countDigits(second) | 0;
      if (view.getUint8(at + places | 0) !== separator) break;
      firstMask = maskOfFirst(places);
      secondMask = places > 4 ? maskOfFirst(places - 4 | 0) : 0;
    }
    const fraction = Math.imul(valueOf(first & firstMask), 10_000) +
        valueOf(second & secondMask) | 0;

    // Only the division rounds, so the result is the nearest double.
    cells[column] = (whole * 1e8 + fraction) / 1e8;
    fractions |= fraction;
    start = at + places + 1 | 0;
  }
  row.hasOnlyIntegers &&= fractions === 0;
  scanner.at = start;
  return column;
}

/** Keeps a quad's first `bytes`: for 3 it is 0x00ffffff, which makes "125," "1250". */
function maskOfFirst(bytes: number): number {
  return bytes < 4 ? (1 << (8 * bytes)) - 1 | 0 : ~0;
}

function isDigitValue(value: number): boolean {
  // `>>> 0` makes a negative number huge, so that one test serves for both ends.
  return value >>> 0 < 10;
}
