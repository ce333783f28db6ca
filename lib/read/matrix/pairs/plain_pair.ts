/** The fast path through a list of pairs: a name that was met is known by its bytes. */
import { isLineEnd, skipBlanks, SPACE } from "../../bytes.ts";
import { type Numbers, readPlainNumbers } from "../../plain_numbers.ts";
import { cellEnd } from "../../table/plain_lines.ts";
import type { TableText } from "../../table/table.ts";
import type { PairColumns } from "./columns.ts";

/** Twice the most samples, so that few names share a slot. */
const SLOT_BITS = 16;

/** A name's bytes as the file has them, in a chain of those with its hash. */
interface KnownName {
  readonly bytes: Uint8Array;
  readonly sample: number;
  readonly next: KnownName | undefined;
}

/** Reads a line at a time into its own fields. */
export class PlainPair implements Numbers {
  first: number = 0;
  second: number = 0;
  /** The distance. */
  readonly cells: Float64Array = new Float64Array(1);
  isWhole: boolean = true;
  readonly #columns: PairColumns;
  readonly #numberOf: (name: string, line: number) => number;
  readonly #slots: (KnownName | undefined)[] = new Array(1 << SLOT_BITS);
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
    for (let known = this.#slots[slot]; known; known = known.next) {
      let at = 0;
      while (at < length && known.bytes[at] === bytes[start + at]) at++;
      if (at === length && length === known.bytes.length) return known.sample;
    }
    const written = scanner.text(start, start + length);
    const name = text.cell(written);
    // Padding could give one name spellings without end.
    if (!name || written.length > name.length + 2) return -1;
    const sample = this.#numberOf(name, scanner.line);
    this.#slots[slot] = {
      bytes: bytes.slice(start, start + length),
      sample,
      next: this.#slots[slot],
    };
    return sample;
  }
}
