/**
 * The exact method with no options, as a call with no flags runs it. A run with
 * options gives the same tree, but loads more code, and so starts later.
 */
import { LIMITS } from "../../limits.ts";
import type { Note } from "../../options.ts";
import type { Reconstruction } from "../island.ts";
import { eachRow, mapResult, type MatrixJob, through } from "../matrix.ts";
import { askQuestions, refuseNegatives } from "../prepare/questions.ts";
import { numbered } from "../tree/tree.ts";
import { ExactMethod } from "./exact_method.ts";

/** The fewest samples that the exact method takes. */
export const FEWEST_FOR_EXACT = 3;

/** The job of finding the exact tree. O(n²) time and O(n) memory. */
export function exactJob(note: Note): MatrixJob<Reconstruction> {
  const lines: (number | undefined)[] = [];
  const steps = [
    askQuestions({ tree: "needed", thresholds: [] }),
    refuseNegatives,
    eachRow(({ line }) => lines.push(line)),
  ];
  return {
    sizes: [FEWEST_FOR_EXACT, LIMITS.countries],
    note,
    start(outline) {
      const { size: seaside, labels } = outline;
      return mapResult(
        through(steps, outline, () => new ExactMethod(outline)),
        (tree) => ({ island: { seaside, labels, ...numbered(tree) }, lines }),
      );
    },
  };
}
