/** Lines of names and differences, built from bytes so that a pair makes no string. */

import { grow } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import { formatUnits } from "../roster/decimal.ts";
import type { Roster } from "../roster/roster.ts";
import type { Batch, Listing } from "../select/listing.ts";
import { pagesOf } from "./writer.ts";

const CHUNK_BYTES = 2 ** 17;
/** Pieces are copied so many bytes at a time, and the excess is overwritten. */
const WORD_BYTES = 8;
/** Differences below this are spelled once, and kept. */
const KEPT_DIFFERENCES = 2 ** 12;

/** A line with two names, a difference for each subject and one for the total. */
export interface RecordStyle {
  /** What comes before each of those fields, and then what ends the line. */
  readonly glue: readonly string[];
  escape(name: string): string;
}

/** A line for each pair, in chunks. Differences are exact and never negative. */
export function* writeRecords(
  { roster, batches }: Listing,
  style: RecordStyle,
): Generator<Uint8Array> {
  yield* pagesOf(batches, new RecordPage(roster, style));
}

/** Each field, with its glue, is a piece that is spelled when first needed. */
class RecordPage {
  readonly #roster: Roster;
  readonly #style: RecordStyle;
  readonly #encoder: TextEncoder = new TextEncoder();
  /** By piece: each student as the first, each as the second, and each field's small differences. */
  readonly #starts: Int32Array;
  readonly #lengths: Int32Array;
  #pieces: DataView = new DataView(new ArrayBuffer(0));
  #used: number = 0;
  readonly #page: DataView;
  #length: number = 0;

  constructor(roster: Roster, style: RecordStyle) {
    this.#roster = roster;
    this.#style = style;
    this.#starts = new Int32Array(
      2 * roster.size + (roster.subjects + 1) * KEPT_DIFFERENCES,
    );
    this.#lengths = new Int32Array(this.#starts.length);
    // Past the chunk's end there is room for one line, with every character escaped.
    const longest = style.glue.reduce(
      (sum, text) => sum + 3 * text.length + 8 * LIMITS.nameBytes,
      0,
    );
    this.#page = new DataView(new ArrayBuffer(CHUNK_BYTES + longest));
  }

  /** Writes the pairs from `next` on until full; returns the next. */
  fill({ firsts, seconds }: Batch, next: number): number {
    const { marks, subjects, size } = this.#roster;
    let at = this.#length | 0;
    for (; next < seconds.length && at < CHUNK_BYTES; next++) {
      const a = firsts[next];
      const b = seconds[next];
      at = this.#put(size + b, this.#put(a, at));
      for (let s = 0, total = 0; s <= subjects; s++) {
        const difference = s < subjects
          ? marks[a * subjects + s] - marks[b * subjects + s]
          : total;
        const units = Math.abs(difference);
        total += difference;
        at = units < KEPT_DIFFERENCES
          ? this.#put(2 * size + s * KEPT_DIFFERENCES + units | 0, at)
          : at + this.#encode(this.#differenceText(s, units), this.#page, at);
      }
    }
    this.#length = at;
    return next;
  }

  take(): Uint8Array {
    const filled = new Uint8Array(this.#page.buffer, 0, this.#length);
    this.#length = 0;
    return filled;
  }

  /** Bytes move as doubles: only a NaN could change on the way, and no UTF-8 spells one. */
  #put(piece: number, to: number): number {
    const length = this.#lengths[piece] || this.#spell(piece);
    for (
      let at = 0, from = this.#starts[piece];
      at < length;
      at += WORD_BYTES
    ) {
      this.#page.setFloat64(
        to + at | 0,
        this.#pieces.getFloat64(from + at | 0, true),
        true,
      );
    }
    return to + length | 0;
  }

  #spell(piece: number): number {
    const { names, size } = this.#roster;
    const rest = piece - 2 * size;
    const text = rest < 0
      ? this.#style.glue[+(piece >= size)] +
        this.#style.escape(names.text(piece % size))
      : this.#differenceText(
        Math.floor(rest / KEPT_DIFFERENCES),
        rest % KEPT_DIFFERENCES,
      );
    const room = this.#used + 3 * text.length + WORD_BYTES;
    if (room > this.#pieces.byteLength) {
      this.#pieces = new DataView(
        grow(new Uint8Array(this.#pieces.buffer), room).buffer,
      );
    }
    this.#starts[piece] = this.#used;
    this.#used += this.#lengths[piece] = this.#encode(
      text,
      this.#pieces,
      this.#used,
    );
    return this.#lengths[piece];
  }

  #differenceText(field: number, units: number): string {
    const { subjects, places } = this.#roster;
    const { glue } = this.#style;
    return glue[2 + field] + formatUnits(units, places) +
      (field === subjects ? glue[3 + field] : "");
  }

  /** Returns how many bytes it wrote. A call to the encoder costs more than short ASCII does. */
  #encode(text: string, view: DataView, to: number): number {
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 127) {
        return this.#encoder.encodeInto(text, new Uint8Array(view.buffer, to))
          .written;
      }
      view.setUint8(to + at, code);
    }
    return text.length;
  }
}
