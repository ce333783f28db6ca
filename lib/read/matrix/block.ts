/**
 * A block is a place in a table that may hold the distances. It is given by its top
 * left cell and its layout. The column to its left holds the labels, and the row
 * above it the header:
 *
 *     SNP distances         a title
 *     group,pop,A,B,C       the header, whose headings are A, B and C
 *     x,A,0,1,4             the block starts in this row, in column 2
 *     x,B,1,0,5
 *     y,C,4,5,0
 *
 * Tools write one layout in a few ways, and the rows show which:
 *
 *     no corner    no first row    flush upper    no first column
 *     a,b,c        ,a,b            a,3,4          ,b,c
 *     a            b,3             b,5            a,3,4
 *     b,3          c,4,5           c              b,,5
 *     c,4,5
 *
 * This file lists a table's blocks, and says where their cells and names stand.
 */
import { most } from "../../arrays.ts";
import { fold } from "../../typed_text.ts";
import { columnsOf } from "../../island/matrix.ts";
import { LIMITS } from "../../limits.ts";
import { type Kind, kindOf } from "../numbers.ts";
import type { Table, TableRow } from "../table/table.ts";
import type { CellParser } from "./distances.ts";
import { type Layout, SHAPES, TESTED_ROWS } from "./layout.ts";

const MOST_TITLES = 20;
/** This many lines that are alike, and have a number, are a list and no titles. */
const LIST_ROWS = 6;
/** Labels, with any row numbers or groups, lie within this many columns. */
const LEFT_COLUMNS = 8;
/** This many labels show whether a header lists them. */
const COMPARED_LABELS = 8;

/** A table's shape shows in its blank cells, so they are a kind of their own. */
export type CellKind = Kind | "blank";

/** One of a table's first rows. */
export interface HeadRow extends TableRow {
  readonly kinds: readonly CellKind[];
}

/** What a block's header says. With no header, it has no headings. */
interface Header {
  readonly headings: readonly string[];
  /** Whether those are only V1, V2 or 1, 2, so that the labels name the samples. */
  readonly hasPlaceholders: boolean;
  /** How many of the first rows' labels it has, each in its place. */
  readonly matches: number;
  /** Whether it has placeholders, or most of those labels. */
  readonly agrees: boolean;
  /** The kind of the cell above the labels, unless that is left out. */
  readonly corner?: CellKind;
  readonly cornerText?: string;
}

/** Columns count from 0. */
export interface Block extends Layout, Header {
  /** The lines above it that are passed over. */
  readonly titles: readonly HeadRow[];
  /** Its first rows, of which there is at least one. */
  readonly rows: readonly HeadRow[];
  /** Whether the table ends with those. */
  readonly isWhole: boolean;
  /** The first samples' names: the labels, or else the headings. */
  readonly names: readonly string[];
  /** The line of the header, or else of the first row. */
  readonly topLine: number;
  /** How many empty columns indent the table. */
  readonly margin: number;
  /** The first column after the margin and any labels. */
  readonly left: number;
  /** Whether it is a lower triangle that starts with its second sample. */
  readonly lacksFirstRow: boolean;
  /** Whether it is an upper triangle that starts with its second sample's column. */
  readonly lacksFirstColumn: boolean;
  /** Whether it is an upper triangle whose rows all start on the left. */
  readonly isFlush: boolean;
  /** The number of samples. A lower triangle may not show it until its last row. */
  readonly size: number | undefined;
}

/** Each shape, at each cell that has only titles above it and names to its left. The largest come first. */
export function* blocksIn(table: Table, parser: CellParser): Generator<Block> {
  const head = table.head.slice(0, MOST_TITLES + 1 + TESTED_ROWS).map((row) => (
    { ...row, kinds: row.cells.map((cell) => kindIn(cell, parser)) }
  ));
  const mostTitles = head.findIndex((row, at) =>
    at === MOST_TITLES || at === head.length - 1 ||
    !mayBeTitle(row, head.slice(at + 1, at + LIST_ROWS))
  );
  for (let top = 0; top <= mostTitles + 1 && top < head.length; top++) {
    const rows = head.slice(top, top + TESTED_ROWS);
    const isWhole = !table.readRest && top + rows.length === table.head.length;
    for (const block of blocksAt(rows, head[top - 1])) {
      const titles = head.slice(0, block.header ? top - 1 : top);
      if (titles.length > mostTitles) continue;
      // A title may start with a number, such as a year, only above names that are words.
      const startsWithValue = titles.some((row) =>
        row.kinds[marginOf([row])] !== "word"
      );
      if (startsWithValue && !most(block.names, isWord)) continue;
      yield { ...block, titles, isWhole };
    }
  }
}

