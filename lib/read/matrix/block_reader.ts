/**
 * Reads a whole square or triangle from a table, strictly, once its block is known.
 * A row comes either as cells, to `read`, or as bytes, to the fast path `readLine`.
 */
import { InputError, unexpected } from "../../input_error.ts";
import { Labels } from "../../island/labels.ts";
import {
  emptyRow,
  type MatrixJob,
  type Measure,
  type Row,
  type RowSink,
} from "../../island/matrix.ts";
import { holding, replay } from "../../island/prepare/held_rows.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { grouped, plural, quote } from "../../wording.ts";
import { isLineEnd, skipBlanks, SPACE } from "../bytes.ts";
import { checkedCount } from "../numbers.ts";
import { cellEnd } from "../table/plain_lines.ts";
import type { TableReader, TableRow, TableText } from "../table/table.ts";
import {
  type Block,
  isDetail,
  isSummary,
  isWord,
  mayLackLastRow,
  namesAgree,
  spanOf,
} from "./block.ts";
import { type CellParser, readPlainCells, startRow } from "./distances.ts";
import { nameOfLayout } from "./layout.ts";
import { measureOf } from "./pairs/known_lists.ts";

const [DASH, N, A] = [..."-NA"].map((mark) => mark.charCodeAt(0));

/**
 * Hands the rows to the job. They stream, in O(n) memory, if the block's size is
 * known. Otherwise they are held, in O(n²), until the last one shows it.
 */
export class BlockReader<Result> implements TableReader<Result> {
  readonly firstLine: number;
  readonly #block: Block;
  readonly #parser: CellParser;
  readonly #isLayoutGiven: boolean;
  /** Those so far, from the rows' labels or else from the header. */
  readonly #sampleNames: Labels = new Labels();
  /** The header's names, if the labels must agree with them. */
  readonly #expectedLabels: readonly string[];
  /** It has a cell for each sample, or for as many as there may be. */
  readonly #row: Row;
  readonly #sink: RowSink<Result>;
  #rowsRead: number = 0;
  /** The sample whose row is left out, so that only the header names it. */
  #rowless: string | undefined;
  #hasLastDiagonal: boolean = false;

