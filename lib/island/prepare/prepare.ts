/**
 * Makes distances of a matrix's cells, for any method. The rows pass through
 * these steps in turn. Steps 3 and 6 always run, and the others only if an
 * option asks for them:
 *
 * 1. Keep one half of a square.
 * 2. Leave out the samples that are excluded, whatever their cells hold.
 * 3. Convert codes and similarities, and warn of identities read as distances.
 * 4. In a square, give a missing cell its mirror's value, or take their means.
 * 5. Drop the samples with missing cells, or fill those cells.
 * 6. Refuse what is still no distance.
 *
 * Steps 2 and 4, and dropping, hold the whole matrix. The others stream.
 */

import { LIMITS } from "../../limits.ts";
import type { Note } from "../../options.ts";
import { plural } from "../../wording.ts";
import type { Halves, MatrixJob, Outline, RowSink, Sizes } from "../matrix.ts";
import { namesOf, samplesNamed } from "../samples.ts";
import { absentCodes } from "./absent.ts";
import { completed, filled } from "./complete.ts";
import { converted, type Meaning } from "./conversion.ts";
import { knownInRows, samplesToDrop } from "./dropping.ts";
import { onlyHalf, takeMeans, takeMirrors } from "./halves.ts";
import { holding, replay } from "./held_rows.ts";
import { watchedForIdentities } from "./identities.ts";
import { noteDropped, replayOnly, samplesLeft } from "./selection.ts";
import { preparedPairs, type SparseMatrix } from "./sparse.ts";

/** What to do to the cells first. */
export interface MatrixOptions {
  /** The cells are similarities up to this, as 100 is for ANI. A distance is this less the cell. */
  readonly similarity?: number;
  /** The distance for each missing cell; or "drop", to leave out samples until none is missing. */
  readonly missing?: number | "drop";
  /** More codes for a missing cell off the diagonal, such as "0" or "n.d.". */
  readonly absent?: string | readonly string[];
  /** Which half of a square counts, however far they differ. `mean` also takes a list that gives both a,b and b,a. */
  readonly halves?: Halves;
  /** The labels of samples to leave out. Without labels, samples go by their numbers, from 1. */
  readonly exclude?: string | readonly string[];
}

/** What takes the distances. */
export interface Consumer<Result> {
  readonly sizes: Sizes;
  /** Whether the distances were measured, so that one may fall a little below 0. */
  readonly isMeasured: boolean;
  /** True if filling a missing cell gives the same result as copying its mirror. */
  readonly needsNoMirrors?: boolean;
  start(outline: Outline): RowSink<Result>;
  /** If it needs no matrix, this takes a list of pairs in place of `start`. */
  readonly fromPairs?: (matrix: SparseMatrix) => Result;
}

/** A square of this size takes 32 MB to hold. */
const SMALL_SQUARE = 2000;

/** The job of reading for `consumer`. The options must be checked. */
export function prepared<Result>(
  consumer: Consumer<Result>,
  options: MatrixOptions,
  note: Note,
): MatrixJob<Result> {
  const { similarity, missing, halves, exclude = [] } = options;
  const { sizes: [least, most], isMeasured, fromPairs } = consumer;
  const absent = absentCodes(codesFor(options, isMeasured));
  const meaning: Meaning = {
    similarity,
    absentValues: absent.values,
    isMeasured,
  };

  // Each step is given the outline, starts the next step, and returns its sink.
  // Step 1.
  function keepHalf(outline: Outline): RowSink<Result> {
    const isOneHalf = halves === "lower" || halves === "upper";
    return isOneHalf ? onlyHalf(outline, halves, leaveOut) : leaveOut(outline);
  }

  // Step 2.
  function leaveOut(outline: Outline): RowSink<Result> {
    if (exclude.length === 0) return convert(outline);
    return holding(outline.part, (rows) => {
      const names = namesOf(outline.size, outline.labels);
      const gone = samplesNamed(exclude, names, "exclude");
      const kept = samplesLeft(outline.size, gone, least);
      return replayOnly(kept, outline, rows, convert);
    });
  }

  // Step 3.
  function convert(outline: Outline): RowSink<Result> {
    const next = converted(outline, meaning, note, reconcile(outline));
    if (similarity !== undefined) return next;
    return watchedForIdentities(outline, note, next);
  }

  // Step 4.
  function reconcile(outline: Outline): RowSink<Result> {
    if (!usesMirrors(outline, options, consumer)) return settleMissing(outline);
    return holding("square", (rows) => {
      const count = takeMirrors(rows);
      if (count > 0) {
        note(`gave ${plural(count, "missing cell")} the mirror's value`);
      }
      if (halves === "mean") takeMeans(rows);
      return replay(rows, settleMissing(outline));
    });
  }

  // Step 5.
  function settleMissing(outline: Outline): RowSink<Result> {
    if (missing === undefined) return handOver(outline);
    if (missing !== "drop") {
      return filled(outline, missing, note, handOver(outline));
    }
    return holding(outline.part, (rows) => {
      const dropped = samplesToDrop(knownInRows(rows));
      noteDropped(dropped, outline, note);
      const kept = samplesLeft(outline.size, dropped, least);
      return replayOnly(kept, outline, rows, handOver);
    });
  }

  // Step 6.
  function handOver(outline: Outline): RowSink<Result> {
    return completed(outline, consumer.start({ ...outline, similarity }));
  }

  const isHeld = missing === "drop" || halves === "mean" || exclude.length > 0;
  return {
    sizes: [least, isHeld ? Math.min(most, LIMITS.heldCountries) : most],
    similarity,
    absent,
    expectsMissing: missing !== undefined,
    halves,
    note,
    start: keepHalf,
    fromPairs: fromPairs &&
      ((outline, rows) =>
        fromPairs(preparedPairs({ outline, rows }, options, meaning, note))),
  };
}

/** Whether step 4 runs, which holds the whole square. */
function usesMirrors(
  { part, size }: Outline,
  { halves, missing }: MatrixOptions,
  { needsNoMirrors }: Consumer<unknown>,
): boolean {
  if (part !== "square") return false;
  if (halves === "mean") return true;
  if (missing === undefined) return false;
  // A larger square streams, and all its missing cells are filled. If mirrors
  // would change only the notes, they are worth holding only a small square.
  return size <= (needsNoMirrors ? SMALL_SQUARE : LIMITS.heldCountries);
}

/** The user's codes for a missing cell, and -1, which many programs write for one. */
function codesFor(
  { absent = [], missing, similarity }: MatrixOptions,
  isMeasured: boolean,
): string[] {
  const codes = [absent].flat();
  if (missing !== undefined) return [...codes, "-1"];
  // With no missing cell expected, -1 may be a value: a correlation, whose top is
  // 1, or a negative distance, which the exact method refuses as such.
  const isMinusOneAValue = similarity === undefined
    ? !isMeasured
    : similarity <= 1;
  return isMinusOneAValue ? codes : [...codes, "-1"];
}
