/**
 * Lets the one pass go on when cells are a little off, as rounded ones are.
 *
 * If the cells fit a tree exactly, a leaf and its followers all fork at one
 * point before the followers move. With rounding they only fork near one
 * another, so the leaf's fork is first raised to the point above them all.
 *
 * That can lengthen a path whose cell was checked in an earlier row, and that
 * row is gone. But if no earlier cell asked these leaves to part deeper than
 * 5.02, and they now fork at 5, no such path is more than 2 × 0.02 too long.
 * This bound counts as a miss, so errors cannot pile up unseen.
 */
import type { AdditiveTree, Miss } from "./additive_tree.ts";

/** Where a leaf's branch must start, for its followers to move onto it. */
export interface RepairPlan {
  readonly fork: number;
  /** Its size is the bound. Its column is the follower that is most to blame. */
  readonly miss: Miss;
}

/** Reads the tree, and never changes it. O(n) memory. */
export class Repair {
  readonly #tree: AdditiveTree;
  /** By leaf: the deepest parting that a cell in its column has asked for. */
  readonly #deepestAsked: Float64Array;

  constructor(tree: AdditiveTree) {
    this.#tree = tree;
    this.#deepestAsked = new Float64Array(tree.size);
  }

  /** The tree must just have been compared with the row of `leaf`. O(followers). */
  plan(leaf: number, followers: Int32Array): RepairPlan {
    const { parent, fork, parting } = this.#tree;
    const deepestAsked = this.#deepestAsked;
    let aboveAll = fork[leaf];
    let askedOfAny = deepestAsked[leaf];
    let column = leaf;
    let widestGap = 0;
    for (let at = 0; at < followers.length; at++) {
      const k = followers[at];
      const aboveBoth = Math.min(fork[leaf], fork[k], parting[parent[k]]);
      const askedOfEither = Math.max(deepestAsked[leaf], deepestAsked[k]);
      aboveAll = Math.min(aboveAll, aboveBoth);
      askedOfAny = Math.max(askedOfAny, askedOfEither);
      if (askedOfEither - aboveBoth > widestGap) {
        widestGap = askedOfEither - aboveBoth;
        column = k;
      }
    }
    const size = widestGap > 0 ? 2 * (askedOfAny - aboveAll) : 0;
    return { fork: aboveAll, miss: { row: leaf, column, size } };
  }

  /** Keeps what the row asks of these later leaves, before they move. O(later). */
  record(leaf: number, cells: Float64Array, later: Int32Array): void {
    const { depth, fork } = this.#tree;
    const deepestAsked = this.#deepestAsked;
    for (let at = 0; at < later.length; at++) {
      const k = later[at];
      const asked = (depth[leaf] + depth[k] - cells[k]) / 2;
      if (asked > fork[k] && asked > deepestAsked[k]) deepestAsked[k] = asked;
    }
  }
}
