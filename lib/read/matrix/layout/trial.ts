/** The first rows of a file, as one layout reads them. */
import { InputError } from "../../../input_error.ts";
import type { Row } from "../../../island/matrix.ts";
import type { Layout } from "./layout.ts";

/** Takes rows from a reader, for the rules to look at. */
export class Trial {
  /** In a table, also the column in which the matrix starts: -1 if its first is left out. */
  readonly layout: Layout & { readonly indent?: number };
  /** The samples' names so far, if the layout has any. */
  names: readonly string[] = [];
  /** The text of a table's top left cell. */
  corner: string | undefined;
  /** By row. Here and below, a cell that is not there is NaN. */
  readonly diagonal: number[] = [];
  /** The distances next to the diagonal, in a triangle. */
  readonly edge: number[] = [];
  /** By row: its distances to the samples before it, and to those after. */
  readonly before: Float64Array[] = [];
  readonly after: Float64Array[] = [];
  /** Why the reader stopped, after how many rows, and how many cells of the next. */
  refusal: InputError | undefined;
  rowsTaken: number = 0;
  cellsTaken: number = 0;

  constructor(layout: Layout) {
    this.layout = layout;
  }

  /** Keeps a copy of `leaf`'s row, in O(n). */
  add({ cells }: Row, leaf: number): void {
    const { part, diagonal } = this.layout;
    // The tip of a triangle has no distances, so any line would pass for it.
    if (leaf > 0 || part !== "lower" || diagonal) this.rowsTaken++;
    this.diagonal.push(cells[leaf]);
    this.before.push(cells.slice(0, part === "upper" ? 0 : leaf));
    this.after.push(cells.slice(leaf + 1, part === "lower" ? 0 : undefined));
    const beside = cells[part === "lower" ? leaf - 1 : leaf + 1];
    if (beside !== undefined) this.edge.push(beside);
  }

  /** Keeps the reader's refusal. Any other error is thrown on. */
  stop(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    this.refusal = error;
  }

  /** Whether any distance so far passes the test. */
  some(test: (distance: number) => boolean): boolean {
    return [...this.before, ...this.after].some((cells) => cells.some(test));
  }

  /** The same text for two trials, just if they give the same names and distances. */
  get result(): string {
    const rows = [...this.before, ...this.after].filter(({ length }) =>
      length > 0
    );
    return JSON.stringify([this.names, rows.map(String)]);
  }
}
