/**
 * Plain numbers, straight from bytes: a fast loop for the usual ones, and a
 * careful one for the rest. Each reads on from the scanner into the columns
 * from `column` up to `end`, stops before anything else, and returns the next
 * column. The scanner is left on the line end, or past the last separator.
 * `| 0` spares an overflow check.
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
/** Turns four digits into their values, under XOR. */
const FOUR_ZEROS = 0x30303030;
/** A double takes one more digit exactly while it is below this. */
const ROOM_FOR_A_DIGIT = 9e14;
/** The powers of ten that a double holds exactly. */
const TENS = Float64Array.from({ length: 23 }, (_, n) => Number(`1e${n}`));

/** Numbers from 0 up, to about 16 digits. O(bytes). */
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
  for (;;) {
    const next = readFast(scanner, row, column, end, punctuation);
    column = readCarefully(scanner, row, next, end, punctuation);
    if (column === next) return column;
  }
}

/** Up to four digits, as nearly all tolls and counts have. It spares them the tests below. */
function readShortWholes(
  scanner: Scanner,
  cells: Float64Array,
  column: number,
  end: number,
  separator: number,
): number {
  const { view } = scanner;
  let start = scanner.at | 0;
  for (
    column |= 0, end |= 0, separator |= 0;
    column < end;
    column = column + 1 | 0
  ) {
    const four = view.getInt32(start, true) ^ FOUR_ZEROS;
    const digits = leadingDigits(four);
    if (digits === 0 || view.getUint8(start + digits | 0) !== separator) break;
    cells[column] = joinDigits(four << 32 - 8 * digits);
    start = start + digits + 1 | 0;
  }
  scanner.at = start;
  return column;
}

/**
 * Up to seven digits before the point and eight after it, four bytes at once.
 * Most files print every number alike, so it expects as many places as last.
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
  let start = scanner.at | 0;
  let places = 0, highMask = 0, lowMask = 0, fractions = 0;
  for (column |= 0; column < end; column = column + 1 | 0) {
    const four = view.getInt32(start, true) ^ FOUR_ZEROS;
    let whole = (four & 0xffff) ^ ((point ^ ZERO) << 8);
    let at = start + 1 | 0;
    if (whole >>> 0 > 9) {
      const digits = leadingDigits(four);
      if (digits === 0) break;
      whole = joinDigits(four << 32 - 8 * digits);
      let byte = view.getUint8(at = start + digits | 0);
      if (byte !== separator) {
        for (
          ;
          isDigit(byte) && at - start < 7;
          byte = view.getUint8(at = at + 1 | 0)
        ) {
          whole = Math.imul(whole, 10) + byte - ZERO | 0;
        }
      }
      if (byte === separator) {
        cells[column] = whole;
        start = at + 1 | 0;
        continue;
      }
      if (byte !== point) break;
    }
    let high = view.getInt32(at + 1 | 0, true) ^ FOUR_ZEROS;
    let low = view.getInt32(at + 5 | 0, true) ^ FOUR_ZEROS;
    if (
      view.getUint8(at + 1 + places | 0) !== separator ||
      (notDigits(high & highMask) | notDigits(low & lowMask)) !== 0
    ) {
      places = leadingDigits(high);
      if (places === 4) places = places + leadingDigits(low) | 0;
      if (view.getUint8(at + 1 + places | 0) !== separator) break;
      highMask = places >= 4 ? -1 : (1 << 8 * places) - 1 | 0;
      lowMask = places <= 4 ? 0 : -1 >>> 64 - 8 * places | 0;
    }
    high &= highMask;
    low &= lowMask;
    const fraction = Math.imul(joinDigits(high), 10_000) + joinDigits(low) | 0;
    cells[column] = (whole * 1e8 + fraction) / 1e8;
    fractions |= fraction;
    start = at + 2 + places | 0;
  }
  row.isWhole &&= fractions === 0;
  scanner.at = start;
  return column;
}

/** Takes any plain number, and stops after one that the fast loop could take. */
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
    let places = 0;
    if (byte === point) {
      if (!isDigit(view.getUint8(at = at + 1 | 0))) break;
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
    const isUsual = byte === separator && !isPadded && at - start < 8;
    if (byte !== separator && !isLineEnd(byte)) {
      const exponent = exponentAt(view, at);
      if (Number.isNaN(exponent)) break;
      places = places - exponent | 0;
      byte = view.getUint8(at = at + 4 | 0);
      if (byte !== separator && !isLineEnd(byte)) break;
    }
    if (places >>> 0 >= TENS.length) break;
    value /= TENS[places];
    if (value >= TOO_LARGE) break;
    cells[column] = value;
    if (isWhole) isWhole = Number.isInteger(value);
    start = byte === separator ? at + 1 | 0 : at;
    if (isUsual) end = 0;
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
  const isExponent = (view.getUint8(at) | 32) === letterE;
  if (!isExponent || !isDigit(tens) || !isDigit(ones)) return NaN;
  const size = 10 * (tens - ZERO) + ones - ZERO;
  return sign === plus ? size : sign === minus ? 0 - size : NaN;
}

/** Given four bytes less `0`, sets the top bit of the first that is not 0 to 9. */
function notDigits(four: number): number {
  return (four + 0x76767676 | four) & 0x80808080;
}

function leadingDigits(four: number): number {
  const others = notDigits(four);
  return others === 0 ? 4 : 24 - Math.clz32(others & -others) >> 3;
}

/** Joins four digits into pairs, and the pairs into a number. */
function joinDigits(four: number): number {
  const pairs = Math.imul(four, 10 << 8 | 1) >>> 8 & 0x00ff00ff;
  return Math.imul(pairs, 100 << 16 | 1) >>> 16;
}
