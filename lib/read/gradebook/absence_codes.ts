/**
 * The user's own codes for no mark, from the `absent` option. A code that is a
 * number matches by value, so -99 also finds "-99.0". Any other matches as text,
 * in any letter case.
 */
import { fold } from "../../fold.ts";
import { splitList } from "../../lists.ts";
import { isNumber } from "../numbers.ts";
import type { NumberNormalizer } from "../table/decimal_mark.ts";
import type { TableRow } from "../table/table.ts";
import { bareMark } from "./words.ts";

/** Each test is O(the cell). */
export class AbsenceCodes {
  /** As the user gave them. */
  readonly list: readonly string[];
  readonly #values: Set<number> = new Set();
  readonly #words: Set<string> = new Set();

  /** Each of the `lists` is one code, or several with commas between. */
  constructor(lists: readonly string[], normalizeNumber: NumberNormalizer) {
    this.list = lists.flatMap(splitList);
    for (const code of this.list) {
      // A number may be written as the table writes its own: 0% or "-0,5".
      const text = isNumber(code) ? code : normalizeNumber(bareMark(code));
      if (isNumber(text)) this.#values.add(Number(text));
      else this.#words.add(fold(code));
    }
  }

  hasValue(value: number): boolean {
    return this.#values.size > 0 && this.#values.has(value);
  }

  hasWord(cell: string): boolean {
    return this.#words.size > 0 && this.#words.has(fold(cell));
  }

  /** The row with a dash for each such word, so that a column full of them still looks like marks. */
  dashed(row: TableRow): TableRow {
    const cells = row.cells.map((cell) =>
      cell !== "" && this.hasWord(cell) ? "-" : cell
    );
    return { ...row, cells };
  }
}
