/**
 * Finds a table's layout, from its first rows.
 *
 * 1. List the **blocks**: each shape, at each cell where the distances could start.
 *    If a header lists three or more labels that are words, only its blocks count.
 * 2. Keep those that **fit**: each cell inside is a number or missing, and the rest
 *    of each row is empty.
 * 3. Drop those that fit only by a **mistake**, such as taking distances for names,
 *    and those whose diagonal does not hold one value. Drop those in **doubt** too,
 *    such as one that takes a header for a title. The user may still choose those.
 * 4. A **proof** rules out the blocks that lack it: a header that agrees with the
 *    labels, names that are words, or a diagonal unlike the other cells.
 * 5. If one is left, take it. If several are, ask.
 */
import { most } from "../../arrays.ts";
import { kindOf } from "../numbers.ts";
import {
  type Block,
  type CellKind,
  type HeadRow,
  isFigure,
  isFiller,
  isSummary,
  isWord,
  marginOf,
  mayBeMistyped,
  mayLackLastRow,
  namesAgree,
  spanOf,
} from "./block.ts";
import { misfitOf } from "./block_reader.ts";
import type { CellParser } from "./distances.ts";
import {
  edgeOf,
  nameOfLayout,
  type Reading,
  TESTED_ROWS,
  whichReading,
} from "./layout.ts";

/** A block, with what its cells hold. */
export interface Candidate extends Block, Reading {
  /** The kinds of its distances, by row. */
  readonly inside: readonly (readonly CellKind[])[];
}

/**
 * The one block that reads the table, or nothing if none does. If the user has
 * given the blocks' layout, it asks nothing, and takes the largest.
 */
export function findBlock(
  blocks: readonly Block[],
  parser: CellParser,
  isGiven: boolean,
): Block | undefined {
  const fitting = blocks.filter((block) => fits(block, parser));
  const unmistaken = candidatesOf(fitting, parser, isGiven)
    .filter(hasEvenDiagonal);
  const undoubted = unmistaken.filter((one) => doubtOf(one) === undefined);
  const readings = distinct(provedByDiagonal(provedByNames(undoubted)));
  if (readings.length < 2 || isGiven) return readings[0];
  // A layout alone gives the largest block that has it. A smaller one needs a skip too.
  const layouts = readings.map(nameOfLayout);
  const offers = readings.map((reading, at) => {
    const isLargest = layouts.indexOf(layouts[at]) === at;
    return { ...reading, skip: isLargest ? 0 : reading.topLine - 1 };
  });
  throw whichReading(offers, readings[0].topLine);
}

/** The blocks with what they hold, but for those that are surely mistaken. */
export function candidatesOf(
  blocks: readonly Block[],
  parser: CellParser,
  isGiven: boolean,
): Candidate[] {
  const isMistaken = (one: Candidate): boolean =>
    takesEmptyHalfForCells(one, parser) || takesCornerForDiagonal(one) ||
    takesDistancesForNames(one);
  return blocks.map((block) => examined(block, parser))
    .filter((one) => hasValues(one) && (isGiven || !isMistaken(one)));
}

// The fit

function fits(block: Block, parser: CellParser): boolean {
  const [firstMisfit] = misfitsOf(block, parser);
  return firstMisfit === undefined;
}

/** Yields the index of each sample whose row or name the block's reader would refuse. */
export function* misfitsOf(
  block: Block,
  parser: CellParser,
): Generator<number> {
  const { rows, headings, names, labels, hasPlaceholders } = block;
  const { first, end, size } = extentOf(block);
  const fewest = (block.size ?? headings.length) -
    Number(mayLackLastRow(block));
  if (block.isWhole && end < fewest) yield end;
  for (let index = first; index < end; index++) {
    const row = rows[index - first];
    if (index >= size || misfitOf(block, row, index, size, parser)) yield index;
    const kinds = kindsInside(block, index, parser);
    if (kinds.includes("word") || kinds.includes("decorated")) yield index;
  }
  const expected = labels && !hasPlaceholders ? headings : [];
  for (const [at, name] of names.entries()) {
    const differs = at < expected.length && !namesAgree(name, expected[at]);
    if (differs || name === "" || names.indexOf(name) < at) yield at;
  }
}

/** The block's first rows are those of the samples `[first, end)`, out of at most `size`. */
function extentOf(
  { rows, header, headings, size, lacksFirstRow }: Block,
): { first: number; end: number; size: number } {
  const first = Number(lacksFirstRow);
  const end = first + rows.length;
  return { first, end, size: size ?? (header ? headings.length + 1 : end) };
}

/** The kinds of a sample's distances. Those in a half that is ignored count as blank. */
function kindsInside(
  block: Block,
  index: number,
  parser: CellParser,
): CellKind[] {
  const { first, size } = extentOf(block);
  const { from, to, shift } = spanOf(block, index, size);
  return block.rows[index - first].kinds.slice(from + shift, to + shift)
    .map((kind, at) => parser.isIgnored(index, from + at) ? "blank" : kind);
}

