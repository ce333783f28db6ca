/**
 * A trial reads a few rows of a file by one layout, to see whether they parse. It
 * keeps the distances and names that came out, or the reader's refusal.
 */
import { InputError } from "../../../input_error.ts";
import { columnsOf, type Row } from "../../../island/matrix.ts";
import type { Layout } from "./layout.ts";

/**
 * Takes rows from a reader, for the rules to look at. `Tried` is the layout
 * with whatever else its reader needs: a table's `Placement`, or PHYLIP's
 * `RowStyle`.
 */
export class Trial<Tried extends Layout = Layout> {
  readonly layout: Tried;
  /** The samples' names so far, if the layout has any. */
  names: readonly string[] = [];
  /** Why the reader stopped, if it did. */
  refusal: InputError | undefined;
  /** Whether these rows are all that the file has. */
  isWholeFile: boolean = false;
  /** The number of samples, once a row has shown it. A lower triangle's rows do not. */
  size: number | undefined;
  /** Whether some row's first missing cell is a word such as NA, and not a blank. */
  hasMissingWord: boolean = false;
  /** Each row's cells within the layout's part. */
  readonly #rows: Float64Array[] = [];
  /** The index of the first row. Only PHYLIP makes trials in mid-file. */
  #firstRow: number = 0;

  constructor(layout: Tried) {
    this.layout = layout;
  }

  /** Keeps a copy of the next row, in O(n). */
  add({ index, cells, missingAs }: Row): void {
    const withDiagonal = { part: this.layout.part, diagonal: true };
    const [from, to] = columnsOf(withDiagonal, index, cells.length);
    if (this.#rows.length === 0) this.#firstRow = index;
    this.#rows.push(cells.slice(from, to));
    if (this.layout.part !== "lower") this.size = cells.length;
    if (missingAs) this.hasMissingWord = true;
  }

  /** Keeps the reader's refusal. Any other error is thrown on. */
  stop(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    this.refusal = error;
  }

  /** How many rows were read. */
  get rowCount(): number {
    return this.#rows.length;
  }

  /**
   * A cell of a row that was read. It is NaN if it is missing, or outside the
   * layout's part.
   */
  cell(row: number, column: number): number {
    const first = this.layout.part === "upper" ? row : 0;
    return this.#rows[row - this.#firstRow][column - first] ?? NaN;
  }

  /** By row: its cell that is `offset` columns right of the diagonal. */
  alongDiagonal(offset: number = 0): number[] {
    const rows = this.#rows.map((_, at) => this.#firstRow + at);
    return rows.map((row) => this.cell(row, row + offset));
  }

  /** Whether any cell off the diagonal passes the test. A missing one is NaN. */
  someDistance(test: (cell: number) => boolean): boolean {
    return this.#rows.some((cells, row) => {
      const isUpper = this.layout.part === "upper";
      const diagonal = isUpper ? 0 : this.#firstRow + row;
      return cells.some((cell, at) => at !== diagonal && test(cell));
    });
  }

  /**
   * Every two of the samples whose rows were read. The trial must start at row
   * 0.
   */
  *pairs(): Generator<[later: number, earlier: number]> {
    for (let later = 1; later < this.rowCount; later++) {
      for (let earlier = 0; earlier < later; earlier++) yield [later, earlier];
    }
  }
}
