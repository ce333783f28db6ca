/**
 * Lets the one pass go on when cells are a little off, as rounded ones are.
 *
 * If the cells fit a tree exactly, a leaf and its followers all fork at one
 * point before the followers move. With rounding they only fork near one
 * another. Say that row 1 made leaf 2 fork at depth 5.02 and leaf 3 at 5, and
 * row 2 now shows that 3 follows 2:
 *
 *            5    5.02                    5
 *     (0)----+----+------(1)       (0)----+-----------(1)
 *            |    '------(2)   =>         '------+----(2)
 *            '-----------(3)                     '----(3)
 *
 * The two must leave branch 1 together, so the repair moves the leaf's fork to
 * the shallowest of those points, which is 5.
 *
 * The path from 1 to 2 is then 2 × 0.02 longer than its cell, but row 1 is gone
 * and cannot be checked again. So for each leaf we keep the deepest parting
 * that a cell has implied for it, here 5.02. No path is too long by more than
 * twice the gap between that and the new fork. This bound counts as a miss, so
 * errors cannot pile up unseen.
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
  /** By leaf: the deepest parting that a cell in its column has implied. */
  readonly #deepestImplied: Float64Array;

  constructor(tree: AdditiveTree) {
    this.#tree = tree;
    this.#deepestImplied = new Float64Array(tree.size);
  }

  /**
   * The repair for `leaf`, whose row must be the last that the tree was
   * compared with. O(followers).
   */
  plan(leaf: number, followers: Int32Array): RepairPlan {
    const { parent, fork, parting } = this.#tree;
    const deepestImplied = this.#deepestImplied;
    // The group is the leaf and all its followers, and gives the fork and the
    // bound. A pair is the leaf and one follower. The pair with the widest gap
    // gives the column to blame.
    let groupFork = fork[leaf];
    let groupImplied = deepestImplied[leaf];
    let column = leaf;
    let widestGap = 0;
    for (let at = 0; at < followers.length; at++) {
      const k = followers[at];
      const pairFork = Math.min(fork[leaf], fork[k], parting[parent[k]]);
      const pairImplied = Math.max(deepestImplied[leaf], deepestImplied[k]);
      groupFork = Math.min(groupFork, pairFork);
      groupImplied = Math.max(groupImplied, pairImplied);
      if (pairImplied - pairFork > widestGap) {
        widestGap = pairImplied - pairFork;
        column = k;
      }
    }
    const size = widestGap > 0 ? 2 * (groupImplied - groupFork) : 0;
    return { fork: groupFork, miss: { row: leaf, column, size } };
  }

  /**
   * Keeps the partings that the row implies for these later leaves. It must be
   * called before they move. O(later).
   */
  record(leaf: number, cells: Float64Array, later: Int32Array): void {
    const { depth, fork } = this.#tree;
    const deepestImplied = this.#deepestImplied;
    for (let at = 0; at < later.length; at++) {
      const k = later[at];
      const implied = (depth[leaf] + depth[k] - cells[k]) / 2;
      if (implied > fork[k] && implied > deepestImplied[k]) {
        deepestImplied[k] = implied;
      }
    }
  }
}
