/**
 * Reads a NEXUS file's matrix of distances. A command ends in a
 * semicolon, and belongs to the block that the last `BEGIN` opened:
 *
 *     #NEXUS
 *     BEGIN TAXA; DIMENSIONS NTAX=2; TAXLABELS a b; END;
 *     BEGIN DISTANCES;
 *       FORMAT TRIANGLE=LOWER;
 *       MATRIX a 0 b 3 0;
 *     END;
 */
import { type InputError, unexpected } from "../../input_error.ts";
import { Labels } from "../../island/labels.ts";
import {
  columnsOf,
  emptyRow,
  type MatrixJob,
  type Part,
  type Row,
  type Sizes,
} from "../../island/matrix.ts";
import { type HeldRow, replay } from "../../island/prepare/held_rows.ts";
import { LIMITS } from "../../limits.ts";
import { plural, quote } from "../../wording.ts";
import { checkedCount, parseCount, parseNumber } from "../numbers.ts";
import type { Scanner } from "../scanner.ts";
import { CellParser, readSpacedCells, startRow } from "./distances.ts";
import type { Layout } from "./layout.ts";
import { Tokens } from "./nexus_tokens.ts";
import { ADVICE, notDistances } from "./text.ts";

const PARTS = new Map<string, Part>([
  ["lower", "lower"],
  ["upper", "upper"],
  ["both", "square"],
]);

/** What the commands before `MATRIX` have said of it. */
interface Declarations {
  /** `NTAX`, as it is written. */
  count?: { text: string; line: number };
  format: ReadonlyMap<string, string>;
  taxa?: readonly string[];
}

/** What the block's `DIMENSIONS` and `FORMAT` say. */
interface MatrixStyle extends Pick<Layout, "part" | "diagonal" | "labels"> {
  readonly size: number;
  readonly isInterleaved: boolean;
  /** The file's own code for a missing cell, in lower case. */
  readonly missing?: string;
}

/** The words after `MATRIX`, and how to read them. */
interface MatrixText {
  readonly tokens: Tokens;
  readonly style: MatrixStyle;
  readonly parser: CellParser;
}

/**
 * Reads the first matrix of distances, or refuses a file that has none. The
 * rows stream in O(n) memory, unless they are interleaved.
 */
export async function readNexus<Result>(
  scanner: Scanner,
  job: MatrixJob<Result>,
): Promise<Result> {
  const tokens = new Tokens(scanner);
  const start = await tokens.next() ?? ";";
  if (start.toLowerCase() !== "#nexus") {
    throw unexpected(quote(start), "#NEXUS", scanner.line);
  }
  const declared: Declarations = { format: new Map() };
  let hasSequences = false;
  let hasTrees = false;
  let block = "";
  while (await tokens.advance()) {
    const command = (await tokens.next())?.toLowerCase();
    if (command === undefined) continue;
    if (command === "begin") {
      [block = ""] = (await tokens.settings()).keys();
      hasSequences ||= /^(data|characters|unaligned)$/.test(block);
      hasTrees ||= block === "trees";
    } else if (block === "distances" && command === "matrix") {
      const style = styleOf(declared, job.sizes, scanner.line);
      return await readMatrixCommand(tokens, style, job, declared.taxa);
    } else await readDeclaration(tokens, `${block} ${command}`, declared);
  }
  if (hasSequences) throw notDistances("sequences in NEXUS", ADVICE.sequences);
  if (hasTrees) throw notDistances("a tree in NEXUS", ADVICE.tree);
  throw unexpected(
    "NEXUS without distances",
    "a DISTANCES block with a MATRIX",
  );
}

/** Reads the rest of a command, and keeps what it says of the matrix. */
async function readDeclaration(
  tokens: Tokens,
  blockAndCommand: string,
  declared: Declarations,
): Promise<void> {
  const { line } = tokens.scanner;
  if (/^(taxa|distances) dimensions$/.test(blockAndCommand)) {
    const text = (await tokens.settings()).get("ntax");
    if (text !== undefined) declared.count = { text, line };
  } else if (/^(taxa|distances) taxlabels$/.test(blockAndCommand)) {
    declared.taxa = (await readTaxa(tokens)).list;
  } else if (blockAndCommand === "distances format") {
    declared.format = await tokens.settings();
  } else await tokens.skipCommand();
}

