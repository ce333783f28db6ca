/**
 * Reads a square or a triangle from a table, strictly, by one placement. A row
 * comes either as cells, to `read`, or as bytes, to the fast path `readLine`.
 *
 * Columns are counted in two ways. The row `b,3,0,5` holds the matrix's columns
 * `[0, 3)` in the table's columns `[1, 4)`, so its span has a `shift` of 1.
 *
 * A row's label and cells are checked before its width, so that every layout
 * gives the same message for a mistyped cell.
 */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import {
  columnsOf,
  emptyRow,
  type Row,
  type RowSink,
} from "../../../island/matrix.ts";
import { option } from "../../../options.ts";
import { grouped, plural, quote } from "../../../wording.ts";
import type { TableReader, TableRow, TableText } from "../../table/table.ts";
import { type CellParser, startRow } from "../distances.ts";
import { nameOfLayout } from "../layout/layout.ts";
import { namesAgree } from "./names.ts";
import type { Placement } from "./placement.ts";
import { readPlainRow, type Span } from "./plain_row.ts";

/** Hands each row on as it is read, in O(n) memory. */
export class GridReader<Result> implements TableReader<Result> {
  readonly firstLine: number;
  readonly #placement: Placement;
  readonly #parser: CellParser;
  /**
   * The samples' names so far, from the rows' labels or else from the header.
   */
  readonly #labels: Labels = new Labels();
  /** The header's names, if the labels must agree with them. */
  readonly #headerNames: readonly string[];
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
    start: (labels?: readonly string[]) => RowSink<Result>,
  ) {
    const { header, labels, names, topLine } = placement;
    this.firstLine = header ? topLine + 1 : topLine;
    this.#placement = placement;
    this.#parser = parser;
    this.#headerNames = placement.hasPlaceholders ? [] : names;
    this.#row = emptyRow(capacity);
    if (!labels) names.forEach((name) => this.#labels.add(name, topLine));
    this.#sink = start(header || labels ? this.#labels.list : undefined);
    if (placement.lacksFirstRow) this.#addEmptyRow();
  }

  read(written: TableRow): void {
    const { labels, labelColumn } = this.#placement;
    const { cells, line } = written;
    this.#refuseExtraRow(written);
    startRow(this.#row, this.#rowsRead, line);
    if (labels) this.#addLabel(cells[labelColumn] ?? "");
    const { from, to, shift } = this.#span();
    for (let column = from; column < to; column++) {
      const cell = cells[column + shift] ?? "";
      this.#parser.set(this.#row, column, cell, line, this.#headerNames);
    }
    this.#requireWidth(written);
    this.#requireNothingOutside(written);
    this.#addRow();
  }

  readLine(text: TableText): boolean {
    const row = this.#row;
    if (this.#rowsRead === row.cells.length) return false;
    startRow(row, this.#rowsRead, text.scanner.line);
    const placement = this.#placement;
    const label = readPlainRow(
      text,
      this.#parser,
      placement,
      this.#span(),
      row,
    );
    if (label === undefined) return false;
    if (placement.labels) this.#addLabel(label);
    this.#addRow();
    return true;
  }

  finish(): Result {
    const { part, labels, names, topLine } = this.#placement;
    const size = this.#placement.size ?? names.length;
    // An upper triangle may leave out its last row, unless only that row's
    // label could name the last sample.
    const isLastNamed = !labels || this.#headerNames.length > 0;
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

  /** Where the distances of the current row stand. */
  #span(): Span {
    const placement = this.#placement;
    const capacity = this.#row.cells.length;
    const [from, to] = columnsOf(placement, this.#rowsRead, capacity);
    const shift = placement.firstColumn - (placement.isFlush ? from : 0);
    return { from, to, shift };
  }

  #refuseExtraRow({ cells, line }: TableRow): void {
    const { header, size } = this.#placement;
    const capacity = this.#row.cells.length;
    if (this.#rowsRead < capacity) return;
    const wanted = header || size !== undefined
      ? `only ${capacity} rows, one a column`
      : `no more than the limit of ${grouped(capacity)}`;
    throw unexpected(`an extra row, ${quote(cells.join(" "))}`, wanted, line);
  }

  /** The row must reach its last distance, and end within the matrix. */
  #requireWidth({ cells, width, line }: TableRow): void {
    const { part, diagonal, isFlush, size } = this.#placement;
    const { from, to, shift } = this.#span();
    const { index } = this.#row;
    const counted = (end: number): string =>
      plural(Math.max(0, end - shift - from), "distance");
    // The very last cell of a square is its diagonal, which may be left off.
    const end = part === "square" && index === to - 1 ? to - 1 : to;
    if (from < to && width < end + shift) {
      const found = `a row that is cut short, with ${counted(width)}`;
      throw unexpected(found, String(to - from), line);
    }
    if (size !== undefined && cells.length > size + shift) {
      throw unexpected(counted(cells.length), String(to - from), line);
    }
    if (part !== "square" && diagonal && !isFlush && !cells[index + shift]) {
      const found = "a row that is cut short";
      throw unexpected(found, "it to reach the diagonal", line);
    }
  }

  /**
   * The margin must be empty, and a triangle's other half must hold only
   * missing cells.
   */
  #requireNothingOutside({ cells, line }: TableRow): void {
    const placement = this.#placement;
    const { part, margin, firstColumn } = placement;
    const { from, to, shift } = this.#span();
    const outside = cells.findIndex((cell, at) => {
      if (at < margin) return cell !== "";
      const isInPart = at >= from + shift && at < to + shift;
      return at >= firstColumn && !isInPart && !this.#parser.isMissing(cell);
    });
    if (outside < 0) return;
    const square = { ...placement, part: "square", diagonal: true } as const;
    const [first, second] = placement.body;
    const advice = second && first.width === second.width
      ? `; ${option("layout", nameOfLayout(square))} reads a square`
      : "";
    const wanted = outside < margin
      ? "nothing to the left of the table"
      : `nothing outside the ${part} triangle${advice}`;
    const found = `${quote(cells[outside])} in column ${
      outside + 1
    } of the table`;
    throw unexpected(found, wanted, line);
  }

  /** The first row of a lower triangle and the last of an upper one have no distances, and may be left out. */
  #addEmptyRow(): void {
    const { labels, topLine } = this.#placement;
    startRow(this.#row, this.#rowsRead, topLine);
    if (labels) this.#addLabel(this.#headerNames[this.#rowsRead] ?? "");
    this.#addRow();
  }

  #addLabel(label: string): void {
    const { index, line } = this.#row;
    const name = this.#headerNames[index];
    if (label !== "" && name !== undefined && !namesAgree(label, name)) {
      const wanted = `${quote(name)}, the label of column ${index + 1}`;
      throw unexpected(`the row label ${quote(label)}`, wanted, line);
    }
    this.#labels.add(label, line);
  }

  #addRow(): void {
    this.#rowsRead++;
    this.#sink.add(this.#row);
  }
}
