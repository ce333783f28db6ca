/**
 * Lines of names and differences, built from bytes so that a pair makes no string.
 *
 * A line is made of pieces: the first name, the second name and each difference,
 * each with the punctuation before it. The same pieces come again and again, so
 * each is encoded once, when it is first needed, and from then on only copied.
 * The CSV line `ada,bo,2,1,3` has the pieces `ada`, `,bo`, `,2`, `,1` and `,3\n`.
 */

import { grow } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import { formatUnits } from "../roster/decimal.ts";
import type { Roster } from "../roster/roster.ts";
import type { Batch, Listing } from "../select/listing.ts";
import { pagesOf, type PairPage } from "./writer.ts";

const CHUNK_BYTES = 2 ** 17;
/** Pieces are copied so many bytes at a time, and the excess is overwritten. */
const COPY_BYTES = 8;
/** Only differences below this become pieces. Larger ones are encoded each time. */
const KEPT_DIFFERENCES = 2 ** 12;
/** UTF-8 takes at most so many bytes for each unit of a string's length. */
const MOST_UTF8_BYTES = 3;
/** No name is longer once it is escaped, and no difference is as long. */
const LONGEST_FIELD = 8 * LIMITS.nameBytes;

/** A line with two names, a difference for each subject and one for the total. */
export interface RecordStyle {
  /** What comes before each of those fields, and then what ends the line. */
  readonly punctuation: readonly string[];
  escape(name: string): string;
}

/** A line for each pair, in chunks. Differences are exact and never negative. */
export function* writeRecords(
  { roster, batches }: Listing,
  style: RecordStyle,
): Generator<Uint8Array> {
  yield* pagesOf(batches, new RecordPage(roster, style));
}

/**
 * Pieces have numbers. With N students, piece k is student k as the first name,
 * and N + k as the second. From 2N on, each field has `KEPT_DIFFERENCES` pieces.
 */
class RecordPage implements PairPage {
  readonly #roster: Roster;
  readonly #style: RecordStyle;
  readonly #encoder: TextEncoder = new TextEncoder();
  /** By piece: where it is in `#pieces`, and its length, which is 0 until it is encoded. */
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
    const longest = style.punctuation.reduce(
      (sum, text) => sum + MOST_UTF8_BYTES * text.length + LONGEST_FIELD,
      0,
    );
    this.#page = new DataView(new ArrayBuffer(CHUNK_BYTES + longest));
  }

  fill({ firsts, seconds }: Batch, next: number): number {
    const { marks, subjects, size } = this.#roster;
    let at = this.#length | 0;
    for (; next < seconds.length && at < CHUNK_BYTES; next++) {
      const a = firsts[next];
      const b = seconds[next];
      at = this.#put(size + b, this.#put(a, at));
      // The field after the last subject is the total.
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

  /** Copies a piece to the page, eight bytes at a time as `text.ts` explains. Returns where it ends. */
  #put(piece: number, to: number): number {
    const length = this.#lengths[piece] || this.#addPiece(piece);
    for (
      let at = 0, from = this.#starts[piece];
      at < length;
      at += COPY_BYTES
    ) {
      this.#page.setFloat64(
        to + at | 0,
        this.#pieces.getFloat64(from + at | 0, true),
        true,
      );
    }
    return to + length | 0;
  }

  /** Encodes a piece and keeps it. Returns its length. */
  #addPiece(piece: number): number {
    const { names, size } = this.#roster;
    const rest = piece - 2 * size;
    const text = rest < 0
      ? this.#style.punctuation[piece < size ? 0 : 1] +
        this.#style.escape(names.text(piece % size))
      : this.#differenceText(
        Math.floor(rest / KEPT_DIFFERENCES),
        rest % KEPT_DIFFERENCES,
      );
    const room = this.#used + MOST_UTF8_BYTES * text.length + COPY_BYTES;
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

  /** `field` is a subject, or one past the last for the total, which also ends the line. */
  #differenceText(field: number, units: number): string {
    const { subjects, places } = this.#roster;
    const { punctuation } = this.#style;
    // The first two items of `punctuation` belong to the names.
    return punctuation[2 + field] + formatUnits(units, places) +
      (field === subjects ? punctuation[3 + field] : "");
  }

  /** Returns how many bytes it wrote. Short ASCII is quicker by hand than through the encoder. */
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
