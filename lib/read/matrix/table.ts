/**
 * Chooses the reader for a table. A table holds a matrix as a grid, which is a
 * square or a triangle, or as a list with one pair of samples a line. The samples
 * are the things whose distances it gives, such as species.
 *
 * A grid's layout is the part that it writes (square, lower or upper), with or
 * without a header, labels and a diagonal. Read layout/layout.ts first, which
 * lists them.
 *
 * 1. Find the grid, below any title and right of any empty columns (`frameOf`).
 * 2. For each layout, work out where its cells would stand (`placementOf`), and
 *    try to read the first rows so (`trialsOf`).
 * 3. Take the first of those trials that passes the rules.
 * 4. Read the whole file by its layout.
 *
 * If none passes, the table is read as pairs if it looks like pairs. Otherwise the
 * layout that came closest gives the refusal, or is used if only its diagonal was
 * wrong.
 *
 * A layout that the user gives takes the place of steps 2 and 3.
 *
 * The job is whatever is to be done with the matrix. It is defined, with its
 * options and the sink that takes the rows, in `island/matrix.ts`.
 */
import type { MatrixJob } from "../../island/matrix.ts";
import type { Table, TableReader } from "../table/table.ts";
import { CellParser } from "./distances.ts";
import type { TableChoice } from "./form.ts";
import { frameOf } from "./grid/frame.ts";
import { setUpGrid } from "./grid/grid.ts";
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
  // Only a list has a column of distances or of names for the user to choose.
  if (input === "pairs" || column !== undefined || names) {
    return pairReader();
  }
  const parser = new CellParser(job, table.normalizeNumber);
  const frame = frameOf(table, parser);
  if (layout) return setUpGrid(table, placementOf(layout, frame), job);

  const trials = trialsOf(frame, parser, job.expectsMissing);
  const passed = passing(trials, TABLE_RULES, job);
  if (passed.length > 0) return setUpGrid(table, takeFirst(passed, job), job);
  if (input === undefined && holdsPairs(table)) return pairReader();
  const plausible = plausibleTrials(trials, frame, job);
  const { line } = frame.rows[0];
  const placement = layoutOrRefusal(plausible, TABLE_RULES, job, line);
  return setUpGrid(table, placement, job);
}