/** A cell such as 4x may be a name, but also a mistyped distance, so it makes no title or corner. */
function kindIn(cell: string, parser: CellParser): CellKind {
  if (cell === "") return "blank";
  const kind = parser.kindOf(cell);
  return kind === "word" && mayBeMistyped(cell) ? "decorated" : kind;
}

/** A title may have a number in it, as `Year,2024` has, but is no faulty row of distances. */
function mayBeTitle(
  { cells, kinds }: HeadRow,
  below: readonly HeadRow[],
): boolean {
  const filled = kinds.filter((kind) => kind !== "blank");
  const values = filled.filter((kind) => kind !== "word").length;
  if (values === 0 || cells.find(Boolean) === "#") return true;
  const isLikeSentence = values === 1 ||
    (2 * values < filled.length && filled.slice(-2).includes("word"));
  const isAlike = (row: HeadRow): boolean => row.kinds.join() === kinds.join();
  return isLikeSentence && 1 + below.filter(isAlike).length < LIST_ROWS;
}

/** A block, before its titles are known. */
type BareBlock = Omit<Block, "titles" | "isWhole">;

/** The blocks that start with these rows: each shape, with and without names. */
function* blocksAt(
  rows: readonly HeadRow[],
  above: HeadRow | undefined,
): Generator<BareBlock> {
  const margin = marginOf(rows);
  const end = Math.min(margin + LEFT_COLUMNS, rows[0].cells.length);
  // The column before the margin stands for no labels.
  for (let column = margin - 1; column < end; column++) {
    const labels = column >= margin;
    // Right of row numbers or groups, labels are words, or the header repeats them.
    const areLabels = column <= margin ||
      most(rows, ({ cells }) => isWord(cells[column]));
    const areRepeated = rows.length > 1 &&
      rows.slice(0, 2).every(({ cells }, k) =>
        above?.cells.slice(column + 1 + k, column + 3 + k)
          .some((name) => namesAgree(cells[column], name))
      );
    for (const header of above ? [true, false] : [false]) {
      if (!areLabels && !(header && areRepeated)) continue;
      for (const shape of SHAPES) {
        yield blockAt({ ...shape, header, labels }, rows, above, column);
      }
    }
  }
}

/** `above` is the block's header, and `labelColumn` holds its labels, if the layout has those. */
function blockAt(
  layout: Layout,
  rows: readonly HeadRow[],
  above: HeadRow | undefined,
  labelColumn: number,
): BareBlock {
  const { part, header, labels, diagonal } = layout;
  const given = header ? above : undefined;
  const margin = marginOf(given && !labels ? [given, ...rows] : rows);
  const left = labels ? labelColumn + 1 : margin;
  const completed = given && withFirstHeading(layout, rows, left, given);
  const top = completed ?? given;
  // Without a diagonal, the first row or column is empty. It may be left out,
  // unless nothing else would name the first sample.
  const mayLackColumn = part === "upper" && !diagonal &&
    (header ? completed !== undefined : !labels);
  const isFlush = part === "upper" &&
    areFlush(rows, left, !diagonal && !mayLackColumn);
  const lacksFirstRow = part === "lower" && !diagonal && (header || !labels) &&
    startsAtSecondSample(layout, rows, left, top);
  const lacksFirstColumn = mayLackColumn && !isFlush &&
    (header || startsAtSecondSample(layout, rows, left, top));
  const written = labels ? rows.map(({ cells }) => cells[left - 1] ?? "") : [];
  const heading = headerOf(top, written, left, lacksFirstRow);
  const firstName = lacksFirstRow ? [heading.headings[0] ?? ""] : [];
  const block = {
    ...layout,
    ...heading,
    rows,
    names: labels
      ? [...firstName, ...written]
      : heading.headings.slice(0, TESTED_ROWS),
    topLine: (top ?? rows[0]).line,
    margin,
    left,
    lacksFirstRow,
    lacksFirstColumn,
    isFlush,
  };
  return { ...block, size: sizeOf(block) };
}

