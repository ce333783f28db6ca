/** Finds what surrounds the distances in a table: title, header and labels. */
import { isNumeric } from "../../table/decimal_mark.ts";
import { isMissing } from "../../numbers.ts";
import type { TableRow } from "../../table/delimited.ts";

/** Where the distances start. */
export interface Frame {
  /** The line of the first row of distances, or later if there is none. */
  readonly line: number;
  /** Empty columns on the left. */
  readonly indent: number;
  readonly size: number;
  readonly header?: { readonly labels: string[]; readonly line: number };
  readonly hasRowLabels: boolean;
}

/** How many header rows and label columns there may be, the plainest first. */
const MARGINS = [[0, 0], [1, 0], [1, 1], [0, 1]] as const;

/**
 * Labels may be numbers, so the zeros of the diagonal decide. A wrong choice
 * leaves the matrix out of square, and is refused when its rows are read.
 */
export function findFrame(sample: readonly TableRow[]): Frame {
  const rows = withoutTitle(sample).slice(0, 4);
  const indent = Math.min(
    ...rows.map(({ cells }) => cells.findIndex(Boolean)),
  );
  const grid = rows.map(({ cells }) => cells.slice(indent));
  const faults = MARGINS.map(([top, left]) => countFaults(grid, top, left));
  const [top, left] = MARGINS[faults.indexOf(Math.min(...faults))];
  const hasRowLabels = left === 1;
  const { line } = rows[0];
  const [first, ...rest] = grid;
  if (top === 0) {
    // The first row's last distance may be missing.
    const size = Math.max(
      first.length,
      Math.min(...rest.map(lengthOf), rows[0].width - indent),
    ) - left;
    return { line, indent, size, hasRowLabels };
  }
  // R's write.table leaves out the cell above the row labels.
  const lacksCorner = first[0] !== "" &&
    Math.min(...rest.map(lengthOf)) > first.length;
  const labels = first.slice(lacksCorner ? 0 : left);
  const header = { labels, line };
  return { line: line + 1, indent, size: labels.length, header, hasRowLabels };
}

/** A title is narrower than the matrix, or stands above a row of words. */
function withoutTitle(sample: readonly TableRow[]): readonly TableRow[] {
  const numbers = sample.map(({ cells }) =>
    cells.slice(1).filter(isNumeric).length
  );
  const width = Math.max(3, ...numbers);
  const start = sample.findIndex(
    ({ cells }, index) => {
      const next = sample[index + 1]?.cells.slice(1) ?? [];
      const isAboveWords = next.length > 0 && next.every(isWord);
      return cells.some(isZero) ||
        (cells.filter(Boolean).length >= width && !isAboveWords);
    },
  );
  return sample.slice(Math.max(0, start));
}

/** How unlike the start of a distance matrix the grid is, inside a margin. */
function countFaults(grid: string[][], top: number, left: number): number {
  const rows = grid.slice(top, top + 3).map((cells) => cells.slice(left));
  const hasRepeats = top > 0 && new Set(grid[0]).size < grid[0].length;
  // Else a first cell that is not 0 would turn a row and a column into labels.
  const [corner] = grid[0];
  const hasCellForCorner = top > 0 && left > 0 && corner !== "" &&
    !isWord(corner) && grid[0].length === grid[1]?.length;
  return [
    hasRepeats,
    hasCellForCorner,
    rows[0]?.[1] !== rows[1]?.[0],
    ...rows.map((cells) => cells.some(isWord)),
    ...[0, 1, 2].map((index) => !isZero(rows[index]?.[index] ?? "")),
  ].filter(Boolean).length;
}

function lengthOf(cells: string[]): number {
  return cells.length;
}

function isWord(cell: string): boolean {
  return !isNumeric(cell) && !isMissing(cell);
}

function isZero(cell: string): boolean {
  return isNumeric(cell) && Number(cell.replace(",", ".")) === 0;
}
