/**
 * Finds a table's block of distances, from its first rows.
 *
 * 1. List the blocks: each shape, at each top left cell that has only titles above
 *    it, and only names or an indent to its left.
 * 2. Keep those that **fit**: each cell inside is a number or missing, and the
 *    rest of each row is blank or dashed.
 * 3. Of those, the **readings** have names that can be names, and a diagonal of one
 *    value if they have any. A block that takes such a diagonal for distances, or
 *    a header for a title, is in doubt, and is no reading.
 * 4. A reading is **proved** by a header and labels that agree, or by a diagonal
 *    that stands out from the other cells. A proof rules the others out.
 * 5. If one is left, take it. If several are, ask.
 *
 * With no reading, the table is a list of pairs or has a fault. The block that is
 * nearest to fitting then shows where the fault is.
 */
import { most } from "../../arrays.ts";
import { InputError, unexpected } from "../../input_error.ts";
import type { CellOptions } from "../../island/matrix.ts";
import { option } from "../../options.ts";
import { plural, quote } from "../../wording.ts";
import { isName, type Kind, kindOf } from "../table/cell_kinds.ts";
import type { Table } from "../table/table.ts";
import {
  type Block,
  blockAt,
  type HeadRow,
  marginOf,
  mayLackLastRow,
  misfitOf,
  namesAgree,
  spanOf,
} from "./block.ts";
import { CellParser } from "./distances.ts";
import {
  doubted,
  edgeOf,
  type Layout,
  nameOfLayout,
  type Reading,
  SHAPES,
  TESTED_ROWS,
  whichReading,
} from "./layout.ts";

const MOST_TITLES = 20;
/** This many lines that are alike, and have a number, are a list and no titles. */
const LIST_ROWS = 6;
/** Labels, with any row numbers or groups, lie within this many columns. */
const LEFT_COLUMNS = 8;

/** A block, with what stands around it. */
interface Placed extends Block {
  /** The lines above it that are passed over. */
  readonly titles: readonly HeadRow[];
  /** Whether the table ends with its `rows`. */
  readonly isWhole: boolean;
}

/** A block, with what its cells hold. */
interface Examined extends Reading {
  readonly layout: Placed;
  /** The kinds of its cells, by row. */
  readonly kinds: readonly (readonly Kind[])[];
}

/**
 * The table's block, or nothing if it has no reading and `isList` says that it is
 * a list. Under a `given` layout it asks nothing, and takes the largest block.
 */
export function findBlock(
  table: Table,
  given: Layout | undefined,
  options: CellOptions,
  isList: () => boolean,
): Block | undefined {
  const parser = new CellParser(options, table.normalizeNumber);
  const examine = (blocks: readonly Placed[]): Examined[] =>
    blocks.map((block) => examined(block, parser, options))
      .filter((one) =>
        hasValues(one) &&
        (given || (fillsItsShape(one, options) && hasSoundNames(one)))
      );

  const all = [...blocksIn(table, parser)].filter((block) =>
    !given || nameOfLayout(block) === nameOfLayout(given)
  );
  // A header that lists the labels belongs to the table, whatever is wrong below it.
  const named = all.filter(listsItsLabels);
  const blocks = named.length > 0 ? named : all;
  const fitting = blocks.filter((block) =>
    misfitsOf(block, parser).next().done
  );
  const readings = examine(fitting).filter((one) =>
    hasSoundDiagonal(one) && doubtOf(one) === undefined
  );
  const remaining = distinct(provedByDiagonal(provedByNames(readings)));
  if (remaining.length > 1 && !given) throw whichOf(remaining);
  if (remaining.length > 0) return remaining[0].layout;
  if (named.length === 0 && isList()) return;
  return nearestOf(examine(blocks), parser, given, table.head[0].line);
}

// Step 1: the blocks.

