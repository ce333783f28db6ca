/**
 * A block is the part of a table that holds the distances. It is given by its top
 * left cell and its layout. The column to its left holds the labels, and the row
 * above it the header:
 *
 *     SNP distances         a title
 *     group,pop,A,B,C       the header
 *     x,A,0,1,4             the block starts in this row, in column 2
 *     x,B,1,0,5
 *     y,C,4,5,0
 *
 * Tools write one layout in a few ways, and the rows show which:
 *
 *     no corner    no first row    flush upper    no first column
 *     a,b,c        ,a,b            a,3,4          3,4
 *     a            b,3             b,5            ,5
 *     b,3          c,4,5           c
 *     c,4,5
 *
 * This file says where a block's cells and names stand. Columns count from 0.
 */
import { fold } from "../../fold.ts";
import { columnsOf } from "../../island/matrix.ts";
import { LIMITS } from "../../limits.ts";
import { option } from "../../options.ts";
import { plural, quote } from "../../wording.ts";
import { isName, type Kind } from "../table/cell_kinds.ts";
import type { TableRow } from "../table/table.ts";
import type { CellParser } from "./distances.ts";
import { type Layout, nameOfLayout } from "./layout.ts";

/** This many labels show whether a header lists them. */
const COMPARED_LABELS = 8;

/** One of a table's first rows, with the kind of each cell. */
export interface HeadRow extends TableRow {
  readonly kinds: readonly Kind[];
}

/** What a block's header says. With no header, it has no names. */
interface Header {
  readonly names: readonly string[];
  /** Whether those are only V1, V2 or 1, 2, so that the labels name the samples. */
  readonly hasPlaceholders: boolean;
  /** How many of the first rows' labels it has, each in its place. */
  readonly matches: number;
  /** Whether it has placeholders, or most of those labels. */
  readonly agrees: boolean;
  /** The kind of the cell above the labels, unless that is left out. */
  readonly corner?: Kind;
}

