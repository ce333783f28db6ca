/** What surrounds the distances in a table, and the tests that find it. */
import type { Layout } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import { fold, typed } from "../../table/fold.ts";
import { isMissing } from "../../numbers.ts";
import { isNumeric } from "../../table/decimal_mark.ts";

/** Where the distances are. */
export interface Frame {
  readonly layout: Layout;
  /** The line of the first row of distances, or later if there is none. */
  readonly line: number;
  /** Empty columns on the left. */
  readonly indent: number;
  /** Unknown for a lower triangle without a header. */
  readonly size?: number;
  readonly header?: { readonly labels: string[]; readonly line: number };
  readonly hasRowLabels: boolean;
  /** Whether a triangle's header has a cell above the row labels that is no number. */
  readonly hasCorner?: boolean;
  /** If an upper triangle's rows are flush left, how far past the diagonal they start. */
  readonly shift?: 0 | 1;
  /** Whether a lower triangle leaves out its first row, which has no cells. */
  readonly lacksFirstRow?: boolean;
}

/** The column of the matrix that a row's first cell is in. */
export function firstColumn(
  { shift }: Pick<Frame, "shift">,
  index: number,
): number {
  return shift === undefined ? 0 : index + shift;
}

/** Whether a column's label stands for a row's, perhaps as R rewrote it. */
export function labelsAgree(row: string, column: string): boolean {
  if (fold(row) === fold(column)) return true;
  if (row.length > LIMITS.nameBytes) return false;
  const dotted = row.replace(/[^\p{L}\p{N}_]/gu, ".");
  return [dotted, `X${dotted}`, `${dotted}.`].includes(column);
}

/** R calls columns that have no names V1, V2 and so on. */
export function arePlaceholders(labels: readonly string[]): boolean {
  return labels.every((label, index) => label === `V${index + 1}`);
}

/**
 * Whether the cell is neither a number nor a way to write none. An unseen
 * character spoils a number, but must not turn its row into a labelled one.
 */
export function isWord(cell: string): boolean {
  return !isNumeric(cell) && !isMissing(cell) && !isNumeric(typed(cell));
}

/** The cell's number under either decimal mark, or NaN. */
export function valueOf(cell: string = ""): number {
  return isNumeric(cell) ? Number(cell.replace(",", ".")) : NaN;
}

/** Whether the cell may be the diagonal's first 0, even with a slip after it. */
export function mayBeZero(cell: string): boolean {
  return /^0(?:[.,]0+)?\D?$/.test(cell);
}
