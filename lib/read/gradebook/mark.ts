/**
 * Reads the marks of a row, in the ways that gradebooks write them.
 *
 * A cell is a mark, such as 7.5 or 85%; a code for no mark, such as "abs" or a
 * blank; or an unknown word, such as "sick". Unknown words are gathered and
 * refused together by `finish`, so that one `--absent` option can cover them all.
 */

import { fold, typed } from "../../fold.ts";
import { unguarded } from "../../formula_guard.ts";
import { unexpected } from "../../input_error.ts";
import { LIMITS, TOO_LARGE } from "../../limits.ts";
import { joinList } from "../../lists.ts";
import { option } from "../../options.ts";
import { listed, quote } from "../../wording.ts";
import { fitsDouble, isNumber } from "../numbers.ts";
import type { NumberNormalizer } from "../table/decimal_mark.ts";
import type { TableRow } from "../table/table.ts";
import type { Columns } from "./columns.ts";
import { bareMark, isAbsent } from "./words.ts";

/** Most marks are written like this, and can be read only one way. */
const PLAIN_MARK = /^\d{1,9}(?:\.\d\d?)?$/;
/** With more different words, a column is not one of marks. */
const MOST_WORDS = 20;

/** Each `read` overwrites `scores` and `isTooFine`, so that a row allocates no result. */
export class MarkReader {
  /** The marks of the last row read, with NaN where there is none. */
  readonly scores: Float64Array;
  /** Whether one of them had more digits than a double holds. */
  isTooFine: boolean = false;
  readonly #columns: Columns;
  readonly #normalizeNumber: NumberNormalizer;
  readonly #isStrict: boolean;
  /** The user's codes for no mark, as typed. */
  readonly #typedCodes: readonly string[];
  /** The same as they are compared: folded, or as numbers. */
  readonly #codes: Set<string | number>;
  /** The unknown words, by their folded form. One refusal lists them all. */
  readonly #unknownWords: Map<string, string> = new Map();
  #firstWord?: { readonly found: string; readonly line: number };

  /** `absent` has the user's codes for no mark. `isStrict` refuses a row that lacks a mark. */
  constructor(
    columns: Columns,
    normalizeNumber: NumberNormalizer,
    absent: readonly string[],
    isStrict: boolean,
  ) {
    this.scores = new Float64Array(columns.subjects.length);
    this.#columns = columns;
    this.#normalizeNumber = normalizeNumber;
    this.#isStrict = isStrict;
    this.#typedCodes = absent;
    this.#codes = new Set(
      absent.map((code) => isNumber(code) ? Number(code) : fold(code)),
    );
  }

  /** Sets `scores` and `isTooFine`. Returns the column of the first subject with no mark, or -1. */
  read({ cells, line }: TableRow): number {
    const { subjects } = this.#columns;
    let lacking = -1;
    this.isTooFine = false;
    // The loop runs backward so that `lacking` ends on the first such subject.
    for (let s = subjects.length - 1; s >= 0; s--) {
      const cell = cells[subjects[s]] ?? "";
      const isPlain = PLAIN_MARK.test(cell);
      const text = isPlain
        ? cell
        : this.#normalizeNumber(bareMark(unguarded(cell)), line);
      // Adding 0 turns -0 into 0.
      const score = isPlain || isNumber(text) ? Number(text) + 0 : NaN;
      const isMark = Math.abs(score) < TOO_LARGE &&
        !(this.#codes.size > 0 && this.#codes.has(score));
      this.scores[s] = isMark ? score : NaN;
      if (!isMark) lacking = subjects[s];
      else if (!isPlain && !fitsDouble(text, score)) this.isTooFine = true;
    }
    for (let s = 0; lacking >= 0 && s < subjects.length; s++) {
      if (Number.isNaN(this.scores[s])) {
        const cell = unguarded(cells[subjects[s]] ?? "");
        this.#checkNonMark(cell, subjects[s], line);
      }
    }
    return lacking;
  }

  /** Refuses the words that were gathered, if there are any. */
  finish(): void {
    if (!this.#firstWord) return;
    const words = [...this.#unknownWords.values()];
    const remedy = words.length > MOST_WORDS
      ? `: choose columns of marks with ${option("subjects")}`
      : `.\nIf ${listed(words.map(quote))} ${
        words.length === 1 ? "means" : "mean"
      } no mark, use ${
        option("absent", joinList([...this.#typedCodes.map(typed), ...words]))
      }`;
    throw unexpected(
      this.#firstWord.found,
      `a number${remedy}`,
      this.#firstWord.line,
    );
  }

  /** For a cell that gave no mark: accepts a code, gathers an unknown word, and refuses the rest. */
  #checkNonMark(cell: string, column: number, line: number): void {
    const text = this.#normalizeNumber(bareMark(cell), line);
    const isCode = isAbsent(cell) ||
      this.#codes.has(isNumber(text) ? Number(text) : fold(cell));
    if (isCode && !this.#isStrict) return;
    const found = `${cell === "" ? "a blank mark" : quote(cell)} under ${
      quote(this.#columns.header.labelOf(column))
    }`;
    if (isCode) {
      throw unexpected(found, `every mark under ${option("strict")}`, line);
    }
    if (isNumber(text)) {
      throw unexpected(
        found,
        `a number below the limit of 1e${LIMITS.digits}`,
        line,
      );
    }
    if (this.#isStrict || cell.length > LIMITS.nameBytes) {
      throw unexpected(found, "a number", line);
    }
    this.#firstWord ??= { found, line };
    if (!this.#unknownWords.has(fold(cell))) {
      this.#unknownWords.set(fold(cell), typed(cell));
    }
    if (this.#unknownWords.size > MOST_WORDS) this.finish();
  }
}
