/** The fast path through a list of pairs: a name that was met is known by its bytes. */
import { grow } from "../../../arrays.ts";
import { isLineEnd, skipBlanks, SPACE } from "../../bytes.ts";
import { type Numbers, readPlainNumbers } from "../../plain_numbers.ts";
import { cellEnd } from "../../table/plain_lines.ts";
import type { TableText } from "../../table/table.ts";
import type { PairColumns } from "./columns.ts";

/** Twice the most samples, so that few names share a slot. */
const SLOT_BITS = 16;

/** Reads a line at a time into its own fields. */
export class PlainPair implements Numbers {
  first: number = 0;
  second: number = 0;
  /** The distance. */
  readonly cells: Float64Array = new Float64Array(1);
  isWhole: boolean = true;
  readonly #columns: PairColumns;
  readonly #numberOf: (name: string, line: number) => number;
  /**
   * The names as the file spells them, end to end and numbered from 1, each with
   * its sample, in chains by their hash. Objects would cost a cache miss each.
   */
  #spelled: Uint8Array = new Uint8Array(0);
  readonly #bounds: number[] = [0];
  readonly #samples: number[] = [-1];
  readonly #next: number[] = [0];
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

  /** Moves to the line's end. False if anything in it is unusual. O(line). */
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

  /** -1 if the cell is no name. */
  #sampleIn(text: TableText, column: number): number {
    const { scanner } = text;
    const { bytes } = scanner;
    const start = this.#starts[column];
    const length = this.#ends[column] - start;
    let hash = 0;
    for (let at = 0; at < length; at++) {
      hash = Math.imul(hash + bytes[start + at], 0x9e3779b1);
    }
    const slot = hash >>> 32 - SLOT_BITS;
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
    // Padding could give one name spellings without end.
    if (!name || written.length > name.length + 2) return -1;
    const sample = this.#numberOf(name, scanner.line);
    const end = this.#bounds[this.#bounds.length - 1];
    this.#spelled = grow(spelled, end + length);
    this.#spelled.set(bytes.subarray(start, start + length), end);
    this.#samples.push(sample);
    this.#next.push(this.#slots[slot]);
    this.#slots[slot] = this.#bounds.push(end + length) - 1;
    return sample;
  }
}
