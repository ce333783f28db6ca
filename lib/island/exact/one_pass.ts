/**
 * Fits a tree to the rows of a matrix in one pass, at O(n) a row.
 *
 * Root the tree at leaf 0. Its row gives every leaf's depth, and the paths to
 * leaves a and b must then part at depth (depth(a) + depth(b) - d(a,b)) / 2.
 *
 * Every leaf starts on the branch of leaf 1. When a leaf's row comes, the rows
 * before it have put it where its branch starts. Its row shows which later
 * leaves follow it further down, and those followers move onto its branch. That
 * changes no distance to an earlier leaf, so a cell that was right stays right.
 *
 * A lower triangle says nothing of later leaves. There each leaf simply forks
 * off the earlier leaf that it follows furthest.
 *
 * The pass refuses nothing. It only tells how far the cells are off the tree.
 */
import type { Part } from "../matrix.ts";
import type { AdditiveTree, Miss } from "./additive_tree.ts";
import { Repair } from "./repair.ts";

/** The columns in which a row differs from the tree, on each side of the diagonal. */
interface Mismatches {
  readonly earlier: Int32Array;
  readonly later: Int32Array;
}

/** Grows `tree` from the rows of a matrix, which must come in order. */
export class OnePass {
  readonly #tree: AdditiveTree;
  readonly #part: Part;
  readonly #repair: Repair;
  readonly #followers: Int32Array;

  constructor(tree: AdditiveTree, part: Part) {
    this.#tree = tree;
    this.#part = part;
    this.#repair = new Repair(tree);
    this.#followers = new Int32Array(tree.size);
  }

  /**
   * Fits the row of `leaf` as the caller iterates, and gives the worst miss of
   * each step: of size 0 if all is well. The next step waits until it is asked
   * for, so the tree can still show the reason for a miss.
   */
  fit(leaf: number, cells: Float64Array): Iterable<Miss> {
    if (this.#part === "lower") {
      return leaf === 0 ? [] : [this.#attachToEarlier(leaf, cells)];
    }
    if (leaf > 0) return this.#moveFollowers(leaf, cells);
    this.#tree.depth.set(cells.subarray(1), 1);
    return [];
  }

  *#moveFollowers(leaf: number, cells: Float64Array): Generator<Miss> {
    const tree = this.#tree;
    let { earlier, later } = this.#compare(leaf, cells);
    yield tree.worstMiss(leaf, cells, earlier);
    const followers = this.#followersAmong(leaf, cells, later);

    // If the cells fit a tree exactly, this step changes nothing.
    const repair = this.#repair.plan(leaf, followers);
    yield repair.miss;
    this.#repair.record(leaf, cells, later);
    if (repair.fork < tree.fork[leaf]) {
      tree.attach(leaf, tree.parent[leaf], repair.fork);
      ({ earlier, later } = this.#compare(leaf, cells));
      yield tree.worstMiss(leaf, cells, earlier);
    }

    this.#moveOnto(leaf, cells, followers);
    yield tree.worstMiss(leaf, cells, later);
  }

  #compare(leaf: number, cells: Float64Array): Mismatches {
    const columns = this.#tree.compare(leaf, cells, this.#tree.size);
    let split = 0;
    while (split < columns.length && columns[split] <= leaf) split++;
    return {
      // An upper triangle has no cells to the left of its diagonal.
      earlier: columns.subarray(0, this.#part === "upper" ? 0 : split),
      later: columns.subarray(split),
    };
  }

  /** The leaves that must part from `leaf` below both its fork and their own. */
  #followersAmong(
    leaf: number,
    cells: Float64Array,
    later: Int32Array,
  ): Int32Array {
    const tree = this.#tree;
    let count = 0;
    for (let at = 0; at < later.length; at++) {
      const k = later[at];
      const parting = tree.partingFor(leaf, k, cells[k]);
      if (parting > tree.fork[leaf] && parting > tree.fork[k]) {
        this.#followers[count++] = k;
      }
    }
    return this.#followers.subarray(0, count);
  }

  #moveOnto(leaf: number, cells: Float64Array, followers: Int32Array): void {
    const tree = this.#tree;
    for (let at = 0; at < followers.length; at++) {
      const k = followers[at];
      tree.parent[k] = leaf;
      tree.parting[k] = tree.fork[k] = tree.partingFor(leaf, k, cells[k]);
    }
  }

  #attachToEarlier(leaf: number, cells: Float64Array): Miss {
    const tree = this.#tree;
    tree.depth[leaf] = cells[0];
    let followed = tree.parent[leaf];
    let fork = 0;
    for (let k = 1; k < leaf; k++) {
      const parting = tree.partingFor(leaf, k, cells[k]);
      if (parting <= fork) continue;
      followed = k;
      fork = parting;
    }
    tree.attach(leaf, followed, fork);
    return tree.worstMiss(leaf, cells, tree.compare(leaf, cells, leaf));
  }
}
