/** Reads a square or a triangle from a table, once its frame is known. */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import type { Matrix, Sizes } from "../../../island/matrix.ts";
import { LIMITS } from "../../../limits.ts";
import { counted, quote } from "../../../wording.ts";
import { checkedCount, isMissing } from "../../numbers.ts";
import type { Table, TableRow } from "../../table/table.ts";
import {
  type DraftRow,
  draftRow,
  setCell,
  startRow,
  wholeRows,
} from "../distances.ts";
import { type HeldRow, replay } from "../held.ts";
import { columnsOf } from "../shape.ts";
import {
  arePlaceholders,
  firstColumn,
  type Frame,
  labelsAgree,
} from "./frame.ts";
import { readPlainLine } from "./plain_line.ts";

/** The rows stream in O(n) memory, unless only their end tells the size. */
export async function readGrid(
  table: Table,
  frame: Frame,
  [least, most]: Sizes,
): Promise<Matrix> {
  const { layout, header, hasRowLabels } = frame;
  const line = header?.line ?? frame.line;
  const checked = (size: number): number =>
    checkedCount(size, "columns of distances", [least, most], line);
  const room = frame.size === undefined
    ? LIMITS.heldCountries
    : checked(frame.size);
  const columnLabels = new Labels();
  for (const label of header?.labels ?? []) columnLabels.add(label, line);
  const reader = new GridReader(table, frame, room);
  const labels = hasRowLabels
    ? reader.labels.list
    : header && columnLabels.list;
  const rows = wholeRows(reader.rows(), labels);
  if (frame.size !== undefined) return { size: room, layout, labels, rows };

  const held: HeldRow[] = [];
  for await (const { cells, line } of rows) {
    held.push({ cells: cells.slice(0, held.length + 1), first: 0, line });
  }
  if (held.length < columnLabels.list.length) {
    throw tooFewRows(held.length, columnLabels.list.length, line);
  }
  return { size: checked(held.length), layout, labels, rows: replay(held) };
}

class GridReader {
  readonly labels: Labels = new Labels();
  readonly #table: Table;
  readonly #frame: Frame;
  readonly #row: DraftRow;
  readonly #names: readonly string[] | undefined;
  #index: number = 0;

  constructor(table: Table, frame: Frame, room: number) {
    const labels = frame.header?.labels;
    this.#table = table;
    this.#frame = frame;
    this.#row = draftRow(room);
    this.#names = labels && !arePlaceholders(labels) ? labels : undefined;
  }

  async *rows(): AsyncGenerator<DraftRow> {
    const { head, rest, text } = this.#table;
    const { size, layout, header, lacksFirstRow, line: first } = this.#frame;
    const row = this.#row;
    if (lacksFirstRow) yield this.#unwritten();
    for (const one of head) if (one.line >= first) yield this.#read(one);
    if (text === undefined) {
      for await (const block of rest) {
        for (const one of block) yield this.#read(one);
      }
    }
    while (text && await text.scanner.awaitLine()) {
      startRow(row, this.#index, text.scanner.line);
      const label = this.#index < row.cells.length
        ? readPlainLine(text, this.#frame, row)
        : undefined;
      if (label !== undefined) yield this.#labelled(label);
      else for (const one of await text.takeRows()) yield this.#read(one);
    }
    const isNamed = header !== undefined || !this.#frame.hasRowLabels;
    if (layout === "upper" && this.#index + 1 === size && isNamed) {
      yield this.#unwritten();
    }
    if (size !== undefined && this.#index < size) {
      throw tooFewRows(this.#index, size, row.line ?? header?.line);
    }
  }

  /** The row at the tip of a triangle has no distances, and may be left out. */
  #unwritten(): DraftRow {
    const { header } = this.#frame;
    startRow(this.#row, this.#index, header?.line);
    return this.#labelled(header?.labels[this.#index] ?? "");
  }

  #read({ cells: all, line }: TableRow): DraftRow {
    const { layout, indent, hasRowLabels, size } = this.#frame;
    const [row, index] = [this.#row, this.#index];
    const cells = all.slice(Math.min(indent, all.findIndex(Boolean)));
    if (index === row.cells.length) {
      const wanted = size
        ? `only ${size} rows, one a column`
        : `no more than the limit of ${index}`;
      throw unexpected(`an extra row, ${quote(cells.join(" "))}`, wanted, line);
    }
    startRow(row, index, line);
    this.#labelled(hasRowLabels ? cells.shift() ?? "" : "");
    const first = firstColumn(this.#frame, index);
    const room = row.cells.length - first;
    if (cells.length > room) {
      throw unexpected(`${cells.length} distances`, String(room), line);
    }
    const shape = { layout, hasDiagonal: true };
    const [from, to] = columnsOf(shape, index, row.cells.length);
    for (
      let column = first;
      column < Math.max(to, first + cells.length);
      column++
    ) {
      const cell = cells[column - first] ?? "";
      if (column >= from && column < to) {
        const text = this.#table.plainNumber(cell, line);
        setCell(row, column, text, line, this.#names);
      } else if (!isMissing(cell)) {
        const found = `${quote(cell)} in column ${column + 1}`;
        throw unexpected(found, `nothing outside the ${layout} triangle`, line);
      }
    }
    return row;
  }

  /** Counts the row, and holds its label to the header. */
  #labelled(label: string): DraftRow {
    const index = this.#index++;
    if (!this.#frame.hasRowLabels) return this.#row;
    const name = this.#names?.[index];
    this.labels.add(label, this.#row.line);
    if (name === undefined || labelsAgree(label, name)) return this.#row;
    throw unexpected(
      `the row label ${quote(label)}`,
      `${quote(name)}, the label of column ${index + 1}`,
      this.#row.line,
    );
  }
}

function tooFewRows(rows: number, size: number, line?: number): Error {
  const found = `the end of the input after ${counted(rows, "row")}`;
  return unexpected(found, `${size} rows, one a column`, line);
}
