/**
 * A table holds a matrix as a square, as a triangle, or as one pair a line.
 *
 * 1. Find the table, below any title and right of any margin.
 * 2. Test each layout against its first rows.
 * 3. Take the first that passes. If none does, the rows may be pairs.
 * 4. Read the whole file by that layout alone.
 *
 * A layout that the user gives replaces steps 2 and 3.
 */
import type { MatrixJob } from "../../island/matrix.ts";
import type { Table, TableReader } from "../table/table.ts";
import { CellParser } from "./distances.ts";
import type { TableChoice } from "./form.ts";
import { frameOf } from "./grid/frame.ts";
import { gridReader } from "./grid/grid.ts";
import { placementOf } from "./grid/placement.ts";
import { TABLE_RULES } from "./grid/rules.ts";
import { suspectsAmong } from "./grid/suspects.ts";
import { trialsOf } from "./grid/trials.ts";
import { nearestLayout, noteOnChoice, passing } from "./layout/choice.ts";
import { pairColumns } from "./pairs/columns.ts";
import { holdsPairs } from "./pairs/list.ts";
import { PairReader } from "./pairs/pair_reader.ts";

/** The reader that suits the table's first rows. It may give notes at once. */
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
  const frame = frameOf(table);
  if (layout) return gridReader(table, placementOf(layout, frame), job);

  const parser = new CellParser(job, table.plainNumber);
  const trials = trialsOf(frame, parser, job.expectsMissing);
  const passed = passing(trials, TABLE_RULES, job);
  if (passed.length > 0) {
    const note = noteOnChoice(passed, job);
    if (note) job.note(note);
    return gridReader(table, passed[0].layout, job);
  }
  if (input === undefined && holdsPairs(table)) return pairReader();
  const suspects = suspectsAmong(trials, frame, job);
  const nearest = nearestLayout(suspects, TABLE_RULES, job, frame.rows[0].line);
  return gridReader(table, nearest, job);
}
