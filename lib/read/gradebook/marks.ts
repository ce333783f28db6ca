/**
 * Reads marks as gradebooks write them. A cell is a mark, such as 7.5 or 85%; an
 * absence, such as "abs" or a blank; or a word, such as "sick". Words are gathered
 * and refused together at the end, so that one `--absent` can cover them all.
 */
import { fold, joinList, splitList, typed } from "../../typed_text.ts";
import { unguarded } from "../../formula_guard.ts";
import { InputError, unexpected } from "../../input_error.ts";
import { LIMITS, TOO_LARGE } from "../../limits.ts";
import { option } from "../../options.ts";
import { tenTo } from "../../rivals/roster/decimal.ts";
import { listed, quote } from "../../wording.ts";
import { isDigit, ZERO } from "../bytes.ts";
import { fitsDouble, kindOf, parseNumber } from "../numbers.ts";
import type { NumberNormalizer } from "../table/decimal_mark.ts";
import type { TableRow } from "../table/table.ts";
import { isAbsence } from "./words.ts";

/** Such as B+ or 17/20, which is surely no absence. */
const GRADE = /^(?:[a-f][-+*]|[\d.,]+ ?\/ ?\d+)$/i;
/** With more different words, a column is not one of marks. */
const MOST_WORDS = 20;

/** A cell as a mark is read from it: a workbook's number counts, and not what it shows. */
export function markText({ cells, exact }: TableRow, column: number): string {
  return exact?.[column] ?? cells[column] ?? "";
}

/** How one table writes its marks and absences. */
export class Notation {
  /** The user's own codes for no mark. */
  readonly codes: readonly string[];
  readonly #normalizeNumber: NumberNormalizer;
  /** A code that is a number matches by value, so -99 also finds "-99.0". */
  readonly #absentValues: Set<number> = new Set();
  readonly #absentWords: Set<string> = new Set();

  /** Each item of `absent` is one code, or several with commas between. */
  constructor(normalizeNumber: NumberNormalizer, absent: readonly string[]) {
    this.#normalizeNumber = normalizeNumber;
    this.codes = absent.flatMap(splitList);
    for (const code of this.codes) {
      const value = parseNumber(code) || Number(this.numberIn(code));
      if (Number.isNaN(value)) this.#absentWords.add(fold(code));
      else this.#absentValues.add(value);
    }
  }

  /** Any number counts as a mark here, even one of the codes. */
  kindOf(cell: string): "mark" | "absence" | "word" {
    const kind = simpleMark(cell) >= 0 ? "number" : kindOf(bare(cell));
    if (kind === "number") return "mark";
    const isCode = this.#absentWords.size > 0 &&
      this.#absentWords.has(fold(cell));
    return kind === "missing" || isCode || isAbsence(cell) ? "absence" : "word";
  }

  kindAt(row: TableRow, column: number): "mark" | "absence" | "word" {
    return this.kindOf(markText(row, column));
  }

  /** The cell's number, with a decimal point. Refuses one with two readings, as 1,234 may have. */
  numberIn(cell: string, line?: number): string | undefined {
    const number = this.#normalizeNumber(bare(cell), line);
    return Number.isNaN(parseNumber(number)) ? undefined : number;
  }

  /** For a cell that is only looked at, and so never refused: NaN if it has no one value. */
  valueIn(cell: string): number {
    try {
      return Number(this.numberIn(cell));
    } catch (error) {
      if (error instanceof InputError) return NaN;
      throw error;
    }
  }

  isAbsentValue(value: number): boolean {
    return this.#absentValues.size > 0 && this.#absentValues.has(value);
  }
}

/**
 * The value of a mark such as 7 or 85.25, or else NaN. Most marks are like those,
 * and can be read only one way. A pattern and `Number` would take much longer.
 */
function simpleMark(cell: string): number {
  if (cell === "" || cell.length > LIMITS.digits) return NaN;
  let units = 0;
  let places = 0;
  for (let at = 0; at < cell.length; at++) {
    const code = cell.charCodeAt(at);
    if (isDigit(code)) units = 10 * units + code - ZERO;
    else if (cell[at] === "." && at > 0 && places === 0) {
      // With three places, as in 1.234, the point may group thousands.
      places = cell.length - at - 1;
      if (places === 0 || places > 2) return NaN;
    } else return NaN;
  }
  return units / tenTo(places);
}

