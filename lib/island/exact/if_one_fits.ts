/** Tries the exact method beside clusters, which are wanted whether or not a tree fits. */

import { InputError } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import {
  columnAt,
  emptyRow,
  type Outline,
  type RowSink,
  survey,
} from "../matrix.ts";
import { needsOnlyLinks, type Settings } from "../method_options.ts";
import { holding } from "../prepare/held_rows.ts";
import type { Tree } from "../tree/tree.ts";
import { FEWEST_FOR_EXACT } from "./exact_job.ts";
import { ExactMethod } from "./exact_method.ts";

/**
 * Gives the exact tree, or else none. It holds only the cells given, and does no more work after
 * a certain misfit. A list of pairs that is too long for any method is not tried.
 */
export function exactIfOneFits(
  outline: Outline,
  settings: Settings,
): RowSink<Tree | undefined> {
  const { size, isFromPairs } = outline;
  const isSparse = isFromPairs && needsOnlyLinks(settings);
  let method: RowSink<Tree> | undefined;
  if (size >= FEWEST_FOR_EXACT && !(isSparse && size > LIMITS.heldCountries)) {
    method = isSparse
      ? fromSparse(outline, settings)
      : new ExactMethod(outline);
  }

  function unlessRefused<Result>(step: () => Result): Result | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      method = undefined;
    }
  }

  return {
    add: (row) => unlessRefused(() => method?.add(row)),
    finish: () => unlessRefused(() => method?.finish()),
  };
}

/** Spreads out one row at a time. With the largest cell known, the first misfit ends that. */
function fromSparse(outline: Outline, { missing }: Settings): RowSink<Tree> {
  // Without a fill, no pair is lacking by now.
  const fill = typeof missing === "number" ? missing : 0;
  return holding("lower", (rows) => {
    let largest = fill;
    for (const { cells } of rows) {
      largest = cells.reduce((a, b) => Math.max(a, b), largest);
    }
    const method = new ExactMethod({ ...outline, largest });
    const whole = emptyRow(outline.size);
    for (const row of rows) {
      whole.index = row.index;
      whole.cells.fill(fill, 0, row.index);
      row.cells.forEach((cell, at) => whole.cells[columnAt(row, at)] = cell);
      survey(whole, "lower");
      method.add(whole);
    }
    return method.finish();
  });
}
