/**
 * Chooses the reader for a table. A table holds a matrix as a block of numbers,
 * which is a square or a triangle, or else as a list with one pair a line.
 */
import type { MatrixJob } from "../../island/matrix.ts";
import type { Note } from "../../options.ts";
import { listed } from "../../wording.ts";
import type { Table, TableReader } from "../table/table.ts";
import { BlockReader } from "./block_reader.ts";
import { findBlock } from "./find_block.ts";
import type { TableChoice } from "./form.ts";
import { pairColumns } from "./pairs/columns.ts";
import { holdsPairs } from "./pairs/list.ts";
import { PairReader } from "./pairs/pair_reader.ts";

/** The reader that suits the table's first rows. It may refuse them, or ask how to read them. */
export function matrixReader<Result>(
  table: Table,
  choice: TableChoice,
  job: MatrixJob<Result>,
): TableReader<Result> {
  const { input, layout, column, names } = choice;
  // Only a list has a column of distances or of names for the user to choose.
  const isSaidList = input === "pairs" || column !== undefined || names;
  const isList = (): boolean => !input && !layout && holdsPairs(table);
  const block = isSaidList ? undefined : findBlock(table, layout, job, isList);
  if (!block) {
    const columns = pairColumns(table, choice, job);
    noteTitle(table, columns.topLine, job.note);
    return new PairReader(table, columns, job);
  }
  const { topLine, left, margin } = block;
  noteTitle(table, topLine, job.note);
  if (left > margin + 1) {
    job.note(`took the names from column ${left}, next to the numbers`);
  }
  return new BlockReader(table, block, job);
}

/** Says which lines above `topLine` were passed over, if any were. */
function noteTitle({ head }: Table, topLine: number, note: Note): void {
  const title = head.filter(({ line }) => line < topLine);
  if (title.length === 0) return;
  note(`took ${listed(title.map(({ line }) => `line ${line}`))} for a title`);
}
