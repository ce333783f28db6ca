/** Tries each layout on a table's first rows, and reads the table by one. */
import type { MatrixJob } from "../../../island/matrix.ts";
import {
  type HeldRow,
  hold,
  replay,
} from "../../../island/prepare/held_rows.ts";
import { LIMITS } from "../../../limits.ts";
import { listed } from "../../../wording.ts";
import { checkedCount } from "../../numbers.ts";
import { isNumberOrSlip, isNumeric, isWord } from "../../table/decimal_mark.ts";
import type { Table, TableReader, TableRow } from "../../table/table.ts";
import type { Layout } from "../layout/layout.ts";
import { Trial } from "../layout/trial.ts";
import { GridReader } from "./grid_reader.ts";
import { type Placement, placementsOf } from "./placement.ts";

const TRIAL_ROWS = 32;
const MOST_TITLE_ROWS = 20;

/** A trial of one placement. */
class GridTrial extends Trial {
  declare readonly layout: Placement;
}

/**
 * The trials of the `layouts`, below as few rows of title as let one `fit`. If
 * none does, all the trials that were made. O(the first rows) for each.
 */
export function tryLayouts(
  table: Table,
  layouts: readonly Layout[],
  fits: (trial: Trial) => boolean,
): GridTrial[] {
  const { head } = table;
  const all: GridTrial[] = [];
  for (let top = 0; top < Math.min(head.length, MOST_TITLE_ROWS + 1); top++) {
    const rows = head.slice(top, top + TRIAL_ROWS);
    const isWhole = !table.readRest && top + rows.length === head.length;
    const trials = layouts.flatMap((layout) => [...placementsOf(layout, rows)])
      .filter((placement) =>
        head.slice(0, top).every((row) =>
          isTitle(row, placement, head.length - top)
        )
      )
      .map((placement) => tryPlacement(table, placement, rows, isWhole));
    if (trials.some(fits)) return trials;
    all.push(...trials);
  }
  return all;
}

/** The reader of the whole table, for the job. Refuses a size that it cannot take. */
export function gridReader<Result>(
  table: Table,
  placement: Placement,
  job: MatrixJob<Result>,
): TableReader<Result> {
  const { part, size, names, firstLine, headerLine = firstLine } = placement;
  const checked = (count: number): number =>
    checkedCount(count, "columns of distances", job.sizes, headerLine);
  const title = table.head.filter(({ line }) => line < headerLine);
  if (title.length > 0) {
    job.note(
      `took ${listed(title.map(({ line }) => `line ${line}`))} for a title`,
    );
  }
  if (size !== undefined) {
    return new GridReader(
      placement,
      table.plainNumber,
      checked(size),
      (labels) => job.start({ size, part, labels }),
    );
  }
  const room = Math.min(
    LIMITS.heldCountries,
    names.length > 0 ? names.length + 1 : Infinity,
  );
  const held: HeldRow[] = [];
  return new GridReader(placement, table.plainNumber, room, (labels) => ({
    add: (row) => held.push(hold(row, part, held.length)),
    finish: () =>
      replay(held, job.start({ size: checked(held.length), part, labels })),
  }));
}

/** A title starts with a word. It is narrower than the matrix, or above a header. */
function isTitle(
  { cells }: TableRow,
  { size, header, names }: Placement,
  rowsBelow: number,
): boolean {
  const filled = cells.filter(Boolean);
  return !isNumberOrSlip(filled[0]) &&
    (filled.length < (size ?? rowsBelow) ||
      header && names.some(isWord) && !filled.some(isNumeric));
}

function tryPlacement(
  { plainNumber }: Table,
  placement: Placement,
  rows: readonly TableRow[],
  isWhole: boolean,
): GridTrial {
  const trial = new GridTrial(placement);
  const { names, size = (names.length || rows.length) + 1 } = placement;
  let reader: GridReader<void> | undefined;
  trial.corner = placement.corner;
  try {
    checkedCount(
      size,
      "columns of distances",
      [1, LIMITS.countries],
      rows[0].line,
    );
    reader = new GridReader(placement, plainNumber, size, (labels = []) => {
      trial.names = labels;
      return {
        add: (row) => trial.add(row, trial.diagonal.length),
        finish() {},
      };
    });
    for (const row of rows) if (row.line >= reader.firstLine) reader.read(row);
    if (isWhole) reader.finish();
  } catch (error) {
    trial.stop(error);
    // No other reading gets round a limit, or a fault in a row of words.
    const isHeader = names.length > 1 && names.every(isWord);
    if (!reader && (isHeader || size > LIMITS.countries)) {
      trial.rowsTaken = Infinity;
    }
    trial.cellsTaken = reader?.cellsTaken ?? -1;
  }
  return trial;
}
