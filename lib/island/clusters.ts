/**
 * Single linkage: samples are in one cluster if a chain of short distances
 * links them. Each row merges sets as it passes, so no matrix is held.
 */

import { range } from "../arrays.ts";
import type { InputError } from "../input_error.ts";
import { LIMITS } from "../limits.ts";
import type { Note } from "../options.ts";
import { plural } from "../wording.ts";
import { DIAGONAL_NOISE } from "./estimate/collector.ts";
import {
  columnsOf,
  diagonalFault,
  type MatrixJob,
  type Outline,
  type Row,
  type RowSink,
} from "./matrix.ts";
import { type MatrixOptions, prepared } from "./prepare/prepare.ts";
import { namesOf } from "./samples.ts";

/** The samples' names, and their clusters. */
export interface Clustering {
  readonly names: readonly string[];
  readonly clusters: readonly number[];
}

/** O(n²) time and O(n) memory. */
export class ClusterFinder implements RowSink<Clustering> {
  readonly #outline: Outline;
  readonly #threshold: number;
  readonly #note: Note;
  /** By sample: an earlier one in its cluster, or itself. */
  readonly #links: Int32Array;
  /** By sample: its row's sum less its column's, which in a symmetric square is 0. */
  readonly #leans: Float64Array;
  #rows: number = 0;
  #largest: number = 0;
  #diagonal: { readonly size: number; readonly error?: InputError } = {
    size: 0,
  };

  /** Links distances of at most `threshold`. */
  constructor(outline: Outline, threshold: number, note: Note) {
    this.#outline = outline;
    this.#threshold = threshold;
    this.#note = note;
    this.#links = range(0, outline.size);
    this.#leans = new Float64Array(outline.size);
  }

  /** Takes the next row. */
  add(row: Row): void {
    const { part, size } = this.#outline;
    const { cells } = row;
    const leaf = this.#rows++;
    const leans = this.#leans;
    if (cells[leaf] > this.#diagonal.size) {
      this.#diagonal = {
        size: cells[leaf],
        error: diagonalFault(this.#outline, leaf, row),
      };
    }
    const [first, end] = columnsOf({ part, diagonal: true }, leaf, size);
    let [sum, largest] = [0, this.#largest];
    for (let k = first; k < end; k++) {
      sum += cells[k];
      leans[k] -= cells[k];
      if (cells[k] > largest) largest = cells[k];
      if (cells[k] > this.#threshold) continue;
      const [a, b] = [this.#firstWith(leaf), this.#firstWith(k)];
      this.#links[Math.max(a, b)] = Math.min(a, b);
    }
    leans[leaf] += sum;
    this.#largest = largest;
  }

  /** Numbers the clusters from 1: the largest first, and then by their first rows. */
  finish(): Clustering {
    const { size, part, labels } = this.#outline;
    const noise = DIAGONAL_NOISE * this.#largest;
    if (this.#diagonal.size > noise) throw this.#diagonal.error;
    if (
      part === "square" && this.#leans.some((lean) => Math.abs(lean) > noise)
    ) {
      this.#note(
        "the matrix is not symmetric: linked two samples if either of their cells is close enough",
      );
    }
    const groups = [
      ...Map.groupBy(range(0, size), (leaf) => this.#firstWith(leaf)).values(),
    ]
      .sort((a, b) => b.length - a.length);
    const clusters = new Array<number>(size);
    groups.forEach((group, at) =>
      group.forEach((leaf) => clusters[leaf] = at + 1)
    );
    const alone = groups.filter(({ length }) => length === 1).length;
    this.#note(
      `${
        plural(groups.length, "cluster")
      } at distances up to ${this.#threshold}: the largest has ` +
        `${plural(groups[0].length, "sample")}, and ${alone} ${
          alone === 1 ? "has" : "have"
        } only one`,
    );
    return { names: namesOf(size, labels), clusters };
  }

  #firstWith(leaf: number): number {
    const links = this.#links;
    while (links[leaf] !== leaf) leaf = links[leaf] = links[links[leaf]];
    return leaf;
  }
}

/** The job of clustering alone, with no tree. The options must be valid. */
export function clusterJob(
  options: MatrixOptions,
  threshold: number,
  note: Note,
): MatrixJob<Clustering> {
  return prepared(
    {
      sizes: [1, LIMITS.countries],
      isMeasured: true,
      start: (outline) => new ClusterFinder(outline, threshold, note),
    },
    options,
    note,
  );
}
