/**
 * Tells what the commas and points in a table's numbers mean.
 *
 * Most numbers can be read only one way. But `1,234` and `1.234` may each be over
 * a thousand or a little over one, so the table's other cells decide:
 *
 *     the others have     1,234      1.234
 *     nothing to go by    refused    1.234
 *     0.5                 refused    1.234
 *     1,000.5             1234       1.234
 *     0,5                 1.234      refused
 *     1.000,5             1.234      1234
 *     0.5 and 0,5         refused    1.234
 *
 * Spreadsheets put semicolons between cells where the comma is a decimal mark.
 * So with nothing else to go by, those count as a cell such as 0,5.
 */
import { unexpected } from "../../input_error.ts";
import { quote } from "../../wording.ts";
import { COMMA_NUMBER, GROUPED_DECIMAL, GROUPED_WHOLE } from "../numbers.ts";

const POINT_NUMBER = /^[+-]?\d*\.\d+(?:e[+-]?\d+)?$/i;
/** A number whose one mark could have either role, as in 1,234 or 1.234. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/**
 * Gives a number with a decimal point and no grouping, and any other cell as it
 * is. Throws an `InputError`, on that `line`, for a number that stays ambiguous.
 */
export type NumberNormalizer = (cell: string, line?: number) => string;

/** What a comma or a point means in an ambiguous number. */
type Role = "decimal" | "grouping" | "unknown";

/** How a table writes its numbers. */
export interface NumberStyle {
  readonly normalizeNumber: NumberNormalizer;
  /** For the fast path: a mark that can be read only one way, if there is one. */
  readonly decimalMark?: "." | ",";
}

/**
 * The style that a `sample` of the table's cells shows. `isPointKnown` counts as
 * one more cell that has a decimal point.
 */
export function numberStyle(
  sample: readonly string[],
  separator: string,
  isPointKnown: boolean = false,
): NumberStyle {
  const hasDecimalComma = sample.some((cell) => showsDecimalMark(cell, ","));
  const hasDecimalPoint = isPointKnown ||
    sample.some((cell) => showsDecimalMark(cell, "."));
  const groupsBy = (mark: string): boolean =>
    sample.some((cell) => GROUPED_DECIMAL.exec(cell)?.[1] === mark);

  let commaRole: Role = "unknown";
  if (!hasDecimalComma && groupsBy(",")) commaRole = "grouping";
  let pointRole: Role = "decimal";
  if (!hasDecimalPoint && (hasDecimalComma || separator === ";")) {
    commaRole = "decimal";
    pointRole = groupsBy(".") ? "grouping" : "unknown";
  }

  const normalizeNumber: NumberNormalizer = (cell, line) =>
    normalized(cell, cell.includes(",") ? commaRole : pointRole, line);
  // Where commas part the cells, a decimal comma is in quotes, and no fast path reads it.
  if (commaRole === "decimal" && separator !== ",") {
    return { normalizeNumber, decimalMark: "," };
  }
  if (pointRole === "decimal") return { normalizeNumber, decimalMark: "." };
  return { normalizeNumber };
}

/** Whether the cell proves that `mark` is a decimal mark, as 0,5 and 1.000,5 do of a comma. */
function showsDecimalMark(cell: string, mark: "." | ","): boolean {
  if (!cell.includes(mark)) return false;
  const ungrouped = mark === "," ? COMMA_NUMBER : POINT_NUMBER;
  if (ungrouped.test(cell)) return !AMBIGUOUS.test(cell);
  return GROUPED_DECIMAL.exec(cell)?.[2] === mark;
}

/** `role` is that of the cell's comma or point, and matters only if it is ambiguous. */
function normalized(cell: string, role: Role, line?: number): string {
  if (role !== "decimal" && AMBIGUOUS.test(cell)) {
    if (role === "grouping") return cell.replace(/[.,]/, "");
    throw unexpected(
      `${quote(cell)}, which may hold a decimal mark or a thousands separator`,
      "numbers with a decimal point and no grouping",
      line,
    );
  }
  if (COMMA_NUMBER.test(cell)) return cell.replace(",", ".");
  const grouping = (GROUPED_DECIMAL.exec(cell) ?? GROUPED_WHOLE.exec(cell))
    ?.[1];
  return grouping ? cell.replaceAll(grouping, "").replace(",", ".") : cell;
}
