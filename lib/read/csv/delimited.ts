/**
 * Streams delimited text, such as CSV, as rows with line numbers. The first
 * rows are parsed at once, and show the separator and the decimal mark. Each
 * later line is offered to the reader's fast path, and papaparse takes what
 * that declines.
 */
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import type { Parsed } from "../../papaparse.ts";
import type { Scanner } from "../scanner.ts";
import { numberStyle } from "../table/decimal_mark.ts";
import { readPlainLines } from "../table/plain_lines.ts";
import {
  addRow,
  sampleOf,
  type Table,
  type TableReader,
  type TableRow,
  type TableText,
  tooWide,
} from "../table/table.ts";
import { parseRecords } from "./records.ts";
import { gradebookSeparator, matrixSeparator } from "./separator.ts";

const HEAD_LENGTH = 2 ** 16;
const FEWEST_HEAD_LINES = 8;

/**
 * The table that starts on the scanner's line, of which only the head is read
 * for now. The separator is detected unless it is `given`. Refuses a table with
 * only empty cells. Memory follows the longest row.
 */
export async function readDelimited(
  scanner: Scanner,
  kind: "matrix" | "gradebook",
  given?: string,
): Promise<Table> {
  const { line } = scanner;
  let text = await scanner.takeText(HEAD_LENGTH);
  for (let n = scanner.line - line; n < FEWEST_HEAD_LINES; n++) {
    if (text.length < LIMITS.lineBytes) text += await scanner.takeText(1);
  }
  const separator = given ??
    (kind === "matrix" ? matrixSeparator(text) : gradebookSeparator(text));
  const head = await parseBlock(scanner, text, line, separator);
  if (head.length === 0) throw unexpected("only empty cells", "data", line);
  const cells = sampleOf({ head }).flatMap((row) => row.cells);
  const { normalizeNumber, point } = numberStyle(cells, separator);

  if (!await scanner.awaitLine()) return { head, normalizeNumber };
  const rest: TableText = {
    scanner,
    separator: separator.charCodeAt(0),
    point: point?.charCodeAt(0) ?? -1,
    cell(text) {
      if (!text.includes('"')) return text.trim();
      const { data: [cells], errors } = parseRecords(text, separator);
      if (errors.length === 0 && cells?.length === 1) return cells[0].trim();
    },
  };
  return {
    head,
    normalizeNumber,
    readRest: (reader) => readRest(rest, reader),
  };
}

/** Hands the reader every row after the head. */
async function readRest(
  text: TableText,
  reader: TableReader<unknown>,
): Promise<void> {
  const { scanner } = text;
  const separator = String.fromCharCode(text.separator);
  while (await scanner.awaitLine()) {
    readPlainLines(text, reader);
    if (!scanner.hasLine()) continue;
    const { line } = scanner;
    // The fast path has declined this line. Asking for one character takes all
    // the whole lines that the scanner has in its buffer.
    const block = await scanner.takeText(1);
    for (const row of await parseBlock(scanner, block, line, separator)) {
      reader.read(row);
    }
  }
}

/** Parses `text`, which starts on `line`, reading on while a quote is open. */
async function parseBlock(
  scanner: Scanner,
  text: string,
  line: number,
  separator: string,
): Promise<TableRow[]> {
  for (;;) {
    refuseCrowdedLine(text, line, separator);
    const parsed = parseRecords(text, separator);
    const isOpen = parsed.errors[0]?.code === "MissingQuotes";
    // Doubling the text keeps the cost of parsing it again linear.
    const more = isOpen && text.length <= LIMITS.lineBytes
      ? await scanner.takeText(text.length)
      : "";
    if (more === "") return rowsOf(parsed, separator, line, scanner.line);
    text += more;
  }
}

/** The rows parsed from the lines `[line, endLine)`. Refuses a faulty quote. */
function rowsOf(
  { data, errors: [fault] }: Parsed,
  separator: string,
  line: number,
  endLine: number,
): TableRow[] {
  // Each line gives a record, and the last line break gives one more. If there
  // are fewer, some quoted cell holds a line break.
  const hasLineBreaks = data.length <= endLine - line;
  const rows: TableRow[] = [];
  for (let index = 0; index < data.length; index++) {
    if (index === fault?.row) {
      const kind = fault.code === "MissingQuotes" ? "an unclosed" : "a stray";
      const wanted = "quotes around a whole cell, and doubled inside it";
      throw unexpected(`${kind} quote`, wanted, line);
    }
    const record = data[index];
    const lines = hasLineBreaks ? record.join("").split("\n").length : 1;
    addRow(rows, separator === " " ? record.filter(Boolean) : record, line);
    line += lines;
  }
  return rows;
}

/**
 * Refuses a line with too many separators and quotes before it is parsed, since
 * each costs the parser an object.
 */
function refuseCrowdedLine(
  text: string,
  line: number,
  separator: string,
): void {
  const most = 4 * LIMITS.tableColumns;
  if (text.length <= most) return;
  for (let at = 0, marks = 0; at < text.length; at++) {
    if (text[at] === "\n") [line, marks] = [line + 1, 0];
    const isMark = text[at] === '"' || text[at] === separator;
    if (isMark && ++marks > most) throw tooWide(line);
  }
}
