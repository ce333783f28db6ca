/**
 * Reads the cells after `MATRIX`, up to its semicolon. Usually each row comes
 * whole, and line breaks mean nothing. In an interleaved matrix each line is a
 * label and the next few cells of that row:
 *
 *     a 0 3
 *     b 3 0
 *     c 4 5
 *     a 4
 *     b 5
 *     c 0;
 */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import {
  columnsOf,
  emptyRow,
  type MatrixJob,
  type Row,
  type RowSink,
} from "../../../island/matrix.ts";
import { type HeldRow, replay } from "../../../island/prepare/held_rows.ts";
import { plural, quote } from "../../../wording.ts";
import { CellParser, readSpacedCells, startRow } from "../distances.ts";
import type { Layout } from "../layout/layout.ts";
import type { Tokens } from "./tokens.ts";

/** What the block's `FORMAT` says. */
export interface MatrixStyle extends Pick<Layout, "part" | "diagonal"> {
  readonly hasLabels: boolean;
  readonly isInterleaved: boolean;
  /** The file's own sign for a missing cell, in lower case. */
  readonly missing?: string;
}

/**
 * Reads the matrix for the job. The word `MATRIX` must just have been read.
 * `taxa` name the rows if they have no labels of their own. Memory is O(n), or
 * O(n²) if the rows are interleaved.
 */
export async function readMatrixCommand<Result>(
  tokens: Tokens,
  size: number,
  style: MatrixStyle,
  job: MatrixJob<Result>,
  taxa?: readonly string[],
): Promise<Result> {
  const { line } = tokens.scanner;
  if (!style.hasLabels && taxa && taxa.length !== size) {
    throw unexpected(
      plural(taxa.length, "label"),
      `${size} for the rows`,
      line,
    );
  }
  const reader = new CellReader(tokens, size, style, new CellParser(job));
  const labels = style.hasLabels ? reader.labels.list : taxa;
  const start = (): RowSink<Result> =>
    job.start({ size, part: style.part, labels });
  if (style.isInterleaved) {
    return replay(await reader.interleavedRows(), start());
  }
  const sink = start();
  await reader.readRows(sink);
  return sink.finish();
}

/** An interleaved row, of which some lines have been read. */
interface PartialRow extends HeldRow {
  /** The column that its next line starts with. */
  nextColumn: number;
  /** The column after its last. */
  readonly endColumn: number;
}

class CellReader {
  readonly labels: Labels = new Labels();
  readonly #tokens: Tokens;
  readonly #size: number;
  readonly #style: MatrixStyle;
  readonly #parser: CellParser;
  readonly #row: Row;

  constructor(
    tokens: Tokens,
    size: number,
    style: MatrixStyle,
    parser: CellParser,
  ) {
    this.#parser = parser;
    this.#tokens = tokens;
    this.#size = size;
    this.#style = style;
    this.#row = emptyRow(size);
  }

  /** Hands on each row of a matrix that is not interleaved. */
  async readRows(sink: RowSink<unknown>): Promise<void> {
    const [tokens, size, row] = [this.#tokens, this.#size, this.#row];
    for (let index = 0; index < size; index++) {
      await tokens.advance();
      startRow(row, index, tokens.scanner.line);
      if (this.#style.hasLabels) {
        this.labels.add(await tokens.next() ?? this.#tooShort(index), row.line);
      }
      const [first, end] = columnsOf(this.#style, index, size);
      if (await this.#readCells(first, end) < end) this.#tooShort(index);
      if (index === size - 1) await this.#requireEnd();
      sink.add(row);
    }
  }

  /** Reads all the rows, since none need be whole before the last lines. */
  async interleavedRows(): Promise<HeldRow[]> {
    const [tokens, size] = [this.#tokens, this.#size];
    if (!this.#style.hasLabels) {
      const wanted = "a label on each line, to show whose cells it holds";
      throw unexpected("INTERLEAVE with NOLABELS", wanted, tokens.scanner.line);
    }
    const held = new Map<string, PartialRow>();
    for (let name; (name = await tokens.next()) !== undefined;) {
      const { line } = tokens.scanner;
      let partial = held.get(name);
      if (partial === undefined) {
        if (held.size === size) {
          throw unexpected(quote(name), `only ${size} rows`, line);
        }
        this.labels.add(name, line);
        partial = this.#emptyPartialRow(held.size, line);
        held.set(name, partial);
      }
      const { index, nextColumn, endColumn } = partial;
      startRow(this.#row, index, line);
      // Reading one cell past the matrix shows a line that has too many.
      const reached = await this.#readCells(nextColumn, size + 1, true);
      if (reached > endColumn) {
        const [first] = columnsOf(this.#style, index, size);
        const found = `too many distances for ${quote(name)}`;
        throw unexpected(found, `${endColumn - first}`, line);
      }
      extend(partial, this.#row, reached);
    }
    const rows = [...held.values()];
    const short = rows.find((row) => row.nextColumn < row.endColumn);
    if (short || rows.length < size) {
      this.#tooShort(short?.index ?? rows.length);
    }
    return rows;
  }

  #emptyPartialRow(index: number, line: number): PartialRow {
    const [style, size] = [this.#style, this.#size];
    const [nextColumn, endColumn] = columnsOf(style, index, size);
    // A held row has a cell for its diagonal, even if the file has none.
    const [first, end] = columnsOf({ ...style, diagonal: true }, index, size);
    const row = emptyRow(end - first);
    row.cells[index - first] = NaN;
    return { ...row, index, line, first, nextColumn, endColumn };
  }

  /**
   * Reads the columns `[column, end)` into the row, and returns the column
   * after the last that it read. It stops early before the semicolon or, if
   * `withinLine`, at the end of the line.
   */
  async #readCells(
    column: number,
    end: number,
    withinLine: boolean = false,
  ): Promise<number> {
    const tokens = this.#tokens;
    const { scanner } = tokens;
    while (column < end && await tokens.advance(withinLine)) {
      const start = scanner.at;
      column = readSpacedCells(scanner, this.#row, column, end);
      if (scanner.at > start) continue;
      // The fast path has stopped, at a cell that needs parsing or at the end.
      const word = tokens.isAtSemicolon() ? undefined : await tokens.next();
      if (word === undefined) break;
      const text = word.toLowerCase() === this.#style.missing ? "?" : word;
      this.#parser.set(this.#row, column++, text, scanner.line);
    }
    return column;
  }

  async #requireEnd(): Promise<void> {
    const word = await this.#tokens.next();
    if (word === undefined) return;
    const wanted = `";" after ${this.#size} rows`;
    throw unexpected(quote(word), wanted, this.#tokens.scanner.line);
  }

  #tooShort(index: number): never {
    const name = this.labels.list[index];
    throw unexpected(
      `the end of the matrix in row ${name ? quote(name) : index + 1}`,
      `${this.#size} whole rows, as FORMAT describes them`,
      this.#tokens.scanner.line,
    );
  }
}

/** Adds the cells that `row` has from the partial row's next column to `end`. */
function extend(partial: PartialRow, row: Row, end: number): void {
  const { nextColumn, first } = partial;
  partial.cells.set(row.cells.subarray(nextColumn, end), nextColumn - first);
  partial.nextColumn = end;
  partial.isWhole &&= row.isWhole;
  partial.hasOnlyDistances &&= row.hasOnlyDistances;
  partial.missingAs ??= row.missingAs;
}
