/**
 * Turns the numbers in a file into distances, a run of cells at a time:
 *
 * 1. A code for a missing cell, such as -1, becomes NaN.
 * 2. A similarity becomes the top similarity less itself.
 * 3. A measured distance that is a little below 0 becomes 0.
 */
import { type InputError, unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { plural } from "../../wording.ts";
import {
  cellName,
  columnsOf,
  type Outline,
  type Row,
  type RowSink,
} from "../matrix.ts";
import { lastPlace } from "../precision.ts";

/** What the numbers mean. */
export interface Meaning {
  /** The top similarity, unless they are distances already. */
  readonly similarity?: number;
  /** Those that stand for a missing cell. */
  readonly absentValues: readonly number[];
  readonly isMeasured: boolean;
}

/** A genome's measured identity with itself can fall this share short. */
const DIAGONAL_SHORTFALL = 0.01;

/** Converts each row as it passes. O(n) a row, or O(1) if it needs no change. */
export function converted<Result>(
  outline: Outline,
  meaning: Meaning,
  note: Note,
  next: RowSink<Result>,
): RowSink<Result> {
  const { part, size } = outline;
  const conversion = new Conversion(outline, meaning);
  return {
    add(row) {
      const { index } = row;
      const [from, to] = columnsOf({ part, diagonal: true }, index, size);
      conversion.convert(row, from, index, to, (at) => at);
      next.add(row);
    },
    finish() {
      conversion.report(note);
      return next.finish();
    },
  };
}

/** Converts cells in place, and keeps count of what its notes will mention. */
export class Conversion {
  readonly #outline: Outline;
  readonly #meaning: Meaning;
  #zeros: number = 0;
  #negatives: number = 0;
  #lowest: number = 0;

  constructor(outline: Outline, meaning: Meaning) {
    this.#outline = outline;
    this.#meaning = meaning;
  }

  /**
   * Converts the row's cells `[from, to)`, of which one is the `diagonal`.
   * `columnOf` gives a cell's column, for a refusal. O(to - from).
   */
  convert(
    row: Row,
    from: number,
    diagonal: number,
    to: number,
    columnOf: (at: number) => number,
  ): void {
    const { similarity: top, absentValues, isMeasured } = this.#meaning;
    const { cells } = row;
    for (const code of absentValues) {
      // A row of only distances has no negative number, and need not be searched for one.
      if (code >= 0 || !row.hasOnlyDistances) {
        markMissing(row, from, diagonal, to, code);
      }
    }
    if (top === undefined) {
      if (isMeasured && !row.hasOnlyDistances) {
        this.#raiseNegatives(cells, from, to);
      }
      return;
    }
    if (cells[diagonal] < (1 - DIAGONAL_SHORTFALL) * top) {
      const wanted = `${top} on the diagonal`;
      throw this.#refusal(row, row.index, cells[diagonal], wanted);
    }
    const stop = this.#subtractFrom(top, cells, from, to);
    if (stop < to) {
      const wanted = `no more than ${top}`;
      throw this.#refusal(row, columnOf(stop), cells[stop], wanted);
    }
    cells[diagonal] = 0;
    row.isWhole &&= Number.isInteger(top);
  }

  /** Gives the notes, once all cells are converted. */
  report(note: Note): void {
    if (this.#negatives > 0) {
      const cells = plural(this.#negatives, "cell");
      note(`took ${cells} below 0 for 0; the lowest was ${this.#lowest}`);
    }
    if (this.#zeros > 0 && this.#meaning.similarity === 100) {
      note(
        `took ${plural(this.#zeros, "cell")} of 0 for the distance 100; ` +
          `if 0 means no result, as it does in skani, give ` +
          option("absent", "0"),
      );
    }
  }

  #raiseNegatives(cells: Float64Array, from: number, to: number): void {
    for (let at = from; at < to; at++) {
      if (!(cells[at] < 0 && cells[at] > -1)) continue;
      this.#negatives++;
      this.#lowest = Math.min(this.#lowest, cells[at]);
      cells[at] = 0;
    }
  }

  /** Returns where it stopped: at `to`, or at a cell above `top`. */
  #subtractFrom(
    top: number,
    cells: Float64Array,
    from: number,
    to: number,
  ): number {
    // 100 - 99.9 must be 0.1, or a threshold of 0.1 would miss it.
    const scale = scaleFor(top);
    for (let at = from; at < to; at++) {
      if (Number.isNaN(cells[at])) continue;
      if (cells[at] === 0) this.#zeros++;
      // Adding 0 turns -0 into 0.
      const distance = Math.round((top - cells[at]) * scale) / scale + 0;
      if (distance < 0) return at;
      cells[at] = distance;
    }
    return to;
  }

  #refusal(row: Row, column: number, cell: number, wanted: string): InputError {
    const { labels = [] } = this.#outline;
    // PHYLIP names a column only when its row comes.
    const known = column < labels.length ? labels : undefined;
    const flag = option("similarity", String(this.#meaning.similarity));
    return unexpected(
      `${cellName(row.index, column, known)} = ${cell}`,
      `${wanted} under ${flag}`,
      row.line,
    );
  }
}

/** The power of ten that makes whole numbers of the digits kept in a value this large. */
export function scaleFor(largest: number): number {
  // 1e22 is the last power of ten that a double holds exactly.
  return 10 ** Math.min(22, Math.max(0, -lastPlace(largest)));
}

/** A code such as 0 may also be the diagonal's true value, so that stays. */
function markMissing(
  row: Row,
  from: number,
  diagonal: number,
  to: number,
  code: number,
): void {
  const { cells } = row;
  for (let at = from; at < to; at++) {
    if (cells[at] !== code || (at === diagonal && code >= 0)) continue;
    cells[at] = NaN;
    if (at === diagonal) continue;
    row.hasOnlyDistances = false;
    row.missingAs ??= String(code);
  }
}
