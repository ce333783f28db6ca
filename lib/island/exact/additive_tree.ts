/**
 * A tree that is rooted at leaf 0 and held as one branch for each other leaf.
 * Branch k forks off the branch of an earlier leaf, and ends at k.
 * A depth is a distance from the root, so deeper is to the right here:
 *
 *      0   1   2   3   4   5   6   7   8      leaf   forksOff   fork   depth
 *     (0)--+------(1)                           1        0        0      3
 *          '---------------+------(2)           2        1        1      7
 *                          '----------(3)       3        2        5      8
 *
 * The parting of leaves a and b is the depth at which their paths from the root
 * separate. The two are depth[a] + depth[b] - 2 × parting apart.
 *
 * The parting is the shallowest fork on the way from one branch to the other.
 * Above, leaves 1 and 3 part at min(1, 5) = 1, and are 3 + 8 - 2 = 9 apart.
 *
 * One leaf's partings from all the others take two steps, and O(n). First climb
 * the path from that leaf to the root. Then sweep the other branches in rising
 * order, so that the branch `forksOff[k]` is always done before k:
 *
 *     parting[k] = min(fork[k], parting[forksOff[k]])
 */

/**
 * A cell of the matrix, and the error that it causes. Usually that is how far the
 * cell is from its distance in the tree. If the tree must move to fit the cell, it
 * is how far the move may put earlier cells off.
 */
export interface Miss {
  readonly row: number;
  readonly column: number;
  readonly amount: number;
}

/** The branches, which `OnePass` moves as it goes. O(n) memory. */
export class AdditiveTree {
  readonly size: number;
  /** By leaf: the earlier leaf whose branch its own forks off. */
  readonly forksOff: Int32Array;
  /** By leaf: the depth at which its branch starts. */
  readonly fork: Float64Array;
  /** By leaf: the depth at which its branch ends. */
  readonly depth: Float64Array;
  /** By leaf: its parting from the leaf whose row was last compared. */
  readonly parting: Float64Array;
  /** `compare` ignores a miss of this amount or less. */
  negligible: number = 0;
  readonly #missedColumns: Int32Array;

  /** Leaves 2 and up start on branch 1, at depth 0. Needs `size` ≥ 3. */
  constructor(size: number) {
    this.size = size;
    this.forksOff = new Int32Array(size).fill(1, 2);
    this.fork = new Float64Array(size);
    this.depth = new Float64Array(size);
    this.parting = new Float64Array(size);
    this.#missedColumns = new Int32Array(size);
  }

  /**
   * Compares the row of `leaf` with the tree, in the columns before `end`, and
   * returns those with a miss, in rising order. Needs `end` ≥ `leaf`. O(n).
   *
   * It keeps the partings in `parting`, where `worstMiss` and `Repair` read
   * them. The next call overwrites both those and the result.
   */
  compare(leaf: number, cells: Float64Array, end: number): Int32Array {
    const missed = this.#missedColumns;
    const path = this.#climbFrom(leaf, this.parting);
    let count = 0;
    // The climb gave the partings on the path, and the sweep must not overwrite
    // them. So check each branch of the path, and then sweep up to the next.
    // For the path 0, 1, 4: check 0 and 1, sweep 2 and 3, check 4, and sweep on.
    for (let step = 0; step < path.length && path[step] < end; step++) {
      const branch = path[step];
      if (this.#missAt(leaf, cells, branch) > this.negligible) {
        missed[count++] = branch;
      }
      const stop = path[step + 1] ?? end;
      let k = this.#sweepToMiss(leaf, cells, branch + 1, stop);
      while (k < stop) {
        missed[count++] = k;
        k = this.#sweepToMiss(leaf, cells, k + 1, stop);
      }
    }
    return missed.subarray(0, count);
  }

  /**
   * Measures these columns of the row last compared, by the `parting` that
   * `compare` left. So whoever moves a leaf in between, as `OnePass` does, must
   * update that too. O(columns).
   */
  worstMiss(leaf: number, cells: Float64Array, columns: Int32Array): Miss {
    let column = 0;
    let amount = 0;
    for (let at = 0; at < columns.length; at++) {
      const k = columns[at];
      const miss = this.#missAt(leaf, cells, k);
      if (miss <= amount) continue;
      column = k;
      amount = miss;
    }
    return { row: leaf, column, amount };
  }

  /**
   * The parting that would put two leaves `distance` apart, but no deeper than
   * either leaf, since no length may be negative. O(1).
   */
  wantedParting(a: number, b: number, distance: number): number {
    const { depth } = this;
    return Math.min((depth[a] + depth[b] - distance) / 2, depth[a], depth[b]);
  }

  /** Makes the branch of `leaf` fork off the path from the root to `other`, at this depth. O(n). */
  attach(leaf: number, other: number, depth: number): void {
    // Climb to the branch that holds this depth. Branch 1 starts at the root.
    while (other > 1 && this.fork[other] >= depth) other = this.forksOff[other];
    this.forksOff[leaf] = other;
    this.fork[leaf] = depth;
  }

  /** The distance from `leaf` to every leaf. O(n). */
  distancesFrom(leaf: number): Float64Array {
    const { size, forksOff, fork, depth } = this;
    const parting = new Float64Array(size);
    const path = new Set(this.#climbFrom(leaf, parting));
    return depth.map((_, k) => {
      if (!path.has(k)) parting[k] = Math.min(fork[k], parting[forksOff[k]]);
      return depth[leaf] + depth[k] - 2 * parting[k];
    });
  }

  /** The largest distance between two leaves. O(n). */
  diameter(): number {
    // In any tree, the leaf furthest from the root ends a longest path.
    const deepest = this.depth.indexOf(this.depth.reduce(greater));
    return this.distancesFrom(deepest).reduce(greater);
  }

  /**
   * Fills in `parting` for the branches between `leaf` and the root, and
   * returns them in rising order, after 0 for the root itself. That is 0, 1, 2
   * for leaf 2 in the drawing.
   */
  #climbFrom(leaf: number, parting: Float64Array): number[] {
    const { forksOff, fork, depth } = this;
    const path = [leaf];
    parting[leaf] = depth[leaf];
    for (let k = leaf; k > 0; k = forksOff[k]) {
      parting[forksOff[k]] = Math.min(parting[k], fork[k]);
      path.push(forksOff[k]);
    }
    return path.reverse();
  }

  /**
   * Fills in `parting` from column `from` on, and returns the first column with
   * a miss, or `stop`. None of the columns may be on the path to `leaf`.
   *
   * Nearly every cell of the matrix passes through this loop, so it holds
   * nothing else, and `| 0` keeps its counter an integer.
   */
  #sweepToMiss(
    leaf: number,
    cells: Float64Array,
    from: number,
    stop: number,
  ): number {
    const { forksOff, fork, depth, parting, negligible } = this;
    const leafDepth = depth[leaf];
    for (let k = from | 0; k < (stop | 0); k++) {
      const byEarlier = parting[forksOff[k]];
      const byFork = fork[k];
      const shallower = parting[k] = byFork < byEarlier ? byFork : byEarlier;
      const distance = leafDepth + depth[k] - 2 * shallower;
      if (Math.abs(distance - cells[k]) > negligible) return k;
    }
    return stop;
  }

  #missAt(leaf: number, cells: Float64Array, k: number): number {
    const { depth, parting } = this;
    return Math.abs(depth[leaf] + depth[k] - 2 * parting[k] - cells[k]);
  }
}

function greater(a: number, b: number): number {
  return Math.max(a, b);
}
