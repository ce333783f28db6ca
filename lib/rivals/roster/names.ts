/**
 * Holds the students' names without a string for each. The names "ada" and "bo"
 * are the `bytes` of "adabo", with the `starts` 0, 3 and 5.
 */
import { grow } from "../../arrays.ts";
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { quote } from "../../wording.ts";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const scratch = new Uint8Array(LIMITS.nameBytes);

/**
 * Names as UTF-8, end to end in one array. Bytes sort as code points do, and
 * go to the output as they are.
 */
export class Names {
  size: number = 0;
  bytes: Uint8Array = new Uint8Array(1024);
  /** Name k is `bytes[starts[k]..starts[k + 1])`. */
  starts: Int32Array = new Int32Array(256);

  /** Appends `source[from..to)`, or refuses it as empty or past a limit. */
  addBytes(source: Uint8Array, from: number, to: number, line?: number): void {
    if (to === from) throw unexpected("an empty name", "a name", line);
    if (to - from > LIMITS.nameBytes) {
      const name = decoder.decode(source.subarray(from, to));
      throw unexpected(
        `the name ${quote(name)} of ${to - from} bytes`,
        `one within the limit of ${LIMITS.nameBytes}`,
        line,
      );
    }
    let at = this.starts[this.size];
    const end = at + to - from;
    if (end > LIMITS.allNameBytes) {
      const limit = `the limit of ${LIMITS.allNameBytes / 2 ** 30} GiB`;
      throw unexpected("too much text in names", `no more than ${limit}`, line);
    }
    if (end > this.bytes.length) this.bytes = grow(this.bytes, end);
    const { bytes } = this;
    while (at < end) bytes[at++] = source[from++];
    if (++this.size === this.starts.length) {
      this.starts = grow(this.starts, this.size + 1);
    }
    this.starts[this.size] = end;
  }

  /** As `addBytes`, for well-formed text. */
  add(name: string, line?: number): void {
    const { read, written } = encoder.encodeInto(name, scratch);
    if (read === name.length) return this.addBytes(scratch, 0, written, line);
    const whole = encoder.encode(name);
    this.addBytes(whole, 0, whole.length, line);
  }

  /** Name `k` as text. */
  text(k: number): string {
    return decoder.decode(
      this.bytes.subarray(this.starts[k], this.starts[k + 1]),
    );
  }

  /** Compares by code point, given that the first `skip` bytes are equal. */
  compare(a: number, b: number, skip: number = 0): number {
    const { bytes, starts } = this;
    const i = starts[a];
    const j = starts[b];
    const lengthA = starts[a + 1] - i;
    const lengthB = starts[b + 1] - j;
    for (let at = skip; at < lengthA && at < lengthB; at++) {
      if (bytes[i + at] !== bytes[j + at]) return bytes[i + at] - bytes[j + at];
    }
    return lengthA - lengthB;
  }

  /** The indices of this name or, if none, of it with its accents composed or decomposed. O(size). */
  find(name: string): Int32Array {
    const forms = new Set([name, name.normalize("NFC"), name.normalize("NFD")]);
    const found: number[] = [];
    for (const form of forms) {
      const wanted = encoder.encode(form);
      for (let k = 0; k < this.size; k++) {
        if (this.#is(k, wanted)) found.push(k);
      }
      if (found.length > 0) break;
    }
    return Int32Array.from(found);
  }

  #is(k: number, wanted: Uint8Array): boolean {
    const start = this.starts[k];
    if (this.starts[k + 1] - start !== wanted.length) return false;
    let at = 0;
    while (at < wanted.length && this.bytes[start + at] === wanted[at]) at++;
    return at === wanted.length;
  }
}
