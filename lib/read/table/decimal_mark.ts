/**
 * Tells which cells of a table are numbers, and what their commas and points
 * mean. `1,234` may be over a thousand or a little over one. Other cells settle
 * it: `0,5` shows a decimal comma, and `1,234.5` a comma that groups digits.
 * Where none does, the cell is refused.
 */
import { unexpected } from "../../input_error.ts";
import { quote } from "../../wording.ts";
import { isMissing, isNumber } from "../numbers.ts";

const COMMA_NUMBER = /^[+-]?\d*,\d+(?:e[+-]?\d+)?$/i;
const POINT_NUMBER = /^[+-]?\d*\.\d+(?:e[+-]?\d+)?$/i;
/** A number whose one mark could have either role, as in 1,234 or 1.234. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/**
 * A number whose digits are surely grouped: it has a decimal mark too, as in
 * 1,000.00 or 1.000,00, or its grouping mark can be no decimal mark, as in
 * 1'000. Capture 1 is the grouping mark, and capture 2 any decimal mark.
 */
const GROUPED =
  /^[+-]?[1-9]\d{0,2}([,. '\u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+|(?<=['\u00a0\u202f]\d{3}))$/;

/** Gives a number with a decimal point and no grouping; any other cell as it is. */
export type NumberNormalizer = (cell: string, line: number) => string;

/** How a table writes its numbers. */
export interface NumberStyle {
  readonly normalizeNumber: NumberNormalizer;
  /** The decimal mark, if a number that holds it can be read only one way. */
  readonly point?: "." | ",";
}

/**
 * The style that a `sample` of the table's cells shows, in O(sample). Its
 * `normalizeNumber` throws an `InputError` for a cell that stays ambiguous.
 */
export function numberStyle(
  sample: readonly string[],
  separator: string,
): NumberStyle {
  const showsDecimal = (mark: string, pattern: RegExp): boolean =>
    sample.some((cell) =>
      cell.includes(mark) &&
      (pattern.test(cell)
        ? !AMBIGUOUS.test(cell)
        : GROUPED.exec(cell)?.[2] === mark)
    );
  const showsDecimalComma = showsDecimal(",", COMMA_NUMBER);
  const showsDecimalPoint = showsDecimal(".", POINT_NUMBER);
  // A point is a decimal mark unless only commas are seen to be. A comma needs
  // evidence, and semicolons count: spreadsheets write them for that reason.
  const isCommaSure = !showsDecimalPoint &&
    (showsDecimalComma || separator === ";");
  const isPointSure = showsDecimalPoint || !showsDecimalComma;
  const showsGrouping = (mark: string): boolean =>
    sample.some((cell) => GROUPED.exec(cell)?.[1] === mark);
  const groupsByComma = !showsDecimalComma && showsGrouping(",");
  const groupsByPoint = !showsDecimalPoint && showsGrouping(".");

  const normalizeNumber: NumberNormalizer = (cell, line) => {
    const hasComma = cell.includes(",");
    if ((hasComma ? groupsByComma : groupsByPoint) && AMBIGUOUS.test(cell)) {
      return cell.replace(/[.,]/, "");
    }
    if (!(hasComma ? isCommaSure : isPointSure) && AMBIGUOUS.test(cell)) {
      throw unexpected(
        `${quote(cell)}, which may hold a decimal mark or a thousands ` +
          "separator",
        "numbers with a decimal point and no grouping",
        line,
      );
    }
    if (hasComma && COMMA_NUMBER.test(cell)) return cell.replace(",", ".");
    const grouping = GROUPED.exec(cell)?.[1];
    return grouping ? cell.replaceAll(grouping, "").replace(",", ".") : cell;
  };
  if (isCommaSure && separator !== ",") return { normalizeNumber, point: "," };
  return { normalizeNumber, point: isPointSure ? "." : undefined };
}

/** Whether the cell is a number under either decimal mark. */
export function isNumeric(cell: string): boolean {
  return isNumber(cell) || COMMA_NUMBER.test(cell) || GROUPED.test(cell);
}

/** Whether the cell is a number or a percentage. */
export function isFigure(cell: string): boolean {
  return isNumeric(cell.replace(/ ?%$/, ""));
}

/** Whether the cell is a number, perhaps with one character after it, as in 95% or 0.3*. */
export function isNearlyNumber(cell: string): boolean {
  return isFigure(cell) || isNumeric(cell.slice(0, -1));
}

/** Whether the cell is neither a number nor a way to write none. */
export function isWord(cell: string): boolean {
  return !isNumeric(cell) && !isMissing(cell);
}
