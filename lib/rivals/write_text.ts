import { LIMITS } from "../limits.ts";
import type { Names } from "./names.ts";
import type { Listing } from "./pairs.ts";

const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const CHUNK_BYTES = 2 ** 16;
/** Names are copied this many bytes at a time, and so overshoot by less. */
const STRIDE = 8;

/**
 * A line for each pair, in chunks that overwrite one another. A tab parts the
 * names if any of them holds a space.
 */
export function* writeText({ roster, fans }: Listing): Generator<Uint8Array> {
  const page = new Page(roster.names);
  for (const { student, rivals } of fans) {
    for (
      let done = 0;
      (done = page.fill(student, rivals, done)) < rivals.length;
    ) yield page.take();
  }
  yield page.take();
}

/** Builds lines from bytes, since a string for each would cost ten times more. */
class Page {
  readonly #names: DataView;
  readonly #starts: Int32Array;
  readonly #separator: number = SPACE;
  readonly #bytes: Uint8Array = new Uint8Array(
    CHUNK_BYTES + 2 * (LIMITS.nameBytes + STRIDE),
  );
  readonly #view: DataView = new DataView(this.#bytes.buffer);
  #length: number = 0;

  constructor({ bytes, starts, size }: Names) {
    const names = new Uint8Array(starts[size] + STRIDE);
    for (let at = 0; at < starts[size]; at++) {
      const byte = bytes[at];
      // A table's cell can hold these, and they would break the line.
      names[at] = byte === TAB || byte === LF || byte === CR ? SPACE : byte;
    }
    if (names.includes(SPACE)) this.#separator = TAB;
    this.#names = new DataView(names.buffer);
    this.#starts = starts;
  }

  /** Writes the pairs from `rivals[next]` on until full; returns the next. */
  fill(student: number, rivals: Int32Array, next: number): number {
    let length = this.#length;
    for (; next < rivals.length && length < CHUNK_BYTES; next++) {
      length = this.#copy(
        Math.min(student, rivals[next]),
        length,
        this.#separator,
      );
      length = this.#copy(Math.max(student, rivals[next]), length, LF);
    }
    this.#length = length;
    return next;
  }

  take(): Uint8Array {
    const filled = this.#bytes.subarray(0, this.#length);
    this.#length = 0;
    return filled;
  }

  #copy(student: number, to: number, ending: number): number {
    const [names, view] = [this.#names, this.#view];
    const from = this.#starts[student];
    const size = this.#starts[student + 1] - from;
    for (let at = 0; at < size; at += STRIDE) {
      view.setInt32(to + at, names.getInt32(from + at, true), true);
      view.setInt32(to + at + 4, names.getInt32(from + at + 4, true), true);
    }
    this.#bytes[to + size] = ending;
    return to + size + 1;
  }
}
