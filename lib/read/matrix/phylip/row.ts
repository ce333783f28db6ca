/**
 * Reads one row of a PHYLIP matrix: a name, and then distances that may wrap
 * onto further lines. A row in the contest's format has no name, and never
 * wraps.
 */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import { columnsOf, emptyRow, type Row } from "../../../island/matrix.ts";
import { plural, quote } from "../../../wording.ts";
import { wordEnd } from "../../bytes.ts";
import type { Scanner } from "../../scanner.ts";
import { type CellParser, readDistances, startRow } from "../distances.ts";
import type { Layout } from "../layout/layout.ts";
import { Trial } from "../layout/trial.ts";
import { nameEnd, type Naming } from "./naming.ts";

/** How the rows are written: their layout, and where their names end. */
export interface RowStyle extends Layout {
  readonly naming: Naming;
}

const LETTER_A = 65;
/** Most trials need only this many rows. */
export const FEW_ROWS = 4;

/** Reads the `size` rows, one at a time, in any style. It can try a style first. */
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

  /** Reads row `index`, which is next in the input, and adds its name to `names`. O(its bytes). */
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

  /** Tries a style on up to `count` rows from row `first`, which is next in the input and stays so. */
  tryStyle(
    style: RowStyle,
    first: number,
    count: number = FEW_ROWS,
  ): Promise<Trial<RowStyle>> {
    const trial = new Trial(style);
    const labels = new Labels();
    const row = emptyRow(this.size);
    const end = Math.min(this.size, first + count);
    trial.names = labels.list;
    trial.isWholeFile = first === 0 && end === this.size;
    return this.scanner.lookAhead(async () => {
      try {
        for (let index = first; index < end; index++) {
          await this.read(style, index, row, labels);
          trial.add(row);
        }
        if (trial.isWholeFile) await this.requireEnd();
      } catch (error) {
        trial.stop(error);
      }
      return trial;
    });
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
    return !this.#parser.isMissing(word) && word.toLowerCase() !== "inf";
  }
}
