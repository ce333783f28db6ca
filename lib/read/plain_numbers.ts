/**
 * Reads plain numbers straight from bytes, which is most of island's work. A
 * plain number starts with a digit, and has no sign or quotes.
 *
 * There are three loops, each slower than the last and able to read more:
 *
 *     readShortWholes   7   1250
 *     readFast          7   1250   1234567   0.125
 *     readCarefully     all those, 0.123456789012, 1.5e-05, and a line's last
 *
 * Each fills the columns from `column` up to `end`, stops before anything that
 * it cannot read, and returns the next column. It moves the scanner along too,
 * and leaves it on the line end or past the last separator.
 *
 * They take four bytes at once, as one 32-bit integer with the first byte
 * lowest. XOR with "0000" turns each digit into its value: "125," is
 * 0x2c353231, and becomes 0x1c050201. Such an integer is called a `four`. The
 * functions at the foot work on it, and are best read first.
 *
 * `| 0` tells the compiler that a value is an integer and cannot overflow.
 */
import { TOO_LARGE } from "../limits.ts";
import { isDigit, isLineEnd } from "./bytes.ts";
import type { Scanner } from "./scanner.ts";

/** The bytes that part two numbers, and a number's whole from its fraction. */
export interface Punctuation {
  readonly separator: number;
  readonly point: number;
}

/** Where numbers go. */
export interface Numbers {
  readonly cells: Float64Array;
  isWhole: boolean;
}

/** Not imported, since the compiler folds only a module's own constants. */
const ZERO = 48;
const SPACE = 32;
/** The bytes of "0000". */
const FOUR_ZEROS = 0x30303030;
/** A double takes one more digit exactly while it is below this. */
const ROOM_FOR_A_DIGIT = 9e14;
/** The powers of ten that a double holds exactly. */
const TENS = Float64Array.from({ length: 23 }, (_, n) => Number(`1e${n}`));

/**
 * Reads numbers into the row, and returns the first column that it did not
 * fill. It keeps about 16 digits of each, and clears `row.isWhole` if one has a
 * fraction. It reads a few bytes past a line end, which the scanner's buffer
 * must have room for. O(bytes).
 */
export function readPlainNumbers(
  scanner: Scanner,
  row: Numbers,
  column: number,
  end: number,
  punctuation: Punctuation,
): number {
  if (row.isWhole) {
    column = readShortWholes(
      scanner,
      row.cells,
      column,
      end,
      punctuation.separator,
    );
  }
  // The two take turns, so that one odd number does not slow the rest of the
  // row. They are done when the careful one can read nothing.
  for (;;) {
    const next = readFast(scanner, row, column, end, punctuation);
    column = readCarefully(scanner, row, next, end, punctuation);
    if (column === next) return column;
  }
}

/** Whole numbers of up to four digits, as nearly all tolls and counts are. */
function readShortWholes(
  scanner: Scanner,
  cells: Float64Array,
  column: number,
  end: number,
  separator: number,
): number {
  const { view } = scanner;
  let start = scanner.at | 0;
  end |= 0;
  separator |= 0;
  for (column |= 0; column < end; column = column + 1 | 0) {
    const four = view.getInt32(start, true) ^ FOUR_ZEROS;
    const digits = leadingDigits(four);
    if (digits === 0 || view.getUint8(start + digits | 0) !== separator) break;
    cells[column] = valueOfFirst(digits, four);
    start = start + digits + 1 | 0;
  }
  scanner.at = start;
  return column;
}

/**
 * Up to seven digits before the point and eight after it. Most files print
 * every number alike, so it expects as many places as the last number had.
 */
function readFast(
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
  /** The point as the second byte of a `four`: 0x1e00 for ".". */
  const pointSecond = (point ^ ZERO) << 8;
  let start = scanner.at | 0;
  let places = 0;
  /** These keep the bytes that hold places 1 to 4, and places 5 to 8. */
  let firstMask = 0;
  let secondMask = 0;
  /** All the fractions, ORed together: 0 if every number is whole. */
  let fractions = 0;
  for (column |= 0; column < end; column = column + 1 | 0) {
    // Before the point. Most distances have one digit there, and then the XOR
    // leaves just that digit: "7." is 0x1e07, and becomes 7.
    const four = view.getInt32(start, true) ^ FOUR_ZEROS;
    let whole = (four & 0xffff) ^ pointSecond;
    let at = start + 1 | 0;
    // Any other two bytes leave more than 9, and the digits must be counted.
    if (whole >>> 0 > 9) {
      const digits = leadingDigits(four);
      if (digits === 0) break;
      whole = valueOfFirst(digits, four);
      at = start + digits | 0;
      let byte = view.getUint8(at);
      while (isDigit(byte) && at - start < 7) {
        whole = Math.imul(whole, 10) + byte - ZERO | 0;
        byte = view.getUint8(at = at + 1 | 0);
      }
      if (byte === separator) {
        cells[column] = whole;
        start = at + 1 | 0;
        continue;
      }
      if (byte !== point) break;
    }

    // After the point, which `at` is on. The guess at `places` is right if that
    // many digits and a separator follow. Only if not are the places counted.
    const first = view.getInt32(at + 1 | 0, true) ^ FOUR_ZEROS;
    const second = view.getInt32(at + 5 | 0, true) ^ FOUR_ZEROS;
    if (
      view.getUint8(at + 1 + places | 0) !== separator ||
      (notDigits(first & firstMask) | notDigits(second & secondMask)) !== 0
    ) {
      places = leadingDigits(first);
      if (places === 4) places = places + leadingDigits(second) | 0;
      if (view.getUint8(at + 1 + places | 0) !== separator) break;
      // Six places give the masks 0xffffffff and 0x0000ffff; one gives 0xff and 0.
      firstMask = places >= 4 ? -1 : (1 << (8 * places)) - 1 | 0;
      secondMask = places <= 4 ? 0 : -1 >>> (64 - 8 * places) | 0;
    }
    // The masks pad the fraction with zeros to eight places: .125 is 12500000.
    const fraction = Math.imul(joinDigits(first & firstMask), 10_000) +
        joinDigits(second & secondMask) | 0;
    // Only the division rounds, so the result is the nearest double.
    cells[column] = (whole * 1e8 + fraction) / 1e8;
    fractions |= fraction;
    start = at + 2 + places | 0;
  }
  row.isWhole &&= fractions === 0;
  scanner.at = start;
  return column;
}