function examined(block: Block, parser: CellParser): Candidate {
  const { part, diagonal, rows } = block;
  const { first, end, size } = extentOf(block);
  const cellAt = (index: number, column: number): number => {
    const { shift } = spanOf(block, index, size);
    return parser.numberIn(rows[index - first].cells[column + shift] ?? "");
  };
  // The last sample of an upper triangle has distances, even if it has no row.
  const seen = part === "upper" && !diagonal ? end + 1 : end;
  return {
    ...block,
    count: block.size ?? (block.isWhole ? end : undefined),
    edge: edgeOf(block, Math.min(seen, size), cellAt, parser.options),
    inside: rows.map((_, k) => kindsInside(block, first + k, parser)),
  };
}

/** Any list of words fits as a triangle whose cells are all empty. */
function hasValues({ isWhole, inside }: Candidate): boolean {
  return !isWhole ||
    inside.flat().some((kind) => kind !== "blank" && kind !== "word");
}

/** Whether the diagonal holds one value, or there is none. */
export function hasEvenDiagonal(one: Candidate): boolean {
  // With no names, a triangle also fits as one with no diagonal and a sample more.
  // One wrong cell in a long diagonal must not decide for that.
  const mayHaveStray = one.names.length === 0 && one.part !== "square" &&
    one.rows.length > 3;
  return !one.diagonal || one.edge.strays <= (mayHaveStray ? 1 : 0);
}

// The mistakes

/** As `0,,` above `3,0,` would as a square, in which half the cells are missing. */
function takesEmptyHalfForCells(block: Block, parser: CellParser): boolean {
  const { rows, left, size = 0 } = block;
  // Padded with empty cells, a flush triangle shows only by where its rows end.
  if (block.isFlush && rows[1]?.width >= rows[0].width) {
    return rows.slice(0, 2).every(({ cells }, index) => {
      const { to, shift } = spanOf(block, index, size);
      return cells.length !== to + shift;
    });
  }
  if (block.part !== "square") return false;
  const square = rows.map(({ kinds }) => kinds.slice(left, left + rows.length));
  const isWritten = (kind: CellKind): boolean =>
    kind !== "blank" && kind !== "missing";
  const hasLower = square.some((row, k) => row.slice(0, k).some(isWritten));
  const hasUpper = square.some((row, k) => row.slice(k + 1).some(isWritten));
  return hasLower !== hasUpper &&
    parser.options.halves !== (hasLower ? "lower" : "upper");
}

/** As `,1,2` above `1,0,5` would with no names: only its first diagonal cell is blank. */
function takesCornerForDiagonal(one: Candidate): boolean {
  const { header, labels, part, inside } = one;
  if (header || labels || inside[0][0] !== "blank") return false;
  return one.isFlush ||
    (part === "square" && (inside[1]?.[1] ?? "blank") !== "blank");
}

/** Words are names. Numbers are names only where they are whole, or something proves it. */
function takesDistancesForNames(one: Candidate): boolean {
  const { header, labels, diagonal, names, edge } = one;
  if (!header && !labels) return false;
  if (header && labels) return !one.agrees || takesFirstRowAndColumn(one);
  if (names[0] === "#") return true;
  if (most(names, isWord)) return false;
  const mayBeNames = names.every(mayBeName);
  if (!diagonal) return !mayBeNames;
  return edge.hasGaps || !(mayBeNames || edge.isProved);
}

/**
 * A square's first column repeats its first row, as labels repeat a header. So for
 * those to be names, the corner must not be the diagonal's first cell, as it is in
 * `0,3,4` and in `a,,3,4`.
 */
function takesFirstRowAndColumn(one: Candidate): boolean {
  const { names, corner = "blank" } = one;
  if (most(names, isWord)) return false;
  if (corner !== "blank") return corner !== "word";
  if (one.part !== "square" || one.inside[0][0] !== "blank") return false;
  // Different words further left, such as that `a`, are the true labels.
  const outer = one.rows.map(({ cells }) => cells[one.left - 2] ?? "");
  return !names.every(mayBeName) ||
    new Set(outer.filter(isWord)).size === outer.length;
}

/** Among numbers, 12 and ref may be names, but 0.5, 4x, Total and a dash may not. */
function mayBeName(cell: string): boolean {
  if (/^\d+$/.test(cell)) return true;
  return !isFigure(kindOf(cell)) && !mayBeMistyped(cell) && !isSummary(cell) &&
    !isFiller(cell);
}

// The doubts

/** Why a block that fits may still not be the table, in words that follow "found". */
export function doubtOf(block: Candidate): string | undefined {
  if (isChanceCorner(block)) {
    return "too few numbers to tell where the table starts";
  }
  if (headerAmongTitles(block)) return "a stray header";
  if (takesDiagonalForDistances(block)) {
    return "a diagonal where distances belong";
  }
}

