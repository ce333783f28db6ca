/**
 * Watches for cells that are not on the scale that the options say. Each of these
 * would give a wrong result that looks right:
 *
 * - similarities taken for distances, which joins the farthest pair first;
 * - shares taken for percentages, which leaves every sample alone;
 * - a threshold meant as a similarity, such as 95 for 5, which links them all.
 *
 * The cells may only raise a doubt. They never choose the scale.
 */

import { type OptionError, wrongOption } from "../../input_error.ts";
import { option } from "../../options.ts";
import { quote } from "../../wording.ts";
import {
  type Cell,
  cellAt,
  cellName,
  diagonalOf,
  type Outline,
  type Row,
  spanOf,
} from "../matrix.ts";
import type { MethodOptions } from "../method_options.ts";
import { rounding } from "../precision.ts";

/** Percent identities lie from here to 100, or are 0 for too far. */
const LOWEST_IDENTITY = 50;
/** A genome's measured identity with itself can fall this share short. */
const DIAGONAL_SHORTFALL = 0.01;
/** A computed similarity can pass its top by this share, in its last bits. */
const LAST_BITS = 1e-13;
/** The highest similarity among shares, and among percentages. */
const USUAL_TOPS = [1, 100];

/** What the cells show, and an answer for each thing that they could mean. */
export interface Doubt {
  readonly finding: string;
  readonly line?: number;
  readonly answers: readonly Answer[];
}

/** The options to change, and the words that lead to them. */
export interface Answer {
  readonly condition: string;
  readonly changes: Pick<MethodOptions, "similarity" | "clusters" | "missing">;
}

/** Whether the cell could be a percent identity of two samples that are related. */
export function isLikeIdentity(cell: number): boolean {
  return cell >= LOWEST_IDENTITY && cell <= 100;
}

/** Whether the cell could be a sample's similarity with itself. */
export function isSelfSimilarity(cell: number, top: number): boolean {
  return cell >= (1 - DIAGONAL_SHORTFALL) * top && isWithin(cell, top);
}

/** Searches rows only until a cell ends the doubt, as the first one usually does. */
export class ScaleWatch {
  /** The first 0 off the diagonal. Among percent identities it is a missing cell. */
  firstZero: Cell | undefined;
  readonly #outline: Outline;
  readonly #options: MethodOptions;
  readonly #thresholds: readonly number[];
  /** The lowest cell but 0, which often stands for no result. */
  #lowest: number = Infinity;
  #highest: number = -Infinity;
  /** Whether every cell is 0 or like an identity, with no diagonal to tell by. */
  #mayBeIdentities: boolean = true;
  /** The first cell on the diagonal that is about 1 or 100. */
  #selfSimilarity: Cell | undefined;

  constructor(outline: Outline, options: MethodOptions) {
    this.#outline = outline;
    this.#options = options;
    this.#thresholds = [options.clusters ?? []].flat();
  }

