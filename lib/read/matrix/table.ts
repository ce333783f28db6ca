/**
 * Chooses the reader for a table. A table holds a matrix as a grid, which is a
 * square or a triangle, or as a list with one pair of samples a line.
 *
 * 1. Find the frame: where the grid is, below any title and right of any
 *    margin.
 * 2. Make a trial of each layout: fit it to the frame, which gives a placement,
 *    and read the first rows by it.
 * 3. Take the first trial that passes, and read the whole file by its layout.
 * 4. If none passes, read the table as pairs if it looks like pairs.
 * 5. Otherwise go by the plausible trial that failed least, which nearly always
 *    means refusing the file.
 *
 * A layout that the user gives is used straight after step 1.
 */
import type { MatrixJob } from "../../island/matrix.ts";
import type { Table, TableReader } from "../table/table.ts";
import { CellParser } from "./distances.ts";
import type { TableChoice } from "./form.ts";
import { frameOf } from "./grid/frame.ts";
import { gridReader } from "./grid/grid.ts";
import { placementOf } from "./grid/placement.ts";
import { plausibleTrials } from "./grid/plausible.ts";
import { TABLE_RULES } from "./grid/rules.ts";
import { trialsOf } from "./grid/trials.ts";
import { layoutOrRefusal, passing, takeFirst } from "./layout/choice.ts";
import { pairColumns } from "./pairs/columns.ts";
import { holdsPairs } from "./pairs/holds_pairs.ts";
import { PairReader } from "./pairs/pair_reader.ts";

/**
 * The reader that suits the table's first rows. It may give notes or refuse the
 * table before any row is read. O(the first rows) for each layout.
 */
export function matrixReader<Result>(
  table: Table,
  choice: TableChoice,
  job: MatrixJob<Result>,
): TableReader<Result> {
  const { input, layout, column, names } = choice;
  const pairReader = (): TableReader<Result> =>
    new PairReader(table, pairColumns(table, choice, job), job);
  if (input === "pairs" || column !== undefined || names) {
    return pairReader();
  }
  const parser = new CellParser(job, table.normalizeNumber);
  const frame = frameOf(table, parser);
  if (layout) return gridReader(table, placementOf(layout, frame), job);

  const trials = trialsOf(frame, parser, job.expectsMissing);
  const passed = passing(trials, TABLE_RULES, job);
  if (passed.length > 0) return gridReader(table, takeFirst(passed, job), job);
  if (input === undefined && holdsPairs(table)) return pairReader();
  const plausible = plausibleTrials(trials, frame, job);
  const { line } = frame.rows[0];
  const placement = layoutOrRefusal(plausible, TABLE_RULES, job, line);
  return gridReader(table, placement, job);
}
