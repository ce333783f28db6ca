/**
 * The fast path through a list of pairs. A list repeats each name many times,
 * and making a string of each would take most of the time. So a name's
 * spelling, which is its bytes in the file, is looked up in a hash table of
 * those met so far. The table is flat arrays, since objects would cost a cache
 * miss each.
 */
import { grow } from "../../../arrays.ts";
import { isLineEnd, skipBlanks, SPACE } from "../../bytes.ts";
import { type Numbers, readPlainNumbers } from "../../digits/plain_numbers.ts";
import { cellEnd } from "../../table/plain_lines.ts";
import type { TableText } from "../../table/table.ts";
import type { PairColumns } from "./columns.ts";

/** The table of names has 2¹⁶ slots, so that in most lists few names share one. */
const SLOT_BITS = 16;

/**
 * Reads a line at a time. The result is left in its public fields, so that a
 * line allocates nothing.
 */
export class PlainPair implements Numbers {
  /** The numbers of the line's two samples. */
  first: number = 0;
  second: number = 0;
  /** The line's distance, in an array because `readPlainNumbers` fills one. */
  readonly cells: Float64Array = new Float64Array(1);
  hasOnlyIntegers: boolean = true;
  readonly #columns: PairColumns;
  readonly #numberOf: (name: string, line: number) => number;
  /** The spellings, end to end. They are numbered from 1, and 0 means none. */
  #spelled: Uint8Array = new Uint8Array(0);
  /** Spelling k lies in `#spelled` from bound k - 1 up to bound k. */
  readonly #bounds: number[] = [0];
  /** By spelling: the number of its sample. */
  readonly #samples: number[] = [-1];
  /** By spelling: the next one in the same slot. */
  readonly #next: number[] = [0];
  /** By hash: the first spelling in that slot. */
  readonly #slots: Int32Array = new Int32Array(1 << SLOT_BITS);
  /** Where each cell of the line starts and ends. */
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;

  /** `numberOf` is asked once for each spelling of a name. */
  constructor(
    columns: PairColumns,
    numberOf: (name: string, line: number) => number,
  ) {
    this.#columns = columns;
    this.#numberOf = numberOf;
    this.#starts = new Int32Array(columns.width);
    this.#ends = new Int32Array(columns.width);
  }

  /**
   * Reads the current line and moves to its end. Returns false if
   * anything in it is unusual: the caller must then go back and parse it in
   * full.
   */
  read(text: TableText): boolean {
    const { scanner, separator } = text;
    const { bytes } = scanner;
    const { names, distance, width } = this.#columns;
    for (let column = 0; column < width; column++) {
      if (separator === SPACE) scanner.at = skipBlanks(bytes, scanner.at);
      const start = this.#starts[column] = scanner.at;
      if (isLineEnd(bytes[start]) || bytes[start] === SPACE) return false;
      if (column === distance) {
        if (readPlainNumbers(scanner, this, 0, 1, text) === 0) return false;
        continue;
      }
      const end = this.#ends[column] = cellEnd(text, start);
      if (end < 0) return false;
      scanner.at = bytes[end] === separator ? end + 1 : end;
    }
    return isLineEnd(bytes[scanner.at]) &&
      (this.first = this.#sampleIn(text, names[0])) >= 0 &&
      (this.second = this.#sampleIn(text, names[1])) >= 0;
  }

  /**
   * The number of the sample that the cell names, or -1 if the fast path cannot
   * tell. A new spelling is added to the table.
   */
  #sampleIn(text: TableText, column: number): number {
    const { scanner } = text;
    const { bytes } = scanner;
    const start = this.#starts[column];
    const length = this.#ends[column] - start;
    let hash = 0;
    for (let at = 0; at < length; at++) {
      // The factor is 2³² over the golden ratio, which mixes the top bits best.
      hash = Math.imul(hash + bytes[start + at], 0x9e3779b1);
    }
    const slot = hash >>> (32 - SLOT_BITS);
    const spelled = this.#spelled;
    for (let known = this.#slots[slot]; known > 0; known = this.#next[known]) {
      const from = this.#bounds[known - 1];
      if (this.#bounds[known] - from !== length) continue;
      let at = 0;
      while (at < length && spelled[from + at] === bytes[start + at]) at++;
      if (at === length) return this.#samples[known];
    }
    const written = scanner.text(start, start + length);
    const name = text.cell(written);
    // Two more characters allow for quotes. Any padding beyond that could give
    // one name endless spellings.
    if (!name || written.length > name.length + 2) return -1;
    const sample = this.#numberOf(name, scanner.line);
    const end = this.#bounds[this.#bounds.length - 1];
    this.#spelled = grow(spelled, end + length);
    this.#spelled.set(bytes.subarray(start, start + length), end);
    this.#samples.push(sample);
    this.#next.push(this.#slots[slot]);
    this.#bounds.push(end + length);
    this.#slots[slot] = this.#bounds.length - 1;
    return sample;
  }
}
