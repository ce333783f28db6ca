/** Settles where a list of pairs starts, and its columns: two of names, and one of distances. */
import { unexpected } from "../../../input_error.ts";
import type { MatrixJob } from "../../../island/matrix.ts";
import type { Note } from "../../../options.ts";
import { quote } from "../../../wording.ts";
import type { Table } from "../../table/table.ts";
import type { TableChoice } from "../form.ts";
import { noteTitle } from "../grid/title.ts";
import {
  columnsByHeading,
  distanceColumn,
  noteIfMayBeSimilarities,
} from "./distance_column.ts";
import { columnNamed } from "./headings.ts";
import { listIn, type PairList, type TwoColumns } from "./list.ts";
import { nameColumns } from "./name_columns.ts";

/** Where the pairs are. `names` and `distance` are columns, from 0. */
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
  const byHeading = columnsByHeading(list, job);
  const known = given ?? (byHeading.length === 1 ? byHeading[0] : undefined);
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

  const firstLine = firstLineOf(table, list, names, job.note);
  return { firstLine, names, distance, width: list.width };
}

/**
 * The row above the list is a header, a title, or a first pair whose distance is
 * no number. It is taken for a pair, and so refused later, if the list has both its
 * names. If the list has one of them, a note tells of the doubt.
 */
function firstLineOf(
  table: Table,
  { rows, above, headings, line }: PairList,
  [a, b]: TwoColumns,
  note: Note,
): number {
  if (above === undefined) return line;
  const samples = new Set(rows.flatMap((cells) => [cells[a], cells[b]]));
  const shared = [above.cells[a], above.cells[b]].filter((name) =>
    samples.has(name)
  );
  const isPair = shared.length === 2;
  const isHeader = !isPair && headings.length > 0;
  noteTitle(table, isPair || isHeader ? above.line : line, note);
  if (isHeader && shared[0]) {
    note(
      `took line ${above.line} for a header, ` +
        `though ${quote(shared[0])} is the name of a sample`,
    );
  }
  return isPair ? above.line : line;
}
