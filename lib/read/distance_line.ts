import type { Row } from "../island/matrix.ts";
import { TOO_LARGE } from "../limits.ts";
import { parseDistance } from "./numbers.ts";
import { isBlank, isLineEnd, type Scanner, wordEnd } from "./scanner.ts";

const ZERO = 48;
const POINT = 46;
const PLUS = 43;
const MINUS = 45;
const LOWER_E = 101;
/** Nine digits always fit 32 bits. */
const SHORT_DIGITS = 9;
/** A double takes one more digit exactly while it is below this. */
const ROOM_FOR_A_DIGIT = 9e14;
/** The powers of ten that a double holds exactly. */
const TENS = Float64Array.from(
  { length: 23 },
  (_: unknown, power: number): number => Number(`1e${power}`),
);

/**
 * Reads the rest of the line into `row.cells` from `column` on, and returns
 * the column after the last. Distances past the row's end are only counted.
 * This loop is most of a run's time, so it makes no strings.
 */
export function readDistances(
  scanner: Scanner,
  row: Row,
  column: number,
): number {
  const { bytes } = scanner;
  const { cells } = row;
  let at = scanner.at;
  for (;;) {
    const start = at;
    let value = 0;
    let byte = bytes[at];
    while ((byte - ZERO) >>> 0 < 10) {
      value = (value * 10 + byte - ZERO) | 0;
      byte = bytes[++at];
    }
    if (at - start > SHORT_DIGITS || !(isBlank(byte) || isLineEnd(byte))) {
      at = readDecimal(scanner, start, row, column++);
      byte = bytes[at];
    } else if (at > start) cells[column++] = value;
    if (isLineEnd(byte)) break;
    at++;
  }
  scanner.endLine(at);
  return column;
}

/** Reads any one distance, to about 16 digits, and returns where it ends. */
function readDecimal(
  scanner: Scanner,
  start: number,
  row: Row,
  column: number,
): number {
  const { bytes } = scanner;
  let at = start;
  let digits = 0;
  let power = 0;
  for (; isDigit(bytes[at]); at++) digits = digits * 10 + (bytes[at] - ZERO);
  if (bytes[at] === POINT) {
    for (at++; isDigit(bytes[at]); at++) {
      if (digits >= ROOM_FOR_A_DIGIT) continue;
      digits = digits * 10 + (bytes[at] - ZERO);
      power--;
    }
  }
  const sign = bytes[at + 1];
  if ((bytes[at] | 32) === LOWER_E && (sign === PLUS || sign === MINUS)) {
    let exponent = 0;
    for (at += 2; isDigit(bytes[at]); at++) {
      exponent = exponent * 10 + (bytes[at] - ZERO);
    }
    power += sign === MINUS ? -exponent : exponent;
  }
  const scale = Math.abs(power) < TENS.length ? TENS[Math.abs(power)] : NaN;
  let value = power < 0 ? digits / scale : digits * scale;
  const end = wordEnd(bytes, at);
  const isPlain = isDigit(bytes[start]) && isDigit(bytes[at - 1]) && at === end;
  if (!(isPlain && value < TOO_LARGE)) {
    value = readOddity(scanner, start, end, column);
  }
  row.cells[column] = value;
  if (!Number.isInteger(value)) row.isWhole = false;
  return end;
}

/** Apart from its caller, whose variables a closure would slow down. */
function readOddity(
  scanner: Scanner,
  start: number,
  end: number,
  column: number,
): number {
  const place = (): string => `in column ${column + 1}`;
  return parseDistance(scanner.text(start, end), scanner.line, place);
}

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}
