/**
 * What every matrix reader runs on: plain numbers, straight from bytes. It
 * stops at anything else, which the reader then takes slowly or refuses.
 */
import type { Row } from "../../island/matrix.ts";
import { TOO_LARGE } from "../../limits.ts";
import { isDigit, isLineEnd, SPACE, ZERO } from "../bytes.ts";
import type { Scanner } from "../scanner.ts";
import {
  FOUR_ZEROS,
  joinDigits,
  notDigits,
  type Punctuation,
  readEvenDecimals,
  readShortDecimals,
  readWholeNumbers,
  SHORT_DIGITS,
  TENS,
} from "./short_numbers.ts";

const PLUS = 43;
const MINUS = 45;
const LOWER_E = 101;
/** A double takes one more digit exactly while it is below this. */
const ROOM_FOR_A_DIGIT = 9e14;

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
    column = readEvenDecimals(scanner, row, column, end, punctuation);
    const next = readShortDecimals(scanner, row, column, end, punctuation);
    column = readLongDecimals(scanner, row, next, end, punctuation);
    if (column === next) return column;
  }
}

/** Takes any plain number, and stops after one that a faster loop could take. */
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
