/**
 * Writes the message that refuses a matrix: the cell, what is wrong with it, and
 * what to try next. With a witness, it gives a proof that can be checked by hand:
 *
 *     found d(2,3) = 9, but the cells before it require at most 7.
 *     No tree fits countries 1, 2 and 3: they break the triangle inequality by 2.
 *       d(2,3) = 9
 *       d(1,2) + d(1,3) = 3 + 4 = 7
 *
 * A message calls the leaves countries, as island's programming contest does,
 * and counts them from 1. Without a witness, it says that nothing was proved.
 * Either way, a miss that looks like rounding also gets a tolerance to try.
 */

import { InputError } from "../../input_error.ts";
import { option } from "../../options.ts";
import { listed } from "../../wording.ts";
import { sampleName } from "../island.ts";
import {
  cellName,
  HALVES_ADVICE,
  type Outline,
  remarksOnSimilarity,
} from "../matrix.ts";
import { rounding } from "../precision.ts";
import { breach, type ExaminedMiss, type Witness } from "./witness.ts";

/**
 * The positions in the `leaves` of a triangle or a quartet: the root, the row and
 * the column of the cell that missed, and an earlier leaf.
 */
const [ROOT, ROW, COLUMN, FOURTH] = [0, 1, 2, 3];

/** A cell of a witness, as two such positions, in the order that a message names them. */
type Cell = readonly [number, number];

/** The three ways to pair four leaves. The last holds the cell that missed. */
const PAIRINGS: readonly (readonly [Cell, Cell])[] = [
  [[ROOT, ROW], [FOURTH, COLUMN]],
  [[ROOT, COLUMN], [ROW, FOURTH]],
  [[ROOT, FOURTH], [ROW, COLUMN]],
];

/** Each side of a triangle, and then the two others. */
const SIDES: readonly (readonly [Cell, Cell, Cell])[] = [
  [[ROOT, ROW], [ROOT, COLUMN], [ROW, COLUMN]],
  [[ROOT, COLUMN], [ROOT, ROW], [ROW, COLUMN]],
  [[ROW, COLUMN], [ROOT, ROW], [ROOT, COLUMN]],
];

/** How one message writes its parts. */
interface Wording {
  readonly labels?: readonly string[];
  readonly tolerance: number;
  /** Such as " within 0.01", or nothing with no tolerance. */
  readonly within: string;
  /** Rounds off the stray last digits that sums of decimals have. */
  readonly show: (value: number) => number;
}

/** What is wrong with the cell, as the end of a sentence; and the lines after it. */
type Explanation = readonly [reason: string, ...details: string[]];

/** The error for a miss. Any labels must reach the miss's row and column. */
export function refusal(
  miss: ExaminedMiss,
  outline: Outline,
  tolerance: number,
): InputError {
  const { row, column, found, amount, witness, line } = miss;
  const { labels } = outline;
  const quoted = witness?.between.flat() ?? [found];
  const show = rounding(Math.max(...quoted));
  const within = tolerance > 0 ? ` within ${tolerance}` : "";
  const wording = { labels, tolerance, within, show };
  const [reason, ...details] = explain(miss, wording);
  const lines = [
    `found ${cellName(row, column, labels)} = ${show(found)}, ${reason}.`,
    ...details,
    ...remarksOnSimilarity(outline),
    ...adviceOnRounding(amount, quoted.map(show), tolerance),
    `For measured distances, ${option("method", "nj")} estimates a tree ` +
    "and says how well it fits.",
  ];
  return new InputError(lines.join("\n"), line);
}

function explain(miss: ExaminedMiss, wording: Wording): Explanation {
  const { row, column, required, amount, witness } = miss;
  const { labels, tolerance, within, show } = wording;
  if (witness === undefined) {
    const off = Number(amount.toPrecision(3));
    return [
      `which puts this pass's tree up to ${off} off the cells so far`,
      `This pass found no tree${within}, but that does not prove that there is none.`,
    ];
  }
  if (witness.leaves.length === 3) return explainTriangle(witness, wording);
  if (witness.leaves.length === 4) return explainQuartet(witness, wording);
  const mirror = cellName(column, row, labels);
  const conflict = tolerance > 0
    ? `${mirror} = ${show(required)}`
    : `the cells before it require ${show(required)}, as in ${mirror}`;
  return [`but ${conflict}: the matrix is not symmetric`, HALVES_ADVICE];
}

