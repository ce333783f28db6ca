/**
 * Reads an interleaved matrix, in which each line is a label and the next few
 * cells of that row. No row need be whole before the last lines, so all are held.
 *
 *     a 0 3
 *     b 3 0
 *     c 4 5
 *     a 4
 *     b 5
 *     c 0;
 */
import { unexpected } from "../../../input_error.ts";
import type { Labels } from "../../../island/labels.ts";
import { columnsOf, emptyRow, type Row } from "../../../island/matrix.ts";
import type { HeldRow } from "../../../island/prepare/held_rows.ts";
import { quote } from "../../../wording.ts";
import { startRow } from "../distances.ts";
import {
  endsEarly,
  type MatrixStyle,
  type MatrixText,
  readCells,
} from "./cells.ts";

/** A row of which some lines have been read. */
interface PartialRow extends HeldRow {
  /** The column that its next line starts with. */
  nextColumn: number;
}

/** Reads the rows up to the semicolon, and adds their names to `labels`. O(n²) memory. */
export async function readInterleaved(
  text: MatrixText,
  labels: Labels,
): Promise<HeldRow[]> {
  const { tokens, style, style: { size } } = text;
  if (!style.labels) {
    const wanted = "a label on each line, to show whose cells it holds";
    throw unexpected("INTERLEAVE with NOLABELS", wanted, tokens.scanner.line);
  }
  const byName = new Map<string, PartialRow>();
  const lineCells = emptyRow(size);
  for (let name; (name = await tokens.next()) !== undefined;) {
    const { line } = tokens.scanner;
    let row = byName.get(name);
    if (row === undefined) {
      if (byName.size === size) {
        throw unexpected(quote(name), `only ${size} rows`, line);
      }
      labels.add(name, line);
      row = emptyPartialRow(style, byName.size, line);
      byName.set(name, row);
    }
    startRow(lineCells, row.index, line);
    // Reading one cell past the matrix shows a line that has too many.
    const reached = await readCells(text, lineCells, row.nextColumn, size + 1);
    const [first, end] = columnsOf(style, row.index, size);
    if (reached > end) {
      const found = `too many distances for ${quote(name)}`;
      throw unexpected(found, `${end - first}`, line);
    }
    extend(row, lineCells, reached);
  }
  const rows = [...byName.values()];
  for (const { index, nextColumn } of rows) {
    const [, end] = columnsOf(style, index, size);
    if (nextColumn < end) throw endsEarly(text, index, labels.list);
  }
  if (rows.length < size) throw endsEarly(text, rows.length, labels.list);
  return rows;
}

function emptyPartialRow(
  { part, diagonal, size }: MatrixStyle,
  index: number,
  line: number,
): PartialRow {
  const [nextColumn] = columnsOf({ part, diagonal }, index, size);
  // A held row has a cell for its diagonal, even if the file has none.
  const [first, end] = columnsOf({ part, diagonal: true }, index, size);
  const row = emptyRow(end - first);
  row.cells[index - first] = NaN;
  return { ...row, index, line, first, nextColumn };
}

/** Adds the cells that `row` has from the partial row's next column to `end`. */
function extend(partial: PartialRow, row: Row, end: number): void {
  const { nextColumn, first } = partial;
  partial.cells.set(row.cells.subarray(nextColumn, end), nextColumn - first);
  partial.nextColumn = end;
  partial.hasOnlyIntegers &&= row.hasOnlyIntegers;
  partial.hasOnlyDistances &&= row.hasOnlyDistances;
  partial.missingAs ??= row.missingAs;
}
