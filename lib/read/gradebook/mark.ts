/** The ways in which a gradebook writes a number. */
import type { NumberReader } from "../table/decimal_mark.ts";
import { isNumber } from "../numbers.ts";

/** Most marks look so, and can be read only one way. */
const PLAIN_MARK = /^\d{1,9}(?:\.\d\d?)?$/;

/** The cell without a percent sign, and with an ASCII minus. */
export function withoutPercent(cell: string): string {
  return cell.replace(/(?<=\d)\s?[%％]$/, "").replace(/^−/, "-");
}

/** The mark in a cell, as a plain decimal; or nothing if it holds no number. */
export function markIn(
  cell: string,
  plainNumber: NumberReader,
  line: number,
): string | undefined {
  if (PLAIN_MARK.test(cell)) return cell;
  const text = plainNumber(withoutPercent(cell), line);
  return isNumber(text) ? text : undefined;
}