/** The cell without a percent sign, and with the minus sign of ASCII. */
function bare(cell: string): string {
  return cell.replace(/(?<=\d)\s?[%％]$/, "").replace(/^−/, "-");
}

/** A cell, with what a message needs to point at it. */
interface Cell {
  readonly text: string;
  readonly column: number;
  readonly line: number;
}

/** The columns of marks, and what messages call each. */
interface Subjects {
  readonly subjects: readonly number[];
  labelOf(column: number): string;
}

/** Each `read` overwrites `marks` and `isTooFine`, so that a row allocates no result. */
export class MarkReader {
  /** The marks of the last row read, with NaN where there is none. */
  readonly marks: Float64Array;
  /** Whether one of them had more digits than a double holds. */
  isTooFine: boolean = false;
  readonly #columns: Subjects;
  readonly #notation: Notation;
  readonly #isStrict: boolean;
  /** The first cell with each word, by the word's folded form. */
  readonly #words: Map<string, Cell> = new Map();

  /** `isStrict` refuses a row that lacks a mark. */
  constructor(columns: Subjects, notation: Notation, isStrict: boolean) {
    this.marks = new Float64Array(columns.subjects.length);
    this.#columns = columns;
    this.#notation = notation;
    this.#isStrict = isStrict;
  }

  /** Returns the first column with no mark, if there is one. */
  read(row: TableRow): number | undefined {
    const { subjects } = this.#columns;
    let unmarked: number | undefined;
    this.isTooFine = false;
    for (let s = 0; s < subjects.length; s++) {
      const column = subjects[s];
      const text = markText(row, column);
      const value = simpleMark(text);
      this.marks[s] = value >= 0 && !this.#notation.isAbsentValue(value)
        ? value
        : this.#markIn({ text: unguarded(text), column, line: row.line });
      if (Number.isNaN(this.marks[s])) unmarked ??= column;
    }
    return unmarked;
  }

  /** Refuses the words, if there were any. They may be absences only if `anyoneHasMarks`. */
  refuseWords(anyoneHasMarks: boolean): void {
    const cells = [...this.#words.values()];
    if (cells.length === 0) return;
    const words = cells.map(({ text }) => typed(text));
    const grade = cells.find(({ text }) =>
      GRADE.test(text) || kindOf(text) === "decorated"
    );
    if (grade || !anyoneHasMarks) {
      const wanted = "a number: marks must be numbers, such as 85 or 7.5";
      throw this.#refusal(grade ?? cells[0], wanted);
    }
    const verb = words.length === 1 ? "means" : "mean";
    const codes = joinList([...this.#notation.codes.map(typed), ...words]);
    throw this.#refusal(
      cells[0],
      `a number.\nIf ${listed(words.map(quote))} ${verb} no mark, ` +
        `use ${option("absent", codes)}`,
    );
  }

  /** The mark in any cell, or NaN if it has none. */
  #markIn(cell: Cell): number {
    const number = this.#notation.numberIn(cell.text, cell.line);
    if (number === undefined) {
      const isWord = this.#notation.kindOf(cell.text) !== "absence";
      return isWord ? this.#word(cell) : this.#absence(cell);
    }
    // Adding 0 turns -0 into 0.
    const value = Number(number) + 0;
    if (this.#notation.isAbsentValue(value)) return this.#absence(cell);
    if (Math.abs(value) >= TOO_LARGE) {
      const wanted = `a number below the limit of 1e${LIMITS.digits}`;
      throw this.#refusal(cell, wanted);
    }
    if (!fitsDouble(number, value)) this.isTooFine = true;
    return value;
  }

  #absence(cell: Cell): number {
    if (!this.#isStrict) return NaN;
    throw this.#refusal(cell, `every mark under ${option("strict")}`);
  }

  #word(cell: Cell): number {
    if (this.#isStrict || cell.text.length > LIMITS.nameBytes) {
      throw this.#refusal(cell, "a number");
    }
    const word = fold(cell.text);
    if (!this.#words.has(word)) this.#words.set(word, cell);
    if (this.#words.size > MOST_WORDS) this.refuseWords(false);
    return NaN;
  }

  #refusal({ text, column, line }: Cell, wanted: string): InputError {
    const found = text === "" ? "a blank mark" : quote(text);
    const heading = quote(this.#columns.labelOf(column));
    return unexpected(`${found} under ${heading}`, wanted, line);
  }
}
