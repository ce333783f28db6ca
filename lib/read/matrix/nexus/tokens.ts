import { unexpected } from "../../../input_error.ts";
import { isBlank, isLineEnd, skipBlanks } from "../../bytes.ts";
import type { Scanner } from "../../scanner.ts";

const OPEN = "[".charCodeAt(0);
const CLOSE = "]".charCodeAt(0);
const QUOTES = [..."'\""].map((mark) => mark.charCodeAt(0));
const MARKS = [...";="].map((mark) => mark.charCodeAt(0));
const IN_TREES = [..."(,)"].map((mark) => mark.charCodeAt(0));
/** Longer text is no label, so the rest of it need not be kept. */
const KEPT_LENGTH = 1024;

/** The words of a NEXUS file, without its comments. */
export class Tokens {
  readonly scanner: Scanner;
  #wasQuoted: boolean = false;

  constructor(scanner: Scanner) {
    this.scanner = scanner;
  }

  /** Moves to the next word. False at the end of the input, or of the line. */
  async advance(withinLine: boolean = false): Promise<boolean> {
    const { scanner } = this;
    while (withinLine || scanner.hasLine() || await scanner.awaitLine()) {
      scanner.at = skipBlanks(scanner.bytes, scanner.at);
      if (isLineEnd(scanner.bytes[scanner.at])) return false;
      if (scanner.bytes[scanner.at] !== OPEN) return true;
      await this.#skipComment();
    }
    return false;
  }

  /** The next word, unquoted; or nothing for the `;` that ends a command. */
  async next(): Promise<string | undefined> {
    const { scanner } = this;
    if (!await this.advance()) {
      throw unexpected("the end of the input", '";"', scanner.line);
    }
    const { bytes, at: start } = scanner;
    this.#wasQuoted = QUOTES.includes(bytes[start]);
    if (this.#wasQuoted) return await this.#quoted(bytes[start]);
    let end = start + 1;
    while (!MARKS.includes(bytes[start]) && isInWord(bytes, end)) end++;
    scanner.at = end;
    const word = scanner.text(start, end);
    return word === ";" ? undefined : word;
  }

  /** The rest of a command such as `FORMAT A=b C;`, in lower case. */
  async settings(): Promise<Map<string, string>> {
    const settings = new Map<string, string>();
    let key = "";
    for (let word; (word = (await this.next())?.toLowerCase()) !== undefined;) {
      if (word !== "=" || this.#wasQuoted) {
        // SplitsTree writes "no diagonal" for NODIAGONAL.
        settings.set(key = key === "no" ? `no${word}` : word, "yes");
      } else {
        const value = await this.next();
        if (value === undefined) break;
        settings.set(key, value.toLowerCase());
      }
      if (settings.size > KEPT_LENGTH) {
        throw unexpected("an endless command", '";"', this.scanner.line);
      }
    }
    return settings;
  }

  async #skipComment(): Promise<void> {
    const { scanner } = this;
    const { line } = scanner;
    for (let depth = 0;;) {
      const byte = scanner.bytes[scanner.at];
      if (isLineEnd(byte)) await this.#nextLine("comment", line);
      else scanner.at++;
      if (byte === OPEN) depth++;
      if (byte === CLOSE && --depth === 0) return;
    }
  }

  async #quoted(mark: number): Promise<string> {
    const { scanner } = this;
    const { line } = scanner;
    let text = "";
    for (let start = ++scanner.at;; start = scanner.at) {
      const { bytes } = scanner;
      let at = start;
      while (bytes[at] !== mark && !isLineEnd(bytes[at])) at++;
      const isDoubled = bytes[at] === mark && bytes[at + 1] === mark;
      if (text.length < KEPT_LENGTH) {
        text += scanner.text(start, at + +isDoubled);
      }
      if (bytes[at] === mark) {
        scanner.at = at + (isDoubled ? 2 : 1);
        if (!isDoubled) return text;
      } else {
        scanner.at = at;
        await this.#nextLine("quote", line);
        if (text.length < KEPT_LENGTH) text += " ";
      }
    }
  }

  async #nextLine(open: string, line: number): Promise<void> {
    if (await this.scanner.awaitLine()) return;
    throw unexpected(`an unclosed ${open}`, "its end", line);
  }
}

/** In a tree, a quoted label may follow punctuation with no space. */
function isInWord(bytes: Uint8Array, at: number): boolean {
  const byte = bytes[at];
  return !(QUOTES.includes(byte) && IN_TREES.includes(bytes[at - 1]) ||
    isBlank(byte) || isLineEnd(byte) || byte === OPEN ||
    MARKS.includes(byte));
}
