/**
 * A tree rooted at leaf 0, held as one branch a leaf. Leaf k's branch leaves
 * that of an earlier leaf, `host[k]`, at depth `fork[k]`, and ends at depth
 * `depth[k]`. Leaf 1's branch starts at the root itself.
 *
 * Two leaves whose paths from the root part at depth m are
 * `depth[a] + depth[b] - 2m` apart, and m is the least fork on the way from
 * one to the other through hosts.
 */
export class AdditiveTree {
  readonly size: number;
  readonly depth: Float64Array;
  readonly host: Int32Array;
  readonly fork: Float64Array;
  /** Where each leaf's path parts from that of the leaf last traced. */
  readonly meet: Float64Array;
  /** A cell this near to the tree is on it, as floating point goes. */
  noise: number = 0;
  /** Along that leaf's own path, the branch that follows each. */
  readonly #nextOnPath: Int32Array;
  readonly #outliers: Int32Array;

  /** Every leaf starts at the root. Needs `size` ≥ 3. */
  constructor(size: number) {
    this.size = size;
    this.depth = new Float64Array(size);
    this.host = new Int32Array(size).fill(1, 2);
    this.fork = new Float64Array(size);
    this.meet = new Float64Array(size);
    this.#nextOnPath = new Int32Array(size);
    this.#outliers = new Int32Array(size);
  }

  /**
   * Fills `meet` for `leaf` and the leaves below `end`, in O(end). Returns, in
   * order, those whose distance from it is not their cell. One loop
   * does both, because it runs for every cell of the matrix.
   */
  trace(leaf: number, cells: Float64Array, end: number): Int32Array {
    const { depth, host, fork, meet } = this;
    const nextOnPath = this.#nextOnPath;
    meet[leaf] = depth[leaf];
    nextOnPath[leaf] = end;
    for (let k = leaf; k > 0; k = host[k]) {
      meet[host[k]] = Math.min(meet[k], fork[k]);
      nextOnPath[host[k]] = k;
    }
    let count = 0;
    for (let known = 0; known < end; known = nextOnPath[known]) {
      const to = nextOnPath[known];
      for (let k = known; k < to; k = this.#traceOn(leaf, cells, k + 1, to)) {
        if (
          Math.abs(depth[leaf] + depth[k] - 2 * meet[k] - cells[k]) > this.noise
        ) {
          this.#outliers[count++] = k;
        }
      }
    }
    return this.#outliers.subarray(0, count);
  }

  /**
   * Traces leaves off the path of `leaf`, up to the first outlier or `to`.
   * Hosts come before their guests, so `meet` fills in from the left.
   */
  #traceOn(
    leaf: number,
    cells: Float64Array,
    from: number,
    to: number,
  ): number {
    const { depth, host, fork, meet, noise } = this;
    const ownDepth = depth[leaf];
    for (let k = from | 0; k < (to | 0); k++) {
      const above = meet[host[k]];
      const own = fork[k];
      const parting = meet[k] = own < above ? own : above;
      if (Math.abs(ownDepth + depth[k] - 2 * parting - cells[k]) > noise) {
        return k;
      }
    }
    return to;
  }

  /** The distance from `leaf` to every leaf, in O(n). Leaves `meet` alone. */
  distancesFrom(leaf: number): Float64Array {
    const { size, depth, host, fork } = this;
    const copy = Object.assign(new AdditiveTree(size), { depth, host, fork });
    // Only `meet` is wanted, so any array will do for the cells.
    copy.trace(leaf, depth, size);
    return copy.meet.map((parting, k) => depth[leaf] + depth[k] - 2 * parting);
  }

  /** Where the paths to two leaves part, if they are `distance` apart. */
  parting(a: number, b: number, distance: number): number {
    const { depth } = this;
    return Math.min((depth[a] + depth[b] - distance) / 2, depth[a], depth[b]);
  }

  /** Starts `leaf`'s branch at `depth` on the path from the root to `toward`. */
  hang(leaf: number, toward: number, depth: number): void {
    while (toward > 1 && this.fork[toward] >= depth) toward = this.host[toward];
    this.host[leaf] = toward;
    this.fork[leaf] = depth;
  }

  /** The largest distance between two leaves, in O(n). */
  diameter(): number {
    const deepest = this.depth.indexOf(this.depth.reduce(larger));
    return this.distancesFrom(deepest).reduce(larger);
  }
}

function larger(a: number, b: number): number {
  return Math.max(a, b);
}