/** Where a matrix stands in a table. */
export interface Block extends Layout, Header {
  /** Its first rows, of which there is at least one. */
  readonly rows: readonly HeadRow[];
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

/** A row holds the matrix's columns `[from, to)`. Add `shift` to get the table's. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly shift: number;
}

/** How many empty columns indent all these rows. */
export function marginOf(rows: readonly TableRow[]): number {
  return Math.min(...rows.map(({ cells }) => cells.findIndex(Boolean)));
}

/**
 * The block that starts with these rows, whether they fit it or not. `above` is
 * its header, and `labelColumn` holds its labels, if the layout has those.
 */
export function blockAt(
  layout: Layout,
  rows: readonly HeadRow[],
  above: HeadRow | undefined,
  labelColumn: number,
): Block {
  const { part, header, labels, diagonal } = layout;
  const top = header ? above : undefined;
  const margin = marginOf(top && !labels ? [top, ...rows] : rows);
  const left = labels ? labelColumn + 1 : margin;
  const isFlush = part === "upper" && areFlush(layout, rows, left);
  // Without a diagonal, the first row or column is empty. It may be left out,
  // unless nothing else would name the first sample.
  const lacksFirstRow = part === "lower" && !diagonal && (header || !labels) &&
    startsAtSecondSample(layout, rows, left, top);
  const lacksFirstColumn = part === "upper" && !diagonal && !header &&
    !labels && !isFlush && startsAtSecondSample(layout, rows, left, top);
  const block = {
    ...layout,
    ...headerOf(top, labels ? rows : [], left, lacksFirstRow),
    rows,
    topLine: (top ?? rows[0]).line,
    margin,
    left,
    lacksFirstRow,
    lacksFirstColumn,
    isFlush,
  };
  return { ...block, size: sizeOf(block) };
}

/** The span of row `index`, in a matrix of `size` samples. */
export function spanOf(block: Block, index: number, size: number): Span {
  const [from, to] = columnsOf(block, index, size);
  const leftOut = block.isFlush ? from : Number(block.lacksFirstColumn);
  return { from, to, shift: block.left - leftOut };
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
    const found = `a row that is cut short, with ${distancesUpTo(width)}`;
    return [found, String(to - from)];
  }
  if (block.size !== undefined && cells.length > size + shift) {
    return [distancesUpTo(cells.length), String(to - from)];
  }
  // Padding makes `c,4,0,` as wide as `c,4,5,0`, but leaves its diagonal empty.
  if (part !== "square" && diagonal && !cells[index + shift]) {
    return ["a row that is cut short", "it to reach the diagonal"];
  }
  const outside = cells.findIndex((cell, at) => {
    if (at < margin) return cell !== "";
    const isInSpan = at >= from + shift && at < to + shift;
    return at >= left && !isInSpan && !parser.isMissing(cell);
  });
  if (outside < 0) return;
  return [
    `${quote(cells[outside])} in column ${outside + 1} of the table`,
    outside < margin
      ? "nothing to the left of the table"
      : `nothing outside the ${part} triangle${squareAdvice(block)}`,
  ];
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

/** Whether an upper triangle's rows get shorter, or have a number where aligned ones are empty. */
function areFlush(
  { header, labels, diagonal }: Layout,
  rows: readonly HeadRow[],
  left: number,
): boolean {
  const [first, second] = rows;
  if (second?.width < first.width) return true;
  const getShorter = rows.every(({ cells }, k) =>
    cells[left] && cells.length === first.cells.length - k
  );
  if (second && getShorter) return true;
  // An aligned row k starts with k empty cells, and one more for a diagonal that
  // is not written. With no names, the first column may be left out instead.
  const more = !diagonal && (header || labels) ? 1 : 0;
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
  return first.kinds[left] === "missing" && !beside;
}

/** Lines the header up with the `labelled` rows, if there are any. */
function headerOf(
  top: HeadRow | undefined,
  labelled: readonly HeadRow[],
  left: number,
  lacksFirstRow: boolean,
): Header {
  const cells = top?.cells ?? [];
  const labels = labelled.slice(0, COMPARED_LABELS).map((row) =>
    row.cells[left - 1] ?? ""
  );
  const startingAt = (start: number): Header => {
    const names = cells.slice(start);
    const hasPlaceholders = labels.length > 0 && !lacksFirstRow &&
      arePlaceholders(names, labels[0]);
    const ofLabels = names.slice(lacksFirstRow ? 1 : 0);
    const compared = labels.slice(0, ofLabels.length);
    const matches =
      compared.filter((label, k) => namesAgree(label, ofLabels[k])).length;
    // One number may equal another by chance. But `1,2` above `2,3` and `3,4,5` has
    // only one label to compare.
    const isOneEnough = isName(labels[0] ?? "") ||
      (lacksFirstRow && labels.length === 2);
    const fewest = isOneEnough ? 1 : 2;
    const agrees = hasPlaceholders ||
      (matches >= fewest && 2 * matches > compared.length);
    const corner = start === left ? top?.kinds[left - 1] : undefined;
    return { names, hasPlaceholders, matches, agrees, corner };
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
  return names.length > 0 && (areFromR || (areNumbers && isName(label)));
}

function sizeOf(block: Omit<Block, "size">): number | undefined {
  const { part, header, labels, diagonal, names, rows, isFlush } = block;
  if (part === "lower") {
    // Without a diagonal the last column is empty, and papers may not name it.
    const mayLackName = labels && !diagonal &&
      (block.lacksFirstRow || block.hasPlaceholders);
    return header && !mayLackName ? names.length : undefined;
  }
  if (header) return names.length;
  // The first row spans the matrix. Empty cells at its end may be padding, so they
  // count only as far as some row has a cell that is filled.
  const ends = rows.map(({ cells }, k) => cells.length + (isFlush ? k : 0));
  const columns = Math.min(rows[0].width, Math.max(...ends)) - block.left;
  const lacksOwnColumn = (isFlush && !diagonal) || block.lacksFirstColumn;
  return lacksOwnColumn ? columns + 1 : columns;
}

/** Offers to read a square, if the first rows are equally wide. */
function squareAdvice(block: Block): string {
  const [first, second] = block.rows;
  if (first.width !== second?.width) return "";
  const square = nameOfLayout({ ...block, part: "square" });
  return `; ${option("layout", square)} reads a square`;
}

/** Whether the cell was meant for a number. */
function isFigure(kind: Kind | undefined): boolean {
  return kind === "number" || kind === "marked";
}
