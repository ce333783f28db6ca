/**
 * Explains a table that no block reads. The block that comes nearest shows where
 * the fault is: its reader will name the row that does not fit, or the method will
 * judge its diagonal. One that would be read in spite of a doubt is refused here.
 */
import { most } from "../../arrays.ts";
import { InputError, unexpected } from "../../input_error.ts";
import { option } from "../../options.ts";
import { plural, quote } from "../../wording.ts";
import { sampleOf, type Table } from "../table/table.ts";
import { type Block, type HeadRow, isWord, namesAgree } from "./block.ts";
import type { CellParser } from "./distances.ts";
import {
  type Candidate,
  candidatesOf,
  doubtOf,
  hasEvenDiagonal,
  headerAmongTitles,
  isChanceCorner,
  misfitsOf,
} from "./find_block.ts";
import { doubted } from "./layout.ts";

/** The block with the fewest faults. A layout that `isGiven` is never doubted. */
export function nearestBlock(
  table: Table,
  blocks: readonly Block[],
  parser: CellParser,
  isGiven: boolean,
): Block {
  refuseLabelsOnRight(table);
  const all = candidatesOf(blocks, parser, isGiven);
  // A header that has most of the labels is right, and the odd label is at fault.
  const agreeing = all.filter((one) =>
    one.matches > 1 && one.names[0] !== "" && most(one.names, isWord)
  );
  const ranked = (agreeing.length > 0 ? agreeing : all).flatMap((block) => {
    const misfits = [...misfitsOf(block, parser)].length;
    const fits = misfits === 0 && hasEvenDiagonal(block);
    const doubt = isGiven ? undefined : doubtOf(block);
    // A small block is worth offering only if it is nearly the whole table.
    const isNearlyWhole = fits && block.titles.length < 2;
    if (doubt && isChanceCorner(block) && !isNearlyWhole) return [];
    // A diagonal that is all wrong counts as two faults, and a doubt breaks a tie.
    const strays = block.diagonal ? Math.min(block.edge.strays, 2) : 0;
    return { block, doubt, fits, faults: misfits + strays + (doubt ? 0.5 : 0) };
  }).sort((a, b) => a.faults - b.faults);
  if (ranked.length === 0) {
    throw unexpected(
      "no block of numbers",
      "a square or a triangle, or two names and a distance on each line",
      table.head[0].line,
    );
  }
  const { block, doubt, fits } =
    ranked.find(({ block, doubt }) => doubt && isOtherTable(block)) ??
      ranked[0];
  const header = doubt && headerAmongTitles(block);
  if (header) throw headerFault(block, header, fits);
  if (doubt && fits) throw doubted(doubt, block, block.topLine);
  return block;
}

/** Refuses rows that have only numbers and then a word, if no two have the same word. */
function refuseLabelsOnRight(table: Table): void {
  const rows = sampleOf(table).filter(({ cells }) =>
    cells.length > 1 && isWord(cells.at(-1)) &&
    !cells.slice(0, -1).some(isWord)
  );
  const labels = new Set(rows.map(({ cells }) => cells.at(-1)));
  // One line more may be a header.
  if (labels.size < Math.max(3, sampleOf(table).length - 1)) return;
  const [{ cells, line }] = rows;
  const found = `the label ${quote(cells[cells.length - 1])} after the numbers`;
  throw unexpected(found, "the labels in the first column", line);
}

/** Samples down and other things across fit no shape, however near one comes. */
function isOtherTable(block: Candidate): boolean {
  return block.part === "square" && block.labels &&
    block.names.filter(isWord).length > 1 &&
    headerAmongTitles(block) !== undefined;
}

/** The refusal of a line that is neither a title, nor the header of the rows below. */
function headerFault(
  { labels, names }: Block,
  { cells, line }: HeadRow,
  fitsWithout: boolean,
): InputError {
  const isListed = (label: string): boolean =>
    cells.some((name) => namesAgree(label, name));
  const count = plural(cells.filter(Boolean).length, "name");
  let fault: string;
  if (!labels) {
    fault = `found ${count}, which do not fit the rows below as their header.`;
  } else if (names.some(isListed)) {
    fault = "found columns whose names are not the labels, in the same order.";
  } else {
    fault = `found the row label ${quote(names[0])}, but no such column. ` +
      "The rows and the columns name different things, so the table may " +
      "hold no distances.";
  }
  const skip = option("skip", String(line));
  if (fitsWithout) {
    fault += `\nTo read the table without that line, give ${skip}`;
  }
  return new InputError(fault, line);
}
