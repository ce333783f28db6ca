/**
 * Lets a reader scan a stream line by line, without minding where its chunks
 * end. The chunks are copied into one buffer, which has these parts:
 *
 *     0           at                     end               #filled
 *     | read      | whole lines, unread  | part of a line  | free
 *
 * The whole lines are the window. Each has its line end, so a loop that stops at
 * one needs no other bound. When the window is empty, the part of a line moves to
 * the front, and more chunks are added behind it.
 */
import { grow } from "../arrays.ts";
import { unexpected } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import { CR, isLineEnd, LF, skipBlanks } from "./bytes.ts";
import { type Chunks, decodeUtf8 } from "./decode.ts";

const FIRST_WINDOW_BYTES = 2 ** 19;
/**
 * Spare bytes at the buffer's end. The readers in `digits/` load up to nine bytes
 * before they know where the line ends, and this leaves room to spare.
 */
const OVERREAD = 24;

/** A window of whole lines over a byte stream. Its memory grows with the longest line. */
export class Scanner {
  bytes: Uint8Array = new Uint8Array(FIRST_WINDOW_BYTES);
  /** The same memory as `bytes`. Both are replaced when the buffer grows. */
  view: DataView = new DataView(this.bytes.buffer);
  at: number = 0;
  end: number = 0;
  /** The line that holds `at`, from 1. */
  line: number = 1;
  #filled: number = 0;
  /** Where `lookAhead` will return to. The bytes from there on must be kept. */
  #bookmark: number | undefined;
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
   * Takes all the lines in the window, after reading on if it has none. Each then
   * ends in a bare LF. At the end of input it gives "".
   */
  async takeWindow(): Promise<string> {
    if (this.at === this.end && !await this.#refill()) return "";
    const text = this.text(this.at, this.end).replace(/\r\n?/g, "\n");
    this.at = this.end;
    this.line += countLines(text);
    return text;
  }

  /** Takes windows until it has `length` characters, or the input ends. */
  async takeText(length: number): Promise<string> {
    let text = "";
    while (text.length < length) {
      const window = await this.takeWindow();
      if (window === "") break;
      text += window;
    }
    return text;
  }

  /** Lets `read` move on, then goes back to here. Calls must not nest. */
  async lookAhead<Result>(read: () => Promise<Result>): Promise<Result> {
    const line = this.line;
    this.#bookmark = this.at;
    try {
      return await read();
    } finally {
      this.at = this.#bookmark;
      this.line = line;
      this.#bookmark = undefined;
    }
  }

  /** Adds at least one line to an exhausted window; false if none is left. */
  async #refill(): Promise<boolean> {
    this.#dropReadBytes();
    while (this.at === this.end) {
      const { done, value } = await this.#chunks.next();
      if (done && this.#filled === this.end) return false;
      // If the input stops within a line, that line is given an end.
      this.#append(done ? Uint8Array.of(LF) : value);
    }
    return true;
  }

  /** Moves the bytes that are still needed to the front of the buffer. */
  #dropReadBytes(): void {
    const dropped = this.#bookmark ?? this.at;
    if (dropped > 0) this.bytes.copyWithin(0, dropped, this.#filled);
    if (this.#bookmark !== undefined) this.#bookmark = 0;
    this.#filled -= dropped;
    this.end -= dropped;
    this.at = this.end;
  }

  /**
   * Adds a chunk to the buffer, and extends the window over the lines that it
   * completes.
   */
  #append(chunk: Uint8Array): void {
    if (chunk.length === 0) return;
    // A CR at a chunk's end is left out of the search for line ends, as its LF
    // may be still to come. So the next search starts one byte back.
    const searchFrom = Math.max(this.end, this.#filled - 1);
    const bytes = grow(this.bytes, this.#filled + chunk.length + OVERREAD);
    if (bytes !== this.bytes) this.view = new DataView(bytes.buffer);
    this.bytes = bytes;
    bytes.set(chunk, this.#filled);
    this.#filled += chunk.length;
    // Lines kept for a look ahead count toward the limit, so the buffer stays bounded.
    if (this.#filled > LIMITS.lineBytes) this.#requireLineEnd(searchFrom);
    const searchTo = this.#filled - (chunk.at(-1) === CR ? 1 : 0);
    const searched = bytes.subarray(searchFrom, searchTo);
    let last = searched.lastIndexOf(LF);
    if (last < 0) last = searched.lastIndexOf(CR);
    if (last >= 0) this.end = searchFrom + last + 1;
  }

  /** Refuses a line that is past the limit. */
  #requireLineEnd(from: number): void {
    if (this.bytes.subarray(from, LIMITS.lineBytes + 1).some(isLineEnd)) return;
    const limit = `the limit of ${LIMITS.lineBytes / 2 ** 20} MiB`;
    throw unexpected("a line too long", `one within ${limit}`, this.line);
  }
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
    count++;
  }
  return count;
}