/** An upper triangle's header with the first label put in, if it starts at the second. */
function withFirstHeading(
  { part, labels, diagonal }: Layout,
  rows: readonly HeadRow[],
  left: number,
  header: HeadRow,
): HeadRow | undefined {
  if (part !== "upper" || diagonal || !labels) return;
  const [first, second] = rows.map(({ cells }) => cells[left - 1]);
  const { cells } = header;
  const lacksFirst = isWord(first) && namesAgree(second, cells[left]) &&
    !cells.some((name) => namesAgree(first, name));
  if (lacksFirst) return { ...header, cells: cells.toSpliced(left, 0, first) };
}

/** Whether an upper triangle's rows get shorter, or have a number where aligned ones are empty. */
function areFlush(
  rows: readonly HeadRow[],
  left: number,
  hasEmptyDiagonal: boolean,
): boolean {
  const [first, second] = rows;
  if (second?.width < first.width) return true;
  const getShorter = rows.every(({ cells }, k) =>
    cells[left] && cells.length === first.cells.length - k
  );
  if (second && getShorter) return true;
  // An aligned row k starts with k empty cells, and then its diagonal.
  const more = Number(hasEmptyDiagonal);
  return rows.some(({ kinds }, k) =>
    kinds.slice(left, left + k + more).some(isFigure)
  );
}

/** Whether a triangle with no diagonal leaves out its first row or column, which is empty. */
function startsAtSecondSample(
  { part, labels }: Layout,
  rows: readonly HeadRow[],
  left: number,
  top: HeadRow | undefined,
): boolean {
  // Distances then stand where the diagonal would.
  if (rows.some(({ kinds }, k) => isFigure(kinds[left + k]))) return true;
  // Those may all be missing, and the first label is then the second name.
  const [first, second] = rows;
  if (labels) return namesAgree(first.cells[left - 1], top?.cells[left + 1]);
  // A lone NA is a distance. One with another beside it fills the empty half.
  const beside = part === "lower" ? first.cells[left + 1] : second?.cells[left];
  const isNa = first.kinds[left] === "missing" && !isFiller(first.cells[left]);
  return isNa && !beside;
}

/** Lines the header up with the rows' labels, if there are any. */
function headerOf(
  top: HeadRow | undefined,
  written: readonly string[],
  left: number,
  lacksFirstRow: boolean,
): Header {
  const labels = written.slice(0, COMPARED_LABELS);
  const startingAt = (start: number): Header => {
    const headings = top?.cells.slice(start) ?? [];
    // NumPy writes its header as a comment, above rows with no labels.
    const isComment = labels.length === 0 &&
      headings.findLastIndex((name) => name.startsWith("# ")) === 0;
    if (isComment) headings[0] = headings[0].slice(2);
    const hasPlaceholders = labels.length > 0 && !lacksFirstRow &&
      arePlaceholders(headings, labels[0]);
    const ofLabels = headings.slice(lacksFirstRow ? 1 : 0);
    const compared = labels.slice(0, ofLabels.length);
    const matches =
      compared.filter((label, k) => namesAgree(label, ofLabels[k])).length;
    // One number may equal another by chance. But `1,2` above `2,3` and `3,4,5` has
    // only one label to compare.
    const isOneEnough = isWord(labels[0]) ||
      (lacksFirstRow && labels.length === 2);
    const fewest = isOneEnough ? 1 : 2;
    const agrees = hasPlaceholders ||
      (matches >= fewest && 2 * matches > compared.length);
    const header = { headings, hasPlaceholders, matches, agrees };
    if (start !== left) return header;
    const [corner, cornerText] = [top?.kinds[left - 1], top?.cells[left - 1]];
    return { ...header, corner, cornerText };
  };
  if (!top || labels.length === 0) return startingAt(left);
  // The names start after the corner, or further left if there is none. The 0 in
  // `0,1,2` is no corner, and the first a in `a,a,b` is one.
  const headers = Array.from({ length: left + 1 }, (_, at) => startingAt(at));
  return headers.find(({ hasPlaceholders }) => hasPlaceholders) ??
    headers.findLast(({ agrees }) => agrees) ?? headers[left];
}