  constructor(
    block: Block,
    parser: CellParser,
    job: MatrixJob<Result>,
    isLayoutGiven: boolean,
  ) {
    const { part, header, labels, headings, size, topLine } = block;
    this.firstLine = block.rows[0].line;
    this.#block = block;
    this.#parser = parser;
    this.#isLayoutGiven = isLayoutGiven;
    this.#expectedLabels = block.hasPlaceholders ? [] : headings;
    if (!labels) {
      headings.forEach((name) => this.#sampleNames.add(name, topLine));
    }
    const start = (count: number): RowSink<Result> =>
      job.start({
        size: checkedCount(count, "columns of distances", job.sizes, topLine),
        part,
        measure: similarityNamed(block),
        labels: header || labels ? this.#sampleNames.list : undefined,
      });
    this.#sink = size === undefined
      ? holding(part, (rows) => replay(rows, start(rows.length)))
      : start(size);
    // A header may lack the last sample's name, but no more than that.
    const most = header ? headings.length + 1 : Infinity;
    this.#row = emptyRow(size ?? Math.min(most, LIMITS.heldCountries));
    if (block.lacksFirstRow) this.#addEmptyRow();
  }

  read(written: TableRow): void {
    const [block, row] = [this.#block, this.#row];
    const { cells, line } = written;
    const size = row.cells.length;
    this.#refuseExtraRow(written);
    startRow(row, this.#rowsRead, line);
    if (block.labels) this.#addLabel(cells[block.left - 1] ?? "");
    const { from, to, shift } = spanOf(block, row.index, size);
    for (let column = from; column < to; column++) {
      const cell = cells[column + shift] ?? "";
      this.#parser.set(row, column, cell, line, this.#expectedLabels);
    }
    const misfit = misfitOf(block, written, row.index, size, this.#parser);
    if (misfit) throw unexpected(...misfit, line);
    this.#addRow();
  }

  readLine(text: TableText): boolean {
    const row = this.#row;
    if (this.#rowsRead === row.cells.length) return false;
    startRow(row, this.#rowsRead, text.scanner.line);
    const label = readPlainRow(text, this.#parser, this.#block, row);
    if (label === undefined) return false;
    if (this.#block.labels) this.#addLabel(label);
    this.#addRow();
    return true;
  }

  finish(): Result {
    const { headings, topLine } = this.#block;
    const size = this.#block.size ?? headings.length;
    if (this.#rowsRead === size - 1 && mayLackLastRow(this.#block)) {
      this.#addEmptyRow();
    }
    if (this.#rowsRead < size) {
      throw unexpected(
        `the end of the input after ${plural(this.#rowsRead, "row")}`,
        `${size} rows, one a column`,
        this.#row.line ?? topLine,
      );
    }
    if (!this.#isLayoutGiven) this.#askOfFalseSample();
    return this.#sink.finish();
  }

  /**
   * With no diagonal to betray them, these fit as one more sample: a row of totals,
   * a column of sample sizes, and a corner above a diagonal that is not 0.
   *
   *     a                Pop,N,a,b      Pop,a,b
   *     b,3              a,20           a,0.1
   *     Total,3,3        b,25,3         b,3,0.2
   */
  #askOfFalseSample(): void {
    const { lacksFirstRow, corner, headings, topLine } = this.#block;
    const layout = option("layout", nameOfLayout(this.#block));
    const question = (found: string, ifNot: string, line?: number): Error =>
      new InputError(
        `found ${found}.\n${ifNot}\nIf it is a sample, give ${layout}`,
        line,
      );
    const leaveOut = (name: string): string =>
      `To leave it out, give ${layout} ${option("exclude", name)}`;

    const last = this.#sampleNames.list.at(-1) ?? "";
    if (!this.#hasLastDiagonal && isSummary(last)) {
      const found = `${quote(last)} last, which may sum up the samples`;
      throw question(found, leaveOut(last), this.#row.line);
    }
    const name = this.#rowless;
    if (name === undefined) return;
    const found = `${quote(name)} in the header, but no such row`;
    // R leaves out the corner too, but then also the last name.
    if (lacksFirstRow && !corner && headings.length === this.#rowsRead) {
      const ifCorner =
        "If it heads the labels, the diagonal must be 0 or blank.";
      throw question(found, ifCorner, topLine);
    }
    if (isDetail(name)) throw question(found, leaveOut(name), topLine);
  }

  #refuseExtraRow({ cells, line }: TableRow): void {
    const { header, size } = this.#block;
    const capacity = this.#row.cells.length;
    if (this.#rowsRead < capacity) return;
    const wanted = header || size !== undefined
      ? `only ${plural(capacity, "row")}, one a column`
      : `no more than the limit of ${grouped(capacity)}`;
    throw unexpected(`an extra row, ${quote(cells.join(" "))}`, wanted, line);
  }

  /** The first row of a lower triangle and the last of an upper one have no distances, and may be left out. */
  #addEmptyRow(): void {
    const { labels, topLine } = this.#block;
    startRow(this.#row, this.#rowsRead, topLine);
    if (labels) {
      this.#rowless = this.#expectedLabels[this.#rowsRead] ?? "";
      this.#addLabel(this.#rowless);
    }
    this.#addRow();
  }

  #addLabel(label: string): void {
    const { index, line } = this.#row;
    const name = this.#expectedLabels[index];
    if (label !== "" && name !== undefined && !namesAgree(label, name)) {
      const wanted = `${quote(name)}, the label of column ${index + 1}`;
      throw unexpected(`the row label ${quote(label)}`, wanted, line);
    }
    this.#sampleNames.add(label, line);
  }

  #addRow(): void {
    this.#hasLastDiagonal = !Number.isNaN(this.#row.cells[this.#rowsRead]);
    this.#rowsRead++;
    this.#sink.add(this.#row);
  }
}

/** The corner or a title, if it calls the cells similarities and no diagonal shows what they are. */
function similarityNamed(block: Block): Measure | undefined {
  const { diagonal, rows, left, titles, cornerText } = block;
  if (diagonal && rows[0].kinds[left] === "number") return;
  const lines = titles.map(({ cells }) => cells.filter(Boolean).join(" "));
  const measure = measureOf([...lines, cornerText].join(" ").trim());
  return measure?.kind === "similarity" ? measure : undefined;
}

/**
 * What was found and what was wanted, if row `index` does not fill its span or
 * has a distance outside it. `size` is the block's, or else the most it may be.
 */
export function misfitOf(
  block: Block,
  { cells, width }: TableRow,
  index: number,
  size: number,
  parser: CellParser,
): [found: string, wanted: string] | undefined {
  const { part, diagonal, margin, left } = block;
  const { from, to, shift } = spanOf(block, index, size);
  const distancesUpTo = (end: number): string =>
    plural(Math.max(0, end - shift - from), "distance");
  // The very last cell of a square is its diagonal, which may be left off.
  const end = part === "square" && index === to - 1 ? to - 1 : to;
  if (from < to && width < end + shift) {
    const found = cells.length === 1 && isWord(cells[0])
      ? `${quote(cells[0])} with no distances`
      : `a row that is cut short, with ${distancesUpTo(width)}`;
    return [found, String(to - from)];
  }
  if (block.size !== undefined && cells.length > size + shift) {
    return [distancesUpTo(cells.length), String(to - from)];
  }
  const outside = cells.findIndex((cell, at) => {
    if (at < margin) return cell !== "";
    const isInSpan = at >= from + shift && at < to + shift;
    return at >= left && !isInSpan && parser.kindOf(cell) !== "missing";
  });
  if (outside >= 0) {
    return [
      `${quote(cells[outside])} in column ${outside + 1} of the table`,
      outside < margin
        ? "nothing to the left of the table"
        : `nothing outside the ${part} triangle${squareAdvice(block)}`,
    ];
  }
  // Padding makes `c,4,0,` as wide as `c,4,5,0`, but leaves its diagonal empty.
  if (part !== "square" && diagonal && !cells[index + shift]) {
    return ["a row that is cut short", "it to reach the diagonal"];
  }
}

/** Offers to read a square, if the first rows are equally wide. */
function squareAdvice(block: Block): string {
  const [first, second] = block.rows;
  if (first.width !== second?.width) return "";
  const square = nameOfLayout({ ...block, part: "square" });
  return `; ${option("layout", square)} reads a square`;
}

/**
 * The fast path: reads the current line into the row, straight from its bytes. It
 * takes the cells from left to right: the margin, the label, fillers for the other
 * half, the distances, and more fillers. Returns the label, or "" if rows have
 * none. At anything unusual it gives up, and returns nothing.
 */
function readPlainRow(
  text: TableText,
  parser: CellParser,
  block: Block,
  row: Row,
): string | undefined {
  const { margin, labels, left, part } = block;
  const { index } = row;
  const { from, to, shift } = spanOf(block, index, row.cells.length);
  // So short a row may be all empty, and a table skips such rows.
  if (to - from < 2) return;
  const { scanner } = text;
  let label: string | undefined = "";
  let tableColumn = 0;
  for (; tableColumn < margin; tableColumn++) {
    if (!endCell(text, scanner.at)) return;
  }
  // Row numbers or groups may come first, and the last cell taken is the label.
  for (; labels && tableColumn < left; tableColumn++) {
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
    if (cell === undefined || parser.kindOf(cell) !== "missing") return false;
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
