/**
 * Reads the marks of a row, in the ways that gradebooks write them.
 *
 * A cell is a mark, such as 7.5 or 85%; a code for no mark, such as "abs" or a
 * blank; or an unknown word, such as "sick". Unknown words are gathered and
 * refused together at the end, so that one `--absent` option can cover them all.
 */

import { fold, typed } from "../../../fold.ts";
import { unguarded } from "../../../formula_guard.ts";
import { type InputError, unexpected } from "../../../input_error.ts";
import { LIMITS, TOO_LARGE } from "../../../limits.ts";
import { joinList } from "../../../lists.ts";
import { option } from "../../../options.ts";
import { listed, quote } from "../../../wording.ts";
import { fitsDouble, isNumber } from "../../numbers.ts";
import type { NumberNormalizer } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import type { AbsenceCodes } from "../absence_codes.ts";
import type { Columns } from "../columns/columns.ts";
import { bareMark, isAbsent } from "../words.ts";

/** Most marks are written like 7 or 85.25, which can be read only one way. */
const SIMPLE_MARK = /^\d{1,9}(?:\.\d\d?)?$/;
/** With more different words, a column is not one of marks. */
const MOST_WORDS = 20;

/** A cell, with what a message needs to point at it. */
interface Cell {
  readonly text: string;
  readonly column: number;
  readonly line: number;
}

/** Each `read` overwrites `scores` and `isTooFine`, so that a row allocates no result. */
export class MarkReader {
  /** The marks of the last row read, with NaN where there is none. */
  readonly scores: Float64Array;
  /** Whether one of them had more digits than a double holds. */
  isTooFine: boolean = false;
  readonly #columns: Columns;
  readonly #normalizeNumber: NumberNormalizer;
  readonly #codes: AbsenceCodes;
  readonly #isStrict: boolean;
  /** The first cell with each unknown word, by the word's folded form. */
  readonly #unknownWords: Map<string, Cell> = new Map();

  /** `isStrict` refuses a row that lacks a mark. */
  constructor(
    columns: Columns,
    normalizeNumber: NumberNormalizer,
    codes: AbsenceCodes,
    isStrict: boolean,
  ) {
    this.scores = new Float64Array(columns.subjects.length);
    this.#columns = columns;
    this.#normalizeNumber = normalizeNumber;
    this.#codes = codes;
    this.#isStrict = isStrict;
  }

  /** Sets `scores` and `isTooFine`. Returns the first column with no mark, if there is one. */
  read({ cells, line }: TableRow): number | undefined {
    const { subjects } = this.#columns;
    let unmarked: number | undefined;
    this.isTooFine = false;
    for (let s = 0; s < subjects.length; s++) {
      const column = subjects[s];
      const text = cells[column] ?? "";
      const isSimple = SIMPLE_MARK.test(text);
      const value = isSimple ? Number(text) : NaN;
      this.scores[s] = isSimple && !this.#codes.hasValue(value)
        ? value
        : this.#markIn({ text: unguarded(text), column, line });
      if (Number.isNaN(this.scores[s])) unmarked ??= column;
    }
    return unmarked;
  }

  /** Refuses the unknown words, if there were any. */
  finish(): void {
    if (this.#unknownWords.size > 0) throw this.#refusalOfWords();
  }

  /** The mark in any cell, or NaN if it has none. */
  #markIn(cell: Cell): number {
    const number = this.#normalizeNumber(bareMark(cell.text), cell.line);
    if (!isNumber(number)) {
      const isCode = isAbsent(cell.text) || this.#codes.hasWord(cell.text);
      return isCode ? this.#absent(cell) : this.#unknown(cell);
    }
    // Adding 0 turns -0 into 0.
    const value = Number(number) + 0;
    if (this.#codes.hasValue(value)) return this.#absent(cell);
    if (Math.abs(value) >= TOO_LARGE) {
      throw this.#refusal(
        cell,
        `a number below the limit of 1e${LIMITS.digits}`,
      );
    }
    if (!fitsDouble(number, value)) this.isTooFine = true;
    return value;
  }

  #absent(cell: Cell): number {
    if (!this.#isStrict) return NaN;
    throw this.#refusal(cell, `every mark under ${option("strict")}`);
  }

  #unknown(cell: Cell): number {
    if (this.#isStrict || cell.text.length > LIMITS.nameBytes) {
      throw this.#refusal(cell, "a number");
    }
    const word = fold(cell.text);
    if (!this.#unknownWords.has(word)) this.#unknownWords.set(word, cell);
    if (this.#unknownWords.size > MOST_WORDS) throw this.#refusalOfWords();
    return NaN;
  }

  #refusalOfWords(): InputError {
    const cells = [...this.#unknownWords.values()];
    if (cells.length > MOST_WORDS) {
      const remedy = `choose columns of marks with ${option("subjects")}`;
      return this.#refusal(cells[0], `a number: ${remedy}`);
    }
    const words = cells.map(({ text }) => typed(text));
    const verb = words.length === 1 ? "means" : "mean";
    const codes = joinList([...this.#codes.list.map(typed), ...words]);
    return this.#refusal(
      cells[0],
      `a number.\nIf ${listed(words.map(quote))} ${verb} no mark, ` +
        `use ${option("absent", codes)}`,
    );
  }

  #refusal({ text, column, line }: Cell, wanted: string): InputError {
    const found = text === "" ? "a blank mark" : quote(text);
    const heading = quote(this.#columns.header.labelOf(column));
    return unexpected(`${found} under ${heading}`, wanted, line);
  }
}
