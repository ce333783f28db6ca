import { LIMITS } from "../../limits.ts";
import type { Batch } from "../select/all_pairs.ts";
import type { Names } from "../roster/names.ts";
import type { Listing } from "../pairs.ts";

const TAB = 9;
const LF = 10;
const SPACE = 32;
const CHUNK_BYTES = 2 ** 18;
const HEAD_BYTES = 8;

/**
 * A line for each pair, in chunks that overwrite one another. A tab parts the
 * names if any of them holds a space.
 */
export function* writeText(
  { roster, batches }: Listing,
): Generator<Uint8Array> {
  const page = new Page(roster.names);
  for (const batch of batches) {
    let done = 0;
    while ((done = page.fill(batch, done)) < batch.seconds.length) {
      yield page.take();
    }
  }
  yield page.take();
}

/**
 * Builds lines from bytes, so that a pair makes no string. Names move
 * eight bytes at a time, as doubles: only a NaN could change on the way, and no
 * UTF-8 spells one.
 */
class Page {
  readonly #names: DataView;
  readonly #starts: Int32Array;
  /** Most names fit in their first eight bytes, which are kept at hand. */
  readonly #heads: Float64Array;
  readonly #lengths: Uint16Array;
  readonly #separator: number;
  readonly #view: DataView = new DataView(
    new ArrayBuffer(CHUNK_BYTES + 2 * (LIMITS.nameBytes + HEAD_BYTES)),
  );
  #length: number = 0;

  constructor({ bytes, starts, size }: Names) {
    const names = new Uint8Array(starts[size] + HEAD_BYTES);
    names.set(bytes.subarray(0, starts[size]));
    // A table's cell can hold these, and they would break the line.
    for (const byte of [TAB, LF]) {
      for (let at = 0; (at = names.indexOf(byte, at)) >= 0;) names[at] = SPACE;
    }
    this.#separator = names.includes(SPACE) ? TAB : SPACE;
    this.#names = new DataView(names.buffer);
    this.#starts = starts;
    this.#heads = new Float64Array(size);
    this.#lengths = new Uint16Array(size);
    for (let k = 0; k < size; k++) {
      this.#heads[k] = this.#names.getFloat64(starts[k], true);
      this.#lengths[k] = starts[k + 1] - starts[k];
    }
  }

  /** Writes the pairs from `next` on until full; returns the next. */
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