/** The largest come first. */
function* blocksIn(table: Table, parser: CellParser): Generator<Placed> {
  const head = table.head.slice(0, MOST_TITLES + 1 + TESTED_ROWS).map((row) => (
    { ...row, kinds: row.cells.map((cell) => parser.kindOf(cell)) }
  ));
  const titleCount = head.findIndex((row, at) =>
    at === MOST_TITLES || at === head.length - 1 ||
    !mayBeTitle(row, head.slice(at + 1, at + LIST_ROWS))
  );
  for (let top = 0; top <= titleCount + 1 && top < head.length; top++) {
    const rows = head.slice(top, top + TESTED_ROWS);
    const isWhole = !table.readRest && top + rows.length === table.head.length;
    for (const block of blocksAt(rows, head[top - 1])) {
      const titles = head.slice(0, block.header ? top - 1 : top);
      if (titles.length > titleCount) continue;
      // A title may start with a number, such as a year, only above names that are words.
      const startsWithValue = titles.some((row) =>
        row.kinds[marginOf([row])] !== "word"
      );
      if (startsWithValue && !most(namesOf(block), isName)) continue;
      yield { ...block, titles, isWhole };
    }
  }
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

/** The blocks that start with these rows: each shape, with and without names. */
function* blocksAt(
  rows: readonly HeadRow[],
  above: HeadRow | undefined,
): Generator<Block> {
  const margin = marginOf(rows);
  const end = Math.min(margin + LEFT_COLUMNS, rows[0].cells.length);
  // The column before the margin stands for no labels.
  for (let column = margin - 1; column < end; column++) {
    const labels = column >= margin;
    // Right of row numbers or groups, labels are words, or the header repeats them.
    const areLabels = column <= margin ||
      most(rows, ({ cells }) => isName(cells[column] ?? ""));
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

/** The first samples' names: the labels, or else the header's. */
function namesOf(block: Block): readonly string[] {
  const { labels, rows, left, names, lacksFirstRow } = block;
  if (!labels) return names.slice(0, TESTED_ROWS);
  const written = rows.map(({ cells }) => cells[left - 1] ?? "");
  return lacksFirstRow ? [names[0] ?? "", ...written] : written;
}

/** Fewer than three labels may be in the first row of a list by chance. */
function listsItsLabels(block: Block): boolean {
  return block.agrees && block.matches > 2 && most(namesOf(block), isName);
}

// Step 2: the fit.

/** Yields once for each fault that the block's reader would refuse. */
function* misfitsOf(block: Placed, parser: CellParser): Generator<void> {
  const { rows, names, labels, hasPlaceholders } = block;
  const { first, count, capacity } = extentOf(block);
  const fewest = (block.size ?? names.length) - Number(mayLackLastRow(block));
  if (block.isWhole && count < fewest) yield;
  for (let index = first; index < count; index++) {
    const row = rows[index - first];
    if (index >= capacity || misfitOf(block, row, index, capacity, parser)) {
      yield;
    }
    const kinds = kindsOf(block, index, parser);
    if (kinds.includes("word") || kinds.includes("marked")) yield;
  }
  const expected = labels && !hasPlaceholders ? names : [];
  const written = namesOf(block);
  for (const [at, name] of written.entries()) {
    const differs = at < expected.length && !namesAgree(name, expected[at]);
    if (differs || name === "" || written.indexOf(name) < at) yield;
  }
}

/** The block's rows are those of the samples `[first, count)`, out of at most `capacity`. */
function extentOf(
  { rows, header, names, size, lacksFirstRow }: Block,
): { first: number; count: number; capacity: number } {
  const first = Number(lacksFirstRow);
  const count = first + rows.length;
  return {
    first,
    count,
    capacity: size ?? (header ? names.length + 1 : count),
  };
}

/** The kinds of a sample's distances. Those in a half that is ignored count as blank. */
function kindsOf(block: Block, index: number, parser: CellParser): Kind[] {
  const { first, capacity } = extentOf(block);
  const { from, to, shift } = spanOf(block, index, capacity);
  return block.rows[index - first].kinds.slice(from + shift, to + shift)
    .map((kind, at) => parser.isIgnored(index, from + at) ? "blank" : kind);
}

// Step 3: the readings.

function examined(
  block: Placed,
  parser: CellParser,
  options: CellOptions,
): Examined {
  const { first, count, capacity } = extentOf(block);
  const cellAt = (index: number, column: number): number => {
    const { shift } = spanOf(block, index, capacity);
    return parser.numberIn(
      block.rows[index - first].cells[column + shift] ?? "",
    );
  };
  // The last sample of an upper triangle has distances, even if it has no row.
  const seen = block.part === "upper" && !block.diagonal ? count + 1 : count;
  return {
    layout: block,
    size: block.size ?? (block.isWhole ? count : undefined),
    names: namesOf(block),
    edge: edgeOf(block, Math.min(seen, capacity), cellAt, options),
    kinds: block.rows.map((_, k) => kindsOf(block, first + k, parser)),
  };
}

/** Any list of words fits as a triangle whose cells are all empty. */
function hasValues({ layout, kinds }: Examined): boolean {
  return !layout.isWhole ||
    kinds.flat().some((kind) => kind !== "blank" && kind !== "word");
}

/** False if the block fits only by taking the empty half of a table for missing cells. */
function fillsItsShape(
  { layout: block }: Examined,
  { halves }: CellOptions,
): boolean {
  const { rows, left, size = 0 } = block;
  // Padded with empty cells, a flush triangle shows only by where its rows end.
  if (block.isFlush && rows[1]?.width >= rows[0].width) {
    return rows.slice(0, 2).some(({ cells }, index) => {
      const { to, shift } = spanOf(block, index, size);
      return cells.length === to + shift;
    });
  }
  if (block.part !== "square") return true;
  // A square has both halves written, or neither so far.
  const square = rows.map(({ kinds }) => kinds.slice(left, left + rows.length));
  const isWritten = (kind: Kind): boolean =>
    ["number", "marked", "word"].includes(kind);
  const hasLower = square.some((row, k) => row.slice(0, k).some(isWritten));
  const hasUpper = square.some((row, k) => row.slice(k + 1).some(isWritten));
  return hasLower === hasUpper || halves === (hasLower ? "lower" : "upper");
}

/** False if the block takes distances for names, or names for distances. */
function hasSoundNames(reading: Examined): boolean {
  const { layout: block, names, edge, kinds } = reading;
  const { header, labels, corner = "blank" } = block;
  const startsBlank = kinds[0][0] === "blank";
  if (!header && !labels) {
    // An empty first cell is a corner, as in `,1,2` above `1,0,5`.
    const needsFirstCell = block.isFlush ||
      (block.part === "square" && (kinds[1]?.[1] ?? "blank") !== "blank");
    return !(needsFirstCell && startsBlank);
  }
  if (header && labels && !block.agrees) return false;
  if (most(names, isName) && names[0] !== "#") return true;
  // Until a diagonal proves where the distances are, 0.5 is one, and so is 4x.
  const mayBeNames = names.every((name) =>
    /^\d+$/.test(name) || ["word", "missing"].includes(kindOf(name))
  );
  if (!header || !labels) {
    if (names[0] === "#" || (block.diagonal && edge.hasGaps)) return false;
    return mayBeNames || (block.diagonal && edge.isProved);
  }
  // A square's first column repeats its first row, as labels repeat a header. So
  // the corner must not be the diagonal's first cell, as in `0,3,4` or `a,,3,4`.
  if (corner !== "blank") return corner === "word";
  if (block.part !== "square" || !startsBlank) return true;
  const groups = block.rows.map(({ cells }) => cells[block.left - 2] ?? "");
  return mayBeNames && new Set(groups.filter(isName)).size < groups.length;
}

function hasSoundDiagonal({ layout, names, edge, kinds }: Examined): boolean {
  // With no names, a triangle also fits as one with no diagonal and a sample more.
  // One wrong cell in a long diagonal must not decide for that.
  const mayHaveStray = names.length === 0 && layout.part !== "square" &&
    kinds.length > 3;
  return !layout.diagonal || edge.strays <= (mayHaveStray ? 1 : 0);
}

/** Why a block that fits may still not be the table, in words that follow "found". */
function doubtOf(reading: Examined): string | undefined {
  if (isChanceCorner(reading)) {
    return "too few numbers to tell where the table starts";
  }
  if (strayHeaderOf(reading)) return "a stray header";
  if (takesDiagonalForDistances(reading)) {
    return "a diagonal where distances belong";
  }
}

/** Two samples, or cells with no number, fit by chance in a corner of other tables and of lists. */
function isChanceCorner(
  { layout: block, size = Infinity, kinds }: Examined,
): boolean {
  const hasGroups = block.left > block.margin + 1;
  const passesOver = hasGroups || block.titles.length > 0;
  if (block.agrees) {
    return size < 3 && (block.matches > 1 ? hasGroups : passesOver);
  }
  return passesOver &&
    (size < 3 || !kinds.flat().includes("number"));
}

function takesDiagonalForDistances(reading: Examined): boolean {
  const { layout: block, edge } = reading;
  if (block.diagonal) return false;
  if (!block.agrees) return edge.isProved || hasEmptyEdge(reading);
  // Header and labels fix the edge, unless the header's first name may be a corner:
  // in `id,a,b` above `a,0`, there is no sample `id` whose row is left out.
  return block.lacksFirstRow &&
    (edge.isProved || (!block.corner && edge.strays === 0));
}

/** Whether a triangle's edge is written as its empty half is, though other cells are not. */
function hasEmptyEdge({ layout: block, kinds }: Examined): boolean {
  const { part, rows, left } = block;
  const { first } = extentOf(block);
  const filler = part === "lower" ? rows[1]?.kinds[left + first + 1] : "blank";
  const isEmpty = (kind: Kind = "blank"): boolean =>
    kind === "blank" || kind === "dash" || kind === filler;
  const edge = kinds.map((row, k) => row[part === "lower" ? first + k - 1 : 0]);
  return edge.every(isEmpty) && !kinds.flat().every(isEmpty);
}

/** A title with about one cell for each sample, if the block has no better header. */
function strayHeaderOf({ layout: block, size }: Examined): HeadRow | undefined {
  const { part, labels, names, rows, left, margin } = block;
  if (block.hasPlaceholders || most(names.slice(0, TESTED_ROWS), isName)) {
    return;
  }
  const fewest = size ?? rows.length;
  // A lower triangle that is cut short is far narrower than its header.
  const isOpenEnded = part === "lower" && !(labels && size);
  const widest = isOpenEnded ? Infinity : fewest + 2 + left - margin;
  return block.titles.findLast((title) => {
    const filled = title.cells.filter(Boolean);
    if (filled.filter(isName).length < 2 || filled[0] === "#") return false;
    // The gap in `a,,c,d` may be a name that was left out. Those in `Table 2,,,SNPs` are not.
    const count = filled.length > 2
      ? title.cells.length - marginOf([title])
      : 2;
    return count >= fewest && count <= widest;
  });
}

// Step 4: the proofs.

function provedByNames(readings: readonly Examined[]): readonly Examined[] {
  const proved = readings.find(({ layout }) => layout.agrees)?.layout;
  if (!proved) return readings;
  // A header of numbers may still be a first row of distances: one with no corner,
  // 1, 2, 3 by chance, or a square's, which its first column repeats.
  const startsInHeader = ({ rows, part }: Block): boolean =>
    rows[0].line === proved.topLine &&
    (proved.corner === undefined ||
      (part === proved.part && (proved.hasPlaceholders || part === "square")));
  return readings.filter(({ layout }) =>
    layout.agrees || startsInHeader(layout)
  );
}

/** Numbers that are names may be what makes a diagonal stand out, so readings with names stay. */
function provedByDiagonal(readings: readonly Examined[]): readonly Examined[] {
  const isProved = ({ layout, edge }: Examined): boolean =>
    layout.diagonal && edge.isProved;
  if (!readings.some(isProved)) return readings;
  return readings.filter((one) => isProved(one) || one.names.length > 0);
}

// Step 5: one reading, or a question.

/** Keeps the first of those that find the same samples in the same cells. */
function distinct(readings: readonly Examined[]): Examined[] {
  const byPlace = Map.groupBy(
    readings,
    ({ layout: block, size = Infinity }) => {
      const { topLine, header, labels, lacksFirstRow } = block;
      // Two samples have one distance, whichever triangle holds it.
      const cells = size < 3
        ? size
        : [lacksFirstRow, spanOf(block, 1, size).shift];
      return String([topLine, header, labels, block.left, cells]);
    },
  );
  return Array.from(byPlace.values(), ([first]) => first);
}

function whichOf(readings: readonly Examined[]): InputError {
  const layouts = readings.map(({ layout }) => nameOfLayout(layout));
  const offers = readings.map((reading, at) => {
    const isLargest = layouts.indexOf(layouts[at]) === at;
    return { ...reading, skip: isLargest ? 0 : reading.layout.topLine - 1 };
  });
  return whichReading(offers, readings[0].layout.topLine);
}

// A table with a fault.

/**
 * The block with the fewest faults. Its reader will name the row that does not
 * fit, or the method will judge its diagonal. One that raises a doubt is refused
 * here, unless its layout was `given`.
 */
function nearestOf(
  blocks: readonly Examined[],
  parser: CellParser,
  given: Layout | undefined,
  line: number,
): Block {
  // A header that has most of the labels is right, and the odd label is at fault.
  const agreeing = blocks.filter(({ layout, names }) =>
    layout.matches > 1 && most(names, isName)
  );
  const ranked = (agreeing.length > 0 ? agreeing : blocks).map((reading) => {
    const { layout, edge } = reading;
    const misfits = [...misfitsOf(layout, parser)].length;
    const doubt = given ? undefined : doubtOf(reading);
    const fits = misfits === 0 && hasSoundDiagonal(reading);
    // A diagonal that is all wrong counts as two faults, and a doubt breaks a tie.
    const strays = layout.diagonal ? Math.min(edge.strays, 2) : 0;
    const faults = misfits + strays + (doubt ? 0.5 : 0);
    return { reading, doubt, fits, faults };
  }).filter(({ reading, doubt, fits }) =>
    // A small block is worth offering only if it is nearly the whole table.
    !doubt || !isChanceCorner(reading) ||
    (fits && reading.layout.titles.length < 2)
  )
    .sort((a, b) => a.faults - b.faults);
  if (ranked.length === 0) {
    throw unexpected(
      "no block of numbers",
      "a square or a triangle, or two names and a distance on each line",
      line,
    );
  }
  // Samples down and other things across fit no shape, however near one comes.
  const isOtherTable = (reading: Examined): boolean =>
    reading.layout.part === "square" && reading.layout.labels &&
    reading.names.filter(isName).length > 1 &&
    strayHeaderOf(reading) !== undefined;
  const { reading, doubt, fits } =
    ranked.find(({ reading, doubt }) => doubt && isOtherTable(reading)) ??
      ranked[0];
  const header = doubt && strayHeaderOf(reading);
  if (header) throw strayHeaderFault(reading, header, fits);
  if (doubt && fits) throw doubted(doubt, reading, reading.layout.topLine);
  return reading.layout;
}

/** The refusal of a line that is neither a title, nor the header of the rows below. */
function strayHeaderFault(
  { layout: block, names }: Examined,
  { cells, line }: HeadRow,
  fitsWithout: boolean,
): InputError {
  const isListed = (label: string): boolean =>
    cells.some((name) => namesAgree(label, name));
  const count = plural(cells.filter(Boolean).length, "name");
  let fault: string;
  if (!block.labels) {
    fault = `found ${count}, which do not fit the rows below as their header.`;
  } else if (names.some(isListed)) {
    fault = "found columns whose names are not the labels, in the same order.";
  } else {
    fault = `found the row label ${quote(names[0])}, but no such column. ` +
      "The rows and the columns name different things, so the table may " +
      "hold no distances.";
  }
  const skip = option("skip", String(line));
  if (fitsWithout) {
    fault += `\nTo read the table without that line, give ${skip}`;
  }
  return new InputError(fault, line);
}