  add(row: Row): void {
    const { cells } = row;
    const diagonal = diagonalOf(row);
    if (!Number.isNaN(cells[diagonal])) {
      this.#mayBeIdentities = false;
      if (USUAL_TOPS.some((top) => isSelfSimilarity(cells[diagonal], top))) {
        this.#selfSimilarity ??= cellAt(row, diagonal);
      }
    }
    if (!this.mayDoubt()) return;
    const [first, end] = spanOf(this.#outline.part, row);
    for (let at = first; at < end; at++) {
      const cell = cells[at];
      if (Number.isNaN(cell)) continue;
      if (cell > this.#highest) this.#highest = cell;
      if (cell === 0) {
        if (at !== diagonal) this.firstZero ??= cellAt(row, at);
        continue;
      }
      if (cell < this.#lowest) this.#lowest = cell;
      this.#mayBeIdentities &&= isLikeIdentity(cell);
    }
  }

  /** Whether no cell so far has ended the doubt. */
  mayDoubt(): boolean {
    const { similarity } = this.#options;
    const { measure } = this.#outline;
    if (similarity === "none") return false;
    if (similarity !== undefined) {
      return this.#mayBeShares() ||
        this.#thresholds.some((one) => this.#linksAll(one, similarity));
    }
    if (measure) return measure.kind === "similarity";
    if (this.#selfSimilarity === undefined) return this.#mayBeIdentities;
    return isWithin(this.#highest, topFor(this.#selfSimilarity.value));
  }

  /** The doubt that is left after the last row. Refuses a threshold that is off the scale. */
  doubt(): Doubt | undefined {
    if (!this.mayDoubt()) return;
    const { similarity } = this.#options;
    if (typeof similarity !== "number") return this.#doubtOfDistances();
    // With every cell missing, there is nothing to tell by.
    if (this.#highest === -Infinity) return;
    return this.#mayBeShares()
      ? this.#doubtOfPercentages()
      : this.#doubtOfThreshold(similarity);
  }

  #doubtOfDistances(): Doubt | undefined {
    const { measure, labels } = this.#outline;
    const similarities: Answer = {
      condition: "If the cells are similarities",
      changes: this.#changesFor(topFor(this.#highest)),
    };
    if (this.#selfSimilarity) {
      const { index, value, line } = this.#selfSimilarity;
      const finding = `found ${cellName(index, index, labels)} = ${value}, ` +
        "but the diagonal must be 0 among distances.";
      return { finding, line, answers: [similarities] };
    }
    if (!measure && this.#highest < LOWEST_IDENTITY) return;
    const finding = measure
      ? `found ${quote(measure.name)}, which is a similarity, wanted distances.`
      : "these may be no distances: every cell is 0 or from " +
        `${LOWEST_IDENTITY} to 100, as percent identities are.`;
    const distances: Answer = {
      condition: "If they are distances",
      changes: { similarity: "none" },
    };
    return { finding, answers: [similarities, distances] };
  }

  #doubtOfPercentages(): Doubt {
    const flag = option("similarity", "100");
    return {
      finding: `no cell is above 1, but ${flag} is for percentages.`,
      answers: [{ condition: "For shares", changes: this.#changesFor(1) }],
    };
  }

  #doubtOfThreshold(top: number): Doubt {
    const thresholds = this.#thresholds;
    const highest = Math.max(...thresholds);
    if (highest >= top && this.#lowest >= 0) throw offTheScale(highest, top);
    const meantAsDistances = thresholds.map((one) =>
      this.#linksAll(one, top) ? this.#largestDistance(top) : one
    );
    const linked = rounding(top)(top - highest);
    return {
      finding: `a threshold is a distance, so ${highest} links similarities ` +
        `from ${linked} up, which is every one in the file but 0.`,
      answers: [{
        condition: `To link those from ${highest} up`,
        changes: { clusters: this.#asDistances(thresholds, top) },
      }, {
        condition: "To link them all",
        changes: { clusters: [...new Set(meantAsDistances)] },
      }],
    };
  }

  /** The options for similarities up to `top`, with the thresholds and the fill on that scale. */
  #changesFor(top: number): Answer["changes"] {
    const { similarity, missing } = this.#options;
    const given = this.#thresholds;
    const arePercentages = top === 1 && this.#lowest >= 0 &&
      (similarity === 100 || given.some((one) => one >= 1));
    const rescaled = (value: number): number =>
      arePercentages ? rounding(top)(value / 100) : value;
    const clusters = this.#asDistances(given.map(rescaled), top);
    const isChanged = String(clusters) !== String(given);
    return {
      similarity: top,
      ...isChanged && { clusters },
      ...arePercentages && typeof missing === "number" &&
        { missing: rescaled(missing) },
    };
  }

  /** The thresholds, with the distance in place of each that would link all the cells. */
  #asDistances(thresholds: readonly number[], top: number): number[] {
    const distances = thresholds.map((one) =>
      one <= top && this.#linksAll(one, top) ? rounding(top)(top - one) : one
    );
    return [...new Set(distances)];
  }

  #mayBeShares(): boolean {
    return this.#options.similarity === 100 && isWithin(this.#highest, 1);
  }

  /** Whether a threshold lies in the upper half of the scale, and past every cell's distance. */
  #linksAll(threshold: number, top: number): boolean {
    if (threshold <= top / 2) return false;
    if (threshold >= top && this.#lowest >= 0) return true;
    return threshold > this.#largestDistance(top);
  }

  #largestDistance(top: number): number {
    // A 0 that is not missing links nothing under single linkage, but counts in a mean.
    const countsZero = this.firstZero && top !== 100 &&
      this.#options.linkage === "average";
    const lowest = Math.min(this.#lowest, countsZero ? 0 : top);
    return rounding(top)(top - lowest);
  }
}

function isWithin(cell: number, top: number): boolean {
  return cell <= top * (1 + LAST_BITS);
}

/** The highest similarity of the scale that holds this cell. */
function topFor(cell: number): number {
  return USUAL_TOPS.find((top) => isWithin(cell, top)) ?? cell;
}

/** The refusal of a threshold that links every pair that the scale allows. */
export function offTheScale(threshold: number, top: number): OptionError {
  return wrongOption(
    "clusters",
    String(threshold),
    `a distance below ${top}, as that one links every pair under ` +
      option("similarity", String(top)),
  );
}