/** Two samples, or cells with no number, fit by chance in a corner of other tables and of lists. */
export function isChanceCorner(one: Candidate): boolean {
  const { count = Infinity, inside } = one;
  const hasGroups = one.left > one.margin + 1;
  const passesOver = hasGroups || one.titles.length > 0;
  if (one.agrees) {
    return count < 3 && (one.matches > 1 ? hasGroups : passesOver);
  }
  return passesOver && (count < 3 || !inside.flat().includes("number"));
}

/** A title with about one cell for each sample, if the block has no better header. */
export function headerAmongTitles(one: Candidate): HeadRow | undefined {
  const { part, labels, headings, count, rows, left, margin } = one;
  if (one.hasPlaceholders || most(headings.slice(0, TESTED_ROWS), isWord)) {
    return;
  }
  const fewest = count ?? rows.length;
  // A lower triangle that is cut short is far narrower than its header.
  const isOpenEnded = part === "lower" && !(labels && count);
  const widest = isOpenEnded ? Infinity : fewest + 2 + left - margin;
  return one.titles.findLast((title) => {
    const filled = title.cells.filter(Boolean);
    if (filled.filter(isWord).length < 2 || filled[0] === "#") return false;
    // The gap in `a,,c,d` may be a name that was left out. Those in `Table 2,,,SNPs` are not.
    const width = filled.length > 2
      ? title.cells.length - marginOf([title])
      : 2;
    return width >= fewest && width <= widest;
  });
}

/** As `0` above `3,0` would as three samples, with no diagonal. */
function takesDiagonalForDistances(one: Candidate): boolean {
  const { edge } = one;
  if (one.diagonal) return false;
  if (!one.agrees) return edge.isProved || hasEmptyEdge(one);
  // Header and labels fix the edge, unless the header's first name may be a corner:
  // in `id,a,b` above `a,0`, there is no sample `id` whose row is left out.
  return one.lacksFirstRow &&
    (edge.isProved || (!one.corner && edge.strays === 0));
}

/** Whether a triangle's edge is written as its empty half is, though other cells are not. */
function hasEmptyEdge(block: Block): boolean {
  const { part, rows, left } = block;
  const { first, size } = extentOf(block);
  const filler = part === "lower" ? rows[1]?.cells[left + first + 1] : "";
  const isEmpty = (cell?: string): boolean => isFiller(cell) || cell === filler;
  const inside = rows.map(({ cells }, k) => {
    const { from, to, shift } = spanOf(block, first + k, size);
    return cells.slice(from + shift, to + shift);
  });
  const edge = inside.map((row, k) =>
    row[part === "lower" ? first + k - 1 : 0]
  );
  return edge.every(isEmpty) && !inside.flat().every(isEmpty);
}

// The proofs

function provedByNames(readings: readonly Candidate[]): readonly Candidate[] {
  const proved = readings.find(({ agrees }) => agrees);
  if (!proved) {
    const hasWords = readings.some(({ names }) => most(names, isWord));
    return readings.filter(({ names }) => !hasWords || names.length > 0);
  }
  // A header of numbers may still be a first row of distances: one with no corner,
  // 1, 2, 3 by chance, or a square's, which its first column repeats.
  const startsInHeader = ({ rows, part }: Block): boolean =>
    rows[0].line === proved.topLine &&
    (proved.corner === undefined ||
      (part === proved.part && (proved.hasPlaceholders || part === "square")));
  // Distances may repeat such a header by chance, so a diagonal's proof is as good.
  const hasOwnProof = ({ header, diagonal, edge }: Candidate): boolean =>
    header && diagonal && edge.isProved;
  return readings.filter((one) =>
    one.agrees || startsInHeader(one) || hasOwnProof(one)
  );
}

/** Numbers that are names may be what makes a diagonal stand out, so a reading with more names stays. */
function provedByDiagonal(
  readings: readonly Candidate[],
): readonly Candidate[] {
  const proved = readings.filter((one) => one.diagonal && one.edge.isProved);
  if (proved.length === 0) return readings;
  const hasMoreNames = (one: Block): boolean =>
    proved.every(({ header, labels }) =>
      (one.header && !header) || (one.labels && !labels)
    );
  return readings.filter((one) => proved.includes(one) || hasMoreNames(one));
}

/** Keeps the first of those that find the same samples in the same cells. */
function distinct(readings: readonly Candidate[]): Candidate[] {
  const byPlace = Map.groupBy(readings, (one) => {
    const { topLine, header, labels, left, count = Infinity } = one;
    // Two samples have one distance, whichever triangle holds it.
    const cells = count < 3
      ? count
      : [one.lacksFirstRow, spanOf(one, 1, count).shift];
    return String([topLine, header, labels, left, cells]);
  });
  return Array.from(byPlace.values(), ([first]) => first);
}
