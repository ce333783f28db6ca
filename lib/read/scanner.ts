import { grow } from "../arrays.ts";
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { CR, isLineEnd, LF, skipBlanks } from "./bytes.ts";
import { type Chunks, decodeUtf8 } from "./decode.ts";

const FIRST_WINDOW_BYTES = 2 ** 19;
/** The number scanner reads whole words, which may pass the last line end. */
const OVERREAD = 24;

/**
 * A window of whole lines over a byte stream. Every line in `bytes[at..end)`
 * has its line end, so readers scan it without minding chunk boundaries.
 * Memory follows the longest line.
 */
export class Scanner {
  bytes: Uint8Array = new Uint8Array(FIRST_WINDOW_BYTES);
  /** Over `bytes`. */
  view: DataView = new DataView(this.bytes.buffer);
  at: number = 0;
  end: number = 0;
  /** The line that holds `at`, from 1. */
  line: number = 1;
  #filled: number = 0;
  /** Where `lookAhead` will return to. */
  #pinned: number | undefined;
  readonly #chunks: Chunks;

  /** The chunks must be UTF-8. Nothing is read until a line is asked for. */
  constructor(chunks: Chunks) {
    this.#chunks = chunks;
  }

  /** Skips blank lines; false if the window runs out first. */
  hasLine(): boolean {
    while (this.at < this.end) {
      const first = skipBlanks(this.bytes, this.at);
      if (!isLineEnd(this.bytes[first])) return true;
      this.endLine(first);
    }
    return false;
  }

  /** Skips blank lines, reading on as needed; false at the end of input. */
  async awaitLine(): Promise<boolean> {
    while (!this.hasLine()) if (!await this.#refill()) return false;
    return true;
  }

  /** Moves to the next line, given where this one's line end is. */
  endLine(at: number): void {
    const isPair = this.bytes[at] === CR && this.bytes[at + 1] === LF;
    this.at = at + (isPair ? 2 : 1);
    this.line++;
  }

  /** Where the current line's line end is. */
  lineEnd(): number {
    let at = this.at;
    while (!isLineEnd(this.bytes[at])) at++;
    return at;
  }

  /** Part of the current line as text. */
  text(from: number, to: number): string {
    return decodeUtf8(this.bytes.subarray(from, to), this.line);
  }

  /** The rest of the current line as trimmed text, without moving. */
  peekLine(): string {
    return this.text(this.at, this.lineEnd()).trim();
  }

  /**
   * Takes whole lines, each ending in a bare LF: at least `length` characters
   * of them unless the input ends first.
   */
  async takeText(length: number): Promise<string> {
    let taken = "";
    while (taken.length < length) {
      if (this.at === this.end && !await this.#refill()) break;
      const text = this.text(this.at, this.end).replace(/\r\n?/g, "\n");
      for (let at = 0; at < text.length; at = text.indexOf("\n", at) + 1) {
        this.line++;
      }
      this.at = this.end;
      taken += text;
    }
    return taken;
  }

  /** Lets `read` move on, then goes back to here. Calls must not nest. */
  async lookAhead<Result>(read: () => Promise<Result>): Promise<Result> {
    const line = this.line;
    this.#pinned = this.at;
    try {
      return await read();
    } finally {
      this.at = this.#pinned;
      this.line = line;
      this.#pinned = undefined;
    }
  }

  /** Adds at least one line to an exhausted window; false if none is left. */
  async #refill(): Promise<boolean> {
    const spent = this.#pinned ?? this.at;
    if (spent > 0) this.bytes.copyWithin(0, spent, this.#filled);
    if (this.#pinned !== undefined) this.#pinned = 0;
    this.#filled -= spent;
    this.at = this.end -= spent;
    while (this.at === this.end) {
      const { done, value } = await this.#chunks.next();
      if (done && this.#filled === this.end) return false;
      this.#append(done ? Uint8Array.of(LF) : value);
    }
    return true;
  }

  #append(slice: Uint8Array): void {
    const known = Math.max(this.end, this.#filled - 1);
    const bytes = grow(this.bytes, this.#filled + slice.length + OVERREAD);
    if (bytes !== this.bytes) this.view = new DataView(bytes.buffer);
    this.bytes = bytes;
    bytes.set(slice, this.#filled);
    this.#filled += slice.length;
    // The lines kept for a look ahead count too, so that they stay bounded.
    if (this.#filled > LIMITS.lineBytes) this.#requireLineEnd(known);
    // A last CR waits for the next byte, which may be its LF.
    const fresh = bytes.subarray(
      known,
      this.#filled - (slice.at(-1) === CR ? 1 : 0),
    );
    let last = fresh.lastIndexOf(LF);
    if (last < 0) last = fresh.lastIndexOf(CR);
    if (last >= 0) this.end = known + last + 1;
  }

  #requireLineEnd(from: number): void {
    if (this.bytes.subarray(from, LIMITS.lineBytes + 1).some(isLineEnd)) return;
    const limit = `the limit of ${LIMITS.lineBytes / 2 ** 20} MiB`;
    throw unexpected("a line too long", `one within ${limit}`, this.line);
  }
}
