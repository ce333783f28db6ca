/**
 * Tells whether a refused miss looks like rounding, and so which tolerance to try.
 * Cells such as 0.123 and 0.457 seem rounded to a unit of 0.001. A miss of 0.002 is
 * only two such units, so the advice is a tolerance of 1e-2.
 */
import { option } from "../../options.ts";

/** A miss looks like rounding if it is at most this many units of rounding. */
const MOST_ROUNDING_UNITS = 6;
/** It must also be this many times smaller than the largest cell quoted. */
const LEAST_CELL_TO_MISS = 50;
/** Cells may have been single precision, so a unit is at least this share of the largest. */
const FINEST_UNIT = 1e-6;
/** Later rows may miss by more, so the advice is at least this many times the miss. */
const HEADROOM = 5;

/**
 * A line with a tolerance to try, if the miss is small and only a few last digits of
 * `cells` wide. Otherwise no line. `cells` must not be empty. O(cells).
 */
export function adviceOnRounding(
  miss: number,
  cells: readonly number[],
  tolerance: number,
): string[] {
  // Whole numbers are counts, which nobody has rounded.
  if (cells.every(Number.isInteger)) return [];
  const largest = Math.max(...cells);
  const unit = Math.max(roundingUnit(cells), FINEST_UNIT * largest);
  const isFewUnits = miss <= MOST_ROUNDING_UNITS * Math.max(unit, tolerance);
  if (!isFewUnits || miss > largest / LEAST_CELL_TO_MISS) return [];
  const exponent = Math.ceil(Math.log10(HEADROOM * Math.max(miss, unit)));
  const enough = `1e${exponent}`;
  return [`That looks like rounding: try ${option("tolerance", enough)}.`];
}

/**
 * The unit to which cells seem to be rounded. 0.125 has three significant digits,
 * so beside it 2.5 is taken for 2.50, and the unit is 0.01.
 */
function roundingUnit(cells: readonly number[]): number {
  const digits = cells.map((cell) =>
    cell.toExponential().replace(/\.|e.*/g, "").length
  );
  const leading = Math.floor(Math.log10(Math.max(...cells)));
  return Math.min(1, 10 ** (leading + 1 - Math.max(...digits)));
}
