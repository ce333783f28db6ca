/**
 * Keeps a gradebook's marks the same in the sheet that `--format sheet` writes.
 *
 * What `1,125` means depends on the separator and the other cells. The sheet
 * has commas for separators, and decimal points in its new `gap` column, so
 * next week the same cell could be read as another number. Such a mark is
 * written in whichever way keeps its value: `1.125`, `1125` or `1,125`. Every
 * other cell stays as it is.
 */
import { InputError } from "../../input_error.ts";
import { type NumberNormalizer, numberStyle } from "../table/decimal_mark.ts";
import { SAMPLE_ROWS } from "../table/table.ts";
import { bareMark } from "./words.ts";

/** Only a mark with three digits after its one point or comma can have two readings. */
const TWO_READINGS = /^\D?\d{1,3}[.,]\d{3}\D*$/;

/**
 * The `rows` of a sheet, header first, with each mark under `subjects` written so
 * that it reads as it did by the gradebook's `normalizeNumber`. O(cells).
 */
export function* withUnambiguousMarks(
  rows: Iterable<readonly string[]>,
  subjects: readonly number[],
  normalizeNumber: NumberNormalizer,
): Generator<readonly string[]> {
  const rest = Iterator.from(rows);
  // A reader decides what points and commas mean from the first rows alone.
  const head: (readonly string[])[] = [];
  while (head.length < SAMPLE_ROWS) {
    const { done, value } = rest.next();
    if (done) break;
    head.push(value);
  }
  // Marks with two readings have no say in that, so respelling them cannot change it.
  const nextWeek = numberStyle(head.flat(), ",").normalizeNumber;
  const mendedMark = (cell: string): string => {
    const mark = valueOf(cell, normalizeNumber);
    const others = [".", "", ","].map((point) => cell.replace(/[.,]/, point));
    return [cell, ...others].find((one) => valueOf(one, nextWeek) === mark) ??
      cell;
  };
  const mended = (cells: readonly string[]): string[] =>
    cells.map((cell, column) =>
      subjects.includes(column) && TWO_READINGS.test(cell)
        ? mendedMark(cell)
        : cell
    );
  yield head[0];
  yield* head.slice(1).map(mended);
  yield* rest.map(mended);
}

/** NaN for a cell that is no mark, or is refused. */
function valueOf(cell: string, normalizeNumber: NumberNormalizer): number {
  try {
    return Number(normalizeNumber(bareMark(cell)));
  } catch (error) {
    if (error instanceof InputError) return NaN;
    throw error;
  }
}
