/**
 * Single linkage: two samples are in one cluster if a chain of short distances
 * links them. Each threshold has a union-find structure, in which each short
 * distance merges two sets. So the distances may come in any order, and none
 * need be kept. A set is represented by its first sample.
 *
 * With no cell kept, a square's halves cannot be compared cell by cell. Each half
 * gets sets of its own, and the halves agree enough if those end up the same.
 */

import { range } from "../../arrays.ts";
import { InputError } from "../../input_error.ts";
import { DiagonalCheck } from "../diagonal.ts";
import { sampleName } from "../island.ts";
import {
  columnAt,
  diagonalOf,
  HALVES_ADVICE,
  type Outline,
  type Row,
  type RowSink,
  spanOf,
} from "../matrix.ts";
import { type Clusters, numberedBySize, reachOf } from "./clustering.ts";

/** Gives the clusters at each threshold, from whole or sparse rows, in O(n) memory for each. */
export class SingleLinker implements RowSink<Clusters[]> {
  readonly #outline: Outline;
  readonly #thresholds: readonly number[];
  readonly #lower: LinkedSets;
  readonly #upper: LinkedSets;
  readonly #diagonal: DiagonalCheck;
  /** The largest distance so far. The diagonal may be off 0 in proportion to it. */
  #largest: number = 0;

  constructor(outline: Outline, thresholds: readonly number[]) {
    this.#outline = outline;
    this.#thresholds = thresholds;
    this.#lower = new LinkedSets(outline.size, thresholds);
    this.#upper = outline.part === "square"
      ? new LinkedSets(outline.size, thresholds)
      : this.#lower;
    this.#diagonal = new DiagonalCheck(outline);
  }

  add(row: Row): void {
    const [first, end] = spanOf(this.#outline.part, row);
    const diagonal = diagonalOf(row);
    this.#link(this.#lower, row, first, diagonal);
    this.#link(this.#upper, row, diagonal + 1, end);
    this.#diagonal.add(row);
  }

  /** Refuses a diagonal that is not 0, and asks which half counts if they disagree. */
  finish(): Clusters[] {
    this.#diagonal.finish(this.#largest);
    return this.#thresholds.map((threshold, at) => {
      const firsts = this.#lower.firstsAt(at);
      if (this.#upper !== this.#lower) {
        this.#requireAgreement(firsts, this.#upper.firstsAt(at), threshold);
      }
      return numberedBySize(firsts);
    });
  }

  #link(sets: LinkedSets, row: Row, from: number, to: number): void {
    const { index, cells } = row;
    const { reach } = sets;
    let largest = this.#largest;
    for (let at = from; at < to; at++) {
      const distance = cells[at];
      if (distance > largest) largest = distance;
      if (distance <= reach) sets.link(index, columnAt(row, at), distance);
    }
    this.#largest = largest;
  }

  #requireAgreement(
    lower: Int32Array,
    upper: Int32Array,
    threshold: number,
  ): void {
    const sample = lower.findIndex((first, at) => first !== upper[at]);
    if (sample < 0) return;
    // The earlier of its two first samples is in its set in one half only.
    const other = Math.min(lower[sample], upper[sample]);
    const [a, b] = [other, sample]
      .map((one) => sampleName(one, this.#outline.labels));
    const [linked, parted] = other === lower[sample]
      ? ["below", "above"]
      : ["above", "below"];
    throw new InputError(
      `the square's halves give different clusters ` +
        `${reachOf("single", threshold)}: ${a} and ${b} share one by the ` +
        `cells ${linked} the diagonal, but not by those ${parted}.\n` +
        HALVES_ADVICE,
    );
  }
}

/** The samples 0 to `size - 1` in sets, for each threshold. */
class LinkedSets {
  /** The largest threshold. A longer distance links nothing. */
  readonly reach: number;
  readonly #thresholds: readonly number[];
  /** By threshold and sample: an earlier sample of its set, or itself if it is the first. */
  readonly #earlier: readonly Int32Array[];

  constructor(size: number, thresholds: readonly number[]) {
    this.reach = thresholds.reduce((a, b) => Math.max(a, b));
    this.#thresholds = thresholds;
    this.#earlier = thresholds.map(() => range(0, size));
  }

  /** Takes the distance between two samples. Amortised O(log n) for each threshold. */
  link(a: number, b: number, distance: number): void {
    for (let at = 0; at < this.#thresholds.length; at++) {
      if (distance <= this.#thresholds[at]) merge(this.#earlier[at], a, b);
    }
  }

  /** By sample: the first of its set, under the threshold at this place. */
  firstsAt(at: number): Int32Array {
    const earlier = this.#earlier[at];
    return earlier.map((_, sample) => firstOfSet(earlier, sample));
  }
}

function merge(earlier: Int32Array, a: number, b: number): void {
  // In a large cluster, most pairs already point to the same sample.
  if (earlier[a] === earlier[b]) return;
  const firstOfA = firstOfSet(earlier, a);
  const firstOfB = firstOfSet(earlier, b);
  earlier[Math.max(firstOfA, firstOfB)] = Math.min(firstOfA, firstOfB);
}

function firstOfSet(earlier: Int32Array, sample: number): number {
  while (earlier[sample] !== sample) {
    // Skipping a link halves the way for the next search.
    earlier[sample] = earlier[earlier[sample]];
    sample = earlier[sample];
  }
  return sample;
}
