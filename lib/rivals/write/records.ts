/**
 * Lines of names and differences, built from bytes so that a pair makes no string.
 *
 * A line's fields are the first name, the second name, each subject's difference
 * and the total's. A piece is a field's text with its punctuation: the CSV line
 * `ada,bo,2,1,3` has the pieces `ada`, `,bo`, `,2`, `,1` and `,3\n`. The same
 * pieces come again and again, so each is encoded once, when it is first needed,
 * and from then on only copied.
 */

import { accumulate, grow } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import { formatUnits } from "../roster/decimal.ts";
import type { Roster } from "../roster/roster.ts";
import type { Batch, Listing } from "../select/listing.ts";
import { pagesOf, type PairPage } from "./writer.ts";

const CHUNK_BYTES = 2 ** 17;
/** Pieces are copied this many bytes at a time, and the excess is overwritten. */
const COPY_BYTES = 8;
/** Only differences below this become pieces. Larger ones are encoded each time. */
const KEPT_DIFFERENCES = 2 ** 12;
/** UTF-8 takes at most this many bytes for each unit of a string's length. */
const MOST_UTF8_BYTES = 3;
/** An upper bound on the bytes of any field, even an escaped name. */
const LONGEST_FIELD = 8 * LIMITS.nameBytes;
/** Fields 0 and 1 are names, and the differences follow. */
const NAME_FIELDS = 2;

/** How a format writes a line. */
export interface RecordStyle {
  /** By field: what comes before it. */
  readonly prefixes: readonly string[];
  readonly ending: string;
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
 * A page of such lines. Below, a `value` is a student's number in a field for a
 * name, and a difference in units in the others.
 */
class RecordPage implements PairPage {
  readonly #roster: Roster;
  readonly #style: RecordStyle;
  readonly #encoder: TextEncoder = new TextEncoder();
  /** By field: the number of its piece for the value 0. Its other pieces follow. */
  readonly #firstPieces: Int32Array;
  /** By piece: where it is in `pieces`, and its length, which is 0 until it is encoded. */
  readonly #starts: Int32Array;
  readonly #lengths: Int32Array;
  #pieces: DataView = new DataView(new ArrayBuffer(0));
  #piecesEnd: number = 0;
  readonly #page: DataView;
  #length: number = 0;

  constructor(roster: Roster, style: RecordStyle) {
    const { prefixes, ending } = style;
    this.#roster = roster;
    this.#style = style;
    const counts = prefixes.map((_, field) =>
      field < NAME_FIELDS ? roster.size : KEPT_DIFFERENCES
    );
    this.#firstPieces = accumulate(Int32Array.of(0, ...counts));
    this.#starts = new Int32Array(this.#firstPieces[counts.length]);
    this.#lengths = new Int32Array(this.#starts.length);
    // Past the chunk's end there is room for one line, with every character escaped.
    const longest = [...prefixes, ending].reduce(
      (sum, text) => sum + MOST_UTF8_BYTES * text.length + LONGEST_FIELD,
      0,
    );
    this.#page = new DataView(new ArrayBuffer(CHUNK_BYTES + longest));
  }

  fill({ firsts, seconds }: Batch, next: number): number {
    const { marks, subjects } = this.#roster;
    let at = this.#length | 0;
    for (; next < seconds.length && at < CHUNK_BYTES; next++) {
      const a = firsts[next];
      const b = seconds[next];
      at = this.#put(0, a, at);
      at = this.#put(1, b, at);
      // The field after the last subject is the total.
      for (let s = 0, total = 0; s <= subjects; s++) {
        const difference = s < subjects
          ? marks[a * subjects + s] - marks[b * subjects + s]
          : total;
        total += difference;
        const field = NAME_FIELDS + s;
        const units = Math.abs(difference);
        if (units < KEPT_DIFFERENCES) at = this.#put(field, units | 0, at);
        else at += this.#encode(this.#textOf(field, units), this.#page, at);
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

  /** Copies a piece to the page, eight bytes at a time as text.ts explains. Returns where it ends. */
  #put(field: number, value: number, to: number): number {
    const piece = this.#firstPieces[field] + value | 0;
    const length = this.#lengths[piece] || this.#addPiece(field, value);
    const from = this.#starts[piece];
    for (let at = 0; at < length; at += COPY_BYTES) {
      const bytes = this.#pieces.getFloat64(from + at | 0, true);
      this.#page.setFloat64(to + at | 0, bytes, true);
    }
    return to + length | 0;
  }

  /** Encodes a piece and keeps it. Returns its length. */
  #addPiece(field: number, value: number): number {
    const piece = this.#firstPieces[field] + value;
    const text = this.#textOf(field, value);
    const start = this.#piecesEnd;
    const room = start + MOST_UTF8_BYTES * text.length + COPY_BYTES;
    if (room > this.#pieces.byteLength) {
      const longer = grow(new Uint8Array(this.#pieces.buffer), room);
      this.#pieces = new DataView(longer.buffer);
    }
    const length = this.#encode(text, this.#pieces, start);
    this.#starts[piece] = start;
    this.#lengths[piece] = length;
    this.#piecesEnd += length;
    return length;
  }

  #textOf(field: number, value: number): string {
    const { names, places } = this.#roster;
    const { prefixes, ending, escape } = this.#style;
    const text = field < NAME_FIELDS
      ? escape(names.text(value))
      : formatUnits(value, places);
    const isLast = field === prefixes.length - 1;
    return prefixes[field] + text + (isLast ? ending : "");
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
