/**
 * The standard streams. On a terminal, a long run shows one line of progress, which
 * is redrawn in place, and erased before anything else is shown there.
 */
import { spelled } from "../options.ts";
import { watchProgress } from "../progress.ts";
import { LF } from "../read/bytes.ts";
import { Failure, reasonOf } from "./failure.ts";

/** A run that is shorter than this shows no progress. */
const QUIET_MS = 1000;
const REDRAW_MS = 200;
const ERASE_LINE = "\r\x1b[K";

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

/** Results go to standard output; notes and progress to standard error. */
export class Terminal {
  readonly #program: string;
  readonly #results: OutputStream = new OutputStream(1);
  readonly #messages: OutputStream = new OutputStream(2);
  #nextRedraw: number;
  #isShowingProgress: boolean = false;

  /** `program` is the name that heads each note. The quiet time starts now. */
  constructor(program: string) {
    this.#program = program;
    this.#nextRedraw = performance.now() + QUIET_MS;
    if (Deno.stderr.isTerminal()) watchProgress(this.#showProgress.bind(this));
  }

  /** Writes the result. It stops quietly if the pipe is closed, as by `head`. */
  print(chunks: Iterable<string | Uint8Array>): void {
    if (Deno.stdout.isTerminal()) this.stopProgress();
    for (const chunk of chunks) {
      try {
        this.#results.write(chunk);
      } catch (error) {
        if (error instanceof Deno.errors.BrokenPipe) break;
        throw new Failure(`cannot write the output: ${reasonOf(error)}`);
      }
    }
    this.stopProgress();
  }

  /** Says something that is no part of the result. */
  readonly note: (message: string) => void = (message) => {
    this.#eraseProgress();
    this.#say(`${this.#program}: ${spelled(message, asFlag)}\n`);
  };

  /** Erases the line of progress for good. */
  stopProgress(): void {
    this.#eraseProgress();
    this.#nextRedraw = Infinity;
  }

  #showProgress(stage: string, share?: number): void {
    if (performance.now() < this.#nextRedraw) return;
    this.#nextRedraw = performance.now() + REDRAW_MS;
    this.#isShowingProgress = true;
    const done = share === undefined
      ? ""
      : `, ${Math.floor(100 * share)}% done`;
    this.#say(`${ERASE_LINE}${this.#program}: ${stage}${done}`);
  }

  #eraseProgress(): void {
    if (this.#isShowingProgress) this.#say(ERASE_LINE);
    this.#isShowingProgress = false;
  }

  #say(text: string): void {
    try {
      this.#messages.write(text);
    } catch {
      // There is nowhere left to report that standard error is closed.
    }
  }
}

/**
 * Standard output or standard error. Writes block, so that output does not pile up
 * in memory when the next program is slow to take it.
 *
 * A parent process may have made a pipe non-blocking. A write to a full one then
 * throws, without saying how much went out. But a piece of up to 4,096 bytes goes
 * whole or not at all. So output is sent in such pieces, and a piece that fails
 * is tried again after a pause.
 */
class OutputStream {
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

/** An option as a flag that can be pasted into a shell. */
export function asFlag(name: string, value?: string): string {
  const flag = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
  if (value === undefined) return flag;
  // Without the equals sign, a value that starts with a dash would be taken for a flag.
  return `${flag}${value.startsWith("-") ? "=" : " "}${shellWord(value)}`;
}

/** Double quotes where they will do, since Windows knows no others. */
function shellWord(text: string): string {
  if (/^[\w.,+-]+$/.test(text)) return text;
  if (!/["$`\\!]/.test(text)) return `"${text}"`;
  return `'${text.replaceAll("'", "'\\''")}'`;
}
