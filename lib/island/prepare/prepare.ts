/** Makes distances of a matrix's cells, for any method. Each step is a sink before the next. */

import { LIMITS } from "../../limits.ts";
import type { Note } from "../../options.ts";
import type { Halves, MatrixJob, Outline, RowSink, Sizes } from "../matrix.ts";
import { filled, withoutNegatives } from "./cells.ts";
import { completed } from "./complete.ts";
import { selected } from "./selection.ts";
import { fromSimilarities, watchedForIdentities } from "./similarities.ts";

/** What to do to the cells first. */
export interface MatrixOptions {
  /** The cells are similarities up to this, as 100 is for ANI. A distance is this less the cell. */
  readonly similarity?: number;
  /** The distance for each missing cell; or "drop", to leave out samples until none is missing. */
  readonly missing?: number | "drop";
  /** More codes for a missing cell off the diagonal, such as "0" or "n.d.". */
  readonly absent?: string | readonly string[];
  /** Which half of a square counts, however far they differ. `mean` also serves pairs in both directions. */
  readonly halves?: Halves;
  /** The labels of samples to leave out. Without labels, samples go by their numbers, from 1. */
  readonly exclude?: string | readonly string[];
}

/** What takes the distances. */
export interface Consumer<Result> {
  readonly sizes: Sizes;
  /** Whether the distances were measured, so that one may fall a little below 0. */
  readonly isMeasured: boolean;
  start(outline: Outline): RowSink<Result>;
}

/** The job of reading for `consumer`. Rows stream through, unless samples may be left out. */
export function prepared<Result>(
  consumer: Consumer<Result>,
  options: MatrixOptions,
  note: Note,
): MatrixJob<Result> {
  const { similarity, missing, exclude = [] } = options;
  const { sizes: [least, most], isMeasured } = consumer;
  const isHeld = missing === "drop" || exclude.length > 0;
  const finish = (outline: Outline): RowSink<Result> => {
    const sink = completed(outline, consumer.start({ ...outline, similarity }));
    return typeof missing === "number"
      ? filled(outline, missing, note, sink)
      : sink;
  };
  return {
    sizes: [least, isHeld ? Math.min(most, LIMITS.heldCountries) : most],
    similarity,
    note,
    start(outline) {
      const sink = isHeld
        ? selected(
          outline,
          { exclude, dropsMissing: missing === "drop", least },
          note,
          finish,
        )
        : finish(outline);
      if (similarity !== undefined) {
        return fromSimilarities(outline, similarity, sink);
      }
      const mended = isMeasured || missing !== undefined
        ? withoutNegatives(outline, isMeasured, note, sink)
        : sink;
      return watchedForIdentities(outline, note, mended);
    },
  };
}
