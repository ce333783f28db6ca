/**
 * The slow reader of a run of numbers, as `run.ts` describes it. It takes what the
 * fast ones leave: a number with many digits, spaces before it, an exponent such
 * as e-05, or a line end after it.
 *
 * A number is gathered as its digits and its places, and then divided once:
 * 1.25 is 125 with 2 places, and 1.25e-05 is 125 with 7. Places past about the
 * sixteenth digit are dropped. It stops at a number whose places come out below 0,
 * as in 1e+05, or above 22.
 */
import { TOO_LARGE } from "../../limits.ts";
import { isDigit, isLineEnd } from "../bytes.ts";
import type { Scanner } from "../scanner.ts";
import { QUADS } from "./quads.ts";
import type { Numbers, Punctuation } from "./run.ts";

const { quadAt, nonDigits, valueOf } = QUADS;
/** The byte of "0". It is repeated here, as V8 folds only a module's own constants. */
const ZERO = 48;
const SPACE = 32;
/** A double takes one more digit exactly while it is below this. */
const ROOM_FOR_A_DIGIT = 9e14;
/** The same for four more digits. */
const ROOM_FOR_A_QUAD = 9e11;
/** The powers of ten that a double holds exactly. */
const TENS = Float64Array.from({ length: 23 }, (_, n) => Number(`1e${n}`));
/** A number of up to this many bytes is never too long for `readShortDecimals`. */
const SHORT_BYTES = 7;

/** Reads numbers until it has read a short one, after which a fast reader may go on. */
export function readLongNumbers(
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
