/** The first rows of a file, as one layout reads them. */
import { InputError } from "../../../input_error.ts";
import { columnsOf, type Row } from "../../../island/matrix.ts";
import type { Layout } from "./layout.ts";

/** Takes rows from a reader, for the rules to look at. */
export class Trial<Kind extends Layout = Layout> {
  readonly layout: Kind;
  /** The samples' names so far, if the layout has any. */
  names: readonly string[] = [];
  /** Why the reader stopped, if it did. */
  refusal: InputError | undefined;
  /** Whether these rows are all that the file has. */
  isWholeFile: boolean = false;
  /** Whether a cell says that it is missing, by a word such as NA. */
  hasMissingWord: boolean = false;
  /** Each row's cells within the layout's part. */
  readonly #rows: Float64Array[] = [];
  /** The number of the first of them, which is 0 unless the trial starts late. */
  #firstRow: number = 0;

  constructor(layout: Kind) {
    this.layout = layout;
  }

  /** Keeps a copy of the next row, in O(n). */
  add({ index, cells, missingAs }: Row): void {
    const withDiagonal = { part: this.layout.part, diagonal: true };
    const [from, to] = columnsOf(withDiagonal, index, cells.length);
    if (this.#rows.length === 0) this.#firstRow = index;
    this.#rows.push(cells.slice(from, to));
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

  /** NaN for a cell that is missing, or outside the layout's part. */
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

  /** Each two of the samples whose rows were read, the later first. */
  *pairs(): Generator<[later: number, earlier: number]> {
    for (let later = 1; later < this.rowCount; later++) {
      for (let earlier = 0; earlier < later; earlier++) yield [later, earlier];
    }
  }
}
