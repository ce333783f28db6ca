/**
 * Streams delimited text, such as CSV, as rows with line numbers. The first rows
 * are parsed at once, and show the separator and the decimal mark. After them the
 * reader's fast path takes lines until it declines one. Then papaparse takes the
 * rest of the scanner's window, and the fast path starts again.
 */
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { type Parsed, parseRecords } from "../../papaparse.ts";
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
import { gradebookSeparator, matrixSeparator } from "./separator.ts";

const HEAD_LENGTH = 2 ** 16;
const FEWEST_HEAD_LINES = 8;
/** The most separators and quotes on one line: three for each cell, and some to spare. */
const MOST_PUNCTUATION = 4 * LIMITS.tableColumns;

/**
 * The table that starts on the scanner's line, of which only the head is read
 * for now. The separator is detected unless it is `given`. Refuses a table with
 * only empty cells. Memory is O(the longest row).
 */
export async function readDelimited(
  scanner: Scanner,
  kind: "matrix" | "gradebook",
  given?: string,
): Promise<Table> {
  const { line } = scanner;
  const start = await takeHead(scanner);
  const separator = given ??
    (kind === "matrix" ? matrixSeparator(start) : gradebookSeparator(start));
  const head = await parseBlock(scanner, start, line, separator);
  if (head.length === 0) throw unexpected("only empty cells", "data", line);
  const cells = sampleOf({ head }).flatMap((row) => row.cells);
  const { normalizeNumber, decimalMark } = numberStyle(cells, separator);

  const table = { head, normalizeNumber, separator };
  if (!await scanner.awaitLine()) return table;
  const rest: TableText = {
    scanner,
    separator: separator.charCodeAt(0),
    point: decimalMark?.charCodeAt(0) ?? -1,
    cell(text) {
      if (!text.includes('"')) return text.trim();
      const { data: [cells], errors } = parseRecords(text, separator);
      if (errors.length === 0 && cells?.length === 1) return cells[0].trim();
    },
  };
  return { ...table, readRest: (reader) => readRest(rest, reader) };
}

/** A matrix's lines may be long, so length alone may not give enough of them. */
async function takeHead(scanner: Scanner): Promise<string> {
  const firstLine = scanner.line;
  let text = await scanner.takeText(HEAD_LENGTH);
  // Each window has at least one line, so a window for each missing line is enough.
  const missingLines = FEWEST_HEAD_LINES - (scanner.line - firstLine);
  for (let k = 0; k < missingLines && text.length < LIMITS.lineBytes; k++) {
    text += await scanner.takeWindow();
  }
  return text;
}

/** Hands the reader every row after the head. */
async function readRest(
  rest: TableText,
  reader: TableReader<unknown>,
): Promise<void> {
  const { scanner } = rest;
  const separator = String.fromCharCode(rest.separator);
  while (await scanner.awaitLine()) {
    readPlainLines(rest, reader);
    if (!scanner.hasLine()) continue;
    const { line } = scanner;
    const block = await scanner.takeWindow();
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
  // Each line gives a record, and the last line end gives one more, which is empty.
  // If there are fewer, some quoted cell spans several lines.
  const hasTallCell = data.length - 1 < endLine - line;
  const rows: TableRow[] = [];
  for (let index = 0; index < data.length; index++) {
    if (index === fault?.row) {
      const kind = fault.code === "MissingQuotes" ? "an unclosed" : "a stray";
      const wanted = "quotes around a whole cell, and doubled inside it";
      throw unexpected(`${kind} quote`, wanted, line);
    }
    const record = data[index];
    const lines = hasTallCell ? record.join("").split("\n").length : 1;
    // Where spaces part the cells, a run of them counts as one.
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
  if (text.length <= MOST_PUNCTUATION) return;
  for (let at = 0, count = 0; at < text.length; at++) {
    if (text[at] === "\n") [line, count] = [line + 1, 0];
    const isPunctuation = text[at] === '"' || text[at] === separator;
    if (isPunctuation && ++count > MOST_PUNCTUATION) throw tooWide(line);
  }
}
