/**
 * Puts distances into a row. What is missing or below 0 is judged later.
 *
 * `CellParser` reads any one cell from its text. The functions below it are
 * faster, and each is built on the one before: `readPlainCells` takes a run of
 * ordinary cells from their bytes, `readSpacedCells` does so between blanks, and
 * `readDistances` reads a whole line, with the parser for what the runs leave.
 */
import { InputError, unexpected } from "../../input_error.ts";
import type { CellOptions, Row } from "../../island/matrix.ts";
import { isLikeIdentity } from "../../island/prepare/scale.ts";
import { LIMITS, TOO_LARGE } from "../../limits.ts";
import { option } from "../../options.ts";
import { quote } from "../../wording.ts";
import { isLineEnd, POINT, skipBlanks, SPACE, TAB, wordEnd } from "../bytes.ts";
import { type Punctuation, readPlainNumbers } from "../digits/plain_numbers.ts";
import { type Kind, kindOf, parseNumber } from "../numbers.ts";
import type { Scanner } from "../scanner.ts";
import type { NumberNormalizer } from "../table/decimal_mark.ts";

const SPACES: Punctuation = { separator: SPACE, point: POINT };
const TABS: Punctuation = { separator: TAB, point: POINT };
/** A column that no line reaches. */
const NO_END = LIMITS.lineBytes;

/** Readies the row to be number `index`, which starts on `line`. */
export function startRow(row: Row, index: number, line?: number): void {
  row.index = index;
  row.line = line;
  row.hasOnlyIntegers = row.hasOnlyDistances = true;
  row.missingAs = undefined;
  // The diagonal is missing until it is read.
  row.cells[index] = NaN;
}

/** Reads one cell from its text, as the user's options say. */
export class CellParser {
  readonly options: CellOptions;
  readonly #normalizeNumber: NumberNormalizer;

  /** A table gives `normalizeNumber`, for its decimal commas. */
  constructor(
    options: CellOptions,
    normalizeNumber: NumberNormalizer = (cell) => cell,
  ) {
    this.options = options;
    this.#normalizeNumber = normalizeNumber;
  }

  /** The user's own words for a missing cell count too. A code such as -1 is still a number. */
  kindOf(text: string): Kind {
    const kind = kindOf(text);
    const isCode = kind !== "number" && this.options.absent?.hasWord(text);
    return isCode ? "missing" : kind;
  }

  /** The number that `text` spells, or NaN if it says that there is none. */
  parse(text: string, line: number, place: () => string): number {
    const isPercent = this.options.similarity === 100 && /\d ?%$/.test(text);
    const figure = isPercent ? text.slice(0, -1).trimEnd() : text;
    const normal = this.#normalizeNumber(figure.replaceAll("−", "-"), line);
    // Adding 0 turns -0 into 0.
    const value = parseNumber(normal) + 0;
    if (Math.abs(value) < TOO_LARGE || this.kindOf(text) === "missing") {
      return value;
    }
    throw unexpected(`${quote(text)} ${place()}`, wantedFor(normal), line);
  }

  /** As `parse`, for a look at a table's first rows: NaN for any cell that is no number. */
  numberIn(text: string): number {
    if (kindOf(text) !== "number") return NaN;
    try {
      return this.parse(text.replace(/ ?%$/, ""), 0, String);
    } catch (error) {
      if (error instanceof InputError) return NaN;
      throw error;
    }
  }

  /** Sets one cell, and keeps the row's flags up to date. `names` are the columns', if they are known. */
  set(
    row: Row,
    column: number,
    text: string,
    line: number,
    names?: readonly string[],
  ): void {
    if (this.isIgnored(row.index, column)) {
      row.cells[column] = NaN;
      return;
    }
    const place = (): string =>
      `in column ${names?.[column] ? quote(names[column]) : column + 1}`;
    const value = row.cells[column] = this.parse(text, line, place);
    if (Number.isNaN(value)) {
      if (column === row.index) return;
      row.missingAs ??= text;
    } else if (!Number.isInteger(value)) row.hasOnlyIntegers = false;
    if (!(value >= 0)) row.hasOnlyDistances = false;
  }

  /** Whether the cell lies in a half that the user has asked to ignore. */
  isIgnored(row: number, column: number): boolean {
    const { halves } = this.options;
    return halves === "lower"
      ? column > row
      : halves === "upper" && column < row;
  }
}

/**
 * As `readPlainNumbers`, but it also takes each cell that is written like the
 * row's first missing one. In a sparse matrix, most cells are such. Returns the
 * first column that it did not fill.
 */
export function readPlainCells(
  scanner: Scanner,
  row: Row,
  column: number,
  end: number,
  punctuation: Punctuation,
): number {
  for (;;) {
    const next = readPlainNumbers(scanner, row, column, end, punctuation);
    column = readMissing(scanner, row, next, end, punctuation.separator);
    if (column === next) return column;
  }
}

/** Reads on while blanks separate plain cells, as `readPlainCells` does. */
export function readSpacedCells(
  scanner: Scanner,
  row: Row,
  column: number,
  end: number,
): number {
  const { bytes } = scanner;
  scanner.at = skipBlanks(bytes, scanner.at);
  const punctuation = bytes[wordEnd(bytes, scanner.at)] === TAB ? TABS : SPACES;
  // A `missingAs` of "" would match between two blanks, where there is no cell.
  const read = row.missingAs ? readPlainCells : readPlainNumbers;
  return read(scanner, row, column, end, punctuation);
}

/**
 * Reads the rest of the line into the row from `column` on, and returns the
 * column after the last. Distances past the row's end are only counted.
 */
export function readDistances(
  scanner: Scanner,
  parser: CellParser,
  row: Row,
  column: number,
): number {
  const { bytes, line } = scanner;
  for (;;) {
    const start = scanner.at = skipBlanks(bytes, scanner.at);
    if (isLineEnd(bytes[start])) break;
    column = readSpacedCells(scanner, row, column, NO_END);
    if (scanner.at > start) continue;
    scanner.at = wordEnd(bytes, start);
    parser.set(row, column++, scanner.text(start, scanner.at), line);
  }
  scanner.endLine(scanner.at);
  return column;
}

/** Reads on while the cells spell `row.missingAs`, and returns the next column. */
function readMissing(
  scanner: Scanner,
  { cells, missingAs: code }: Row,
  column: number,
  end: number,
  separator: number,
): number {
  if (code === undefined) return column;
  const { bytes } = scanner;
  let { at } = scanner;
  while (column < end) {
    let length = 0;
    while (
      length < code.length && bytes[at + length] !== separator &&
      bytes[at + length] === code.charCodeAt(length)
    ) length++;
    if (length < code.length || bytes[at + length] !== separator) break;
    cells[column++] = NaN;
    at += length + 1;
  }
  scanner.at = at;
  return column;
}

/** What a refusal asks for in place of this text. */
function wantedFor(text: string): string {
  if (!Number.isNaN(parseNumber(text))) {
    return `a distance below the limit of 1e${LIMITS.digits}, to stay exact`;
  }
  const unit = /^[\d.,]+ ?(\D+)$/.exec(text)?.[1];
  if (unit === undefined) return "a distance";
  const advice = unit === "%" && isLikeIdentity(parseFloat(text))
    ? `; ${option("similarity", "100")} reads percent identities`
    : "";
  return `a distance, without the ${quote(unit)}${advice}`;
}
