/**
 * Grows the tree a row at a time, and measures every cell against it.
 *
 * Column 0 gives each leaf's depth, so a cell says where the paths to its two
 * leaves part. In a lower triangle, a row hangs its leaf at the deepest such
 * point. Otherwise earlier rows have placed the leaf already, and its row
 * moves later leaves down the new branch. O(n) a row.
 */
import type { Layout } from "./matrix.ts";
import { Skeleton } from "./skeleton.ts";

/** Told that a cell is `miss` off the tree, while the tree still shows why. */
export type MissListener = (row: number, column: number, miss: number) => void;

/** Turns rows into a `Skeleton`. It reports misses, and never judges them. */
export class Grower {
  readonly tree: Skeleton;
  /** No cell so far is further from the tree than this. */
  worstMiss: number = 0;
  readonly #layout: Layout;
  readonly #onMiss: MissListener;
  /** For each leaf, the deepest parting that any cell in its column claims. */
  readonly #claimed: Float64Array;
  readonly #movers: Int32Array;

  /** `onMiss` hears of each new worst miss, a few times a row at most. */
  constructor(size: number, layout: Layout, onMiss: MissListener) {
    this.tree = new Skeleton(size);
    this.#layout = layout;
    this.#onMiss = onMiss;
    this.#claimed = new Float64Array(size);
    this.#movers = new Int32Array(size);
  }

  /** Takes the row of `leaf`. Rows must come in order. */
  add(leaf: number, cells: Float64Array): void {
    this.#report(leaf, leaf, cells[leaf]);
    if (this.#layout === "lower") {
      if (leaf > 0) this.#insert(leaf, cells);
    } else if (leaf > 0) this.#branchOut(leaf, cells);
    else this.tree.depth.set(cells.subarray(1), 1);
  }

  #insert(leaf: number, cells: Float64Array): void {
    const { depth } = this.tree;
    depth[leaf] = cells[0];
    let host = Math.min(1, leaf - 1);
    let fork = 0;
    for (let k = 1; k < leaf; k++) {
      const parting = (depth[leaf] + depth[k] - cells[k]) / 2;
      if (parting <= fork || depth[k] <= fork || depth[leaf] <= fork) continue;
      host = k;
      fork = Math.min(parting, depth[leaf], depth[k]);
    }
    this.tree.hang(leaf, host, fork);
    this.#measure(leaf, cells, this.tree.trace(leaf, cells, leaf));
  }

  #branchOut(leaf: number, cells: Float64Array): void {
    const { tree } = this;
    let later = this.#survey(leaf, cells);
    const movers = this.#findMovers(leaf, cells, later);
    const start = this.#commonPoint(leaf, movers);
    if (start < tree.fork[leaf]) {
      tree.hang(leaf, tree.host[leaf], start);
      later = this.#survey(leaf, cells);
    }
    this.#move(leaf, cells, movers);
    this.#measure(leaf, cells, later);
  }

  /**
   * Traces the leaf, and measures the cells left of a square's diagonal.
   * Returns the later leaves that are not yet where its row says.
   */
  #survey(leaf: number, cells: Float64Array): Int32Array {
    const odd = this.tree.trace(leaf, cells, this.tree.size);
    let earlier = 0;
    while (earlier < odd.length && odd[earlier] <= leaf) earlier++;
    if (this.#layout === "square") {
      this.#measure(leaf, cells, odd.subarray(0, earlier));
    }
    return odd.subarray(earlier);
  }

  /** Those of `later` that part from `leaf` below where either hangs now. */
  #findMovers(
    leaf: number,
    cells: Float64Array,
    later: Int32Array,
  ): Int32Array {
    const { depth, fork } = this.tree;
    const claimed = this.#claimed;
    let count = 0;
    for (let at = 0; at < later.length; at++) {
      const k = later[at];
      const parting = (depth[leaf] + depth[k] - cells[k]) / 2;
      const reach = Math.min(parting, depth[leaf], depth[k]);
      if (reach > fork[leaf] && reach > fork[k]) this.#movers[count++] = k;
      else if (parting > fork[k] && parting > claimed[k]) claimed[k] = parting;
    }
    return this.#movers.subarray(0, count);
  }

  #move(leaf: number, cells: Float64Array, movers: Int32Array): void {
    const { depth, host, fork, meet } = this.tree;
    for (let m = 0; m < movers.length; m++) {
      const k = movers[m];
      const parting = (depth[leaf] + depth[k] - cells[k]) / 2;
      host[k] = leaf;
      meet[k] = fork[k] = Math.min(parting, depth[leaf], depth[k]);
      this.#claimed[k] = Math.max(this.#claimed[k], parting);
    }
  }

  /**
   * The depth at which the new branch starts. In a true tree the leaf and its
   * movers all hang at one point. Under noise they are lifted to the point
   * above them all: that only ever lengthens the paths for cells measured
   * earlier, and `claimed` bounds by how much, so errors cannot pile up unseen.
   */
  #commonPoint(leaf: number, movers: Int32Array): number {
    const { host, fork, meet } = this.tree;
    const claimed = this.#claimed;
    let start = fork[leaf];
    let deepest = claimed[leaf];
    let culprit = -1;
    let widestGap = 0;
    for (let m = 0; m < movers.length; m++) {
      const k = movers[m];
      const shared = Math.min(fork[leaf], fork[k], meet[host[k]]);
      const claim = Math.max(claimed[leaf], claimed[k]);
      start = Math.min(start, shared);
      deepest = Math.max(deepest, claim);
      if (claim - shared > widestGap) {
        widestGap = claim - shared;
        culprit = k;
      }
    }
    if (culprit >= 0) this.#report(leaf, culprit, 2 * (deepest - start));
    return start;
  }

  /** Compares the cells in `columns` with the trace of `leaf`. */
  #measure(leaf: number, cells: Float64Array, columns: Int32Array): void {
    const { depth, meet } = this.tree;
    let worst = 0;
    let culprit = 0;
    for (let at = 0; at < columns.length; at++) {
      const k = columns[at];
      const miss = Math.abs(depth[leaf] + depth[k] - 2 * meet[k] - cells[k]);
      if (miss > worst) {
        worst = miss;
        culprit = k;
      }
    }
    this.#report(leaf, culprit, worst);
  }

  #report(leaf: number, column: number, miss: number): void {
    if (miss <= this.worstMiss) return;
    this.worstMiss = miss;
    this.#onMiss(leaf, column, miss);
  }
}
