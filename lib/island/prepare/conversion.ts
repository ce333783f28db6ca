/**
 * Turns the numbers in a file into distances, a row at a time:
 *
 * 1. A code for a missing cell, such as -1, becomes NaN.
 * 2. A similarity s becomes the highest similarity less s: 100 - 97 = 3.
 * 3. A measured distance that is below 0 but above -1 becomes 0.
 */
import { type InputError, unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { plural } from "../../wording.ts";
import {
  cellName,
  columnsWithDiagonal,
  type Outline,
  type Row,
  type RowSink,
} from "../matrix.ts";
import { scaleFor } from "../precision.ts";

/** What the numbers mean. */
export interface Meaning {
  /** The highest similarity, unless they are distances already. */
  readonly similarity?: number;
  /** Those that stand for a missing cell. */
  readonly absentValues: readonly number[];
  readonly isMeasured: boolean;
}

/** The cells that a row really has: those in its part, or those of a list of pairs. */
export interface GivenCells {
  readonly cells: Float64Array;
  /** The place of the diagonal in `cells`. */
  readonly diagonal: number;
  /** The column of the cell at a place, for a refusal. */
  columnAt(at: number): number;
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
  const conversion = new Conversion(outline, meaning);
  return {
    add(row) {
      const [first, end] = columnsWithDiagonal(outline.part, row);
      conversion.convert(row, {
        cells: row.cells.subarray(first, end),
        diagonal: row.index - first,
        columnAt: (at) => first + at,
      });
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

  /** Converts the cells that `row` has, and updates its flags. O(cells). */
  convert(row: Row, given: GivenCells): void {
    const { similarity, absentValues, isMeasured } = this.#meaning;
    const { cells, diagonal } = given;
    for (const code of absentValues) {
      // On the diagonal, a code such as 0 may be the true value. A negative one cannot.
      if (code < 0 && cells[diagonal] === code) cells[diagonal] = NaN;
      if (this.#outline.isFromPairs) continue;
      // A row of only distances has no negative number, and need not be searched for one.
      if (code >= 0 || !row.hasOnlyDistances) markMissing(row, given, code);
    }
    if (similarity !== undefined) {
      this.#subtractFrom(similarity, row, given);
    } else if (isMeasured && !row.hasOnlyDistances) {
      this.#raiseNegatives(cells);
    }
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

  #raiseNegatives(cells: Float64Array): void {
    for (let at = 0; at < cells.length; at++) {
      if (!(cells[at] < 0 && cells[at] > -1)) continue;
      this.#negatives++;
      this.#lowest = Math.min(this.#lowest, cells[at]);
      cells[at] = 0;
    }
  }

  /** Refuses a similarity above `top`, and a diagonal that is well below it. */
  #subtractFrom(top: number, row: Row, given: GivenCells): void {
    const { cells, diagonal } = given;
    if (cells[diagonal] < (1 - DIAGONAL_SHORTFALL) * top) {
      const wanted = `${top} on the diagonal`;
      throw this.#refusal(row, row.index, cells[diagonal], wanted);
    }
    // 100 - 99.9 must be 0.1, or a threshold of 0.1 would miss it.
    const scale = scaleFor(top);
    for (let at = 0; at < cells.length; at++) {
      if (Number.isNaN(cells[at])) continue;
      if (cells[at] === 0) this.#zeros++;
      // Adding 0 turns -0 into 0.
      const distance = Math.round((top - cells[at]) * scale) / scale + 0;
      if (distance < 0) {
        const wanted = `no more than ${top}`;
        throw this.#refusal(row, given.columnAt(at), cells[at], wanted);
      }
      cells[at] = distance;
    }
    cells[diagonal] = 0;
    row.hasOnlyIntegers &&= Number.isInteger(top);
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

/** Turns each `code` off the diagonal into NaN. */
function markMissing(row: Row, given: GivenCells, code: number): void {
  const { cells, diagonal } = given;
  let isFirstMissing = true;
  for (let at = 0; at < cells.length; at++) {
    const isMissing = cells[at] === code || Number.isNaN(cells[at]);
    if (!isMissing || at === diagonal) continue;
    if (isFirstMissing && cells[at] === code) row.missingAs = String(code);
    cells[at] = NaN;
    isFirstMissing = row.hasOnlyDistances = false;
  }
}
