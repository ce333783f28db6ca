/** Matrices in which the closest samples have the highest numbers. */

import { unexpected } from "../../input_error.ts";
import { type Note, option } from "../../options.ts";
import { cellName, columnsOf, type Outline, type RowSink } from "../matrix.ts";
import { lastPlace } from "../precision.ts";

/** A genome's measured identity with itself can fall this share short. */
const OWN_SHORTFALL = 0.01;
/** Percent identities lie from here to 100, or are 0 for too far. */
const LOWEST_IDENTITY = 50;

/** Makes each cell `top` less itself. Refuses one above `top`, and a diagonal far below. O(n) a row. */
export function fromSimilarities<Result>(
  { part, size, labels }: Outline,
  top: number,
  next: RowSink<Result>,
): RowSink<Result> {
  // 100 - 99.9 must be 0.1, or a threshold of 0.1 would miss it.
  const scale = 10 ** Math.min(22, Math.max(0, -lastPlace(top)));
  let leaf = 0;
  return {
    add(row) {
      const { cells, line } = row;
      const refuse = (k: number, wanted: string): never => {
        const place = cellName(
          leaf,
          k,
          labels && k < labels.length ? labels : undefined,
        );
        throw unexpected(
          `${place} = ${cells[k]}`,
          `${wanted} under ${option("similarity", String(top))}`,
          line,
        );
      };
      if (cells[leaf] < (1 - OWN_SHORTFALL) * top) {
        refuse(leaf, `${top} on the diagonal`);
      }
      const [first, end] = columnsOf({ part, diagonal: true }, leaf, size);
      for (let k = first; k < end; k++) {
        const distance = Math.round((top - cells[k]) * scale) / scale + 0;
        if (distance < 0) refuse(k, `no more than ${top}`);
        cells[k] = distance;
      }
      cells[leaf++] = 0;
      row.isWhole &&= Number.isInteger(top);
      next.add(row);
    },
    finish: () => next.finish(),
  };
}

/** Gives a note if, with no diagonal to tell, every cell could be a percent identity. */
export function watchedForIdentities<Result>(
  { part, size }: Outline,
  note: Note,
  next: RowSink<Result>,
): RowSink<Result> {
  let [leaf, highest] = [0, 0];
  let isPossible = true;
  const report = (): void => {
    if (!isPossible || highest === 0) return;
    note(
      `every cell is 0 or from ${LOWEST_IDENTITY} to 100, as percent identities are, but they ` +
        `were taken for distances; ${
          option("similarity", "100")
        } reads identities`,
    );
  };
  return {
    add(row) {
      const { cells } = row;
      isPossible &&= Number.isNaN(cells[leaf]);
      const [first, end] = columnsOf({ part, diagonal: false }, leaf++, size);
      for (let k = first; isPossible && k < end; k++) {
        isPossible =
          !(cells[k] > 100 || (cells[k] !== 0 && cells[k] < LOWEST_IDENTITY));
        if (cells[k] > highest) highest = cells[k];
      }
      try {
        next.add(row);
      } catch (refusal) {
        report();
        throw refusal;
      }
    },
    finish() {
      report();
      return next.finish();
    },
  };
}
