/** The fast path through a row of a square or a triangle. */
import type { Row } from "../../../island/matrix.ts";
import { isLineEnd, skipBlanks, SPACE } from "../../bytes.ts";
import { readPlainNumbers } from "../../plain_numbers.ts";
import { cellEnd } from "../../table/plain_lines.ts";
import type { TableText } from "../../table/table.ts";
import type { Placement } from "./placement.ts";

const [DASH, N, A] = [..."-NA"].map((mark) => mark.charCodeAt(0));

/** The table's column for the matrix's first, and the columns `[from, to)` of a row. */
export type Span = readonly [zero: number, from: number, to: number];

/**
 * Reads the current line into `leaf`'s row, and returns its label, or "" if
 * rows have none. Returns nothing if anything in it is unusual. O(line).
 */
export function readPlainRow(
  text: TableText,
  { indent, labels, part }: Placement,
  [zero, from, to]: Span,
  row: Row,
  leaf: number,
): string | undefined {
  const { scanner, separator } = text;
  const { bytes } = scanner;
  let label: string | undefined = "";
  let column = -zero;
  for (;;) {
    if (separator === SPACE) scanner.at = skipBlanks(bytes, scanner.at);
    let { at } = scanner;
    if (isLineEnd(bytes[at])) break;
    if (labels && zero + column === indent) {
      if ((at = cellEnd(text, at)) < 0) return;
      label = text.cell(scanner.text(scanner.at, at));
      if (!label) return;
    } else if (zero + column >= indent && column >= from && column < to) {
      const next = readPlainNumbers(scanner, row, column, to, text);
      if (next > column) {
        column = next;
        continue;
      }
      const end = afterBlank(bytes, at);
      if (column !== leaf || (end === at && part !== "square")) return;
      at = end;
    } else if (zero + column >= indent && column < row.cells.length) {
      at = afterBlank(bytes, at);
    }
    if (bytes[at] !== separator && !isLineEnd(bytes[at])) return;
    scanner.at = bytes[at] === separator ? at + 1 : at;
    column++;
  }
  // A row with no distance may be an empty one, which the plain path drops.
  if (column >= to && to - from > 1) return label;
}

/** The diagonal and the other half may be empty, a dash or NA. */
function afterBlank(bytes: Uint8Array, at: number): number {
  if (bytes[at] === DASH) return at + 1;
  return bytes[at] === N && bytes[at + 1] === A ? at + 2 : at;
}
