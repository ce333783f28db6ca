/**
 * A triangle with no diagonal is still a triangle without its first row or
 * column. So numbers there could be labels or distances, and so could numbers
 * with a word among them, which a slip may have made.
 */
import { InputError } from "../../../input_error.ts";
import { quote } from "../../../wording.ts";
import { isMissing } from "../../numbers.ts";
import { isNumeric } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import type { Frame } from "./frame.ts";

/** Refuses a frame that may have taken the one for the other. O(sample). */
export function requireOneReading(
  frame: Frame,
  sample: readonly TableRow[],
): void {
  const { layout, header, hasRowLabels, indent, shift, line } = frame;
  const rows = sample.filter((row) => row.line >= line).map(({ cells }) =>
    cells.slice(indent)
  );
  const column = rows.map(([first]) => first);
  const diagonal = rows[0][+hasRowLabels];
  const lacksDiagonal = shift === 1 || isMissing(diagonal ?? "");
  if (!lacksDiagonal || (header && hasRowLabels)) return;
  if (header) {
    if (layout === "upper" && isSpoilt(header.labels)) {
      throw doubt("row", header.labels, header.line);
    }
  } else if (hasRowLabels) {
    const isFlush = shift === 1 || diagonal === undefined;
    const isDoubtful = column.every(isNumeric)
      ? isFlush
      : (isFlush || layout === "lower") && isSpoilt(column);
    if (isDoubtful) throw doubt("column", column, line);
  } else if (shift === 1) {
    if (countsUp(column)) throw doubt("column", column, line);
    if (countsUp(rows[0])) throw doubt("row", rows[0], line);
  }
}

/** Mostly numbers, but not all. */
function isSpoilt(cells: readonly string[]): boolean {
  const numbers = cells.filter(isNumeric).length;
  return numbers < cells.length && 2 * numbers > cells.length;
}

/** As 1, 2, 3 and so on do. */
function countsUp(cells: readonly string[]): boolean {
  return cells.length > 2 &&
    cells.every((cell, at) => cell === `${Number(cells[0]) + at}`);
}

function doubt(
  side: "row" | "column",
  cells: readonly string[],
  line: number,
): InputError {
  const word = cells.find((cell) => !isNumeric(cell));
  const add = word === undefined
    ? "Add"
    : `Mend ${quote(word)} if it is a slip. Else add`;
  const other = side === "row" ? "row labels" : "a header";
  return new InputError(
    `cannot tell whether this triangle's first ${side} holds labels or ` +
      `distances. ${add} ${other}, or the zeros of the diagonal.`,
    line,
  );
}
