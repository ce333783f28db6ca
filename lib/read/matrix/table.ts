/**
 * Chooses the reader for a table. A table holds a matrix as a block of numbers,
 * which is a square or a triangle, or else as a list with one pair a line.
 */
import { most } from "../../arrays.ts";
import type { MatrixJob } from "../../island/matrix.ts";
import type { Note } from "../../options.ts";
import { listed } from "../../wording.ts";
import type { Table, TableReader } from "../table/table.ts";
import { type Block, blocksIn, isWord } from "./block.ts";
import { BlockReader } from "./block_reader.ts";
import { CellParser } from "./distances.ts";
import { findBlock } from "./find_block.ts";
import type { MatrixForm } from "./form.ts";
import { nameOfLayout } from "./layout.ts";
import { nearestBlock } from "./nearest_block.ts";
import { pairColumns } from "./pairs/columns.ts";
import { holdsPairs } from "./pairs/list.ts";
import { PairReader } from "./pairs/pair_reader.ts";

/** The reader that suits the table's first rows. It may refuse them, or ask how to read them. */
export function matrixReader<Result>(
  table: Table,
  form: MatrixForm,
  job: MatrixJob<Result>,
): TableReader<Result> {
  const parser = new CellParser(job, table.normalizeNumber);
  const block = blockOf(table, form, parser);
  if (!block) {
    const columns = pairColumns(table, form, job);
    noteTitle(table, columns.topLine, job.note);
    return new PairReader(columns, parser, job);
  }
  const { topLine, left, margin } = block;
  noteTitle(table, topLine, job.note);
  if (left > margin + 1) {
    job.note(`took the names from column ${left}, next to the numbers`);
  }
  return new BlockReader(block, parser, job, form.layout !== undefined);
}

/** The block to read, or nothing if the table is a list of pairs. */
function blockOf(
  table: Table,
  { input, layout, column, names }: MatrixForm,
  parser: CellParser,
): Block | undefined {
  // Only a list has a column of distances or of names for the user to choose.
  if (input === "pairs" || column !== undefined || names) return;
  const isGiven = layout !== undefined;
  const all = [...blocksIn(table, parser)].filter((block) =>
    !isGiven || nameOfLayout(block) === nameOfLayout(layout)
  );
  // A header that lists the labels belongs to a block, whatever is wrong below it.
  // Fewer than three labels may be in the first row of a list by chance.
  const headed = all.filter(({ agrees, matches, names }) =>
    agrees && matches > 2 && most(names, isWord)
  );
  const blocks = headed.length > 0 ? headed : all;
  const found = findBlock(blocks, parser, isGiven);
  if (found) return found;

  if (headed.length === 0 && !input && !isGiven && holdsPairs(table)) return;
  return nearestBlock(table, blocks, parser, isGiven);
}

/** Says which lines above `topLine` were passed over, if any were. */
function noteTitle({ head }: Table, topLine: number, note: Note): void {
  const title = head.filter(({ line }) => line < topLine);
  if (title.length === 0) return;
  note(`took ${listed(title.map(({ line }) => `line ${line}`))} for a title`);
}
