/**
 * Checks a contest's input byte for byte, for the `strict` option: single spaces,
 * whole numbers in plain digits, no blank lines, and an LF after every line.
 */
import { type InputError, unexpected } from "../../input_error.ts";
import { option } from "../../options.ts";
import { quote } from "../../wording.ts";

const WHOLE_NUMBER = /^(?:0|[1-9]\d*)$/;
const BLEMISHES: readonly [RegExp, found: string, wanted: string][] = [
  [/^\ufeff/, "a BOM", "none"],
  [/\r/, "a carriage return", "lines that end in LF alone"],
  [/^\s*$/, "a blank line", "none"],
  [
    /^ | $| {2}|[^\S ]/,
    "a tab or an extra space",
    "single spaces between words",
  ],
];

/**
 * Watches the bytes on their way to a reader, which forgives such faults. The
 * reader's own refusals say more, so the first fault is kept until it has finished.
 */
export class ContestValidator {
  readonly #namesPerLine: number;
  #line: number = 1;
  #fault: InputError | undefined;

  /** Each line after the count starts with this many names. */
  constructor({ namesPerLine }: { readonly namesPerLine: 0 | 1 }) {
    this.#namesPerLine = namesPerLine;
  }

  /** The same chunks. O(input) time, and O(the longest line) memory. */
  async *watch(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    let unfinishedLine = "";
    for await (const chunk of chunks) {
      if (this.#fault === undefined) {
        const lines = decoder.decode(chunk, { stream: true }).split("\n");
        lines[0] = unfinishedLine + lines[0];
        unfinishedLine = lines.pop() as string;
        for (const line of lines) this.#check(line);
      }
      yield chunk;
    }
    if (unfinishedLine === "") return;
    // A file with CR alone for its line ends is all one line, and the CR is its real fault.
    if (unfinishedLine.includes("\r")) this.#check(unfinishedLine);
    this.#recordFault("the end of the input", "a line end first");
  }

  /** Refuses the first fault. Needs the chunks read to their end. */
  finish(): void {
    if (this.#fault) throw this.#fault;
  }

  #check(line: string): void {
    const blemish = BLEMISHES.find(([pattern]) => pattern.test(line));
    if (blemish) this.#recordFault(blemish[1], blemish[2]);
    const odd = line.split(" ").slice(this.#line > 1 ? this.#namesPerLine : 0)
      .find((word) => !WHOLE_NUMBER.test(word));
    if (odd !== undefined) {
      this.#recordFault(quote(odd), "a whole number in plain digits");
    }
    this.#line++;
  }

  #recordFault(found: string, wanted: string): void {
    this.#fault ??= unexpected(
      found,
      `${wanted} under ${option("strict")}`,
      this.#line,
    );
  }
}
