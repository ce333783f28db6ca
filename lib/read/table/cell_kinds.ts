/** Tells what kind a table's cell is, before the table's decimal mark is known. */
import {
  COMMA_NUMBER,
  GROUPED_DECIMAL,
  GROUPED_WHOLE,
  isMissing,
  isNumber,
} from "../numbers.ts";

/**
 *     number     7   −0.5   1e-3   0,5   1,000.00   95%
 *     marked     0.3**   <0.001   [0   4x   2h   ５
 *     missing    NA   nan   ?
 *     dash       -
 *     blank
 *     word       anything else
 *
 * A marked number is no distance. If its mark is a letter, it may be a name.
 */
export type Kind = "number" | "marked" | "missing" | "dash" | "blank" | "word";

/** Brackets or a bound before a number, and signs or one letter after it. */
const MARKS = /^[[(<>~≤≥]{1,3}|(?:[^\p{L}\p{N}]{1,8}|\p{L})$/gu;

/** The cell's kind. The cell must be trimmed. */
export function kindOf(cell: string): Kind {
  if (isNumeric(cell)) return "number";
  if (cell === "") return "blank";
  if (isMissing(cell)) return /[-–—]$/.test(cell) ? "dash" : "missing";
  const bare = withAsciiMinus(cell);
  if (isNumeric(bare.replace(/ ?%$/, ""))) return "number";
  return isNumeric(bare.replace(MARKS, "").normalize("NFKC"))
    ? "marked"
    : "word";
}

/** Whether the cell is a name by its look: a word, or such as 2h. */
export function isName(cell: string): boolean {
  const kind = kindOf(cell);
  return kind === "word" || (kind === "marked" && /^\d.*\p{L}$/u.test(cell));
}

/** Whether the cell is a number under either decimal mark, with no percent sign. */
export function isNumeric(cell: string): boolean {
  return isNumber(cell) || COMMA_NUMBER.test(cell) ||
    groupingIn(cell) !== undefined;
}

/** A number that is pasted from a paper has a true minus sign. */
export function withAsciiMinus(cell: string): string {
  return cell.replaceAll("−", "-");
}

/** What groups the digits of a number, where that is sure from the cell alone. */
export function groupingIn(cell: string): string | undefined {
  return (GROUPED_DECIMAL.exec(cell) ?? GROUPED_WHOLE.exec(cell))?.[1];
}
