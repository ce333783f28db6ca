/** Judges the diagonal of measured distances, which may be a little off 0. */
import type { InputError } from "../input_error.ts";
import { diagonalFault, diagonalOf, type Outline, type Row } from "./matrix.ts";

/** Single precision leaves an error of this share of the largest distance. */
export const SINGLE_PRECISION = 1e-6;

/** Keeps the worst diagonal cell until the largest distance is known. */
export class DiagonalCheck {
  readonly #outline: Outline;
  #worst: { readonly cell: number; readonly refusal: InputError } | undefined;

  constructor(outline: Outline) {
    this.#outline = outline;
  }

  /** Looks at the row's diagonal cell. */
  add(row: Row): void {
    const cell = row.cells[diagonalOf(row)];
    if (cell > (this.#worst?.cell ?? 0)) {
      this.#worst = { cell, refusal: diagonalFault(this.#outline, row) };
    }
  }

  /** Refuses a diagonal that is more than noise beside the `largest` distance. */
  finish(largest: number): void {
    if (this.#worst && this.#worst.cell > SINGLE_PRECISION * largest) {
      throw this.#worst.refusal;
    }
  }
}
