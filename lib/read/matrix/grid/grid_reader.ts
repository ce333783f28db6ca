/** Reads a square or a triangle from a table, strictly, by one placement. */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import {
  columnsOf,
  emptyRow,
  type Row,
  type RowSink,
} from "../../../island/matrix.ts";
import { grouped, plural, quote } from "../../../wording.ts";
import { isMissing } from "../../numbers.ts";
import type { NumberReader } from "../../table/decimal_mark.ts";
import type { TableReader, TableRow, TableText } from "../../table/table.ts";
import { setCell, startRow } from "../distances.ts";
import { arePlaceholders, namesAgree, type Placement } from "./placement.ts";
import { readPlainRow, type Span } from "./plain_row.ts";

/** The rows stream in O(n) memory, unless only their end tells the size. */
export class GridReader<Result> implements TableReader<Result> {
  readonly firstLine: number;
  /** How many cells of the row in hand have passed, its label among them. */
  cellsTaken: number = 0;
  readonly #placement: Placement;
  readonly #plainNumber: NumberReader;
  readonly #labels: Labels = new Labels();
  /** The header's names, if the labels must agree with them. */
  readonly #names: readonly string[];
  readonly #row: Row;
  readonly #sink: RowSink<Result>;
  #leaf: number = 0;

  /** `start` is given the labels, and `room` must be the size if that is known. */
  constructor(
    placement: Placement,
    plainNumber: NumberReader,
    room: number,
    start: (labels?: readonly string[]) => RowSink<Result>,
  ) {
    const { header, labels, names, first, indent, lacksTip, headerLine } =
      placement;
    // The first row of such a triangle may count up by chance.
    const mayBeRow = placement.isFlush && !placement.diagonal &&
      Boolean(placement.corner);
    const isNameless = labels && !lacksTip &&
      arePlaceholders(names, mayBeRow ? "" : first?.cells[indent]);
    this.firstLine = placement.firstLine;
    this.#placement = placement;
    this.#plainNumber = plainNumber;
    this.#names = isNameless ? [] : names;
    this.#row = emptyRow(room);
    if (!labels) {
      for (const name of names) {
        this.#labels.add(name, headerLine);
      }
    }
    this.#sink = start(header || labels ? this.#labels.list : undefined);
    if (lacksTip) this.#addTip();
  }

  read({ cells, width, line }: TableRow): void {
    const { labels, indent, part, isFlush } = this.#placement;
    const [row, leaf] = [this.#row, this.#leaf];
    const [zero, from, to] = this.#span();
    this.#requireWidth({ cells, width, line });
    startRow(row, leaf, line);
    if (labels) this.#addLabel(cells[indent] ?? "");
    for (let column = from; column < to; column++) {
      this.cellsTaken = 1 + zero + column;
      const cell = cells[zero + column] ?? "";
      if (column === leaf && cell === "" && part !== "square" && !isFlush) {
        throw unexpected(
          "a row that is cut short",
          "it to reach the diagonal",
          line,
        );
      }
      setCell(
        row,
        leaf,
        column,
        this.#plainNumber(cell, line),
        line,
        this.#names,
      );
    }
    this.#addRow();
  }

  readLine(text: TableText): boolean {
    if (this.#leaf === this.#row.cells.length) return false;
    startRow(this.#row, this.#leaf, text.scanner.line);
    const label = readPlainRow(
      text,
      this.#placement,
      this.#span(),
      this.#row,
      this.#leaf,
    );
    if (label === undefined) return false;
    if (this.#placement.labels) this.#addLabel(label);
    this.#addRow();
    return true;
  }

  finish(): Result {
    const { part, header, labels, names, size = names.length } =
      this.#placement;
    const isNamed = !labels || header && this.#names.length > 0;
    if (part === "upper" && this.#leaf + 1 === size && isNamed) this.#addTip();
    if (this.#leaf >= size) return this.#sink.finish();
    const found = `the end of the input after ${plural(this.#leaf, "row")}`;
    throw unexpected(
      found,
      `${size} rows, one a column`,
      this.#row.line ?? this.#placement.headerLine,
    );
  }

  #span(): Span {
    const { indent, labels, isFlush } = this.#placement;
    const [from, to] = columnsOf(
      this.#placement,
      this.#leaf,
      this.#row.cells.length,
    );
    return [indent + +labels - (isFlush ? from : 0), from, to];
  }

  /** The row reaches its last distance, and holds nothing outside its part. */
  #requireWidth({ cells, width, line }: TableRow): void {
    const { labels, indent, part, isNumbered, size } = this.#placement;
    const [zero, from, to] = this.#span();
    const room = this.#row.cells.length;
    if (this.#leaf === room) {
      const wanted = size
        ? `only ${size} rows, one a column`
        : `no more than the limit of ${grouped(room)}`;
      throw unexpected(`an extra row, ${quote(cells.join(" "))}`, wanted, line);
    }
    const isShort = from < to &&
      width < zero + to - +(part === "square" && this.#leaf === to - 1);
    if (isShort || (size !== undefined && cells.length > zero + room)) {
      const count = Math.max(0, (isShort ? width : cells.length) - zero - from);
      const found = `${isShort ? "a row that is cut short, with " : ""}${
        plural(count, "distance")
      }`;
      throw unexpected(found, String(to - from), line);
    }
    const outside = cells.findIndex((cell, at) =>
      at < indent
        ? cell !== "" && !isNumbered
        : at >= indent + +labels && (at < zero + from || at >= zero + to) &&
          !isMissing(cell)
    );
    if (outside < 0) return;
    const found = `${quote(cells[outside])} in column ${
      outside + 1
    } of the table`;
    throw unexpected(
      found,
      `nothing outside the ${part}${part === "square" ? "" : " triangle"}`,
      line,
    );
  }

  /** The row at the tip of a triangle has no distances, and may be left out. */
  #addTip(): void {
    startRow(this.#row, this.#leaf, this.#placement.headerLine);
    if (this.#placement.labels) this.#addLabel(this.#names[this.#leaf] ?? "");
    this.#addRow();
  }

  #addLabel(label: string): void {
    const name = this.#names[this.#leaf];
    const { line } = this.#row;
    if (name !== undefined && !namesAgree(label, name)) {
      const wanted = `${quote(name)}, the label of column ${this.#leaf + 1}`;
      throw unexpected(`the row label ${quote(label)}`, wanted, line);
    }
    this.#labels.add(label, line);
  }

  #addRow(): void {
    this.#leaf++;
    this.cellsTaken = 0;
    this.#sink.add(this.#row);
  }
}
