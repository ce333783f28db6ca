/** The steps that turn a file's numbers into distances. Each changes a row in place. */

import { type InputError, unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { plural } from "../../wording.ts";
import type { Fill } from "../island.ts";
import {
  cellName,
  columnAt,
  diagonalOf,
  hasLabel,
  type Outline,
  type Part,
  type Row,
  spanOf,
  type Step,
} from "../matrix.ts";
import { scaleFor } from "../precision.ts";
import { isSelfSimilarity } from "./scale.ts";

/** Turns each of the codes for a missing cell, such as -1, into NaN. */
export function markMissing(codes: readonly number[]): Step {
  return (outline, startNext) => {
    const next = startNext(outline);
    return {
      add(row) {
        const diagonal = diagonalOf(row);
        for (const code of codes) {
          // On the diagonal, a code such as 0 may be the true value. A negative one cannot.
          if (code < 0 && row.cells[diagonal] === code) {
            row.cells[diagonal] = NaN;
          }
          // A row of only distances has no negative number to search for.
          const mayHoldCode = code >= 0 || !row.hasOnlyDistances;
          if (mayHoldCode && !outline.isFromPairs) {
            markCode(code, row, outline.part);
          }
        }
        next.add(row);
      },
      finish: () => next.finish(),
    };
  };
}

function markCode(code: number, row: Row, part: Part): void {
  const { index, cells } = row;
  const [first, end] = spanOf(part, row);
  let firstMarked = end;
  for (let column = end - 1; column >= first; column--) {
    if (cells[column] !== code || column === index) continue;
    cells[column] = NaN;
    firstMarked = column;
  }
  if (firstMarked === end) return;
  row.hasOnlyDistances = false;
  const hasEarlierMissing = cells.subarray(first, firstMarked)
    .some((cell, at) => Number.isNaN(cell) && first + at !== index);
  if (!hasEarlierMissing) row.missingAs = String(code);
}

/**
 * Takes each similarity from the `top` one: 100 - 97 = 3. Refuses a similarity
 * above it, and a diagonal that is well below it.
 */
export function subtractSimilarities(top: number): Step {
  return (outline, startNext) => {
    const next = startNext({ ...outline, similarity: top });
    return {
      add(row) {
        subtractFrom(top, row, outline);
        next.add(row);
      },
      finish: () => next.finish(),
    };
  };
}

function subtractFrom(top: number, row: Row, outline: Outline): void {
  const { cells } = row;
  const diagonal = diagonalOf(row);
  const refusal = (at: number, wanted: string): InputError => {
    const flag = option("similarity", String(top));
    return refusalOf(row, at, outline, `${wanted} under ${flag}`);
  };
  if (cells[diagonal] < top && !isSelfSimilarity(cells[diagonal], top)) {
    throw refusal(diagonal, `${top} on the diagonal`);
  }
  // 100 - 99.9 must be 0.1, or a threshold of 0.1 would miss it.
  const scale = scaleFor(top);
  const [first, end] = spanOf(outline.part, row);
  for (let at = first; at < end; at++) {
    if (Number.isNaN(cells[at])) continue;
    // Adding 0 turns -0 into 0.
    const distance = Math.round((top - cells[at]) * scale) / scale + 0;
    if (distance < 0) throw refusal(at, `no more than ${top}`);
    cells[at] = distance;
  }
  cells[diagonal] = 0;
  row.hasOnlyIntegers &&= Number.isInteger(top);
}

function refusalOf(
  row: Row,
  at: number,
  outline: Outline,
  wanted: string,
): InputError {
  const column = columnAt(row, at);
  const known = hasLabel(column, outline) ? outline.labels : undefined;
  const found = `${cellName(row.index, column, known)} = ${row.cells[at]}`;
  return unexpected(found, wanted, row.line);
}

/** Takes a distance between -1 and 0 for 0, as an estimate of Fst can fall there. */
export function raiseNegatives(note: Note): Step {
  return (outline, startNext) => {
    const next = startNext(outline);
    let count = 0;
    let lowest = 0;
    return {
      add(row) {
        if (row.hasOnlyDistances) return next.add(row);
        const { cells } = row;
        const [first, end] = spanOf(outline.part, row);
        for (let at = first; at < end; at++) {
          if (!(cells[at] < 0 && cells[at] > -1)) continue;
          count++;
          lowest = Math.min(lowest, cells[at]);
          cells[at] = 0;
        }
        next.add(row);
      },
      finish() {
        if (count > 0) {
          const cells = plural(count, "cell");
          note(`took ${cells} below 0 for 0; the lowest was ${lowest}`);
        }
        return next.finish();
      },
    };
  };
}

/** Gives each missing cell off the diagonal this distance. */
export function fillMissing(
  distance: number,
  note: Note,
  onFill: (fill: Fill) => void,
): Step {
  return (outline, startNext) => {
    const next = startNext(outline);
    let cells = 0;
    return {
      add(row) {
        if (!row.hasOnlyDistances) cells += fill(row, outline.part, distance);
        next.add(row);
      },
      finish() {
        if (cells > 0) {
          note(
            `gave ${plural(cells, "missing cell")} the distance ${distance}`,
          );
          onFill({ cells, distance });
        }
        return next.finish();
      },
    };
  };
}

/** Returns how many cells were missing. */
function fill(row: Row, part: Part, distance: number): number {
  const { index, cells, columns } = row;
  // Only single linkage takes sparse rows, and a fill links nothing there.
  if (columns) return index + 1 - columns.length;
  const [first, end] = spanOf(part, row);
  let count = 0;
  for (let column = first; column < end; column++) {
    if (!Number.isNaN(cells[column]) || column === index) continue;
    cells[column] = distance;
    count++;
  }
  if (count > 0) row.hasOnlyIntegers &&= Number.isInteger(distance);
  return count;
}
