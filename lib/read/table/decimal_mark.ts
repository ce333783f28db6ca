import { unexpected } from "../../input_error.ts";
import { quote } from "../../wording.ts";
import { isNumber } from "../numbers.ts";

const COMMA_NUMBER = /^[+-]?\d*,\d+(?:e[+-]?\d+)?$/i;
const POINT_NUMBER = /^[+-]?\d*\.\d+(?:e[+-]?\d+)?$/i;
/** A thousand and something, or one and a bit. */
const TWO_FACED = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** Gives a cell's decimal comma as a point, and any other cell as it is. */
export type NumberReader = (cell: string, line: number) => string;

/** A reader that takes `1,234` or `1.234` only as the `sample` bears out. */
export function numberReader(
  sample: readonly string[],
  separator: string,
): NumberReader {
  const shows = (style: RegExp): boolean =>
    sample.some((cell) => style.test(cell) && !TWO_FACED.test(cell));
  const [showsComma, showsPoint] = [shows(COMMA_NUMBER), shows(POINT_NUMBER)];
  const isCommaSure = !showsPoint && (showsComma || separator === ";");
  const isPointSure = showsPoint || !showsComma;
  return (cell, line) => {
    const hasComma = cell.includes(",");
    if (!(hasComma ? isCommaSure : isPointSure) && TWO_FACED.test(cell)) {
      throw unexpected(
        `${quote(cell)}, which may hold a decimal mark or a thousands ` +
          "separator",
        "numbers with a decimal point and no grouping",
        line,
      );
    }
    return hasComma && COMMA_NUMBER.test(cell) ? cell.replace(",", ".") : cell;
  };
}

/** Whether the cell is a number under either decimal mark. */
export function isNumeric(cell: string): boolean {
  return isNumber(cell) || COMMA_NUMBER.test(cell);
}
