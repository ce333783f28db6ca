/**
 * Builds an additive tree in one pass over its distances, at O(n) a row.
 *
 * Root the tree at leaf 0. Its row gives every leaf's depth, and the paths to
 * leaves a and b then part at depth (depth(a) + depth(b) - d(a,b)) / 2.
 *
 * Every leaf starts on the branch of leaf 1. When a leaf's own row comes, the
 * rows before it have put it where its branch starts. Its row shows which later
 * leaves follow it further, and those move down onto its branch. That changes
 * no distance to an earlier leaf, so a cell that was right stays right.
 *
 * A lower triangle says nothing of later leaves. There a leaf simply hangs from
 * the earlier leaf that it follows furthest.
 */
import type { Part } from "../matrix.ts";
import type { AdditiveTree } from "./additive_tree.ts";

/** Watches the pass, which itself takes every cell on trust. */
export interface Inspector {
  /** Given the columns in which a row may differ from the finished branch. */
  check(leaf: number, cells: Float64Array, columns: Int32Array): void;
  /** Called before the move. True if it has shifted `leaf` to make room. */
  prepare(
    leaf: number,
    cells: Float64Array,
    later: Int32Array,
    followers: Int32Array,
  ): boolean;
}

/** Grows `tree` from the rows of a matrix, which must come in order. */
export class OnePass {
  readonly #tree: AdditiveTree;
  readonly #part: Part;
  readonly #inspector: Inspector;
  readonly #followers: Int32Array;

  constructor(tree: AdditiveTree, part: Part, inspector: Inspector) {
    this.#tree = tree;
    this.#part = part;
    this.#inspector = inspector;
    this.#followers = new Int32Array(tree.size);
  }

  /** Takes the row of `leaf`. */
  add(leaf: number, cells: Float64Array): void {
    if (this.#part === "lower") {
      if (leaf > 0) this.#hang(leaf, cells);
    } else if (leaf > 0) this.#branchOut(leaf, cells);
    else this.#tree.depth.set(cells.subarray(1), 1);
  }

  #branchOut(leaf: number, cells: Float64Array): void {
    const tree = this.#tree;
    let later = this.#laterOutliers(leaf, cells);
    const followers = this.#findFollowers(leaf, cells, later);
    if (this.#inspector.prepare(leaf, cells, later, followers)) {
      later = this.#laterOutliers(leaf, cells);
    }
    for (let at = 0; at < followers.length; at++) {
      const k = followers[at];
      tree.host[k] = leaf;
      tree.meet[k] = tree.fork[k] = tree.parting(leaf, k, cells[k]);
    }
    this.#inspector.check(leaf, cells, later);
  }

  /** The later leaves that are not yet where the row says. */
  #laterOutliers(leaf: number, cells: Float64Array): Int32Array {
    const outliers = this.#tree.trace(leaf, cells, this.#tree.size);
    let earlier = 0;
    while (earlier < outliers.length && outliers[earlier] <= leaf) earlier++;
    if (this.#part === "square") {
      this.#inspector.check(leaf, cells, outliers.subarray(0, earlier));
    }
    return outliers.subarray(earlier);
  }

  /** Those of `later` that part from `leaf` below where either hangs now. */
  #findFollowers(
    leaf: number,
    cells: Float64Array,
    later: Int32Array,
  ): Int32Array {
    const tree = this.#tree;
    let count = 0;
    for (let at = 0; at < later.length; at++) {
      const k = later[at];
      const parting = tree.parting(leaf, k, cells[k]);
      if (parting > tree.fork[leaf] && parting > tree.fork[k]) {
        this.#followers[count++] = k;
      }
    }
    return this.#followers.subarray(0, count);
  }

  #hang(leaf: number, cells: Float64Array): void {
    const tree = this.#tree;
    tree.depth[leaf] = cells[0];
    let host = Math.min(1, leaf - 1);
    let fork = 0;
    for (let k = 1; k < leaf; k++) {
      const parting = tree.parting(leaf, k, cells[k]);
      if (parting <= fork) continue;
      host = k;
      fork = parting;
    }
    tree.hang(leaf, host, fork);
    this.#inspector.check(leaf, cells, tree.trace(leaf, cells, leaf));
  }
}