function explainTriangle(witness: Witness, wording: Wording): Explanation {
  const { show, tolerance } = wording;
  const [longest, ...others] = SIDES[longestSideOf(witness)];
  // The cell that missed is the one side that does not end at the root.
  const isCellTooLong = !longest.includes(ROOT);
  const [, rowDepth, columnDepth] = witness.between[ROOT];
  const bound = isCellTooLong
    ? `at most ${show(rowDepth + columnDepth + 3 * tolerance)}`
    : `at least ${show(Math.abs(rowDepth - columnDepth) - 3 * tolerance)}`;
  return [
    `but the cells before it require ${bound}`,
    verdict("they break the triangle inequality", witness, wording),
    sumOf([longest], witness, wording),
    sumOf(others, witness, wording),
  ];
}

function explainQuartet(witness: Witness, wording: Wording): Explanation {
  const fault = "the two largest of these sums must be equal, and miss";
  return [
    wording.tolerance > 0
      ? "which is too far from the other cells so far"
      : requirementIn(witness, wording),
    verdict(fault, witness, wording),
    ...PAIRINGS.map((cells) => sumOf(cells, witness, wording)),
  ];
}

/**
 * What a quartet's other cells require of the one that missed. The sum that holds
 * it must equal the larger of the other two. If those tie, it may also be less.
 */
function requirementIn({ between: d }: Witness, { show }: Wording): string {
  const [one, other, withMiss] = PAIRINGS.map(([[a, b], [x, y]]) =>
    show(d[a][b] + d[x][y])
  );
  // If its sum is the smallest, the fault is likelier in one of the other two.
  if (withMiss < Math.min(one, other)) {
    return "which conflicts with the other cells so far";
  }
  const value = show(Math.max(one, other) - d[ROOT][FOURTH]);
  const bound = one === other ? `at most ${value}` : value;
  return `but the other cells so far require ${bound}`;
}

function verdict(fault: string, witness: Witness, wording: Wording): string {
  const { labels, tolerance, within, show } = wording;
  const names = witness.leaves.toSorted((a, b) => a - b)
    .map((leaf) => sampleName(leaf, labels));
  const excused = tolerance > 0
    ? ` The tolerance on ${names.length} cells excuses only ` +
      `${show(names.length * tolerance)}.`
    : "";
  return `No tree fits countries ${listed(names)}${within}: ${fault} by ` +
    `${show(breach(witness))}.${excused}`;
}

/** A line such as "d(1,2) + d(1,3) = 3 + 4 = 7", or for one cell "d(2,3) = 9". */
function sumOf(
  cells: readonly Cell[],
  { leaves, between }: Witness,
  { labels, show }: Wording,
): string {
  const names = cells.map(([a, b]) => cellName(leaves[a], leaves[b], labels));
  const values = cells.map(([a, b]) => between[a][b]);
  const total = cells.length > 1 ? ` = ${show(values[0] + values[1])}` : "";
  return `  ${names.join(" + ")} = ${values.map(show).join(" + ")}${total}`;
}

/** The place in `SIDES` of the side that most exceeds the other two. */
function longestSideOf({ between }: Witness): number {
  const excesses = SIDES.map((sides) => {
    const [side, second, third] = sides.map(([a, b]) => between[a][b]);
    return side - second - third;
  });
  return excesses.indexOf(Math.max(...excesses));
}

/** A miss looks like rounding if it is at most this many units of rounding. */
const MOST_ROUNDING_UNITS = 6;
/** It must also be this many times smaller than the largest cell quoted. */
const LEAST_CELL_TO_MISS = 50;
/** Cells may have been single precision, so a unit is at least this share of the largest. */
const FINEST_UNIT = 1e-6;
/** Later rows may miss by more, so the advice is at least this many times the miss. */
const HEADROOM = 5;

/**
 * A line with a tolerance to try, if the miss looks like rounding. Cells such as
 * 0.123 and 0.457 seem rounded to a unit of 0.001. A miss of 0.002 is only two such
 * units, so the advice is a tolerance of 1e-2.
 */
function adviceOnRounding(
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
