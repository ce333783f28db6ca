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
 * The two must fork off branch 1 together. So the leaf's new fork is the deepest
 * point that it shares with all its followers, which is 5. This file only plans
 * that move, and `OnePass` makes it.
 *
 * The move lengthens some earlier paths, such as the one from 1 to 2. A path is
 * longer than its cell by 2 × (the parting that the cell implied - the tree's).
 * The earlier rows are gone, but `deepestImplied[k]` keeps the deepest parting that
 * they implied in column k. So a lengthened path is too long by at most
 *
 *     2 × (deepestImplied[k] - new fork),
 *
 * where k is whichever of the leaf and its followers gives the most. Here that is
 * 2 × (5.02 - 5) = 0.04, and the path from 1 to 2 is indeed 0.04 too long.
 *
 * The bound counts as a miss. It is measured from the cells, and not from where
 * the fork last was, so it covers all the moves so far and they do not add up. No
 * cell thus ends up further off than the worst miss that the pass reports, but
 * for the tree's `negligible` amount. The proof is in docs/architecture.md.
 */
import type { AdditiveTree, Miss } from "./additive_tree.ts";

/** Where a leaf's branch must start, for its followers to move onto it. */
export interface RepairPlan {
  readonly fork: number;
  /** Its amount is the bound. Its column is the follower that is most to blame. */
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
   * Plans the repair for `leaf` from the earlier rows, and then records its row for
   * later repairs. That row must be the last that the tree was compared with, and
   * `missed` the later columns in which it differed. O(missed).
   */
  planAndRecord(
    leaf: number,
    cells: Float64Array,
    missed: Int32Array,
    followers: Int32Array,
  ): RepairPlan {
    const plan = this.#plan(leaf, followers);
    this.#record(leaf, cells, missed);
    return plan;
  }

  #plan(leaf: number, followers: Int32Array): RepairPlan {
    const { parting } = this.#tree;
    const deepestImplied = this.#deepestImplied;
    let fork = this.#tree.fork[leaf];
    let implied = deepestImplied[leaf];
    for (let at = 0; at < followers.length; at++) {
      // `parting` is where the follower branches off the leaf's path now.
      fork = Math.min(fork, parting[followers[at]]);
      implied = Math.max(implied, deepestImplied[followers[at]]);
    }
    // With no followers, nothing moves.
    const amount = followers.length > 0 ? 2 * (implied - fork) : 0;
    const column = amount > 0 ? this.#mostToBlame(leaf, followers) : leaf;
    return { fork, miss: { row: leaf, column, amount } };
  }

  /**
   * Updates `deepestImplied` from this row. A column k that fits can be skipped. Its
   * cell implies a parting no deeper than `fork[k]`, and `deepestImplied[k]` is that
   * deep already, since that fork came from a recorded cell.
   */
  #record(leaf: number, cells: Float64Array, missed: Int32Array): void {
    const { depth } = this.#tree;
    const deepestImplied = this.#deepestImplied;
    for (let at = 0; at < missed.length; at++) {
      const k = missed[at];
      // Unlike `wantedParting`, this is not capped: the bound is about the cell.
      const implied = (depth[leaf] + depth[k] - cells[k]) / 2;
      if (implied > deepestImplied[k]) deepestImplied[k] = implied;
    }
  }

  /** The follower that would give the largest bound if it were the only one. */
  #mostToBlame(leaf: number, followers: Int32Array): number {
    const { parting } = this.#tree;
    const deepestImplied = this.#deepestImplied;
    let blamed = leaf;
    let widestGap = 0;
    for (let at = 0; at < followers.length; at++) {
      const k = followers[at];
      const implied = Math.max(deepestImplied[leaf], deepestImplied[k]);
      if (implied - parting[k] <= widestGap) continue;
      widestGap = implied - parting[k];
      blamed = k;
    }
    return blamed;
  }
}
