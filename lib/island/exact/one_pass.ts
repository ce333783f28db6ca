/**
 * Fits an `AdditiveTree` to the rows of a matrix in one pass, at O(n) a row.
 *
 * Row 0 gives every leaf's depth. After that, each cell says at what depth two
 * leaves part: (depth(a) + depth(b) - d(a,b)) / 2.
 *
 * If the cells fit a tree exactly, this holds after each row. (`Repair` deals
 * with rounded cells.)
 *
 * - A leaf whose row has come is placed: its branch is final.
 * - A later leaf waits. Its `fork` is where it branches off the tree of the
 *   placed leaves, which at first is the root alone.
 *
 * So when a leaf's own row comes, its fork is already right. The row only has to
 * move the waiting leaves that go on with it past that fork. They are its
 * followers, and they move onto its branch:
 *
 *     row   cells        what it shows
 *      0    0  3  7  8   Leaves 1, 2 and 3 have depths 3, 7 and 8.
 *      1    3  0  8  9   2 and 3 follow 1 to depth 1, and fork off there.
 *      2    7  8  0  5   3 follows 2 to depth 5, and moves onto branch 2.
 *      3    8  9  5  0   Nothing is left to move. The cells are only checked.
 *
 * Moving a follower spoils no earlier cell. It branches off the placed tree just
 * where the leaf does, and only its path past that point changes. So its distances
 * to the placed leaves stay as they were.
 *
 * The pass refuses nothing. It only reports how far the cells are off the tree.
 * A lower triangle needs none of this, and goes to lower_row.ts.
 */
import type { Part } from "../matrix.ts";
import type { AdditiveTree, Miss } from "./additive_tree.ts";
import { fitLowerRow } from "./lower_row.ts";
import { Repair } from "./repair.ts";

/** The columns in which a row differs from the tree: up to its diagonal, and past it. */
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
   * Fits the row of `leaf`, and yields a miss after each step that can find one.
   * Its amount is 0 if all is well. It pauses there, so that the caller can see
   * the tree as it was at the miss. The caller must iterate to the end. O(n).
   */
  *fit(leaf: number, cells: Float64Array): Generator<Miss> {
    if (this.#part === "lower") {
      if (leaf > 0) yield fitLowerRow(this.#tree, leaf, cells);
    } else if (leaf === 0) {
      this.#tree.depth.set(cells.subarray(1), 1);
    } else {
      yield* this.#fitWithFollowers(leaf, cells);
    }
  }

  *#fitWithFollowers(leaf: number, cells: Float64Array): Generator<Miss> {
    const tree = this.#tree;

    // 1. The earlier leaves are in place, so their cells should fit already.
    let missed = this.#compare(leaf, cells);
    yield tree.worstMiss(leaf, cells, missed.earlier);

    // 2. A later cell that does not fit yet should be a follower's.
    const followers = this.#followersAmong(leaf, cells, missed.later);

    // 3. With exact cells, this step changes nothing. With rounded ones, the
    // followers may wait near the leaf's fork and not at it, as repair.ts draws.
    // That fork then moves toward the root, to a point that they all share. The
    // miss is a bound on the harm to earlier rows.
    const repair = this.#repair.planAndRecord(
      leaf,
      cells,
      missed.later,
      followers,
    );
    yield repair.miss;
    if (repair.fork < tree.fork[leaf]) {
      // If the new fork is above the start of that branch, `attach` climbs on.
      tree.attach(leaf, tree.forksOff[leaf], repair.fork);
      missed = this.#compare(leaf, cells);
      yield tree.worstMiss(leaf, cells, missed.earlier);
    }

    // 4. Move the followers. The later cells that did not fit should fit now.
    this.#moveOnto(leaf, cells, followers);
    yield tree.worstMiss(leaf, cells, missed.later);
  }

  /** The result is valid only until the next call. */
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

  /**
   * A leaf k follows `leaf` if their cell asks for a parting deeper than both their
   * forks. With exact cells, those forks are one point.
   */
  #followersAmong(
    leaf: number,
    cells: Float64Array,
    later: Int32Array,
  ): Int32Array {
    const tree = this.#tree;
    let count = 0;
    for (let at = 0; at < later.length; at++) {
      const k = later[at];
      const parting = tree.wantedParting(leaf, k, cells[k]);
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
      tree.forksOff[k] = leaf;
      // `worstMiss` reads `parting`, which `compare` filled for this row. Keeping
      // it current spares a second comparison.
      tree.parting[k] = tree.fork[k] = tree.wantedParting(leaf, k, cells[k]);
    }
  }
}
