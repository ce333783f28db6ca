/**
 * The exact method with no options, which is how the program runs when it answers
 * its programming contest. `treeJob` in ../method.ts gives the same tree, but
 * loads more code, and so starts later.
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
    const { size, labels } = outline;
    const method = new ExactMethod(outline);
    const lines: (number | undefined)[] = [];
    return {
      add(row) {
        lines.push(row.line);
        method.add(row);
      },
      finish: () => ({
        // The contest's tree is an island, and its leaves are on the seaside.
        island: { seaside: size, labels, ...numbered(method.finish()) },
        lines,
      }),
    };
  };
  return {
    sizes: EXACT_SIZES,
    note,
    start(outline) {
      // Refuses a cell that is missing or negative.
      const checked = completed(outline, start(outline));
      // Warns if the cells look like percent identities, and not distances.
      return watchedForIdentities(outline, note, checked);
    },
  };
}
