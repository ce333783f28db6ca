/**
 * The exact method with no options, as a call with no flags runs it. A run with
 * options gives the same tree, but loads more code, and so starts later.
 */
import { LIMITS } from "../../limits.ts";
import type { Note } from "../../options.ts";
import type { Reconstruction } from "../island.ts";
import {
  type MatrixJob,
  type Outline,
  type RowSink,
  type Sizes,
  through,
} from "../matrix.ts";
import { askQuestions, refuseNegatives } from "../prepare/questions.ts";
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
        island: { seaside: size, labels, ...numbered(method.finish()) },
        lines,
      }),
    };
  };
  const steps = [askQuestions({}), refuseNegatives];
  return {
    sizes: EXACT_SIZES,
    note,
    start: (outline) => through(steps, outline, start),
  };
}