/** R numbers its columns V1, V2 and so on. Papers write 1, 2 beside labels that are words. */
function arePlaceholders(names: readonly string[], label: string): boolean {
  const from = names[0] === "0" ? 0 : 1;
  const areFromR = names.every((name, at) => name === `V${at + 1}`);
  const areNumbers = names.every((name, at) => name === `${from + at}`);
  return names.length > 0 && (areFromR || (areNumbers && isWord(label)));
}

function sizeOf(block: Omit<BareBlock, "size">): number | undefined {
  const { part, header, labels, diagonal, headings, rows, isFlush } = block;
  if (part === "lower") {
    // Without a diagonal the last column is empty, and papers may not name it.
    const mayLackName = labels && !diagonal &&
      (block.lacksFirstRow || block.hasPlaceholders);
    return header && !mayLackName ? headings.length : undefined;
  }
  if (header) return headings.length;
  // The first row spans the matrix. Empty cells at its end may be padding, so they
  // count only as far as some row has a cell that is filled.
  const ends = rows.map(({ cells }, k) => cells.length + (isFlush ? k : 0));
  const columns = Math.min(rows[0].width, Math.max(...ends)) - block.left;
  const lacksOwnColumn = (isFlush && !diagonal) || block.lacksFirstColumn;
  return lacksOwnColumn ? columns + 1 : columns;
}

/** The row of sample `index`, out of `size`, holds the matrix's columns `[from, to)`. Add `shift` to get the table's. */
export function spanOf(
  block: Block,
  index: number,
  size: number,
): { from: number; to: number; shift: number } {
  const [from, to] = columnsOf(block, index, size);
  const leftOut = block.isFlush ? from : Number(block.lacksFirstColumn);
  return { from, to, shift: block.left - leftOut };
}

/** Whether an upper triangle may leave out its last row, which has no distances. */
export function mayLackLastRow(block: Block): boolean {
  const { part, header, labels, diagonal, rows, left } = block;
  const isLastNamed = !labels || (header && !block.hasPlaceholders);
  // Dashes for a diagonal would fit a triangle that is one column further right.
  return part === "upper" && isLastNamed &&
    (!diagonal || rows[0].kinds[left] === "number");
}

/** Whether a column's name stands for a row's label, perhaps as R rewrote it. */
export function namesAgree(label: string = "", name: string = ""): boolean {
  if (label === "") return false;
  if (label.length > LIMITS.nameBytes) return label === name;
  if (label === name || fold(label) === fold(name)) return true;
  // R turns "E coli" into "E.coli", "12" into "X12", and "if" into "if.".
  const dotted = label.replace(/[^\p{L}\p{N}_]/gu, ".");
  return [dotted, `X${dotted}`, `${dotted}.`].includes(name);
}

/** How many empty columns indent all these rows. */
export function marginOf(rows: readonly TableRow[]): number {
  return Math.min(...rows.map(({ cells }) => cells.findIndex(Boolean)));
}

export function isWord(cell: string = ""): boolean {
  return kindOf(cell) === "word";
}

/** Whether a label is one that spreadsheets and R give to a row of totals. */
export function isSummary(label: string): boolean {
  return /^(?:(?:grand )?totals?|sum|mean|average)$/i.test(label);
}

/** Whether a heading is one that papers give to a column of each sample's own figures. */
export function isDetail(heading: string): boolean {
  return /^(?:n|(?:sample )?size|count|year|st|h[eos]|fis|pi|π|(?:within|intra).*)$/i
    .test(heading);
}

/** Whether a word is a number with one letter after it. */
export function mayBeMistyped(word: string): boolean {
  return kindOf(word.slice(0, -1)) === "number";
}

/** Whether the cell is blank or dashed, as the empty half of a triangle is. */
export function isFiller(cell: string = ""): boolean {
  return /^[-–—]*$/.test(cell);
}

/** Whether the cell was meant for a number. */
export function isFigure(kind: CellKind | undefined): boolean {
  return kind === "number" || kind === "decorated";
}
