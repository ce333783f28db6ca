import type { Row } from "../../island/matrix.ts";
import { TOO_LARGE } from "../../limits.ts";
import { parseDistance } from "../numbers.ts";
import {
  isDigit,
  isLineEnd,
  POINT,
  skipBlanks,
  SPACE,
  TAB,
  wordEnd,
  ZERO,
} from "../bytes.ts";
import type { Scanner } from "../scanner.ts";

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
  (_, power) => Number(`1e${power}`),
);

/**
 * Reads the rest of the line into `row.cells` from `column` on, and returns
 * the column after the last. Distances past the row's end are only counted.
 */
export function readDistances(
  scanner: Scanner,
  row: Row,
  column: number,
): number {
  const { bytes } = scanner;
  for (;;) {
    const start = scanner.at = skipBlanks(bytes, scanner.at);
    if (isLineEnd(bytes[start])) break;
    if (row.isWhole) column = readWholeNumbers(scanner, row.cells, column);
    if (scanner.at === start) {
      scanner.at = readDecimal(scanner, start, row, column++);
    }
  }
  scanner.endLine(scanner.at);
  return column;
}

/**
 * Reads on while it finds short whole numbers, each followed by one blank.
 * This is half of a run's time, and taking four bytes at once halves it. Each
 * `| 0` spares an overflow check.
 */
function readWholeNumbers(
  scanner: Scanner,
  cells: Float64Array,
  column: number,
): number {
  const { view } = scanner;
  let start = scanner.at | 0;
  for (column |= 0;; column = column + 1 | 0) {
    // Digits become 0 to 9. Adding 0x76 sets the top bit of any other byte.
    let value = view.getInt32(start, true) ^ 0x30303030;
    let at = start + 4 | 0;
    const others = (value + 0x76767676 | value) & 0x80808080;
    if (others !== 0) {
      const digitBits = 24 - Math.clz32(others & -others);
      if (digitBits === 0) break;
      at = start + (digitBits >> 3) | 0;
      value <<= 32 - digitBits;
    }
    // Joins the digits into pairs, and the pairs into a number.
    value = Math.imul(value, 10 << 8 | 1) >>> 8 & 0x00ff00ff;
    value = Math.imul(value, 100 << 16 | 1) >>> 16;
    let byte = view.getUint8(at);
    if (byte !== SPACE) {
      for (; isDigit(byte); byte = view.getUint8(at = at + 1 | 0)) {
        value = Math.imul(value, 10) + byte - ZERO | 0;
      }
      if ((byte !== SPACE && byte !== TAB) || at - start > SHORT_DIGITS) break;
    }
    cells[column] = value;
    start = at + 1 | 0;
  }
  scanner.at = start;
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
