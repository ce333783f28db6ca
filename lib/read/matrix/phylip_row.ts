/**
 * Reads one row of a PHYLIP matrix: a name, and then distances that may wrap onto
 * further lines. A row in the contest's format has no name, and never wraps.
 *
 * Writers differ in where a name ends. Each rule for that is a naming:
 *
 *     relaxed       E_coli 0 3         the first word
 *     tabbed        E coli<tab>0 3     up to the first tab
 *     bytes         E coli K120 3      ten bytes, as in strict PHYLIP
 *     characters                       ten characters, which may be more bytes
 */
import { unexpected } from "../../input_error.ts";
import type { Labels } from "../../island/labels.ts";
import { columnsOf, type Row } from "../../island/matrix.ts";
import { plural, quote } from "../../wording.ts";
import { isLineEnd, skipBlanks, TAB, wordEnd } from "../bytes.ts";
import type { Scanner } from "../scanner.ts";
import { type CellParser, readDistances, startRow } from "./distances.ts";
import type { Layout } from "./layout.ts";

/** A naming serves only where those before it cannot read the rows. */
export const NAMINGS = ["relaxed", "tabbed", "bytes", "characters"] as const;

/** One of `NAMINGS`, or no names at all. */
export type Naming = typeof NAMINGS[number] | "none";

/** How the rows are written: their layout, and where their names end. */
export interface RowStyle extends Layout {
  readonly naming: Naming;
}

const STRICT_LENGTH = 10;
const LETTER_A = 65;

/** Reads the `size` rows, one at a time, in any style. */
export class RowReader {
  readonly scanner: Scanner;
  readonly size: number;
  readonly #parser: CellParser;

  constructor(scanner: Scanner, size: number, parser: CellParser) {
    this.scanner = scanner;
    this.size = size;
    this.#parser = parser;
  }

  /** Moves to the line where row `index` starts, or refuses. */
  async awaitRow(index: number): Promise<void> {
    if (await this.scanner.awaitLine()) return;
    const found = `the end of the input after ${plural(index, "row")}`;
    throw unexpected(found, plural(this.size, "row"), this.scanner.line);
  }

  /** Refuses anything after the last row. */
  async requireEnd(): Promise<void> {
    const { scanner, size } = this;
    if (!await scanner.awaitLine()) return;
    const found = `an extra row, ${quote(scanner.peekLine())}`;
    throw unexpected(found, `only ${plural(size, "row")}`, scanner.line);
  }

  /** Reads row `index`, which is next in the input, and adds its name to `names`. */
  async read(
    style: RowStyle,
    index: number,
    row: Row,
    names: Labels,
  ): Promise<void> {
    const { scanner } = this;
    const { naming, labels, part } = style;
    const [first, end] = columnsOf(style, index, this.size);
    // A triangle's row with no name and no distances has no line of its own.
    const isUnwritten = !labels && first === end;
    if (!isUnwritten && !scanner.hasLine()) await this.awaitRow(index);
    startRow(row, index, scanner.line);
    if (isUnwritten) return;
    const afterName = nameEnd(scanner, naming);
    const name = labels ? scanner.text(scanner.at, afterName).trim() : "";
    if (labels) names.add(name, row.line);
    scanner.at = afterName;
    let column = readDistances(scanner, this.#parser, row, first);
    // A row with a name may wrap onto more lines.
    while (column < end && labels) {
      if (!(scanner.hasLine() || await scanner.awaitLine())) break;
      if (this.#startsWithName()) break;
      column = readDistances(scanner, this.#parser, row, column);
    }
    if (column === end) return;
    const which = labels ? quote(name) : index + 1;
    const kind = labels ? "a PHYLIP" : "the";
    const shape = part === "square" ? "" : ` in ${kind} ${part} triangle`;
    throw unexpected(
      `${plural(column - first, "distance")} in row ${which}`,
      `${end - first}${shape}`,
      row.line,
    );
  }

  /**
   * Whether the line starts the next row, and is not the rest of a wrapped one.
   * A short row is then refused as short, and not for a name among its
   * distances.
   */
  #startsWithName(): boolean {
    const { bytes, at } = this.scanner;
    // Digits, signs and the decimal point all come before "A" in ASCII.
    if (bytes[at] < LETTER_A) return false;
    const word = this.scanner.text(at, wordEnd(bytes, at));
    // Some tools write "inf" for a distance, and it is to be refused as one.
    return this.#parser.kindOf(word) === "word" && word.toLowerCase() !== "inf";
  }
}

/** Whether two namings give the current line the same name. */
export function namingsAgree(scanner: Scanner, a: Naming, b: Naming): boolean {
  const after = (naming: Naming): number =>
    skipBlanks(scanner.bytes, nameEnd(scanner, naming));
  return after(a) === after(b);
}

/** The offset at which the name ends. The scanner must be at a line's start. */
function nameEnd({ bytes, at }: Scanner, naming: Naming): number {
  if (naming === "none") return at;
  if (naming === "relaxed") return wordEnd(bytes, skipBlanks(bytes, at));
  if (naming === "tabbed") {
    at = skipBlanks(bytes, at);
    while (bytes[at] !== TAB && !isLineEnd(bytes[at])) at++;
    return at;
  }
  for (let n = 0; n < STRICT_LENGTH && !isLineEnd(bytes[at]); n++) {
    // In UTF-8, each byte of a character but its first has the form 10xxxxxx.
    do at++; while (naming === "characters" && (bytes[at] & 0xc0) === 0x80);
  }
  return at;
}
