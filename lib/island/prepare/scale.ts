/**
 * Watches for cells that are not on the scale that the options say. Each of these
 * would give a wrong result that looks right:
 *
 * - similarities taken for distances, which joins the farthest pair first;
 * - shares taken for percentages, which leaves every sample alone;
 * - a threshold as wide as the scale, such as 5 among shares, which links them all.
 *
 * The cells may only raise a doubt. They never choose the scale.
 */

import { wrongOption } from "../../input_error.ts";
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
import type { Settings } from "../method_options.ts";
import { rounding } from "../precision.ts";

/** Percent identities lie from here to 100, or are 0 for too far. */
const LOWEST_IDENTITY = 50;
/** A genome's measured identity with itself can fall this share short. */
const DIAGONAL_SHORTFALL = 0.01;
/** A computed similarity can pass its top by this share, in its last bits. */
const LAST_BITS = 1e-13;
/** The highest similarity among shares, and among percentages. */
export const USUAL_TOPS = [1, 100];

/** What the cells show, and an answer for each thing that they could mean. */
export interface Doubt {
  readonly finding: string;
  readonly line?: number;
  /** By the words that lead to each, such as "If they are distances". The one for similarities is first. */
  readonly answers: Readonly<Record<string, Answer>>;
}

/** The options to change. */
export interface Answer {
  readonly similarity: number | "none";
  readonly clusters?: readonly number[];
  readonly missing?: number;
}

/** Whether the cell could be a percent identity of two samples that are related. */
export function isLikeIdentity(cell: number): boolean {
  return cell >= LOWEST_IDENTITY && cell <= 100;
}

/** Whether the cell could be a sample's similarity with itself. */
export function isSelfSimilarity(cell: number, top: number): boolean {
  return cell >= (1 - DIAGONAL_SHORTFALL) * top && isWithin(cell, top);
}

/** For a run that stops anyway: what to give if a threshold such as 95 was meant as a similarity. */
export function hintsOnThreshold({ thresholds, top }: Settings): string[] {
  const reach = Math.max(...thresholds);
  if (top === undefined || reach <= top / 2 || reach >= top) return [];
  const flag = option("clusters", String(rounding(top)(top - reach)));
  return [`For similarities from ${reach} up, give ${flag}`];
}

/** Searches rows only until a cell ends the doubt, as the first one usually does. */
export class ScaleWatch {
  /** The first 0 off the diagonal. Among percent identities it is a missing cell. */
  firstZero: Cell | undefined;
  readonly #outline: Outline;
  readonly #settings: Settings;
  /** The lowest cell but 0, which often stands for no result. */
  #lowest: number = Infinity;
  #highest: number = -Infinity;
  /** Whether every cell is 0 or like an identity, with no diagonal to tell by. */
  #mayBeIdentities: boolean = true;
  /** The first cell on the diagonal that is about 1 or 100. */
  #selfSimilarity: Cell | undefined;

