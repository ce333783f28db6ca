/**
 * Keeps the one pass honest when cells are a little off, as rounded ones are.
 *
 * In a true tree, a leaf and its followers all hang at one point before they
 * move. Under noise they hang near one another, so they are lifted to the point
 * above them all. That only ever lengthens the paths for cells checked earlier,
 * and the deepest parting that those cells claimed bounds by how much. So
 * errors cannot pile up unseen.
 */
import type { AdditiveTree } from "./additive_tree.ts";
import type { Inspector } from "./one_pass.ts";

/** Told that a cell is `miss` off the tree, while the tree still shows why. */
export type MissListener = (row: number, column: number, miss: number) => void;

/** Measures misses in O(n) a row, and never judges them. */
export class Repair implements Inspector {
  /** No cell so far is further from the tree than this. */
  worstMiss: number = 0;
  readonly #tree: AdditiveTree;
  readonly #onMiss: MissListener;
  /** For each leaf, the deepest parting that any cell in its column claims. */
  readonly #claimed: Float64Array;

  /** `onMiss` hears of each new worst miss, just before it becomes that. */
  constructor(tree: AdditiveTree, onMiss: MissListener) {
    this.#tree = tree;
    this.#onMiss = onMiss;
    this.#claimed = new Float64Array(tree.size);
  }

  check(leaf: number, cells: Float64Array, columns: Int32Array): void {
    const { depth, meet } = this.#tree;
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
    this.report(leaf, culprit, worst);
  }

  prepare(
    leaf: number,
    cells: Float64Array,
    later: Int32Array,
    followers: Int32Array,
  ): boolean {
    const tree = this.#tree;
    const { depth, fork } = tree;
    const claimed = this.#claimed;
    const start = this.#commonPoint(leaf, followers);
    for (let at = 0; at < later.length; at++) {
      const k = later[at];
      const parting = (depth[leaf] + depth[k] - cells[k]) / 2;
      if (parting > fork[k] && parting > claimed[k]) claimed[k] = parting;
    }
    if (start >= fork[leaf]) return false;
    tree.hang(leaf, tree.host[leaf], start);
    return true;
  }

  /** Records that a cell is `miss` off the tree. */
  report(row: number, column: number, miss: number): void {
    if (miss <= this.worstMiss) return;
    this.#onMiss(row, column, miss);
    this.worstMiss = miss;
  }

  /** The depth of the point above the leaf and all its followers. */
  #commonPoint(leaf: number, followers: Int32Array): number {
    const { host, fork, meet } = this.#tree;
    const claimed = this.#claimed;
    let start = fork[leaf];
    let deepest = claimed[leaf];
    let culprit = -1;
    let widestGap = 0;
    for (let at = 0; at < followers.length; at++) {
      const k = followers[at];
      const shared = Math.min(fork[leaf], fork[k], meet[host[k]]);
      const claim = Math.max(claimed[leaf], claimed[k]);
      start = Math.min(start, shared);
      deepest = Math.max(deepest, claim);
      if (claim - shared > widestGap) {
        widestGap = claim - shared;
        culprit = k;
      }
    }
    if (culprit >= 0) this.report(leaf, culprit, 2 * (deepest - start));
    return start;
  }
}
