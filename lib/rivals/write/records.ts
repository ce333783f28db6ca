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
import type { Batch, Listing } from "../select/listing.ts";
import { pagesOf } from "./writer.ts";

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
interface RecordStyle {
  /** By field: what comes before it. */
  readonly prefixes: readonly string[];
  readonly ending: string;
  escape(name: string): string;
}

/** A line for each pair, in chunks. Differences are exact and never negative. */
export function writeRecords(
  { roster: { size, names, marks, subjects, places }, batches }: Listing,
  { prefixes, ending, escape }: RecordStyle,
): Generator<Uint8Array> {
  // Past the chunk's end there is room for one line, with every character escaped.
  const longestLine = [...prefixes, ending].reduce(
    (sum, text) => sum + MOST_UTF8_BYTES * text.length + LONGEST_FIELD,
    0,
  );
  const view = new DataView(new ArrayBuffer(CHUNK_BYTES + longestLine));
  const page = { view, length: 0, fill };

  // By field: the number of its piece for the value 0. Its other pieces follow.
  const counts = prefixes.map((_, field) =>
    field < NAME_FIELDS ? size : KEPT_DIFFERENCES
  );
  const firstPieces = accumulate(Int32Array.of(0, ...counts));
  // By piece: where it is in `pieces`, and its length, which is 0 until it is encoded.
  const starts = new Int32Array(firstPieces[counts.length]);
  const lengths = new Int32Array(starts.length);
  let pieces = new DataView(new ArrayBuffer(0));
  let piecesEnd = 0;

  /** A `value` is a student's number in a field for a name, and else a difference in units. */
  function textOf(field: number, value: number): string {
    const text = field < NAME_FIELDS
      ? escape(names.text(value))
      : formatUnits(value, places);
    const isLast = field === prefixes.length - 1;
    return prefixes[field] + text + (isLast ? ending : "");
  }

  function addPiece(piece: number, text: string): void {
    const room = piecesEnd + MOST_UTF8_BYTES * text.length + COPY_BYTES;
    if (room > pieces.byteLength) {
      pieces = new DataView(grow(new Uint8Array(pieces.buffer), room).buffer);
    }
    starts[piece] = piecesEnd;
    lengths[piece] = encode(text, pieces, piecesEnd);
    piecesEnd += lengths[piece];
  }

  /** Copies a piece to the page as doubles, which no valid UTF-8 turns into NaN. Returns where it ends. */
  function put(field: number, value: number, to: number): number {
    const piece = firstPieces[field] + value | 0;
    if (lengths[piece] === 0) addPiece(piece, textOf(field, value));
    const from = starts[piece];
    const length = lengths[piece];
    for (let at = 0; at < length; at += COPY_BYTES) {
      const bytes = pieces.getFloat64(from + at | 0, true);
      view.setFloat64(to + at | 0, bytes, true);
    }
    return to + length | 0;
  }

  function fill({ firsts, seconds }: Batch, next: number): number {
    let at = page.length | 0;
    for (; next < seconds.length && at < CHUNK_BYTES; next++) {
      const a = firsts[next];
      const b = seconds[next];
      at = put(0, a, at);
      at = put(1, b, at);
      // The field after the last subject is the total.
      for (let s = 0, total = 0; s <= subjects; s++) {
        const difference = s < subjects
          ? marks[a * subjects + s] - marks[b * subjects + s]
          : total;
        total += difference;
        const field = NAME_FIELDS + s;
        const units = Math.abs(difference);
        if (units < KEPT_DIFFERENCES) at = put(field, units | 0, at);
        else at += encode(textOf(field, units), view, at);
      }
    }
    page.length = at;
    return next;
  }

  return pagesOf(batches, page);
}

const ENCODER = new TextEncoder();

/** Returns how many bytes it wrote. Short ASCII is quicker by hand than through the encoder. */
function encode(text: string, view: DataView, to: number): number {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127) {
      return ENCODER.encodeInto(text, new Uint8Array(view.buffer, to))
        .written;
    }
    view.setUint8(to + at, code);
  }
  return text.length;
}
