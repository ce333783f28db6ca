/** A table holds a matrix as a square, as a triangle, or as one pair a line. */
import type { MatrixJob } from "../../island/matrix.ts";
import { sampleOf, type Table, type TableReader } from "../table/table.ts";
import { gridReader, tryLayouts } from "./grid/grid.ts";
import type { Placement } from "./grid/placement.ts";
import {
  firstPassing,
  furthest,
  noteOnChoice,
  passes,
} from "./layout/choice.ts";
import { type Layout, LAYOUTS } from "./layout/layout.ts";
import { holdsPairs, pairColumns } from "./pairs/columns.ts";
import { PairReader } from "./pairs/pair_reader.ts";

/** What the user has said of a table. Without it, the cells tell. */
export interface TableChoice {
  /** `table` is for a square or a triangle. */
  readonly input?: "table" | "pairs";
  readonly layout?: Layout;
  /** The heading of the distances, in a list of pairs. */
  readonly column?: string;
}

/** The reader that suits the table's first rows. It may give notes at once. */
export function matrixReader<Result>(
  table: Table,
  { input, layout, column }: TableChoice,
  job: MatrixJob<Result>,
): TableReader<Result> {
  const own = job.similarity ?? 0;
  const { line } = table.head[0];
  const pairs = (): TableReader<Result> =>
    new PairReader(
      table,
      pairColumns(sampleOf(table), column, input === "pairs", job),
      job,
    );
  if (input === "pairs" || column !== undefined) return pairs();
  if (layout) return gridReader(table, placed(table, layout, own), job);
  const trials = tryLayouts(table, LAYOUTS, (trial) => passes(trial, own));
  const passing = firstPassing(trials, own);
  if (!passing && !input && holdsPairs(sampleOf(table))) return pairs();
  const choice = passing ?? furthest(trials, own, line);
  if (choice.others.length > 0) job.note(noteOnChoice(choice));
  return gridReader(table, choice.taken.layout, job);
}

/** No rule can overrule the user, but the rules tell one placement from another. */
function placed(table: Table, layout: Layout, own: number): Placement {
  const trials = tryLayouts(table, [layout], ({ refusal }) => !refusal);
  const trial = firstPassing(trials, own)?.taken ??
    trials.find(({ refusal }) => !refusal) ??
    furthest(trials, own, table.head[0].line).taken;
  return trial.layout;
}
