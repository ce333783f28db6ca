/**
 * Reads and writes the standard streams with blocking calls, so that output does
 * not pile up in memory when the next program is slow to take it.
 *
 * A parent process may have made a pipe non-blocking. A write to a full one then
 * throws, without saying how much went out. But a piece of up to 4,096 bytes goes
 * whole or not at all. So output is sent in such pieces, and a piece that fails
 * is tried again after a pause.
 */
import { LF } from "../read/bytes.ts";
import { Failure } from "./failure.ts";

/** This is Linux's PIPE_BUF. Other systems may promise less, as macOS's 512. */
const PIECE_BYTES = 4096;
/**
 * A file needs no pieces, and is several times as fast without them. But finding
 * out whether the output is a pipe costs 20 ms, which pays only past this size.
 */
const LONG_OUTPUT_BYTES = 2 ** 24;
/** Each pause before another try is twice the last, up to the longest. */
const PAUSES_MS = { first: 0.05, longest: 20 };

const encoder = new TextEncoder();

/** Standard output or standard error. */
export class OutputStream {
  readonly #stream: Pick<typeof Deno.stdout, "writeSync" | "isTerminal">;
  readonly #descriptor: number;
  #written: number = 0;
  /** What `mayBePipe` said, once it has been asked. */
  #mayBePipe: boolean | undefined;

  constructor(descriptor: 1 | 2) {
    this.#stream = descriptor === 1 ? Deno.stdout : Deno.stderr;
    this.#descriptor = descriptor;
  }

  /** Writes all of the chunk. Except on a terminal, it must end a line: see `firstPiece`. */
  write(chunk: string | Uint8Array): void {
    const bytes = typeof chunk === "string" ? encoder.encode(chunk) : chunk;
    this.#written += bytes.length;
    const needsPieces = this.#needsPieces();
    for (let at = 0; at < bytes.length;) {
      const rest = bytes.subarray(at);
      const piece = needsPieces ? firstPiece(rest) : rest;
      at += retryWhileBusy(() => this.#writeOnce(piece));
    }
  }

  #needsPieces(): boolean {
    if (this.#written <= LONG_OUTPUT_BYTES) return true;
    this.#mayBePipe ??= mayBePipe(this.#descriptor);
    return this.#mayBePipe;
  }

  #writeOnce(piece: Uint8Array): number {
    try {
      return this.#stream.writeSync(piece);
    } catch (error) {
      if (!(isBusy(error) && this.#stream.isTerminal())) throw error;
      // A terminal may have taken part of the piece, so trying again is not safe.
      throw new Failure("the terminal is non-blocking; pipe through cat");
    }
  }
}

/** Fills `buffer` from standard input, and returns how far; null at its end. */
export function readInput(buffer: Uint8Array): number | null {
  return retryWhileBusy(() => Deno.stdin.readSync(buffer));
}

/**
 * The next piece, cut after its last line end if it has one. Deno's output is
 * line-buffered, so it treats the bytes before and after that point separately. A
 * piece with both could fail when only one part had been written.
 */
function firstPiece(bytes: Uint8Array): Uint8Array {
  const piece = bytes.subarray(0, PIECE_BYTES);
  const lastLineEnd = piece.lastIndexOf(LF);
  return lastLineEnd < 0 ? piece : piece.subarray(0, lastLineEnd + 1);
}

/**
 * Whatever is not known to be a file or a device may be a pipe. Before Deno 2.6,
 * `isFIFO` is false even for one, and Deno 1 has no `process` to ask.
 */
function mayBePipe(descriptor: number): boolean {
  if (Deno.build.os === "windows") return false;
  const status = globalThis.process?.getBuiltinModule("node:fs")
    .fstatSync(descriptor);
  return !(status?.isFile() || status?.isCharacterDevice());
}

function retryWhileBusy<Result>(attempt: () => Result): Result {
  for (let ms = PAUSES_MS.first;; ms = Math.min(2 * ms, PAUSES_MS.longest)) {
    try {
      return attempt();
    } catch (error) {
      if (!isBusy(error)) throw error;
      sleep(ms);
    }
  }
}

/** Blocks the thread, by waiting for a signal that never comes. */
function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

function isBusy(error: unknown): boolean {
  return error instanceof Deno.errors.WouldBlock;
}