  constructor(outline: Outline, settings: Settings) {
    this.#outline = outline;
    this.#settings = settings;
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

  /**
   * Whether the cells so far leave a doubt open. Where the options say that they are
   * similarities, that is a slip of unit. Otherwise it is that they may be similarities
   * after all: by their heading, by their diagonal, or failing both by their range.
   */
  mayDoubt(): boolean {
    const { similarity, top } = this.#settings;
    const { measure } = this.#outline;
    if (similarity === "none") return false;
    if (top !== undefined) {
      return this.#mayBeShares() || this.#linksAll(top) ||
        this.#linksAllIdentities();
    }
    if (measure) return measure.kind === "similarity";
    if (this.#selfSimilarity === undefined) return this.#mayBeIdentities;
    return isWithin(this.#highest, topFor(this.#selfSimilarity.value));
  }

  /** The doubt that is left after the last row. Refuses a threshold as wide as the scale. */
  doubt(): Doubt | undefined {
    if (!this.mayDoubt()) return;
    const { top, thresholds } = this.#settings;
    if (top === undefined) return this.#doubtOfDistances();
    const flag = option("similarity", String(top));
    // With every cell missing, there is nothing to tell by.
    if (this.#mayBeShares() && this.#highest > -Infinity) {
      const finding = `no cell is above 1, but ${flag} is for percentages.`;
      return { finding, answers: { "For shares": this.#answerFor(1) } };
    }
    if (!this.#linksAll(top)) {
      if (!this.#linksAllIdentities()) return;
      const finding = `a distance of ${Math.min(...thresholds)} spans every ` +
        `identity here, as none is below ${LOWEST_IDENTITY}.`;
      const answers = { "If a similarity was meant": this.#answerFor(top) };
      return { finding, answers };
    }
    const wanted =
      `a distance below ${this.#widthOf(top)}, as that one links ` +
      `every pair under ${flag}`;
    throw wrongOption("clusters", String(Math.max(...thresholds)), wanted);
  }

  #doubtOfDistances(): Doubt | undefined {
    const { measure, labels } = this.#outline;
    const answers: Record<string, Answer> = {
      "If the cells are similarities": this.#answerFor(topFor(this.#highest)),
    };
    if (this.#selfSimilarity) {
      const { index, value, line } = this.#selfSimilarity;
      const finding = `found ${cellName(index, index, labels)} = ${value}, ` +
        "but the diagonal must be 0 among distances.";
      return { finding, line, answers };
    }
    if (!measure && this.#highest < LOWEST_IDENTITY) return;
    const finding = measure
      ? `found ${quote(measure.name)}, which is a similarity, wanted distances.`
      : "these may be no distances: every cell is 0 or from " +
        `${LOWEST_IDENTITY} to 100, as percent identities are.`;
    answers["If they are distances"] = { similarity: "none" };
    return { finding, answers };
  }

  /** The options for similarities up to `top`, with the thresholds and the fill on that scale. */
  #answerFor(top: number): Answer {
    const { similarity, missing, thresholds } = this.#settings;
    const round = rounding(top);
    // Among shares, a threshold of 5 was meant as 5%.
    const gavePercentages = top === 1 && this.#lowest >= 0 &&
      (similarity === 100 || thresholds.some((one) => one >= 1));
    const rescaled = (value: number): number =>
      gavePercentages ? round(value / 100) : value;
    // A threshold such as 95, which is past every cell's distance, was meant as a similarity.
    const farthest = Math.max(
      top / 2,
      round(top - Math.min(this.#lowest, top)),
    );
    const asDistance = (one: number): number =>
      one === top || (one > farthest && one < top) ? round(top - one) : one;
    const clusters = [...new Set(thresholds.map(rescaled).map(asDistance))];
    return {
      similarity: top,
      ...String(clusters) !== String(thresholds) && { clusters },
      ...gavePercentages && typeof missing === "number" &&
        { missing: rescaled(missing) },
    };
  }

  #mayBeShares(): boolean {
    if (this.#settings.top !== 100) return false;
    return isWithin(this.#highest, 1) && this.#lowest >= -1;
  }

  #linksAll(top: number): boolean {
    return this.#settings.thresholds.some((one) => one >= this.#widthOf(top));
  }

  /** Whether each threshold links all percent identities, as 95 does where 5 was meant. */
  #linksAllIdentities(): boolean {
    const { top, thresholds } = this.#settings;
    return top === 100 && this.#lowest >= LOWEST_IDENTITY &&
      thresholds.length > 0 && Math.min(...thresholds) > top - LOWEST_IDENTITY;
  }

  /** The largest distance that the scale allows. A cell below 0 shows that it does not end there. */
  #widthOf(top: number): number {
    if (this.#lowest >= 0) return top;
    const areCorrelations = top === 1 && this.#lowest >= -1;
    return areCorrelations ? 2 : Infinity;
  }
}

function isWithin(cell: number, top: number): boolean {
  return cell <= top * (1 + LAST_BITS);
}

/** The highest similarity of the scale that holds this cell. */
function topFor(cell: number): number {
  return USUAL_TOPS.find((top) => isWithin(cell, top)) ?? cell;
}
