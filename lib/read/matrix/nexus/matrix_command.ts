/**
 * Reads the rows after `MATRIX`, up to its semicolon. Unless they are
 * interleaved, each row comes whole, and line breaks mean nothing.
 */
import { unexpected } from "../../../input_error.ts";
import { Labels } from "../../../island/labels.ts";
import { columnsOf, emptyRow, type MatrixJob } from "../../../island/matrix.ts";
import { replay } from "../../../island/prepare/held_rows.ts";
import { plural, quote } from "../../../wording.ts";
import { CellParser, startRow } from "../distances.ts";
import { endsEarly, type MatrixStyle, readCells } from "./cells.ts";
import { readInterleaved } from "./interleaved.ts";
import type { Tokens } from "./tokens.ts";

/**
 * Reads the matrix for the job. The word `MATRIX` must just have been read.
 * `taxa` name the rows if they have no labels of their own. Memory is O(n), or
 * O(n²) if the rows are interleaved.
 */
export async function readMatrixCommand<Result>(
  tokens: Tokens,
  style: MatrixStyle,
  job: MatrixJob<Result>,
  taxa?: readonly string[],
): Promise<Result> {
  const { size, part } = style;
  const { scanner } = tokens;
  if (!style.labels && taxa && taxa.length !== size) {
    const found = plural(taxa.length, "label");
    throw unexpected(found, `${size} for the rows`, scanner.line);
  }
  const text = { tokens, style, parser: new CellParser(job) };
  const labels = new Labels();
  const outline = { size, part, labels: style.labels ? labels.list : taxa };
  if (style.isInterleaved) {
    return replay(await readInterleaved(text, labels), job.start(outline));
  }

  const sink = job.start(outline);
  const row = emptyRow(size);
  for (let index = 0; index < size; index++) {
    await tokens.advance();
    startRow(row, index, scanner.line);
    if (style.labels) {
      const name = await tokens.next();
      if (name === undefined) throw endsEarly(text, index, labels.list);
      labels.add(name, row.line);
    }
    const [first, end] = columnsOf(style, index, size);
    const reached = await readCells(text, row, first, end);
    if (reached < end) throw endsEarly(text, index, labels.list);
    if (index === size - 1) await requireSemicolon(tokens, size);
    sink.add(row);
  }
  return sink.finish();
}

async function requireSemicolon(tokens: Tokens, size: number): Promise<void> {
  const word = await tokens.next();
  if (word === undefined) return;
  throw unexpected(quote(word), `";" after ${size} rows`, tokens.scanner.line);
}
