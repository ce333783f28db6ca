/** Reads the cells after `MATRIX`, up to its semicolon. */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import type { Matrix } from "../../../island/matrix.ts";
import { counted, quote } from "../../../wording.ts";
import {
  type DraftRow,
  draftRow,
  readSpacedNumbers,
  setCell,
  startRow,
  wholeRows,
} from "../distances.ts";
import { type HeldRow, replay } from "../held.ts";
import { columnsOf, type Shape } from "../shape.ts";
import type { Tokens } from "./tokens.ts";

/** What the block's `FORMAT` says. */
export interface MatrixStyle extends Shape {
  readonly hasLabels: boolean;
  readonly isInterleaved: boolean;
  /** The file's own sign for a missing cell, in lower case. */
  readonly missing?: string;
}

/** `taxa` name the rows if they have no labels of their own. */
export async function readMatrixCommand(
  tokens: Tokens,
  size: number,
  style: MatrixStyle,
  taxa?: readonly string[],
): Promise<Matrix> {
  const { line } = tokens.scanner;
  if (!style.hasLabels && taxa && taxa.length !== size) {
    throw unexpected(
      counted(taxa.length, "label"),
      `${size} for the rows`,
      line,
    );
  }
  const reader = new CellReader(tokens, size, style);
  const labels = style.hasLabels ? reader.labels.list : taxa;
  const rows = style.isInterleaved
    ? replay(await reader.interleavedRows())
    : reader.rows();
  return { size, layout: style.layout, labels, rows: wholeRows(rows, labels) };
}

class CellReader {
  readonly labels: Labels = new Labels();
  readonly #tokens: Tokens;
  readonly #size: number;
  readonly #style: MatrixStyle;
  readonly #row: DraftRow;
  #hasEnded: boolean = false;

  constructor(tokens: Tokens, size: number, style: MatrixStyle) {
    this.#tokens = tokens;
    this.#size = size;
    this.#style = style;
    this.#row = draftRow(size);
  }

  async *rows(): AsyncGenerator<DraftRow> {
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
      yield row;
    }
  }

  /** Each line carries a row on, so all are held until the last line. */
  async interleavedRows(): Promise<HeldRow[]> {
    const [tokens, size, row] = [this.#tokens, this.#size, this.#row];
    if (!this.#style.hasLabels) {
      const wanted = "a label on each line, to show whose cells it holds";
      throw unexpected("INTERLEAVE with NOLABELS", wanted, tokens.scanner.line);
    }
    const held = new Map<string, HeldRow & { index: number; next: number }>();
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
      const own = held.get(name) ??
        {
          cells: new Float64Array(end - first),
          first,
          line,
          index,
          next: first,
        };
      if (!held.has(name)) this.labels.add(name, line);
      startRow(row, index, line);
      const next = await this.#readCells(own.next, size + 1, true);
      if (next > end) {
        throw unexpected(
          `too many distances for ${quote(name)}`,
          `${end - first}`,
          line,
        );
      }
      own.cells.set(row.cells.subarray(own.next, next), own.next - first);
      held.set(name, { ...own, next, gap: own.gap ?? row.gap });
    }
    const rows = [...held.values()];
    const short = rows.find(({ cells, first, next }) =>
      next < first + cells.length
    );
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
      column = readSpacedNumbers(scanner, this.#row, column, end);
      if (scanner.at > start) continue;
      const word = await tokens.next();
      this.#hasEnded = word === undefined;
      if (word === undefined) break;
      const text = word.toLowerCase() === this.#style.missing ? "?" : word;
      setCell(this.#row, column++, text, scanner.line);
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
