/**
 * Reads a square or a triangle from a table, strictly, by one placement. A row
 * comes either as cells, to `read`, or as bytes, to the fast path `readLine`.
 *
 * A row's label and cells are checked before its width, so that every layout
 * gives the same message for a mistyped cell.
 */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import { emptyRow, type Row, type RowSink } from "../../../island/matrix.ts";
import { grouped, plural, quote } from "../../../wording.ts";
import type { TableReader, TableRow, TableText } from "../../table/table.ts";
import { type CellParser, startRow } from "../distances.ts";
import { namesAgree } from "./names.ts";
import type { Placement } from "./placement.ts";
import { readPlainRow } from "./plain_row.ts";
import { requireNothingOutside, requireWidth, spanOf } from "./span.ts";

/** Hands each row on as it is read, in O(n) memory. */
export class GridReader<Result> implements TableReader<Result> {
  readonly firstLine: number;
  readonly #placement: Placement;
  readonly #parser: CellParser;
  /** Those so far, from the rows' labels or else from the header. */
  readonly #sampleNames: Labels = new Labels();
  /** The header's names, if the labels must agree with them. */
  readonly #expectedLabels: readonly string[];
  readonly #row: Row;
  readonly #sink: RowSink<Result>;
  #rowsRead: number = 0;

  /**
   * `capacity` is the number of samples or, if that is unknown, the most that
   * there may be. `start` is called at once, with a list of names that grows as
   * the rows are read.
   */
  constructor(
    placement: Placement,
    parser: CellParser,
    capacity: number,
    start: (sampleNames?: readonly string[]) => RowSink<Result>,
  ) {
    const { header, labels, names, topLine } = placement;
    this.firstLine = header ? topLine + 1 : topLine;
    this.#placement = placement;
    this.#parser = parser;
    this.#expectedLabels = placement.hasPlaceholders ? [] : names;
    this.#row = emptyRow(capacity);
    if (!labels) names.forEach((name) => this.#sampleNames.add(name, topLine));
    this.#sink = start(header || labels ? this.#sampleNames.list : undefined);
    if (placement.lacksFirstRow) this.#addEmptyRow();
  }

  read(written: TableRow): void {
    const placement = this.#placement;
    const { cells, line } = written;
    this.#refuseExtraRow(written);
    startRow(this.#row, this.#rowsRead, line);
    if (placement.labels) this.#addLabel(cells[placement.labelColumn] ?? "");
    const span = spanOf(placement, this.#row);
    for (let column = span.from; column < span.to; column++) {
      const cell = cells[column + span.shift] ?? "";
      this.#parser.set(this.#row, column, cell, line, this.#expectedLabels);
    }
    requireWidth(written, span, placement);
    requireNothingOutside(written, span, placement, this.#parser);
    this.#addRow();
  }

  readLine(text: TableText): boolean {
    const row = this.#row;
    if (this.#rowsRead === row.cells.length) return false;
    startRow(row, this.#rowsRead, text.scanner.line);
    const label = readPlainRow(text, this.#parser, this.#placement, row);
    if (label === undefined) return false;
    if (this.#placement.labels) this.#addLabel(label);
    this.#addRow();
    return true;
  }

  finish(): Result {
    const { part, labels, names, topLine } = this.#placement;
    const size = this.#placement.size ?? names.length;
    // An upper triangle may leave out its last row, unless only that row's
    // label could name the last sample.
    const isLastNamed = !labels || this.#expectedLabels.length > 0;
    if (part === "upper" && this.#rowsRead === size - 1 && isLastNamed) {
      this.#addEmptyRow();
    }
    if (this.#rowsRead >= size) return this.#sink.finish();
    throw unexpected(
      `the end of the input after ${plural(this.#rowsRead, "row")}`,
      `${size} rows, one a column`,
      this.#row.line ?? topLine,
    );
  }

  #refuseExtraRow({ cells, line }: TableRow): void {
    const { header, size } = this.#placement;
    const capacity = this.#row.cells.length;
    if (this.#rowsRead < capacity) return;
    const wanted = header || size !== undefined
      ? `only ${plural(capacity, "row")}, one a column`
      : `no more than the limit of ${grouped(capacity)}`;
    throw unexpected(`an extra row, ${quote(cells.join(" "))}`, wanted, line);
  }

  /** The first row of a lower triangle and the last of an upper one have no distances, and may be left out. */
  #addEmptyRow(): void {
    const { labels, topLine } = this.#placement;
    startRow(this.#row, this.#rowsRead, topLine);
    if (labels) this.#addLabel(this.#expectedLabels[this.#rowsRead] ?? "");
    this.#addRow();
  }

  #addLabel(label: string): void {
    const { index, line } = this.#row;
    const name = this.#expectedLabels[index];
    if (label !== "" && name !== undefined && !namesAgree(label, name)) {
      const wanted = `${quote(name)}, the label of column ${index + 1}`;
      throw unexpected(`the row label ${quote(label)}`, wanted, line);
    }
    this.#sampleNames.add(label, line);
  }

  #addRow(): void {
    this.#rowsRead++;
    this.#sink.add(this.#row);
  }
}
