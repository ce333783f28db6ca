/**
 * Fits a tree to the rows of a matrix in one pass, at O(n) a row.
 *
 * Row 0 gives every leaf's depth. After that, each cell says at what depth two
 * leaves part: (depth(a) + depth(b) - d(a,b)) / 2.
 *
 * Every leaf starts on branch 1, at depth 0. By the time a leaf's row comes,
 * the rows before it have put its fork in the right place. A later leaf that
 * parts from it deeper than that is a follower, and moves onto its branch:
 *
 *     row   cells        what it shows
 *      0    0  3  7  8   Leaves 1, 2 and 3 have depths 3, 7 and 8.
 *      1    3  0  8  9   2 and 3 follow 1 to depth 1, and fork off there.
 *      2    7  8  0  5   3 follows 2 to depth 5, and moves onto branch 2.
 *      3    8  9  5  0   Nothing is left to move. The cells are only checked.
 *
 * A move changes no distance to an earlier leaf, so a cell that was right stays
 * right.
 *
 * A row of a lower triangle says nothing of later leaves. There each leaf
 * simply forks off the earlier leaf that it follows deepest.
 *
 * The pass refuses nothing. It only reports how far the cells are off the tree.
 */
import type { Part } from "../matrix.ts";
import type { AdditiveTree, Miss } from "./additive_tree.ts";
import { Repair } from "./repair.ts";

/** The columns in which a row differs from the tree, on each side of the diagonal. */
interface MissedColumns {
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
   * Fits the row of `leaf` in steps, and yields the worst miss of each, which
   * has size 0 if all is well. A step runs only when the caller asks for its
   * miss, so the caller sees the tree as it was at that miss, and must iterate
   * to the end. O(n).
   */
  fit(leaf: number, cells: Float64Array): Iterable<Miss> {
    if (this.#part === "lower") {
      return leaf === 0 ? [] : [this.#attachToEarlier(leaf, cells)];
    }
    if (leaf === 0) {
      this.#tree.depth.set(cells.subarray(1), 1);
      return [];
    }
    return this.#fitWithFollowers(leaf, cells);
  }

  *#fitWithFollowers(leaf: number, cells: Float64Array): Generator<Miss> {
    const tree = this.#tree;

    // The earlier leaves are in place, so their cells should fit already.
    let { earlier, later } = this.#compare(leaf, cells);
    yield tree.worstMiss(leaf, cells, earlier);
    const followers = this.#followersAmong(leaf, cells, later);

    // Rounded cells can leave the fork too deep for the followers. If the cells
    // fit a tree exactly, this step changes nothing.
    const repair = this.#repair.plan(leaf, followers);
    yield repair.miss;
    this.#repair.record(leaf, cells, later);
    if (repair.fork < tree.fork[leaf]) {
      tree.attach(leaf, tree.parent[leaf], repair.fork);
      ({ earlier, later } = this.#compare(leaf, cells));
      yield tree.worstMiss(leaf, cells, earlier);
    }

    // Once the followers have moved, the later cells should fit too.
    this.#moveOnto(leaf, cells, followers);
    yield tree.worstMiss(leaf, cells, later);
  }

  #compare(leaf: number, cells: Float64Array): MissedColumns {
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
      // Updating `parting` too spares a second comparison of the row.
      tree.parting[k] = tree.fork[k] = tree.partingFor(leaf, k, cells[k]);
    }
  }

  /** Fits a row of a lower triangle, and returns its worst miss. */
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
