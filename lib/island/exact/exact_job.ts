/**
 * The exact method with no options, as a contest runs it. It does the same job
 * as `treeJob`, but loads less code, and so starts sooner.
 */
import { LIMITS } from "../../limits.ts";
import type { Note } from "../../options.ts";
import type { Reconstruction } from "../island.ts";
import type { MatrixJob, Outline, RowSink, Sizes } from "../matrix.ts";
import { completed } from "../prepare/complete.ts";
import { watchedForIdentities } from "../prepare/identities.ts";
import { numbered } from "../tree/numbering.ts";
import { ExactMethod } from "./exact_method.ts";

/** The sizes of matrix that the exact method takes. */
export const EXACT_SIZES: Sizes = [3, LIMITS.countries];

/** The job of finding the exact tree. O(n²) time and O(n) memory. */
export function exactJob(note: Note): MatrixJob<Reconstruction> {
  const start = (outline: Outline): RowSink<Reconstruction> => {
    const { size: seaside, labels } = outline;
    const method = new ExactMethod(outline);
    const lines: (number | undefined)[] = [];
    return {
      add(row) {
        lines.push(row.line);
        method.add(row);
      },
      finish: () => ({
        island: { seaside, labels, ...numbered(method.finish()) },
        lines,
      }),
    };
  };
  return {
    sizes: EXACT_SIZES,
    note,
    start: (outline) =>
      watchedForIdentities(outline, note, completed(outline, start(outline))),
  };
}
