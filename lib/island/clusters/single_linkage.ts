/**
 * Single linkage: two samples are in one cluster if a chain of short distances
 * links them. Each threshold has a union-find structure, in which each short
 * distance merges two sets. So the distances may come in any order, and none
 * need be kept. A set is represented by its first sample.
 */

import { range } from "../../arrays.ts";
import { type Clusters, numberedBySize } from "./clustering.ts";

/** The samples 0 to `size - 1`, in O(n) memory for each threshold. */
export class SingleLinkage {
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

  /** The clusters so far, for each threshold in the order given. O(n log n) for each. */
  clusters(): Clusters[] {
    return this.#earlier.map((earlier) =>
      numberedBySize(earlier.map((_, sample) => firstOfSet(earlier, sample)))
    );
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
