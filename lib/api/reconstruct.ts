/**
 * Builds a tree from a matrix in memory. The command does so with a `MatrixJob`,
 * which a reader starts and then feeds with the rows of a file. Here the caller's
 * rows are fed to the same job, so the results and the refusals are the same.
 */

import { draftOf, InputError, unexpected } from "../input_error.ts";
import type { PreviousClusters } from "../island/clusters/previous.ts";
import type { Island } from "../island/island.ts";
import {
  columnsOf,
  emptyRow,
  type Halves,
  mapResult,
  type MatrixJob,
  type Row,
} from "../island/matrix.ts";
import {
  type MethodOptions,
  OPTION_NAMES,
  type Settings,
  settingsOf,
} from "../island/method_options.ts";
import { runJob } from "../island/run.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { option } from "../options.ts";
import { previousReader } from "../read/previous_clusters.ts";
import { readHeld } from "../read/table/table.ts";
import { describe } from "../wording.ts";
import { knownOptions, noteFor, type NoteOptions } from "./options.ts";
import { tableOf } from "./rows.ts";
import { checkedLabels, requireLength, requireSize } from "./validate.ts";

/** What else `reconstructIsland` may be told. */
export interface ReconstructOptions extends MethodOptions, NoteOptions {
  /** A distinct name for each row. */
  readonly labels?: readonly string[];
}

/**
 * The tree of a square matrix, in O(n²) time.
 *
 * The `exact` method needs 3 rows or more, and O(n) memory. Without a tolerance,
 * whole numbers must fit exactly, and decimals to 1e-9 of the largest distance.
 * It throws an `InputError` if they do not.
 *
 * The others need 1 to 30,000 rows, and 8n² bytes, or half that for `nj`. They
 * give a tree for any distances, with its `fit`. `nj` and `bme` can take O(n³)
 * time on those unlike any tree's. NaN is a missing cell: see `missing`.
 *
 * `clusters` needs no method, and takes any distances. Unless another option asks
 * for a tree, the result has the exact one if it fits, and otherwise no `borders`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { reconstructIsland } from "../../mod.ts";
 *
 * const island = reconstructIsland([[0, 3, 4], [3, 0, 5], [4, 5, 0]]);
 * assertEquals(island.borders, [
 *   { from: 4, to: 1, toll: 1 },
 *   { from: 4, to: 2, toll: 2 },
 *   { from: 4, to: 3, toll: 3 },
 * ]);
 *
 * const bent = reconstructIsland([[0, 1, 4], [1, 0, 1], [4, 1, 0]], { method: "nj" });
 * assertEquals(bent.fit?.largestMiss, 1);
 *
 * const rooted = reconstructIsland([[0, 3, 4], [3, 0, 5], [4, 5, 0]], { outgroup: "3", clusters: 3 });
 * assertEquals([rooted.root, rooted.clusters], [5, [1, 1, 2]]);
 *
 * const previous = [["sample", "cluster"], ["3", 7]];
 * const followed = reconstructIsland([[0, 1, 4], [1, 0, 9], [4, 9, 0]], { clusters: 3, previous });
 * assertEquals([followed.clusters, followed.borders], [[8, 8, 7], []]);
 * ```
 */
export function reconstructIsland(
  distances: readonly ArrayLike<number>[],
  options?: ReconstructOptions,
): Island {
  if (!Array.isArray(distances)) {
    throw unexpected(describe(distances), "an array of rows");
  }
  const size = distances.length;
  const job = islandJob(knownOptions(options, [...METHOD_OPTIONS, "labels"]));
  requireSize(size, job.sizes);
  const labels = checkedLabels(options?.labels, size);
  const sink = job.start({ size, part: "square", labels });
  const row = emptyRow(size);
  for (const [index, cells] of distances.entries()) {
    requireLength(cells, size, `distances in row ${index + 1}`);
    row.index = index;
    fillRow(row, cells, job.halves);
    sink.add(row);
  }
  return sink.finish();
}

/**
 * Sets the row's cells and what is known of them, as a file's reader would. NaN
 * and numbers below 0 pass, because the job decides what they mean. If `halves`
 * chooses one half of the matrix, the other is not looked at.
 */
function fillRow(row: Row, cells: ArrayLike<unknown>, halves?: Halves): void {
  const part = halves === "lower" || halves === "upper" ? halves : "square";
  const { index, cells: copy } = row;
  const [first, end] = columnsOf({ part, diagonal: true }, index, copy.length);
  row.hasOnlyIntegers = row.hasOnlyDistances = true;
  for (let column = first; column < end; column++) {
    const cell = cells[column];
    if (typeof cell !== "number" || Math.abs(cell) >= TOO_LARGE) {
      throw unexpected(
        `${describe(cell)} in row ${index + 1}, column ${column + 1}`,
        `a distance from 0 to below 1e${LIMITS.digits}`,
      );
    }
    // Adding 0 turns -0 into 0.
    copy[column] = cell + 0;
    // Any comparison with NaN is false, so a missing cell clears only `hasOnlyDistances`.
    if (cell > Math.floor(cell)) row.hasOnlyIntegers = false;
    if (!(cell >= 0)) row.hasOnlyDistances = false;
  }
}

/** The options that every way to find a tree takes. */
export const METHOD_OPTIONS = [...OPTION_NAMES, "onNote"] as const;

/** The job of finding the island. Refuses bad options. */
export function islandJob(
  options: MethodOptions & NoteOptions,
): MatrixJob<Island> {
  const settings = settingsOf(options);
  const { start, fromPairs, ...job } = runJob({
    settings,
    note: noteFor(options),
    previous: previousIn(settings),
  });
  return {
    ...job,
    start: (outline) => mapResult(start(outline), ({ island }) => island),
    fromPairs: fromPairs &&
      ((outline, rows) => fromPairs(outline, rows).island),
  };
}

function previousIn(settings: Settings): PreviousClusters | undefined {
  if (settings.previous === undefined) return;
  try {
    const table = tableOf(settings.previous);
    return readHeld(table, previousReader(table, settings.thresholds));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${option("previous")}: ${draftOf(error)}`);
  }
}
