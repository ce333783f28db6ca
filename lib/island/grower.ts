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
    this.tree.trace(leaf);
    this.#measure(leaf, cells, 0, leaf);
  }

  #branchOut(leaf: number, cells: Float64Array): void {
    const { tree } = this;
    this.#measureMirror(leaf, cells);
    const movers = this.#findMovers(leaf, cells);
    const start = this.#commonPoint(leaf, movers);
    if (start < tree.fork[leaf]) {
      tree.hang(leaf, tree.host[leaf], start);
      this.#measureMirror(leaf, cells);
    }
    const { depth } = tree;
    for (let m = 0; m < movers.length; m++) {
      const k = movers[m];
      const parting = (depth[leaf] + depth[k] - cells[k]) / 2;
      tree.host[k] = leaf;
      tree.fork[k] = Math.min(parting, depth[leaf], depth[k]);
      this.#claimed[k] = Math.max(this.#claimed[k], parting);
    }
    tree.traceOn(leaf + 1, tree.size);
    this.#measure(leaf, cells, leaf + 1, tree.size);
  }

  /** Traces the leaf, and measures the cells left of a square's diagonal. */
  #measureMirror(leaf: number, cells: Float64Array): void {
    this.tree.trace(leaf);
    if (this.#layout === "square") this.#measure(leaf, cells, 0, leaf);
  }

  /** The later leaves that part from `leaf` below where either hangs now. */
  #findMovers(leaf: number, cells: Float64Array): Int32Array {
    const { depth, fork, size } = this.tree;
    const claimed = this.#claimed;
    const ownDepth = depth[leaf];
    const ownFork = fork[leaf];
    let count = 0;
    for (let k = leaf + 1; k < size; k++) {
      const parting = (ownDepth + depth[k] - cells[k]) / 2;
      if (parting <= fork[k]) continue;
      const reach = Math.min(parting, ownDepth, depth[k]);
      if (reach > ownFork && reach > fork[k]) this.#movers[count++] = k;
      else if (parting > claimed[k]) claimed[k] = parting;
    }
    return this.#movers.subarray(0, count);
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

  /** Compares the cells in `[from, to)` with the trace of `leaf`. */
  #measure(leaf: number, cells: Float64Array, from: number, to: number): void {
    const { depth, meet } = this.tree;
    const ownDepth = depth[leaf];
    let worst = 0;
    let culprit = from;
    for (let k = from; k < to; k++) {
      const miss = Math.abs(ownDepth + depth[k] - 2 * meet[k] - cells[k]);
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
