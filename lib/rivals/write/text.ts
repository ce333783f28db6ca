/**
 * The `text` format, in which a pair is the line `ada bo`. There can be many
 * millions of pairs, so their lines are copied together from bytes.
 */
import { LIMITS } from "../../limits.ts";
import type { Names } from "../roster/names.ts";
import type { Batch, Listing } from "../select/listing.ts";
import { printedNames, writeGroups, writeNames } from "./names.ts";
import { pagesOf, type PairPage, type Writer } from "./writer.ts";

/** These are not imported, since V8 folds only a module's own constants into its code. */
const TAB = 9;
const LF = 10;
const SPACE = 32;
const CHUNK_BYTES = 2 ** 18;
const HEAD_BYTES = 8;
/** A control character is spelled out in six bytes. */
const LONGEST_NAME = 6 * LIMITS.nameBytes;

/** A line for each pair or student. Names have a space between, or a tab if any holds a space. */
export const TEXT: Writer = {
  pairs: writePairs,
  groups: writeGroups,
  names: writeNames,
};

function* writePairs({ roster, batches }: Listing): Generator<Uint8Array> {
  yield* pagesOf(batches, new Page(roster.names));
}

/**
 * Builds lines from bytes, so that a pair makes no string. A name is copied
 * eight bytes at a time, as a double, and what follows it overwrites any excess.
 * Only a NaN could change in such a copy, and no valid UTF-8 has a NaN's bytes.
 * Each `| 0` lets V8 keep a position in a 32-bit integer.
 */
class Page implements PairPage {
  readonly #names: DataView;
  readonly #starts: Int32Array;
  /** Most names fit in their first eight bytes, which are kept at hand. */
  readonly #heads: Float64Array;
  readonly #lengths: Uint16Array;
  readonly #separator: number;
  readonly #view: DataView = new DataView(
    new ArrayBuffer(CHUNK_BYTES + 2 * (LONGEST_NAME + HEAD_BYTES)),
  );
  #length: number = 0;

  constructor(names: Names) {
    const { size } = names;
    const { bytes, starts } = printedNames(names, HEAD_BYTES);
    this.#separator = bytes.includes(SPACE) ? TAB : SPACE;
    this.#names = new DataView(bytes.buffer);
    this.#starts = starts;
    this.#heads = new Float64Array(size);
    this.#lengths = new Uint16Array(size);
    for (let k = 0; k < size; k++) {
      this.#heads[k] = this.#names.getFloat64(starts[k], true);
      this.#lengths[k] = starts[k + 1] - starts[k];
    }
  }

  fill({ firsts, seconds }: Batch, next: number): number {
    const heads = this.#heads;
    const lengths = this.#lengths;
    const page = this.#view;
    const separator = this.#separator;
    let at = this.#length | 0;
    for (; next < seconds.length && at < CHUNK_BYTES; next++) {
      const a = firsts[next];
      const b = seconds[next];
      const lengthA = lengths[a];
      const lengthB = lengths[b];
      if (lengthA <= HEAD_BYTES && lengthB <= HEAD_BYTES) {
        page.setFloat64(at, heads[a], true);
        page.setUint8(at = at + lengthA | 0, separator);
        page.setFloat64(at + 1 | 0, heads[b], true);
        page.setUint8(at = at + 1 + lengthB | 0, LF);
        at = at + 1 | 0;
      } else at = this.#copy(b, this.#copy(a, at, separator), LF);
    }
    this.#length = at;
    return next;
  }

  take(): Uint8Array {
    const filled = new Uint8Array(this.#view.buffer, 0, this.#length);
    this.#length = 0;
    return filled;
  }

  /** Writes a name of any length and one more byte. Returns where they end. */
  #copy(student: number, to: number, ending: number): number {
    const from = this.#starts[student];
    const length = this.#lengths[student];
    for (let at = 0; at < length; at += HEAD_BYTES) {
      this.#view.setFloat64(
        to + at,
        this.#names.getFloat64(from + at, true),
        true,
      );
    }
    this.#view.setUint8(to + length, ending);
    return to + length + 1;
  }
}
