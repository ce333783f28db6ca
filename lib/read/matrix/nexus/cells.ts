/** Reads the cells of a NEXUS matrix, in runs that may cross lines and comments. */
import { type InputError, unexpected } from "../../../input_error.ts";
import type { Row } from "../../../island/matrix.ts";
import { quote } from "../../../wording.ts";
import { isNumber } from "../../numbers.ts";
import { type CellParser, readSpacedCells } from "../distances.ts";
import type { Layout } from "../layout/layout.ts";
import type { Tokens } from "./tokens.ts";

/** What the block's `DIMENSIONS` and `FORMAT` say. */
export interface MatrixStyle
  extends Pick<Layout, "part" | "diagonal" | "labels"> {
  readonly size: number;
  readonly isInterleaved: boolean;
  /** The file's own code for a missing cell, in lower case. */
  readonly missing?: string;
}

/** The words after `MATRIX`, and how to read them. */
export interface MatrixText {
  readonly tokens: Tokens;
  readonly style: MatrixStyle;
  readonly parser: CellParser;
}

/**
 * Reads the columns `[first, end)` into the row, and returns the column after
 * the last that it read. It stops early before the semicolon or, if the matrix
 * is interleaved, at the end of the line. O(their bytes).
 */
export async function readCells(
  { tokens, style, parser }: MatrixText,
  row: Row,
  first: number,
  end: number,
): Promise<number> {
  const { scanner } = tokens;
  let column = first;
  while (column < end && await tokens.advance(style.isInterleaved)) {
    const start = scanner.at;
    column = readSpacedCells(scanner, row, column, end);
    if (scanner.at > start) continue;
    // The fast path has stopped, at a cell that needs parsing or at the end.
    const word = tokens.isAtSemicolon() ? undefined : await tokens.next();
    if (word === undefined) break;
    const text = word.toLowerCase() === style.missing ? "?" : word;
    parser.set(row, column++, text, scanner.line);
  }
  // A code such as 999 has been read as a distance, on the fast path at least.
  if (style.missing !== undefined && isNumber(style.missing)) {
    const code = Number(style.missing);
    for (let at = first; at < column; at++) {
      if (row.cells[at] === code) parser.set(row, at, "?", scanner.line);
    }
  }
  return column;
}

/** The refusal of a matrix whose semicolon comes before row `index` is whole. */
export function endsEarly(
  { tokens, style }: MatrixText,
  index: number,
  labels: readonly string[],
): InputError {
  const name = labels[index];
  return unexpected(
    `the end of the matrix in row ${name ? quote(name) : index + 1}`,
    `${style.size} whole rows, as FORMAT describes them`,
    tokens.scanner.line,
  );
}
