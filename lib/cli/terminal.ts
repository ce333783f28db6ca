import { spelled } from "../options.ts";
import { Failure, reasonOf } from "./failure.ts";
import { asFlag } from "./spelling.ts";

const QUIET_MS = 1000;
const REDRAW_MS = 200;
const ERASE_LINE = "\r\x1b[K";

const encoder = new TextEncoder();

/** Results go to standard output; notes and progress to standard error. */
export class Terminal {
  readonly #program: string;
  #nextRedraw: number;
  #isShowingProgress: boolean = false;

  /** Starts the second that passes before progress shows. */
  constructor(program: string) {
    this.#program = program;
    this.#nextRedraw = Deno.stderr.isTerminal()
      ? performance.now() + QUIET_MS
      : Infinity;
  }

  /** Writes the result. It stops quietly when the reader has had enough. */
  print(chunks: Iterable<string | Uint8Array>): void {
    if (Deno.stdout.isTerminal()) this.#stopProgress();
    for (const chunk of chunks) {
      try {
        writeWhole(Deno.stdout, chunk);
      } catch (error) {
        if (error instanceof Deno.errors.BrokenPipe) break;
        throw new Failure(`cannot write the output: ${reasonOf(error)}`);
      }
    }
    this.#stopProgress();
  }

  /** Says something that is no part of the result. */
  note(message: string): void {
    this.#eraseProgress();
    tell(`${this.#program}: ${spelled(message, asFlag)}\n`);
  }

  /** Shows how far the work is, on a terminal. Cheap enough to call often. */
  progress(state: string): void {
    if (this.#nextRedraw === Infinity || performance.now() < this.#nextRedraw) {
      return;
    }
    this.#nextRedraw = performance.now() + REDRAW_MS;
    this.#isShowingProgress = true;
    tell(`${ERASE_LINE}${this.#program}: ${state}`);
  }

  #stopProgress(): void {
    this.#eraseProgress();
    this.#nextRedraw = Infinity;
  }

  #eraseProgress(): void {
    if (this.#isShowingProgress) tell(ERASE_LINE);
    this.#isShowingProgress = false;
  }
}

function tell(text: string): void {
  try {
    writeWhole(Deno.stderr, text);
  } catch {
    // There is nowhere left to report that standard error is closed.
  }
}

/** Blocks, so a slow reader holds the program back and memory stays flat. */
function writeWhole(
  stream: { writeSync(bytes: Uint8Array): number },
  chunk: string | Uint8Array,
): void {
  const bytes = typeof chunk === "string" ? encoder.encode(chunk) : chunk;
  for (let at = 0; at < bytes.length;) {
    at += stream.writeSync(bytes.subarray(at));
  }
}
