/**
 * Splits a NEXUS file into words. Blanks separate them, and `;` and `=` are words
 * of their own. Comments are in square brackets, and may nest. A word in quotes
 * may hold anything, with its own quote doubled: `'Bob''s [1]'` is `Bob's [1]`.
 */
import { unexpected } from "../../input_error.ts";
import { isBlank, isLineEnd, skipBlanks } from "../bytes.ts";
import type { Scanner } from "../scanner.ts";

const OPEN = "[".charCodeAt(0);
const CLOSE = "]".charCodeAt(0);
const QUOTES = [..."'\""].map((mark) => mark.charCodeAt(0));
const SEMICOLON = ";".charCodeAt(0);
const EQUALS = "=".charCodeAt(0);
const MARKS = [SEMICOLON, EQUALS];
const TREE_PUNCTUATION = [..."(,)"].map((mark) => mark.charCodeAt(0));
/** Longer text is no label, so the rest of it need not be kept. */
const KEPT_LENGTH = 1024;
/** A command with more settings than this has lost its semicolon. */
const MOST_SETTINGS = 1024;

/** Reads the words from a scanner. */
export class Tokens {
  readonly scanner: Scanner;

  constructor(scanner: Scanner) {
    this.scanner = scanner;
  }

  /**
   * Moves to the start of the next word. Returns false at the end of the input
   * or, if `withinLine`, of the line.
   */
  async advance(withinLine: boolean = false): Promise<boolean> {
    const { scanner } = this;
    while (withinLine || scanner.hasLine() || await scanner.awaitLine()) {
      scanner.at = skipBlanks(scanner.bytes, scanner.at);
      if (withinLine && isLineEnd(scanner.bytes[scanner.at])) return false;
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
    if (QUOTES.includes(bytes[start])) return await this.#quoted(bytes[start]);
    let end = start + 1;
    while (!MARKS.includes(bytes[start]) && isInWord(bytes, end)) end++;
    scanner.at = end;
    const word = scanner.text(start, end);
    return word === ";" ? undefined : word;
  }

  /** Whether the word that `advance` has reached is the `;` of a command. */
  isAtSemicolon(): boolean {
    return this.scanner.bytes[this.scanner.at] === SEMICOLON;
  }

  /** Moves past the rest of the command. */
  async skipCommand(): Promise<void> {
    while (await this.next() !== undefined);
  }

  /**
   * Reads the rest of the command as settings, in lower case. `A=b C;` gives
   * "b" for "a", and "yes" for "c".
   */
  async settings(): Promise<Map<string, string>> {
    const { scanner } = this;
    const settings = new Map<string, string>();
    let key = "";
    for (;;) {
      const isEquals = await this.advance() &&
        scanner.bytes[scanner.at] === EQUALS;
      const word = (await this.next())?.toLowerCase();
      if (word === undefined) break;
      if (!isEquals) {
        // SplitsTree writes "no diagonal" for NODIAGONAL.
        key = key === "no" ? `no${word}` : word;
        settings.set(key, "yes");
      } else {
        const value = await this.next();
        if (value === undefined) break;
        settings.set(key, value.toLowerCase());
      }
      if (settings.size > MOST_SETTINGS) {
        throw unexpected("an endless command", '";"', scanner.line);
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

  /** Reads a word between two of `mark`. A line break in it becomes a space. */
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
        text += scanner.text(start, isDoubled ? at + 1 : at);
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

/**
 * Whether the byte carries on an unquoted word. A quote does, as in `5'UTR`,
 * unless it opens a label in a tree, as in `(a,'b c')`.
 */
function isInWord(bytes: Uint8Array, at: number): boolean {
  const byte = bytes[at];
  return !(QUOTES.includes(byte) && TREE_PUNCTUATION.includes(bytes[at - 1]) ||
    isBlank(byte) || isLineEnd(byte) || byte === OPEN ||
    MARKS.includes(byte));
}
