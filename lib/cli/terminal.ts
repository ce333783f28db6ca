/**
 * All that a program prints. On a terminal, a long run shows one line of progress,
 * which is redrawn in place, and erased before anything else is shown there.
 */
import { spelled } from "../options.ts";
import { watchProgress } from "../progress.ts";
import { Failure, reasonOf } from "./failure.ts";
import { asFlag } from "./spelling.ts";
import { OutputStream } from "./streams.ts";

/** A run that is shorter than this shows no progress. */
const QUIET_MS = 1000;
const REDRAW_MS = 200;
const ERASE_LINE = "\r\x1b[K";

const [results, messages] = [new OutputStream(1), new OutputStream(2)];

/** Results go to standard output; notes and progress to standard error. */
export class Terminal {
  readonly #program: string;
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
        results.write(chunk);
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
    writeToStderr(`${this.#program}: ${spelled(message, asFlag)}\n`);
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
    writeToStderr(`${ERASE_LINE}${this.#program}: ${stage}${done}`);
  }

  #eraseProgress(): void {
    if (this.#isShowingProgress) writeToStderr(ERASE_LINE);
    this.#isShowingProgress = false;
  }
}

function writeToStderr(text: string): void {
  try {
    messages.write(text);
  } catch {
    // There is nowhere left to report that standard error is closed.
  }
}
