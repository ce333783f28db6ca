/**
 * Reads plain numbers straight from bytes, which is most of island's work. A plain
 * number starts with a digit, and has no sign or quotes. There are three readers,
 * each slower than the last and able to read more:
 *
 *     readShortWholes     7 and 1250
 *     readShortDecimals   those, 1234567 and 0.125
 *     readLongNumbers     those, 0.123456789012, 1.5e-05, and a line's last number
 *
 * They take four digits at a time, as a quad: four bytes, the first lowest, each
 * XORed with "0" so that a digit is its value. In their loops, `| 0` tells V8 that
 * a value is a 32-bit integer, which spares it a check for overflow.
 */
import { TOO_LARGE } from "../../limits.ts";
import { isDigit, isLineEnd } from "../bytes.ts";
import type { Scanner } from "../scanner.ts";
import { QUADS } from "./quads.ts";

const { quadAt, nonDigits, countDigits, valueOf, valueOfFirst } = QUADS;
/** These bytes are repeated here, as V8 folds only a module's own constants. */
const ZERO = 48;
const SPACE = 32;
/** Seven whole digits and eight decimal places make fifteen, which a double holds exactly. */
const MOST_WHOLE_DIGITS = 7;
/** A double takes one more digit exactly while it is below this. */
const ROOM_FOR_A_DIGIT = 9e14;
/** The same for four more digits. */
const ROOM_FOR_A_QUAD = 9e11;
/** The powers of ten that a double holds exactly. */
const TENS = Float64Array.from({ length: 23 }, (_, n) => Number(`1e${n}`));
/** A number of up to this many bytes is never too long for `readShortDecimals`. */
const SHORT_BYTES = 7;

/** The separator and the decimal mark, as bytes. */
export interface Punctuation {
  readonly separator: number;
  /** It is -1 where the decimal mark is in doubt, so that no fraction is read. */
  readonly point: number;
}

/** Where numbers go. */
export interface Numbers {
  readonly cells: Float64Array;
  /** A reader clears this when it meets a fraction. */
  hasOnlyIntegers: boolean;
}

/**
 * Fills the row from `column` up to `end`, but stops before anything that is not
 * plain. Returns the first column that it did not fill. It moves the scanner past
 * each number and its separator, but never past a line end. O(bytes).
 */
export function readPlainNumbers(
  scanner: Scanner,
  row: Numbers,
  column: number,
  end: number,
  punctuation: Punctuation,
): number {
  if (row.hasOnlyIntegers) {
    column = readShortWholes(scanner, row, column, end, punctuation);
  }
  // The other two take turns, and are done when the slower can read nothing.
  for (;;) {
    const next = readShortDecimals(scanner, row, column, end, punctuation);
    column = readLongNumbers(scanner, row, next, end, punctuation);
    if (column === next) return column;
  }
}

/** Reads whole numbers of up to four digits, as nearly all whole distances are. */
function readShortWholes(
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
function readShortDecimals(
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

/**
 * Reads numbers until it has read a short one, after which a fast reader may go on.
 *
 * A number is gathered as its digits and its places, and then divided once:
 * 1.25 is 125 with 2 places, and 1.25e-05 is 125 with 7. Places past about the
 * sixteenth digit are dropped. It stops at a number whose places come out below 0,
 * as in 1e+05, or above 22.
 */
function readLongNumbers(
  scanner: Scanner,
  row: Numbers,
  column: number,
  end: number,
  { separator, point }: Punctuation,
): number {
  const { view } = scanner;
  const { cells } = row;
  let { hasOnlyIntegers } = row;
  let start = scanner.at | 0;
  let wasShort = false;
  for (column |= 0; column < end && !wasShort; column = column + 1 | 0) {
    // The whole part, after any spaces.
    let at = start;
    let byte = view.getUint8(at);
    while (byte === SPACE) byte = view.getUint8(at = at + 1 | 0);
    if (!isDigit(byte)) break;
    const isPadded = at > start;
    let value = byte - ZERO;
    while (isDigit(byte = view.getUint8(at = at + 1 | 0))) {
      value = value * 10 + (byte - ZERO);
    }

    // The places: four at a time while there is room, and then one at a time.
    let places = 0;
    if (byte === point) {
      if (!isDigit(view.getUint8(at = at + 1 | 0))) break;
      for (; value < ROOM_FOR_A_QUAD; at = at + 4 | 0) {
        const quad = quadAt(view, at);
        if (nonDigits(quad) !== 0) break;
        value = value * 1e4 + valueOf(quad);
        places = places + 4 | 0;
      }
      for (; isDigit(byte = view.getUint8(at)); at = at + 1 | 0) {
        if (value >= ROOM_FOR_A_DIGIT) continue;
        value = value * 10 + (byte - ZERO);
        places = places + 1 | 0;
      }
    }
    wasShort = byte === separator && !isPadded && at - start <= SHORT_BYTES;

    // The exponent, if anything else follows.
    if (byte !== separator && !isLineEnd(byte)) {
      const exponent = exponentAt(view, at);
      if (Number.isNaN(exponent)) break;
      places = places - exponent | 0;
      byte = view.getUint8(at = at + 4 | 0);
      if (byte !== separator && !isLineEnd(byte)) break;
    }

    if (places < 0 || places >= TENS.length) break;
    value /= TENS[places];
    if (value >= TOO_LARGE) break;
    cells[column] = value;
    if (hasOnlyIntegers) hasOnlyIntegers = Number.isInteger(value);
    start = byte === separator ? at + 1 | 0 : at;
  }
  row.hasOnlyIntegers = hasOnlyIntegers;
  scanner.at = start;
  return column;
}

/** The value of an exponent as C prints it, in four bytes such as `e-05`; else NaN. */
function exponentAt(view: DataView, at: number): number {
  const [letterE, plus, minus] = [101, 43, 45];
  const sign = view.getUint8(at + 1);
  const tens = view.getUint8(at + 2);
  const ones = view.getUint8(at + 3);
  // Setting the bit worth 32 turns E into e.
  const isExponent = (view.getUint8(at) | 32) === letterE;
  if (!isExponent || !isDigit(tens) || !isDigit(ones)) return NaN;
  const size = 10 * (tens - ZERO) + ones - ZERO;
  // `-size` could be -0, which is no 32-bit integer.
  return sign === plus ? size : sign === minus ? 0 - size : NaN;
}