/**
 * Any plain number: long, padded with spaces, with an exponent, or last on its
 * line. It stops after one that `readFast` could have read.
 */
function readCarefully(
  scanner: Scanner,
  row: Numbers,
  column: number,
  end: number,
  { separator, point }: Punctuation,
): number {
  const { view } = scanner;
  const { cells } = row;
  let { isWhole } = row;
  let start = scanner.at | 0;
  for (column |= 0; column < end; column = column + 1 | 0) {
    let at = start;
    let byte = view.getUint8(at);
    while (byte === SPACE) byte = view.getUint8(at = at + 1 | 0);
    if (!isDigit(byte)) break;
    const isPadded = at > start;
    let value = byte - ZERO;
    while (isDigit(byte = view.getUint8(at = at + 1 | 0))) {
      value = value * 10 + (byte - ZERO);
    }
    // The number is `value` / 10 ** `places`: 1.25 is 125 and 2 places.
    let places = 0;
    if (byte === point) {
      if (!isDigit(view.getUint8(at = at + 1 | 0))) break;
      // Four digits at a time while there is room, and then one at a time.
      for (; value < ROOM_FOR_A_DIGIT / 1000; at = at + 4 | 0) {
        const four = view.getInt32(at, true) ^ FOUR_ZEROS;
        if (notDigits(four) !== 0) break;
        value = value * 1e4 + joinDigits(four);
        places = places + 4 | 0;
      }
      for (; isDigit(byte = view.getUint8(at)); at = at + 1 | 0) {
        if (value >= ROOM_FOR_A_DIGIT) continue;
        value = value * 10 + (byte - ZERO);
        places = places + 1 | 0;
      }
    }
    const suitsReadFast = byte === separator && !isPadded && at - start < 8;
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
    if (isWhole) isWhole = Number.isInteger(value);
    start = byte === separator ? at + 1 | 0 : at;
    // Hand back to `readFast`. Unlike `break`, this still counts the column.
    if (suitsReadFast) end = 0;
  }
  row.isWhole = isWhole;
  scanner.at = start;
  return column;
}

/** The value of an exponent as C prints it, such as `e-05`; else NaN. */
function exponentAt(view: DataView, at: number): number {
  const [letterE, plus, minus] = [101, 43, 45];
  const sign = view.getUint8(at + 1);
  const tens = view.getUint8(at + 2);
  const ones = view.getUint8(at + 3);
  // Setting the bit worth 32 turns E into e.
  const isExponent = (view.getUint8(at) | 32) === letterE;
  if (!isExponent || !isDigit(tens) || !isDigit(ones)) return NaN;
  const size = 10 * (tens - ZERO) + ones - ZERO;
  return sign === plus ? size : sign === minus ? 0 - size : NaN;
}

/**
 * 0 if all four bytes are digits. Else its lowest bit is the top bit of the
 * first byte that is not: "125," gives 0x80000000.
 */
function notDigits(four: number): number {
  // 9 + 0x76 is 0x7f, and 10 + 0x76 is 0x80. The OR catches a byte from 0x80 up.
  return (four + 0x76767676 | four) & 0x80808080;
}

/** How many of the four bytes are digits, before one is not: 3 for "125,". */
function leadingDigits(four: number): number {
  const marks = notDigits(four);
  if (marks === 0) return 4;
  // `x & -x` keeps only the lowest bit that is set: 0x80008000 gives 0x8000.
  const firstMark = marks & -marks;
  // That is bit 7, 15, 23 or 31, with 24, 16, 8 or 0 zeros above it.
  return (24 - Math.clz32(firstMark)) >> 3;
}

/** The number that the first one to four `digits` spell. */
function valueOfFirst(digits: number, four: number): number {
  // The shift drops the other bytes and brings in zeros: "125," becomes "0125".
  return joinDigits(four << (32 - 8 * digits));
}

/** The number that four digits spell: 0x04030201 gives 1234. */
function joinDigits(four: number): number {
  // Adds ten times each byte to the next, and keeps every other sum: 12 and 34.
  const pairs = (Math.imul(four, (10 << 8) + 1) >>> 8) & 0x00ff00ff;
  // Adds a hundred times the first pair to the second, in the top half: 1234.
  return Math.imul(pairs, (100 << 16) + 1) >>> 16;
}
