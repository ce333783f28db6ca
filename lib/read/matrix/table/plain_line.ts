/** The fast way through a table: a line of plain numbers makes no strings. */
import { isLineEnd, skipBlanks, SPACE } from "../../bytes.ts";
import type { TableText } from "../../table/table.ts";
import type { DraftRow } from "../distances.ts";
import { readPlainNumbers } from "../plain_numbers.ts";
import { columnsOf } from "../shape.ts";
import { firstColumn, type Frame } from "./frame.ts";

const [QUOTE, DASH, N, A] = [...'"-NA'].map((mark) => mark.charCodeAt(0));

/**
 * Reads the current line into the row, and returns its label, or "" if rows
 * have none. If anything in it is unusual, returns nothing and does not move.
 */
export function readPlainLine(
  text: TableText,
  frame: Frame,
  row: DraftRow,
): string | undefined {
  const { scanner } = text;
  const start = scanner.at;
  const label = readLabel(text, frame);
  if (label !== undefined && readCells(text, frame, row)) {
    scanner.endLine(scanner.at);
    return label;
  }
  scanner.at = start;
}

function readLabel(text: TableText, frame: Frame): string | undefined {
  const { scanner, separator } = text;
  const { bytes } = scanner;
  if (separator === SPACE) scanner.at = skipBlanks(bytes, scanner.at);
  for (let n = 0; n < frame.indent; n++) {
    if (bytes[scanner.at++] !== separator) return;
  }
  if (!frame.hasRowLabels) return "";
  const start = scanner.at;
  let end = start;
  for (let isQuoted = false; isQuoted || bytes[end] !== separator; end++) {
    if (isLineEnd(bytes[end])) return;
    if (bytes[end] === QUOTE) isQuoted = !isQuoted;
  }
  scanner.at = end + 1;
  return text.cell(scanner.text(start, end)) || undefined;
}

function readCells(text: TableText, frame: Frame, row: DraftRow): boolean {
  const { scanner, separator } = text;
  const { bytes } = scanner;
  const { index, cells: { length: size } } = row;
  const shape = { layout: frame.layout, hasDiagonal: true };
  const [from, to] = columnsOf(shape, index, size);
  let column = firstColumn(frame, index);
  let hasNumbers = false;
  for (;;) {
    if (separator === SPACE) scanner.at = skipBlanks(bytes, scanner.at);
    let { at } = scanner;
    if (isLineEnd(bytes[at])) break;
    if (column >= from && column < to) {
      const next = readPlainNumbers(scanner, row, column, to, text);
      if (next > column) {
        [column, hasNumbers] = [next, true];
        continue;
      }
      if (column !== index) return false;
    }
    // The diagonal and the other half may be empty, a dash or NA.
    if (column < size && bytes[at] === DASH) at++;
    else if (column < size && bytes[at] === N && bytes[at + 1] === A) at += 2;
    if (bytes[at] !== separator && !isLineEnd(bytes[at])) return false;
    scanner.at = bytes[at] === separator ? at + 1 : at;
    column++;
  }
  return hasNumbers && (column >= to || (column === index && to === index + 1));
}
