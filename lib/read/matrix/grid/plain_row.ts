/**
 * The fast path through a row of a square or a triangle, straight from its
 * bytes. It takes the cells from left to right: the margin, the label, fillers
 * for the other half, the distances, and more fillers. At anything unusual it
 * gives up, and the line goes through the CSV library to `GridReader.read`.
 *
 * It also gives up on a row that may be all empty cells, which a table skips.
 */
import type { Row } from "../../../island/matrix.ts";
import { isLineEnd, skipBlanks, SPACE } from "../../bytes.ts";
import { cellEnd } from "../../table/plain_lines.ts";
import type { TableText } from "../../table/table.ts";
import { type CellParser, readPlainCells } from "../distances.ts";
import type { Placement } from "./placement.ts";
import { spanOf } from "./span.ts";

const [DASH, N, A] = [..."-NA"].map((mark) => mark.charCodeAt(0));

/**
 * Reads the current line into the row, and returns its label, or "" if rows
 * have none. Returns nothing if it gives up. O(line).
 */
export function readPlainRow(
  text: TableText,
  parser: CellParser,
  placement: Placement,
  row: Row,
): string | undefined {
  const { margin, labels, labelColumn, part } = placement;
  const { index, from, to, shift } = spanOf(placement, row);
  // So short a row may be all empty.
  if (to - from < 2) return;
  const { scanner } = text;
  let label: string | undefined = "";
  let tableColumn = 0;
  for (; tableColumn < margin; tableColumn++) {
    if (!endCell(text, scanner.at)) return;
  }
  // Row numbers or groups may come first, and the last cell taken is the label.
  for (; labels && tableColumn <= labelColumn; tableColumn++) {
    const cell = takeCell(text);
    label = cell === undefined ? undefined : text.cell(cell);
  }
  if (labels && !label) return;
  for (; tableColumn < from + shift; tableColumn++) {
    if (!skipFiller(text)) return;
  }

  // The diagonal goes apart, since a triangle may not leave it empty.
  const hasDiagonal = from <= index && index < to;
  const isRead = readRun(text, parser, row, from, Math.min(index, to)) &&
    (!hasDiagonal || readDiagonal(text, parser, row, part === "square")) &&
    readRun(text, parser, row, Math.max(index + 1, from), to);
  const mayBeAllEmpty = row.missingAs === "" && !labels;
  if (!isRead || mayBeAllEmpty) return;

  for (let column = to; !isAtLineEnd(text); column++) {
    const isFiller = column < row.cells.length;
    if (!(isFiller ? skipFiller(text) : endCell(text, scanner.at))) return;
  }
  return label;
}

/** Reads the columns `[column, end)`, which must be plain numbers or missing. */
function readRun(
  text: TableText,
  parser: CellParser,
  row: Row,
  column: number,
  end: number,
): boolean {
  const { scanner } = text;
  while ((column = readPlainCells(scanner, row, column, end, text)) < end) {
    const cell = takeCell(text);
    if (cell === undefined || !parser.isMissing(cell)) return false;
    parser.set(row, column++, cell, scanner.line);
  }
  return true;
}

function readDiagonal(
  text: TableText,
  parser: CellParser,
  row: Row,
  mayBeEmpty: boolean,
): boolean {
  const { scanner, separator } = text;
  const next = scanner.bytes[scanner.at];
  if (!mayBeEmpty && (next === separator || isLineEnd(next))) return false;
  return readRun(text, parser, row, row.index, row.index + 1);
}

/** The next cell as it is written, or nothing if the line has no more. */
function takeCell(text: TableText): string | undefined {
  const { scanner, separator } = text;
  // A separator at the line's end stands before one more cell, which is empty.
  const followsSeparator = separator !== SPACE &&
    scanner.bytes[scanner.at - 1] === separator;
  if (isAtLineEnd(text) && !followsSeparator) return;
  const start = scanner.at;
  const end = cellEnd(text, start);
  if (end >= 0 && endCell(text, end)) return scanner.text(start, end);
}

/** The other half of a triangle may be empty, a dash or NA. */
function skipFiller(text: TableText): boolean {
  const { scanner } = text;
  if (isAtLineEnd(text)) return false;
  const { bytes, at } = scanner;
  if (bytes[at] === DASH) return endCell(text, at + 1);
  return endCell(text, bytes[at] === N && bytes[at + 1] === A ? at + 2 : at);
}

/** Moves on to the next cell, if one ends at `end`. */
function endCell({ scanner, separator }: TableText, end: number): boolean {
  const byte = scanner.bytes[end];
  scanner.at = byte === separator ? end + 1 : end;
  return byte === separator || isLineEnd(byte);
}

/** Where spaces part the cells, it first moves past them. */
function isAtLineEnd({ scanner, separator }: TableText): boolean {
  if (separator === SPACE) scanner.at = skipBlanks(scanner.bytes, scanner.at);
  return isLineEnd(scanner.bytes[scanner.at]);
}
