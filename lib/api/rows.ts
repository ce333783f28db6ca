/**
 * Turns a caller's rows into a `Table` of text, which is then read as a file's
 * would be.
 */
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import {
  addRow,
  heldTable,
  type Table,
  type TableRow,
  tooWide,
} from "../read/table/table.ts";
import { describe } from "../wording.ts";

/**
 * A table as a CSV or workbook library gives it. A cell is a string or a
 * number, or null or undefined if it is empty. Dates and booleans count as text.
 */
export type Rows = Iterable<ArrayLike<unknown> | null | undefined>;

/** Row k is line k, from 1. Refuses what is no table. */
export function tableOf(rows: Rows, skip: number = 0): Table {
  if (typeof rows === "string" || !(Symbol.iterator in Object(rows))) {
    throw unexpected(describe(rows), "an array of rows");
  }
  if (!(Number.isInteger(skip) && skip >= 0)) {
    throw unexpected(describe(skip), "a whole number for skip");
  }
  const kept: TableRow[] = [];
  let [line, widest] = [0, 0];
  /** A true number such as 7.125 shows that a point is a decimal mark. */
  let hasFractions = false;
  for (const row of rows) {
    line++;
    if (line <= skip || row === null || row === undefined) continue;
    if (typeof row !== "object" || !Number.isInteger(row.length)) {
      throw unexpected(describe(row), "a row, as an array of cells", line);
    }
    if (row.length > LIMITS.tableColumns) throw tooWide(line);
    widest = Math.max(widest, row.length);
    hasFractions ||= Array.prototype.some.call(row, isFraction);
    // A workbook library leaves the empty cells off the end of a row.
    addRow(kept, Array.from(row, (cell) => textOf(cell, line)), line, widest);
  }
  return heldTable(kept, hasFractions);
}

function isFraction(cell: unknown): boolean {
  return Number.isFinite(cell) && !Number.isInteger(cell);
}

function textOf(cell: unknown, line: number): string {
  if (cell instanceof Date) return cell.toJSON() ?? "";
  if (cell === null || cell === undefined) return "";
  if (!["object", "function", "symbol"].includes(typeof cell)) {
    return String(cell);
  }
  throw unexpected(describe(cell), "a string or a number in each cell", line);
}