async function readTaxa(tokens: Tokens): Promise<Labels> {
  const taxa = new Labels();
  for (let name; (name = await tokens.next()) !== undefined;) {
    const { line } = tokens.scanner;
    taxa.add(name, line);
    checkedCount(taxa.list.length, "taxa", [1, LIMITS.countries], line);
  }
  return taxa;
}

/** What the declarations mean, with the defaults of NEXUS for the rest. */
function styleOf(
  { format, count }: Declarations,
  [least, most]: Sizes,
  line: number,
): MatrixStyle {
  const isOff = (name: string): boolean =>
    format.has(`no${name}`) || /^(no|false)$/.test(format.get(name) ?? "");
  const triangle = format.get("triangle") ?? "lower";
  const part = PARTS.get(triangle);
  if (part === undefined) {
    throw unexpected(
      `TRIANGLE=${quote(triangle)}`,
      "LOWER, UPPER or BOTH",
      line,
    );
  }
  const isInterleaved = format.has("interleave") && !isOff("interleave");
  const size = parseCount(
    count?.text ?? "",
    "taxa in DIMENSIONS NTAX",
    [least, isInterleaved ? LIMITS.heldCountries : most],
    count?.line ?? line,
  );
  return {
    size,
    part,
    diagonal: part === "square" || !isOff("diagonal"),
    labels: !isOff("labels"),
    isInterleaved,
    missing: format.get("missing"),
  };
}

/**
 * Reads the rows after the word `MATRIX`. Unless they are interleaved, line breaks
 * mean nothing. `taxa` name the rows if they have no labels of their own.
 */
async function readMatrixCommand<Result>(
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
    const extra = index === size - 1 ? await tokens.next() : undefined;
    if (extra !== undefined) {
      throw unexpected(quote(extra), `";" after ${size} rows`, scanner.line);
    }
    sink.add(row);
  }
  return sink.finish();
}

/**
 * Reads the rows up to the semicolon, and adds their names to `labels`. Each line
 * is a label and the next few cells of its row, so all rows are held to the end:
 *
 *     a 0 3
 *     b 3 0
 *     c 4 5
 *     a 4
 *     b 5
 *     c 0;
 */
async function readInterleaved(
  text: MatrixText,
  labels: Labels,
): Promise<HeldRow[]> {
  const { tokens, style, style: { size } } = text;
  if (!style.labels) {
    const wanted = "a label on each line, to show whose cells it holds";
    throw unexpected("INTERLEAVE with NOLABELS", wanted, tokens.scanner.line);
  }
  /** Each row, with the column that its next line starts with. */
  const byName = new Map<string, HeldRow & { next: number }>();
  for (let name; (name = await tokens.next()) !== undefined;) {
    const { line } = tokens.scanner;
    let row = byName.get(name);
    const index = row?.index ?? byName.size;
    if (index === size) {
      throw unexpected(quote(name), `only ${size} rows`, line);
    }
    const [first, end] = columnsOf(style, index, size);
    if (row === undefined) {
      labels.add(name, line);
      const width = style.part === "lower" ? index + 1 : size;
      row = { ...emptyRow(width), first: 0, next: first };
      startRow(row, index, line);
      byName.set(name, row);
    }
    // Reading one cell past the matrix shows a line that has too many.
    row.next = await readCells(text, row, row.next, size + 1);
    if (row.next > end) {
      const found = `too many distances for ${quote(name)}`;
      throw unexpected(found, `${end - first}`, line);
    }
  }
  const rows = [...byName.values()];
  for (const { index, next } of rows) {
    const [, end] = columnsOf(style, index, size);
    if (next < end) throw endsEarly(text, index, labels.list);
  }
  if (rows.length < size) throw endsEarly(text, rows.length, labels.list);
  return rows;
}

/**
 * Reads the columns `[first, end)` into the row, and returns the column after
 * the last that it read. It stops early before the semicolon or, if the matrix
 * is interleaved, at the end of the line.
 */
async function readCells(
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
  const code = parseNumber(style.missing ?? "");
  if (!Number.isNaN(code)) {
    for (let at = first; at < column; at++) {
      if (row.cells[at] === code) parser.set(row, at, "?", scanner.line);
    }
  }
  return column;
}

/** The refusal of a matrix whose semicolon comes before row `index` is whole. */
function endsEarly(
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
