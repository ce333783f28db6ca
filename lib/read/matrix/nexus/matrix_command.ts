/** Reads the cells after `MATRIX`, up to its semicolon. */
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

/** `taxa` name the rows if they have no labels of their own. */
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

class CellReader {
  readonly labels: Labels = new Labels();
  readonly #tokens: Tokens;
  readonly #size: number;
  readonly #style: MatrixStyle;
  readonly #parser: CellParser;
  readonly #row: Row;
  #hasEnded: boolean = false;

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

  /** Each line carries a row on, so all are held until the last line. */
  async interleavedRows(): Promise<HeldRow[]> {
    const [tokens, size, row] = [this.#tokens, this.#size, this.#row];
    if (!this.#style.hasLabels) {
      const wanted = "a label on each line, to show whose cells it holds";
      throw unexpected("INTERLEAVE with NOLABELS", wanted, tokens.scanner.line);
    }
    const held = new Map<
      string,
      HeldRow & { next: number; end: number }
    >();
    for (
      let name;
      !this.#hasEnded && (name = await tokens.next()) !== undefined;
    ) {
      const { line } = tokens.scanner;
      const index = held.get(name)?.index ?? held.size;
      if (index === size) {
        throw unexpected(quote(name), `only ${size} rows`, line);
      }
      const [first, end] = columnsOf(this.#style, index, size);
      const isNew = index === held.size;
      const [start, stop] = columnsOf(
        { ...this.#style, diagonal: true },
        index,
        size,
      );
      const own = held.get(name) ??
        {
          ...emptyRow(stop - start),
          first: start,
          line,
          index,
          next: first,
          end,
        };
      if (isNew) {
        this.labels.add(name, line);
        own.cells[index - start] = NaN;
      }
      startRow(row, index, line);
      const next = await this.#readCells(own.next, size + 1, true);
      if (next > end) {
        throw unexpected(
          `too many distances for ${quote(name)}`,
          `${end - first}`,
          line,
        );
      }
      own.cells.set(row.cells.subarray(own.next, next), own.next - start);
      own.isWhole &&= row.isWhole;
      own.isPlain &&= row.isPlain;
      own.missingAs ??= row.missingAs;
      held.set(name, { ...own, next });
    }
    const rows = [...held.values()];
    const short = rows.find(({ next, end }) => next < end);
    if (short || rows.length < size) {
      this.#tooShort(short?.index ?? rows.length);
    }
    return rows;
  }

  /** Stops early at the semicolon. Returns the column after the last. */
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
      const word = await tokens.next();
      this.#hasEnded = word === undefined;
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
