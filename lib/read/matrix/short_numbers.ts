/**
 * The hot loops, for the numbers that fit 32 bits. Each reads on from the
 * scanner into the columns from `column` up to `end`, stops before a number of
 * another kind, and returns the next column. `| 0` spares an overflow check.
 */
import type { Row } from "../../island/matrix.ts";
import { isDigit, SPACE } from "../bytes.ts";
import type { Scanner } from "../scanner.ts";

/** The bytes that part two numbers, and a number's whole from its fraction. */
export interface Punctuation {
  readonly separator: number;
  readonly point: number;
}

/** Not imported, since the compiler folds only a module's own constants. */
const ZERO = 48;
/** Turns four digits into their values, under XOR. */
export const FOUR_ZEROS = 0x30303030;
/** Nine digits always fit 32 bits. */
export const SHORT_DIGITS = 9;
/** The powers of ten that a double holds exactly. */
export const TENS: Float64Array = Float64Array.from(
  { length: 23 },
  (_, n) => Number(`1e${n}`),
);

/** Takes four bytes at once, which halves the time. */
export function readWholeNumbers(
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

/** Numbers with one digit before the point, and as many after it as the first. */
export function readEvenDecimals(
  scanner: Scanner,
  row: Row,
  column: number,
  end: number,
  punctuation: Punctuation,
): number {
  const { view } = scanner;
  const { cells } = row;
  const separator = punctuation.separator | 0;
  const point = punctuation.point | 0;
  let start = scanner.at | 0;
  let places = 0;
  while (places < 8 && isDigit(view.getUint8(start + 2 + places))) places++;
  const highMask = places >= 4 ? -1 : (1 << 8 * places) - 1 | 0;
  const lowMask = places >= 8
    ? -1
    : places <= 4
    ? 0
    : (1 << 8 * (places - 4)) - 1 | 0;
  let fractions = 0;
  for (column |= 0; column < end; column = column + 1 | 0) {
    const whole = view.getUint16(start, true) ^ (point << 8 | ZERO);
    const high = (view.getInt32(start + 2 | 0, true) ^ FOUR_ZEROS) & highMask;
    const low = (view.getInt32(start + 6 | 0, true) ^ FOUR_ZEROS) & lowMask;
    const after = start + 2 + places | 0;
    if (whole >>> 0 > 9 || (notDigits(high) | notDigits(low)) !== 0) break;
    if (view.getUint8(after) !== separator) break;
    const units = Math.imul(whole, 10_000) + joinDigits(high) | 0;
    cells[column] = (Math.imul(units, 10_000) + joinDigits(low) | 0) / 1e8;
    fractions |= high | low;
    start = after + 1 | 0;
  }
  row.isWhole &&= fractions === 0;
  scanner.at = start;
  return column;
}

/** Up to nine digits, which need no floating point until the last step. */
export function readShortDecimals(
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
    let value = bytes[at] ^ ZERO;
    while (value === (SPACE ^ ZERO)) value = bytes[at = at + 1 | 0] ^ ZERO;
    if (value > 9) break;
    const first = at;
    let digit: number;
    while ((digit = bytes[at = at + 1 | 0] - ZERO | 0) >>> 0 < 10) {
      value = Math.imul(value, 10) + digit | 0;
    }
    const whole = value;
    let places = 0;
    if (digit === point) {
      const before = at;
      while ((digit = bytes[at = at + 1 | 0] - ZERO | 0) >>> 0 < 10) {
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

/** Given bytes less `0`, sets the top bit of the first that is not 0 to 9. */
export function notDigits(four: number): number {
  return (four + 0x76767676 | four) & 0x80808080;
}

/** Joins four digits into pairs, and the pairs into a number. */
export function joinDigits(four: number): number {
  const pairs = Math.imul(four, 10 << 8 | 1) >>> 8 & 0x00ff00ff;
  return Math.imul(pairs, 100 << 16 | 1) >>> 16;
}
