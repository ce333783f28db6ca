/** Makes distances of a matrix's cells, for any method: none missing, and none below 0. */

import { fold } from "../../fold.ts";
import { LIMITS } from "../../limits.ts";
import { splitList } from "../../lists.ts";
import type { Note } from "../../options.ts";
import type { Fill } from "../island.ts";
import type { AbsentCodes, Outline, Step } from "../matrix.ts";
import {
  isMeasured,
  type MethodOptions,
  topSimilarityOf,
} from "../method_options.ts";
import {
  fillMissing,
  markMissing,
  raiseNegatives,
  subtractSimilarities,
} from "./conversion.ts";
import { dropIncomplete, excludeNamed } from "./dropping.ts";
import { keepHalf, takeMeans, takeMirrors } from "./halves.ts";
import { askQuestions, onlyLinks, refuseNegatives } from "./questions.ts";

/** What the steps need, beside the options. */
export interface Preparation {
  /** The fewest samples that may be left. */
  readonly fewest: number;
  readonly note: Note;
  /** Hears of the missing cells that were filled, if any were. */
  onFill(fill: Fill): void;
}

/** A square of this size takes 32 MB to hold. */
const SMALL_SQUARE = 2000;

/**
 * The steps that the options ask for, in the order that the rows take them.
 * Those marked "held" keep the whole matrix, and the others stream.
 */
export function preparingSteps(
  options: MethodOptions,
  { fewest, note, onFill }: Preparation,
): Step[] {
  const { halves, missing, exclude = [] } = options;
  const top = topSimilarityOf(options);
  const steps = [
    (halves === "lower" || halves === "upper") && keepHalf(halves),
    exclude.length > 0 && excludeNamed(exclude, fewest), // held
    markMissing(absentCodesOf(options).values),
    takeMirrors((outline) => looksUpMirrors(outline, options), note), // held
    askQuestions(options),
    top !== undefined && subtractSimilarities(top),
    top === undefined && isMeasured(options) && raiseNegatives(note),
    halves === "mean" && takeMeans, // held
    missing === "drop" && dropIncomplete(fewest, note), // held
    typeof missing === "number" && fillMissing(missing, note, onFill),
    refuseNegatives,
  ];
  return steps.filter((step) => step !== false);
}

/** Whether a missing cell of this square first takes its mirror's value. */
function looksUpMirrors({ size }: Outline, options: MethodOptions): boolean {
  const { halves, missing } = options;
  if (halves === "mean") return true;
  if (missing === undefined) return false;
  // A fill links nothing, so a mirror can change single linkage only where the
  // halves give different clusters. That is a question, so a large square streams.
  const isSmallOnly = onlyLinks(options) && missing !== "drop";
  return size <= (isSmallOnly ? SMALL_SQUARE : LIMITS.heldCountries);
}

/** The user's codes for a missing cell, and the usual numbers. The code 0 covers 0.00. */
export function absentCodesOf(options: MethodOptions): AbsentCodes {
  const codes = [options.absent ?? []].flat().flatMap(splitList)
    .filter((code) => code.trim() !== "");
  const words = new Set(codes.map(fold));
  const values = new Set(codes.map(Number).filter(Number.isFinite));
  // Tools write an identity of 0 for a pair that is too far apart to measure.
  if (options.similarity === 100) values.add(0);
  if (!mayHoldMinusOne(options)) values.add(-1);
  return {
    values: [...values],
    hasWord: (text) => words.size > 0 && words.has(fold(text)),
  };
}

/**
 * Many programs write -1 for a missing cell. With none expected, it may be a
 * value: a correlation, or a negative distance, which the exact method refuses.
 */
function mayHoldMinusOne(options: MethodOptions): boolean {
  if (options.missing !== undefined) return false;
  const top = topSimilarityOf(options);
  return top === undefined ? !isMeasured(options) : top <= 1;
}
