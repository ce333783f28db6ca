/**
 * The hot loop of every matrix reader: plain numbers, straight from bytes. It
 * stops at anything else, which the reader then takes slowly or refuses.
 */
import type { Row } from "../../island/matrix.ts";
import { TOO_LARGE } from "../../limits.ts";
import { isDigit, isLineEnd, SPACE, ZERO } from "../bytes.ts";
import type { Scanner } from "../scanner.ts";

/** The bytes that part two numbers, and a number's whole from its fraction. */
export interface Punctuation {
  readonly separator: number;
  readonly point: number;
}

const PLUS = 43;
const MINUS = 45;
const LOWER_E = 101;
const FOUR_ZEROS = 0x30303030;
/** Nine digits always fit 32 bits. */
const SHORT_DIGITS = 9;
/** A double takes one more digit exactly while it is below this. */
const ROOM_FOR_A_DIGIT = 9e14;
/** The powers of ten that a double holds exactly. */
const TENS = Float64Array.from({ length: 23 }, (_, n) => Number(`1e${n}`));

/**
 * Reads numbers, to about 16 digits, into the row's columns from `column` up to
 * `end`, and returns the column after the last. Leaves the scanner on the line
 * end, or just past the last number's separator.
 */
export function readPlainNumbers(
  scanner: Scanner,
  row: Row,
  column: number,
  end: number,
  punctuation: Punctuation,
): number {
  const { separator } = punctuation;
  column = readWholeNumbers(scanner, row.cells, column, end, separator);
  for (;;) {
    const next = readShortDecimals(scanner, row, column, end, punctuation);
    column = readLongDecimals(scanner, row, next, end, punctuation);
    if (column === next) return column;
  }
}

/** Takes four bytes at once, which halves the time. `| 0` spares a check. */
function readWholeNumbers(
  scanner: Scanner,
  cells: Float64Array,
  column: number,
  end: number,
  separator: number,
): number {
  const { view } = scanner;
  let start = scanner.at | 0;
  for (column |= 0; column < end; column = column + 1 | 0) {
    let value = view.getInt32(start, true) ^ FOUR_ZEROS;
    let at = start + 4 | 0;
    const others = notDigits(value);
    if (others !== 0) {
      const digitBits = 24 - Math.clz32(others & -others);
      if (digitBits === 0) break;
      at = start + (digitBits >> 3) | 0;
      value <<= 32 - digitBits;
    }
    value = joinDigits(value);
    let byte = view.getUint8(at);
    if (byte !== separator) {
      for (; isDigit(byte); byte = view.getUint8(at = at + 1 | 0)) {
        value = Math.imul(value, 10) + byte - ZERO | 0;
      }
      if (byte !== separator || at - start > SHORT_DIGITS) break;
    }
    cells[column] = value;
    start = at + 1 | 0;
  }
  scanner.at = start;
  return column;
}

/** Up to nine digits, which need no floating point until the last step. */
function readShortDecimals(
  scanner: Scanner,
  row: Row,
  column: number,
  end: number,
  punctuation: Punctuation,
): number {
  const { bytes } = scanner;
  const { cells } = row;
  const separator = punctuation.separator - ZERO | 0;
  const point = punctuation.point - ZERO | 0;
  let start = scanner.at | 0;
  let fractions = 0;
  for (column |= 0; column < end; column = column + 1 | 0) {
    let at = start;
    let value = bytes[at] ^ 48;
    while (value === (SPACE ^ 48)) value = bytes[at = at + 1 | 0] ^ 48;
    if (value > 9) break;
    const first = at;
    let digit: number;
    while ((digit = bytes[at = at + 1 | 0] - 48 | 0) >>> 0 < 10) {
      value = Math.imul(value, 10) + digit | 0;
    }
    const whole = value;
    let places = 0;
    if (digit === point) {
      const before = at;
      while ((digit = bytes[at = at + 1 | 0] - 48 | 0) >>> 0 < 10) {
        value = Math.imul(value, 10) + digit | 0;
      }
      places = at - before - 1 | 0;
    }
    if (digit !== separator || at - first > SHORT_DIGITS) break;
    const cell = cells[column] = value / TENS[places];
    if (fractions === 0 && cell !== whole) fractions = 1;
    start = at + 1 | 0;
  }
  row.isWhole &&= fractions === 0;
  scanner.at = start;
  return column;
}

/** Takes any plain number, and stops after one that the loop above could take. */
function readLongDecimals(
  scanner: Scanner,
  row: Row,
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
    const isShort = byte === separator && at - start <= SHORT_DIGITS;
    if (byte !== separator && !isLineEnd(byte)) {
      const exponent = (byte | 32) === LOWER_E ? exponentAt(view, at) : NaN;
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
    if (isShort) end = 0;
  }
  row.isWhole = isWhole;
  scanner.at = start;
  return column;
}

/** The value of an exponent as C prints it, such as `e-05`; else NaN. */
function exponentAt(view: DataView, at: number): number {
  const sign = view.getUint8(at + 1);
  const tens = view.getUint8(at + 2);
  const ones = view.getUint8(at + 3);
  if (!isDigit(tens) || !isDigit(ones)) return NaN;
  const size = 10 * (tens - ZERO) + ones - ZERO;
  return sign === PLUS ? size : sign === MINUS ? 0 - size : NaN;
}

/** Given bytes less `0`, sets the top bit of the first that is not 0 to 9. */
function notDigits(four: number): number {
  return (four + 0x76767676 | four) & 0x80808080;
}

/** Joins four digits into pairs, and the pairs into a number. */
function joinDigits(four: number): number {
  const pairs = Math.imul(four, 10 << 8 | 1) >>> 8 & 0x00ff00ff;
  return Math.imul(pairs, 100 << 16 | 1) >>> 16;
}
