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

/** What is wrong with the cell, as the end of a sentence; and the lines after it. */
interface Explanation {
  readonly reason: string;
  readonly details: readonly string[];
}

/**
 * The error for a miss. The outline's labels, if any, must reach the miss's row
 * and column.
 */
export function refusal(
  miss: ExaminedMiss,
  outline: Outline,
  tolerance: number,
): InputError {
  const lines = new RefusalWriter(miss, outline, tolerance).lines();
  return new InputError(lines.join("\n"), miss.line);
}

class RefusalWriter {
  readonly #miss: ExaminedMiss;
  readonly #outline: Outline;
  readonly #tolerance: number;
  /** The cells that the message quotes. */
  readonly #quoted: readonly number[];
  /** Rounds off the stray last digits that sums of decimals have. */
  readonly #show: (value: number) => number;

  constructor(miss: ExaminedMiss, outline: Outline, tolerance: number) {
    this.#miss = miss;
    this.#outline = outline;
    this.#tolerance = tolerance;
    this.#quoted = miss.witness?.between.flat() ?? [miss.found];
    this.#show = rounding(Math.max(...this.#quoted));
  }

  lines(): string[] {
    const { row, column, found, amount } = this.#miss;
    const { reason, details } = this.#explanation();
    const shown = this.#quoted.map(this.#show);
    return [
      `found ${this.#name(row, column)} = ${this.#show(found)}, ${reason}.`,
      ...details,
      ...remarksOnSimilarity(this.#outline),
      ...adviceOnRounding(amount, shown, this.#tolerance),
      `For measured distances, ${option("method", "nj")} estimates a tree ` +
      "and says how well it fits.",
    ];
  }

  #explanation(): Explanation {
    const { witness } = this.#miss;
    if (witness === undefined) return this.#noProof();
    if (witness.leaves.length === 2) return this.#asymmetry();
    if (witness.leaves.length === 3) return this.#triangle(witness);
    return this.#quartet(witness);
  }

  #noProof(): Explanation {
    const miss = Number(this.#miss.amount.toPrecision(3));
    return {
      reason: `which puts this pass's tree up to ${miss} off the cells so far`,
      details: [
        `This pass found no tree${this.#within()}, but that does not prove ` +
        "that there is none.",
      ],
    };
  }

  #asymmetry(): Explanation {
    const { row, column, required } = this.#miss;
    const mirror = this.#name(column, row);
    const value = this.#show(required);
    const conflict = this.#tolerance > 0
      ? `${mirror} = ${value}`
      : `the cells before it require ${value}, as in ${mirror}`;
    return {
      reason: `but ${conflict}: the matrix is not symmetric`,
      details: [HALVES_ADVICE],
    };
  }

  #triangle(witness: Witness): Explanation {
    const { leaves, between } = witness;
    const [longest, second, third] = SIDES[longestSideOf(witness)];
    const [a, b] = longest;
    // The cell that missed is the one side that does not end at the root.
    const isCellTooLong = !longest.includes(ROOT);
    const [, rowDepth, columnDepth] = between[ROOT];
    const excused = 3 * this.#tolerance;
    const bound = isCellTooLong
      ? `at most ${this.#show(rowDepth + columnDepth + excused)}`
      : `at least ${this.#show(Math.abs(rowDepth - columnDepth) - excused)}`;
    const fault = "they break the triangle inequality " +
      `by ${this.#show(breach(witness))}`;
    return {
      reason: `but the cells before it require ${bound}`,
      details: [
        this.#verdict(witness, fault),
        `  ${this.#name(leaves[a], leaves[b])} = ${this.#show(between[a][b])}`,
        this.#sum(witness, second, third),
      ],
    };
  }

  #quartet(witness: Witness): Explanation {
    const fault = "the two largest of these sums must be equal, and " +
      `miss by ${this.#show(breach(witness))}`;
    return {
      reason: this.#tolerance > 0
        ? "which is too far from the other cells so far"
        : this.#requirementIn(witness),
      details: [
        this.#verdict(witness, fault),
        ...PAIRINGS.map(([one, other]) => this.#sum(witness, one, other)),
      ],
    };
  }

  /**
   * What a quartet's other cells require of the one that missed. The sum that holds
   * it must equal the larger of the other two. If those tie, it may also be less.
   */
  #requirementIn({ between: d }: Witness): string {
    const [one, other, withMiss] = PAIRINGS.map(([[a, b], [x, y]]) =>
      this.#show(d[a][b] + d[x][y])
    );
    // If its sum is the smallest, the fault is likelier in one of the other two.
    if (withMiss < Math.min(one, other)) {
      return "which conflicts with the other cells so far";
    }
    const value = this.#show(Math.max(one, other) - d[ROOT][FOURTH]);
    const bound = one === other ? `at most ${value}` : value;
    return `but the other cells so far require ${bound}`;
  }

  #verdict(witness: Witness, fault: string): string {
    const { leaves } = witness;
    const names = leaves.toSorted((a, b) => a - b)
      .map((leaf) => sampleName(leaf, this.#outline.labels));
    const excused = this.#tolerance > 0
      ? ` The tolerance on ${leaves.length} cells excuses only ` +
        `${this.#show(leaves.length * this.#tolerance)}.`
      : "";
    return `No tree fits countries ${listed(names)}${this.#within()}: ` +
      `${fault}.${excused}`;
  }

  #sum({ leaves, between }: Witness, [a, b]: Cell, [c, d]: Cell): string {
    const [x, y] = [between[a][b], between[c][d]];
    return `  ${this.#name(leaves[a], leaves[b])} + ` +
      `${this.#name(leaves[c], leaves[d])} = ` +
      `${this.#show(x)} + ${this.#show(y)} = ${this.#show(x + y)}`;
  }

  #within(): string {
    return this.#tolerance > 0 ? ` within ${this.#tolerance}` : "";
  }

  #name(row: number, column: number): string {
    return cellName(row, column, this.#outline.labels);
  }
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
