/** Streams delimited text through papaparse, as rows with line numbers. */
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { papa, type Parsed } from "../../papaparse.ts";
import { grouped } from "../../wording.ts";
import { type NumberReader, numberReader } from "./decimal_mark.ts";
import type { Scanner } from "../scanner.ts";

const BLOCK_LENGTH = 2 ** 16;
const FEWEST_SAMPLE_LINES = 8;
const MOST_SAMPLE_ROWS = 200;
/** On a tie the comma loses, since it may be a decimal mark. */
const SEPARATORS = ["\t", ";", "|", ","];

/** A row that is not empty. */
export interface TableRow {
  /** Without padding, and without the empty cells at the end. */
  readonly cells: string[];
  /** How many cells were written, those empty ones included. */
  readonly width: number;
  readonly line: number;
}

/** A table, to be read once. */
export interface Table {
  /** The first rows. */
  readonly sample: readonly TableRow[];
  /** Every row, the sample's too, a block at a time. */
  readonly blocks: AsyncIterable<readonly TableRow[]>;
  readonly plainNumber: NumberReader;
}

/** Reads only the sample for now. Memory follows the longest row. */
export async function readTable(scanner: Scanner): Promise<Table> {
  const { line } = scanner;
  let text = await scanner.takeText(BLOCK_LENGTH);
  for (let n = scanner.line - line; n < FEWEST_SAMPLE_LINES; n++) {
    if (text.length < LIMITS.lineBytes) text += await scanner.takeText(1);
  }
  const separator = separatorOf(text);
  const first = await parseBlock(scanner, text, line, separator);
  async function* blocks(): AsyncGenerator<TableRow[]> {
    yield first;
    while (await scanner.awaitLine()) {
      const { line } = scanner;
      yield parseBlock(scanner, await scanner.takeText(1), line, separator);
    }
  }
  const sample = first.slice(0, MOST_SAMPLE_ROWS);
  if (sample.length === 0) throw unexpected("only empty cells", "data", line);
  const cells = sample.flatMap((row) => row.cells);
  return {
    sample,
    blocks: blocks(),
    plainNumber: numberReader(cells, separator),
  };
}

/**
 * The separator that gives the most rows one width. Titles and decimal commas
 * fool papaparse's own guess. Names hold spaces, so a space is the last resort.
 */
function separatorOf(text: string): string {
  const evenRows = (delimiter: string): number => {
    const config = { delimiter, newline: "\n", preview: MOST_SAMPLE_ROWS };
    const rowsByWidth = new Map<number, number>();
    for (const { length } of papa.parse(text.slice(0, 2 ** 22), config).data) {
      if (length > 1) {
        rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
      }
    }
    return Math.max(0, ...rowsByWidth.values());
  };
  const scores = SEPARATORS.map(evenRows);
  const best = Math.max(...scores);
  return best === 0 ? " " : SEPARATORS[scores.indexOf(best)];
}

/** Parses `text`, which starts on `line`, reading on while a quote is open. */
async function parseBlock(
  scanner: Scanner,
  text: string,
  line: number,
  delimiter: string,
): Promise<TableRow[]> {
  let parsed: Parsed;
  for (;;) {
    parsed = papa.parse(text, { delimiter, newline: "\n" });
    const isOpen = parsed.errors[0]?.code === "MissingQuotes";
    if (!isOpen || text.length > LIMITS.lineBytes) break;
    const more = await scanner.takeText(text.length);
    if (more === "") break;
    text += more;
  }
  const { data, errors: [fault] } = parsed;
  const hasLineBreaks = data.length <= scanner.line - line;
  const rows: TableRow[] = [];
  for (let index = 0; index < data.length; index++) {
    if (index === fault?.row) {
      const found = fault.code === "MissingQuotes" ? "an unclosed" : "a stray";
      const wanted = "quotes around a whole cell, and doubled inside it";
      throw unexpected(`${found} quote`, wanted, line);
    }
    const record = delimiter === " "
      ? data[index].filter(Boolean)
      : data[index];
    const row = tidyRow(record, line);
    if (row.cells.length > 0) rows.push(row);
    line += hasLineBreaks ? record.join("").split("\n").length : 1;
  }
  return rows;
}

function tidyRow(record: string[], line: number): TableRow {
  if (record.length > LIMITS.tableColumns) {
    throw unexpected(
      `${record.length} columns`,
      `no more than the limit of ${grouped(LIMITS.tableColumns)}`,
      line,
    );
  }
  const cells = record.map(tidyCell);
  while (cells.at(-1) === "") cells.pop();
  return { cells, width: record.length, line };
}

/** After padding, papaparse leaves a cell's quotes on. */
function tidyCell(raw: string): string {
  const cell = raw.trim();
  const isQuoted = raw[0] === " " && /^"[^"]*"$/.test(cell);
  return isQuoted ? cell.slice(1, -1).trim() : cell;
}
