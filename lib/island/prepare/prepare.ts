/** Makes distances of a matrix's cells, for any method: none missing, and none below 0. */

import { fold, splitList } from "../../typed_text.ts";
import { type InputError, unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { type Note, option } from "../../options.ts";
import { plural } from "../../wording.ts";
import type { Fill } from "../island.ts";
import {
  type AbsentCodes,
  cellName,
  columnAt,
  diagonalOf,
  eachRow,
  hasLabel,
  type Outline,
  type Row,
  spanOf,
  type Step,
} from "../matrix.ts";
import {
  needsExactFit,
  needsOnlyLinks,
  type Settings,
} from "../method_options.ts";
import { scaleFor } from "../precision.ts";
import { dropIncomplete, excludeNamed } from "./dropping.ts";
import { keepHalf, takeMeans, takeMirrors } from "./halves.ts";
import { askQuestions, refuseNegatives } from "./questions.ts";
import { isSelfSimilarity } from "./scale.ts";

/** A square of this size takes 32 MB to hold. */
const SMALL_SQUARE = 2000;

/**
 * The steps that the options ask for, in the order that the rows take them. Those
 * marked "held" keep the whole matrix, and the others stream. They must leave at
 * least `fewest` samples.
 */
export function preparingSteps(
  settings: Settings,
  fewest: number,
  note: Note,
  onFill: (fill: Fill) => void,
): Step[] {
  const { halves, missing, top, exclude = [] } = settings;
  const steps = [
    (halves === "lower" || halves === "upper") && keepHalf(halves),
    exclude.length > 0 && excludeNamed(exclude, fewest), // held
    ...absentCodesOf(settings).values.map(markMissing),
    takeMirrors(largestToMirror(settings), note), // held
    askQuestions(settings),
    top !== undefined && subtractSimilarities(top),
    top === undefined && !needsExactFit(settings) && raiseNegatives(note),
    halves === "mean" && takeMeans, // held
    missing === "drop" && dropIncomplete(fewest, note), // held
    typeof missing === "number" && fillMissing(missing, note, onFill),
    refuseNegatives,
  ];
  return steps.filter((step) => step !== false);
}

/** The size of the largest square in which a missing cell first takes its mirror's value. */
function largestToMirror(settings: Settings): number {
  const { halves, missing, tree } = settings;
  if (halves === "mean" || missing === "drop") return LIMITS.heldCountries;
  if (missing === undefined) return 0;
  // A large square is not held for single linkage. A mirror could matter there only
  // if the halves gave different clusters, and the linker asks about that anyway.
  const streams = tree === "unused" && needsOnlyLinks(settings);
  return streams ? SMALL_SQUARE : LIMITS.heldCountries;
}

/** The user's codes for a missing cell, and the usual numbers. The code 0 covers 0.00. */
export function absentCodesOf(settings: Settings): AbsentCodes {
  const { absent = [], missing, top } = settings;
  const codes = [absent].flat().flatMap(splitList)
    .filter((code) => code.trim() !== "");
  const words = new Set(codes.map(fold));
  const values = new Set(codes.map(Number).filter(Number.isFinite));
  // Tools write an identity of 0 for a pair that is too far apart to measure.
  if (top === 100) values.add(0);
  // Many write -1 for a missing cell. With none expected, it may be a value: a
  // correlation, or a negative distance, which the exact method refuses.
  const mayBeValue = top === undefined ? needsExactFit(settings) : top <= 1;
  if (missing !== undefined || !mayBeValue) values.add(-1);
  return {
    values: [...values],
    hasWord: (text) => words.size > 0 && words.has(fold(text)),
  };
}

/** Turns a code for a missing cell, such as -1, into NaN. */
function markMissing(code: number): Step {
  return eachRow((row, { part, isFromPairs }) => {
    const { index, cells } = row;
    // On the diagonal, a code such as 0 may be the true value. A negative one cannot.
    const diagonal = diagonalOf(row);
    if (code < 0 && cells[diagonal] === code) cells[diagonal] = NaN;
    if (isFromPairs || (code < 0 && row.hasOnlyDistances)) return;
    const [first, end] = spanOf(part, row);
    let isFirstMissing = true;
    for (let column = first; column < end; column++) {
      if (column === index) continue;
      if (cells[column] === code) {
        cells[column] = NaN;
        row.hasOnlyDistances = false;
        if (isFirstMissing) row.missingAs = String(code);
      }
      if (Number.isNaN(cells[column])) isFirstMissing = false;
    }
  });
}

/**
 * Takes each similarity from the `top` one: 100 - 97 = 3. Refuses a similarity
 * above it, and a diagonal that is well below it.
 */
function subtractSimilarities(top: number): Step {
  function refusal(
    row: Row,
    at: number,
    outline: Outline,
    wanted: string,
  ): InputError {
    const column = columnAt(row, at);
    const known = hasLabel(column, outline) ? outline.labels : undefined;
    const found = `${cellName(row.index, column, known)} = ${row.cells[at]}`;
    const flag = option("similarity", String(top));
    return unexpected(found, `${wanted} under ${flag}`, row.line);
  }

  return eachRow((row, outline) => {
    const { cells } = row;
    const diagonal = diagonalOf(row);
    if (cells[diagonal] < top && !isSelfSimilarity(cells[diagonal], top)) {
      throw refusal(row, diagonal, outline, `${top} on the diagonal`);
    }
    // 100 - 99.9 must be 0.1, or a threshold of 0.1 would miss it.
    const scale = scaleFor(top);
    const [first, end] = spanOf(outline.part, row);
    for (let at = first; at < end; at++) {
      if (Number.isNaN(cells[at])) continue;
      // Adding 0 turns -0 into 0.
      const distance = Math.round((top - cells[at]) * scale) / scale + 0;
      if (distance < 0) throw refusal(row, at, outline, `no more than ${top}`);
      cells[at] = distance;
    }
    cells[diagonal] = 0;
    row.hasOnlyIntegers &&= Number.isInteger(top);
  });
}

/** Takes a distance between -1 and 0 for 0, as an estimate of Fst can fall there. */
function raiseNegatives(note: Note): Step {
  let count = 0;
  let lowest = 0;
  return eachRow((row, { part }) => {
    if (row.hasOnlyDistances) return;
    const { cells } = row;
    const [first, end] = spanOf(part, row);
    for (let at = first; at < end; at++) {
      if (!(cells[at] < 0 && cells[at] > -1)) continue;
      count++;
      lowest = Math.min(lowest, cells[at]);
      cells[at] = 0;
    }
  }, () => {
    const cells = plural(count, "cell");
    if (count > 0) {
      note(`took ${cells} below 0 for 0; the lowest was ${lowest}`);
    }
  });
}

/** Gives each missing cell off the diagonal this distance. */
function fillMissing(
  distance: number,
  note: Note,
  onFill: (fill: Fill) => void,
): Step {
  let cells = 0;
  return eachRow((row, outline) => {
    if (!row.hasOnlyDistances) cells += fillRow(row, outline, distance);
  }, () => {
    if (cells === 0) return;
    note(`gave ${plural(cells, "missing cell")} the distance ${distance}`);
    onFill({ cells, distance });
  });
}

/** Returns how many cells were missing. */
function fillRow(row: Row, { part }: Outline, distance: number): number {
  const { index, cells, columns } = row;
  // A sparse row stays sparse, since a fill links nothing.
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
