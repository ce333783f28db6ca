/** Warns of identities that are being read as distances. */

import { type Note, option } from "../../options.ts";
import { columnsOf, type Outline, type RowSink } from "../matrix.ts";

/** Percent identities lie from here to 100, or are 0 for too far. */
const LOWEST_IDENTITY = 50;

/** Whether the cell could be a percent identity of two samples that are related. */
export function isLikeIdentity(cell: number): boolean {
  return cell >= LOWEST_IDENTITY && cell <= 100;
}

/** Looks for a cell that shows the matrix to hold no percent identities. */
export class IdentityWatch {
  #isPossible: boolean = true;
  #hasIdentity: boolean = false;

  /**
   * Sees a row's diagonal and its other cells, `[from, to)`. A diagonal that is
   * written tells the two kinds apart by itself. O(1) once the answer is no.
   */
  see(diagonal: number, cells: Float64Array, from: number, to: number): void {
    this.#isPossible &&= Number.isNaN(diagonal);
    for (let at = from; this.#isPossible && at < to; at++) {
      const cell = cells[at];
      if (isLikeIdentity(cell)) this.#hasIdentity = true;
      else if (cell !== 0 && !Number.isNaN(cell)) this.#isPossible = false;
    }
  }

  /** Gives the note, if every cell so far could be an identity. */
  report(note: Note): void {
    if (!this.#isPossible || !this.#hasIdentity) return;
    note(
      `every cell is 0 or from ${LOWEST_IDENTITY} to 100, as percent ` +
        "identities are, but they were taken for distances; " +
        `${option("similarity", "100")} reads identities`,
    );
  }
}

/** Watches the rows as they pass. The note also comes before a refusal, which it may explain. */
export function watchedForIdentities<Result>(
  { part, size }: Outline,
  note: Note,
  next: RowSink<Result>,
): RowSink<Result> {
  const watch = new IdentityWatch();
  return {
    add(row) {
      const { index, cells } = row;
      const [from, to] = columnsOf({ part, diagonal: false }, index, size);
      watch.see(cells[index], cells, from, to);
      try {
        next.add(row);
      } catch (refusal) {
        watch.report(note);
        throw refusal;
      }
    },
    finish() {
      watch.report(note);
      return next.finish();
    },
  };
}
