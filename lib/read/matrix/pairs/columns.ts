/** Settles where a list of pairs starts, and its columns: two of names, and one of distances. */
import { unexpected } from "../../../input_error.ts";
import type { MatrixJob } from "../../../island/matrix.ts";
import { quote } from "../../../wording.ts";
import type { Table } from "../../table/table.ts";
import type { TableChoice } from "../form.ts";
import { noteTitle } from "../grid/title.ts";
import {
  distanceColumn,
  fittingColumns,
  noteIfMayBeSimilarities,
} from "./distance_column.ts";
import { columnNamed } from "./headings.ts";
import { listIn, type PairList, type TwoColumns } from "./list.ts";
import { nameColumns } from "./name_columns.ts";

/** Where the pairs are. */
export interface PairColumns {
  readonly firstLine: number;
  readonly names: TwoColumns;
  readonly distance: number;
  readonly width: number;
}

/** The columns, or a refusal. It may give notes. O(the first rows). */
export function pairColumns(
  table: Table,
  choice: TableChoice,
  job: MatrixJob<unknown>,
): PairColumns {
  const list = listIn(table);
  if (!list) {
    const [{ cells, line }] = table.head;
    throw unexpected(quote(cells.join(" ")), "two names and a distance", line);
  }
  const given = choice.column === undefined
    ? undefined
    : columnNamed(list, choice.column);
  // A column that is known for the distances cannot be one of names.
  const fitting = fittingColumns(list, job);
  const known = given ?? (fitting.length === 1 ? fitting[0] : undefined);
  const names: TwoColumns = choice.names
    ? [columnNamed(list, choice.names[0]), columnNamed(list, choice.names[1])]
    : nameColumns(list, known, job.note);
  if (names[0] === names[1] || names.some((column) => column === given)) {
    const wanted = "three columns: two of names, and one of distances";
    throw unexpected("one column named twice", wanted, list.above?.line);
  }
  const distance = given ??
    distanceColumn(list, names, choice.input === "pairs", job);
  if (job.similarity === undefined) {
    noteIfMayBeSimilarities(list, distance, job.note);
  }

  const { above, headings, line, width } = list;
  const isAbovePair = above !== undefined &&
    holdsSamples(above.cells, list, names);
  const isAboveUsed = above !== undefined &&
    (isAbovePair || headings.length > 0);
  noteTitle(table, isAboveUsed ? above.line : line, job.note);
  return { firstLine: isAbovePair ? above.line : line, names, distance, width };
}

/** A first pair whose distance is no number must not pass for a header. */
function holdsSamples(
  cells: readonly string[],
  { rows }: PairList,
  [a, b]: TwoColumns,
): boolean {
  const samples = new Set(rows.flatMap((row) => [row[a], row[b]]));
  return samples.has(cells[a]) && samples.has(cells[b]);
}
