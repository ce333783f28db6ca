/**
 * Tells which cells are names of samples, and whether a name in the header and
 * the label of a row mean the same sample. The other tests of a cell, such as
 * `isWord` and `isFigure`, are compared in `table/cell_kinds.ts`.
 */
import { fold } from "../../../fold.ts";
import { LIMITS } from "../../../limits.ts";
import { isNearlyNumber, isWord } from "../../table/cell_kinds.ts";

/** Whether the cell can only be a name: no number, mistyped or not, and no code for none. */
export function isName(cell: string): boolean {
  return isWord(cell) && !isNearlyNumber(cell);
}

/** Whether a column's name stands for a row's label, perhaps as R rewrote it. */
export function namesAgree(label: string = "", name: string = ""): boolean {
  if (label === "") return false;
  if (label.length > LIMITS.nameBytes) return label === name;
  if (label === name || fold(label) === fold(name)) return true;
  // R turns "E coli" into "E.coli", "12" into "X12", and "if" into "if.".
  const dotted = label.replace(/[^\p{L}\p{N}_]/gu, ".");
  return [dotted, `X${dotted}`, `${dotted}.`].includes(name);
}

/**
 * Whether a header only numbers its columns. R writes V1, V2 and so on. Papers
 * write 1, 2 and so on, which counts only if the rows' labels are words.
 */
export function arePlaceholders(
  names: readonly string[],
  firstLabel: string = "",
): boolean {
  const from = names[0] === "0" ? 0 : 1;
  const areFromR = names.every((name, at) => name === `V${at + 1}`);
  const areNumbers = names.every((name, at) => name === `${from + at}`);
  return names.length > 0 && (areFromR || (areNumbers && isWord(firstLabel)));
}
