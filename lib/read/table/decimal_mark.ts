/** Tells a decimal comma from a thousands separator, or refuses to guess. */
import { unexpected } from "../../input_error.ts";
import { quote } from "../../wording.ts";
import { isMissing, isNumber } from "../numbers.ts";

const COMMA_NUMBER = /^[+-]?\d*,\d+(?:e[+-]?\d+)?$/i;
const POINT_NUMBER = /^[+-]?\d*\.\d+(?:e[+-]?\d+)?$/i;
/** Such as 1,234: over a thousand, or a little over one. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/** Such as 1,000.00 or 1.000,00, in which the marks show their roles, or 1'000. */
const GROUPED =
  /^[+-]?[1-9]\d{0,2}([,. '\u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+|(?<=['\u00a0\u202f]\d{3}))$/;

/** Gives a number with a decimal point and no grouping; any other cell as it is. */
export type NumberReader = (cell: string, line: number) => string;

/** How a table writes its numbers. */
export interface NumberStyle {
  readonly plainNumber: NumberReader;
  /** The decimal mark, if a number that holds it can be read only one way. */
  readonly point?: "." | ",";
}

/** Takes `1,234` or `1.234` only as the `sample` of cells bears out. */
export function numberStyle(
  sample: readonly string[],
  separator: string,
): NumberStyle {
  const shows = (mark: string, style: RegExp): boolean =>
    sample.some((cell) =>
      cell.includes(mark) &&
      (style.test(cell)
        ? !AMBIGUOUS.test(cell)
        : GROUPED.exec(cell)?.[2] === mark)
    );
  const showsComma = shows(",", COMMA_NUMBER);
  const showsPoint = shows(".", POINT_NUMBER);
  const isCommaSure = !showsPoint && (showsComma || separator === ";");
  const isPointSure = showsPoint || !showsComma;
  const groups = (mark: string): boolean =>
    sample.some((cell) => GROUPED.exec(cell)?.[1] === mark);
  const [groupsByComma, groupsByPoint] = [
    !showsComma && groups(","),
    !showsPoint && groups("."),
  ];
  const plainNumber: NumberReader = (cell, line) => {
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
  if (isCommaSure && separator !== ",") return { plainNumber, point: "," };
  return { plainNumber, point: isPointSure ? "." : undefined };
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
  return isNumeric(cell) || isNumeric(cell.slice(0, -1));
}

/** Whether the cell is neither a number nor a way to write none. */
export function isWord(cell: string): boolean {
  return !isNumeric(cell) && !isMissing(cell);
}
