/** Finds a square matrix in a table: its title, header and labels. */
import { InputError } from "../../../input_error.ts";
import { isMissing } from "../../numbers.ts";
import { isNumeric } from "../../table/decimal_mark.ts";
import type { TableRow } from "../../table/table.ts";
import { type Frame, isWord, mayBeZero, valueOf } from "./frame.ts";

/** How many header rows and label columns there may be, the plainest first. */
const MARGINS = [[0, 0], [1, 0], [1, 1], [0, 1]] as const;

/** The likeliest frame, and whether the first rows fully bear it out. */
export interface SquareFrame extends Frame {
  readonly size: number;
  readonly isSound: boolean;
}

/**
 * Labels may be numbers, so the zeros of the diagonal decide. A wrong choice
 * leaves the matrix out of square, and is refused when its rows are read.
 */
export function findSquare(sample: readonly TableRow[]): SquareFrame {
  const rows = withoutTitle(sample).slice(0, 4);
  const indent = Math.min(...rows.map(({ cells }) => cells.findIndex(Boolean)));
  const grid = rows.map(({ cells }) => cells.slice(indent));
  const faults = MARGINS.map(([top, left]) => countFaults(grid, top, left));
  const fewest = Math.min(...faults);
  const [top, left] = MARGINS[faults.indexOf(fewest)];
  const { line, width } = rows[0];
  const [first, ...rest] = grid;
  const shortest = Math.min(...rest.map(({ length }) => length));
  const frame = {
    layout: "square",
    line,
    indent,
    hasRowLabels: left === 1,
    isSound: fewest < 1,
  } as const;
  if (top === 0) {
    if (first[0] === "" && frame.isSound) throw blankDiagonal(line);
    // The first row's last distance may be missing.
    const length = Math.max(first.length, Math.min(shortest, width - indent));
    return { ...frame, size: length - left };
  }
  if (left === 1 && first[0] === "" && fewest > 0 && faults[0] < 1) {
    throw blankDiagonal(line);
  }
  // R's write.table leaves out the cell above the row labels.
  const lacksCorner = first[0] !== "" && shortest > first.length;
  const labels = first.slice(lacksCorner ? 0 : left);
  const header = { labels, line };
  return { ...frame, line: line + 1, size: labels.length, header };
}

function blankDiagonal(line: number): InputError {
  return new InputError(
    "cannot tell whether the first row and column are labels or distances, " +
      "as the diagonal is blank. Fill it with zeros.",
    line,
  );
}

/** A title is narrower than the matrix, or stands above a row of words. */
function withoutTitle(sample: readonly TableRow[]): readonly TableRow[] {
  const numbers = sample.map(({ cells }) =>
    cells.slice(1).filter(isNumeric).length
  );
  const widest = Math.max(...sample.map(({ cells }) => cells.length));
  const width = Math.max(Math.min(3, widest), ...numbers);
  const start = sample.findIndex(({ cells }, index) => {
    const next = sample[index + 1]?.cells.slice(1) ?? [];
    const isAboveWords = next.length > 0 && next.every(isWord);
    const isBareRow = cells[0] === "" && cells.length >= width &&
      numbers[index] === cells.length - 1;
    return isBareRow || cells.some((cell) => valueOf(cell) === 0) ||
      (cells.filter(Boolean).length >= width && !isAboveWords);
  });
  return sample.slice(Math.max(0, start));
}

/** How unlike the start of a distance matrix the grid is, inside a margin. */
function countFaults(grid: string[][], top: number, left: number): number {
  const rows = grid.slice(top, top + 3).map((cells) => cells.slice(left));
  const hasRepeats = top > 0 && new Set(grid[0]).size < grid[0].length;
  // Else a first cell that is not 0 would turn a row and a column into labels.
  const [corner] = grid[0];
  const hasCellForCorner = top > 0 && left > 0 && corner !== "" &&
    (!isWord(corner) || mayBeZero(corner)) &&
    grid[0].length === grid[1]?.length;
  const isPair = rows.length === 2 && rows[0].length === 2;
  const diagonal = (isPair ? [0, 1] : [0, 1, 2]).map((index): number => {
    const cell = rows[index] ? rows[index][index] ?? "" : "absent";
    if (valueOf(cell) === 0 || mayBeZero(cell)) return 0;
    return isMissing(cell) ? 0.25 : 1;
  });
  const faults = [
    hasRepeats,
    hasCellForCorner,
    rows[0]?.[1] !== rows[1]?.[0],
    ...rows.map((cells) => cells.some(isWord)),
  ];
  return diagonal.reduce((a, b) => a + b, faults.filter(Boolean).length);
}
