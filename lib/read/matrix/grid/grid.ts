/**
 * Sets up the reading of a whole grid, which is a square or a triangle in a
 * table, once its placement is chosen.
 */
import type { MatrixJob, Outline } from "../../../island/matrix.ts";
import { holding, replay } from "../../../island/prepare/held_rows.ts";
import { LIMITS } from "../../../limits.ts";
import type { Note } from "../../../options.ts";
import { checkedCount } from "../../numbers.ts";
import type { Table, TableReader } from "../../table/table.ts";
import { CellParser } from "../distances.ts";
import { GridReader } from "./grid_reader.ts";
import type { Placement } from "./placement.ts";
import { noteTitle } from "./title.ts";

/**
 * A reader that hands the grid's rows to the job. They stream if the size is
 * known. Otherwise they are held, in O(n²) memory, until the last one shows it.
 * It notes what the placement passes over, and refuses a size that the job
 * cannot take.
 */
export function setUpGrid<Result>(
  table: Table,
  placement: Placement,
  job: MatrixJob<Result>,
): TableReader<Result> {
  const { part, size, names, topLine, labelColumn } = placement;
  const parser = new CellParser(job, table.normalizeNumber);
  noteTitle(table, topLine, job.note);
  if (placement.labels && labelColumn > placement.margin) {
    job.note(
      `took the names from column ${labelColumn + 1}, next to the numbers`,
    );
  }

  function outlineOf(count: number, labels?: readonly string[]): Outline {
    checkedCount(count, "columns of distances", job.sizes, topLine);
    if (!labels) noteEmptyColumns(placement, count, job.note);
    return { size: count, part, labels };
  }

  if (size !== undefined) {
    const start = (labels?: readonly string[]) =>
      job.start(outlineOf(size, labels));
    return new GridReader(placement, parser, size, start);
  }
  // A header may lack the last sample's name, but no more than that.
  const capacity = Math.min(
    LIMITS.heldCountries,
    names.length > 0 ? names.length + 1 : Infinity,
  );
  return new GridReader(
    placement,
    parser,
    capacity,
    (labels) =>
      holding(
        part,
        (rows) => replay(rows, job.start(outlineOf(rows.length, labels))),
      ),
  );
}

/**
 * Notes any empty columns beside a grid with no names, since they could also be
 * a sample whose cells are all missing.
 */
function noteEmptyColumns(
  { firstColumn, body }: Placement,
  size: number,
  note: Note,
): void {
  if (firstColumn <= 0 && body[0].width <= firstColumn + size) return;
  note(
    `took the empty columns beside the ${size} samples for no sample, ` +
      "as nothing names them",
  );
}
