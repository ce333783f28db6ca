/**
 * The `text` format, in which a pair is the line `ada bo`. There can be many
 * millions of pairs, so their lines are copied together from bytes.
 */
import { grow } from "../../arrays.ts";
import { LIMITS } from "../../limits.ts";
import type { Names } from "../roster/names.ts";
import type { Batch, Listing } from "../select/listing.ts";
import {
  onOneLine,
  type Page,
  pagesOf,
  writeNames,
  type Writer,
} from "./writer.ts";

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

function writeGroups(names: Names, groups: readonly number[][]): string[] {
  const separator = printedNames(names).bytes.includes(SPACE) ? "\t" : " ";
  const lineOf = (group: number[]): string =>
    `${group.map((k) => onOneLine(names.text(k))).join(separator)}\n`;
  return [groups.map(lineOf).join("")];
}

function writePairs({ roster, batches }: Listing): Generator<Uint8Array> {
  return pagesOf(batches, new TextPage(roster.names));
}

/**
 * Builds lines from bytes, so that a pair makes no string. A name is copied
 * eight bytes at a time, as a double, and what follows it overwrites any excess.
 * Only a NaN could change in such a copy, and no valid UTF-8 has a NaN's bytes.
 * Each `| 0` lets V8 keep a position in a 32-bit integer.
 */
class TextPage implements Page {
  readonly view: DataView = new DataView(
    new ArrayBuffer(CHUNK_BYTES + 2 * (LONGEST_NAME + HEAD_BYTES)),
  );
  length: number = 0;
  readonly #names: DataView;
  readonly #starts: Int32Array;
  /** Most names fit in their first eight bytes, which are kept at hand. */
  readonly #heads: Float64Array;
  readonly #lengths: Uint16Array;
  readonly #separator: number;

  constructor(names: Names) {
    const { size } = names;
    const { bytes, starts } = printedNames(names);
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
    const page = this.view;
    const separator = this.#separator;
    let at = this.length | 0;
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
    this.length = at;
    return next;
  }

  /** Writes a name of any length and one more byte. Returns where they end. */
  #copy(student: number, to: number, ending: number): number {
    const from = this.#starts[student];
    const length = this.#lengths[student];
    for (let at = 0; at < length; at += HEAD_BYTES) {
      this.view.setFloat64(
        to + at,
        this.#names.getFloat64(from + at, true),
        true,
      );
    }
    this.view.setUint8(to + length, ending);
    return to + length + 1;
  }
}

/** The names as a line shows them, with room to read eight bytes from the end of the last. */
function printedNames(names: Names): Pick<Names, "bytes" | "starts"> {
  const { size, bytes: given, starts: bounds } = names;
  const encoder = new TextEncoder();
  const starts = new Int32Array(size + 1);
  let bytes = new Uint8Array(bounds[size] + HEAD_BYTES);
  let to = 0;
  for (let k = 0; k < size; k++) {
    starts[k] = to;
    let mayChange = false;
    for (let at = bounds[k]; at < bounds[k + 1]; at++) {
      const byte = bytes[to++] = given[at];
      // In UTF-8, each character that `onOneLine` changes starts with one of these.
      if (byte < 0x20 || byte === 0x7f || byte === 0xc2 || byte === 0xe2) {
        mayChange = true;
      }
    }
    if (!mayChange) continue;
    const name = encoder.encode(onOneLine(names.text(k)));
    to = starts[k] + name.length;
    bytes = grow(bytes, to + bounds[size] - bounds[k + 1] + HEAD_BYTES);
    bytes.set(name, starts[k]);
  }
  starts[size] = to;
  return { bytes, starts };
}
