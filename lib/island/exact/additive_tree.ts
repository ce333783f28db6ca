/**
 * A tree that is rooted at leaf 0 and held as one branch for each leaf. Leaf
 * k's branch forks off that of an earlier leaf, and runs down to k. A depth is
 * a distance from the root.
 *
 *     0 --1-- * --2-- 1          branch   parent   fork   depth
 *             |                     1        0       0      3
 *             4                     2        1       1      7
 *             |                     3        2       5      8
 *     3 --3-- * --2-- 2
 *
 * If the paths from the root to leaves a and b part at depth p, the two are
 * depth[a] + depth[b] - 2p apart. That p is the shallowest fork on the way from
 * one branch to the other: above, leaves 1 and 3 part at the lesser of 1 and 5.
 */

/** A cell of the matrix, and how far it is from the distance in the tree. */
export interface Miss {
  readonly row: number;
  readonly column: number;
  readonly size: number;
}

/** O(n) memory. */
export class AdditiveTree {
  readonly size: number;
  /** By leaf: the earlier leaf whose branch its own forks off. */
  readonly parent: Int32Array;
  /** By leaf: the depth at which its branch starts. */
  readonly fork: Float64Array;
  /** By leaf: the depth at which its branch ends. */
  readonly depth: Float64Array;
  /** By leaf: the depth at which its path parts from that of the leaf last compared. */
  readonly parting: Float64Array;
  /** `compare` takes a difference up to this for none. */
  negligible: number = 0;
  readonly #mismatches: Int32Array;

  /** Every later branch starts on leaf 1's, at depth 0. Needs `size` ≥ 3. */
  constructor(size: number) {
    this.size = size;
    this.parent = new Int32Array(size).fill(1, 2);
    this.fork = new Float64Array(size);
    this.depth = new Float64Array(size);
    this.parting = new Float64Array(size);
    this.#mismatches = new Int32Array(size);
  }

  /**
   * The columns before `end` in which the row of `leaf` differs from the tree,
   * in rising order. Also fills `parting`. O(n). The next call overwrites both.
   */
  compare(leaf: number, cells: Float64Array, end: number): Int32Array {
    const mismatches = this.#mismatches;
    const path = this.#pathTo(leaf, this.parting);
    let count = 0;
    // Take each branch on the path, and then the columns up to the next one.
    for (let step = 0; step < path.length && path[step] < end; step++) {
      const branch = path[step];
      if (this.#missAt(leaf, cells, branch) > this.negligible) {
        mismatches[count++] = branch;
      }
      const stop = path[step + 1] ?? end;
      let k = this.#nextMismatch(leaf, cells, branch + 1, stop);
      while (k < stop) {
        mismatches[count++] = k;
        k = this.#nextMismatch(leaf, cells, k + 1, stop);
      }
    }
    return mismatches.subarray(0, count);
  }

  /** The largest miss in these columns of the row last compared. O(columns). */
  worstMiss(leaf: number, cells: Float64Array, columns: Int32Array): Miss {
    let column = 0;
    let size = 0;
    for (let at = 0; at < columns.length; at++) {
      const k = columns[at];
      const miss = this.#missAt(leaf, cells, k);
      if (miss <= size) continue;
      column = k;
      size = miss;
    }
    return { row: leaf, column, size };
  }

  /** Where the paths to two leaves must part, for them to be `distance` apart. */
  partingFor(a: number, b: number, distance: number): number {
    const { depth } = this;
    return Math.min((depth[a] + depth[b] - distance) / 2, depth[a], depth[b]);
  }

  /** Makes the branch of `leaf` fork off the path to `other`, at this depth. O(n). */
  attach(leaf: number, other: number, depth: number): void {
    while (other > 1 && this.fork[other] >= depth) other = this.parent[other];
    this.parent[leaf] = other;
    this.fork[leaf] = depth;
  }

  /** The distance from `leaf` to every leaf. O(n). */
  distancesFrom(leaf: number): Float64Array {
    const { size, parent, fork, depth } = this;
    const parting = new Float64Array(size);
    const path = new Set(this.#pathTo(leaf, parting));
    return depth.map((_, k) => {
      if (!path.has(k)) parting[k] = Math.min(fork[k], parting[parent[k]]);
      return depth[leaf] + depth[k] - 2 * parting[k];
    });
  }

  /** The largest distance between two leaves. One of them is the deepest. O(n). */
  diameter(): number {
    const deepest = this.depth.indexOf(this.depth.reduce(greater));
    return this.distancesFrom(deepest).reduce(greater);
  }

  /**
   * The branches on the path from the root to `leaf`, with `parting` filled in
   * for them. Any other branch parts from `leaf` at its own fork, or where its
   * parent does if that is shallower. Parents have lower numbers, so one sweep
   * from the left can fill in the rest.
   */
  #pathTo(leaf: number, parting: Float64Array): number[] {
    const { parent, fork, depth } = this;
    const path = [leaf];
    parting[leaf] = depth[leaf];
    for (let k = leaf; k > 0; k = parent[k]) {
      parting[parent[k]] = Math.min(parting[k], fork[k]);
      path.push(parent[k]);
    }
    return path.reverse();
  }

  /**
   * That sweep, over columns that are all off the path. It returns the first
   * mismatch, or `stop`. Nearly every cell of the matrix passes through this
   * loop, so it holds nothing else, and `| 0` keeps its counter an integer.
   */
  #nextMismatch(
    leaf: number,
    cells: Float64Array,
    from: number,
    stop: number,
  ): number {
    const { parent, fork, depth, parting, negligible } = this;
    const leafDepth = depth[leaf];
    for (let k = from | 0; k < (stop | 0); k++) {
      const byParent = parting[parent[k]];
      const byFork = fork[k];
      const shallower = parting[k] = byFork < byParent ? byFork : byParent;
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
