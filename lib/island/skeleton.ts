/**
 * A tree rooted at leaf 0, held as one branch a leaf. Leaf k's branch leaves
 * that of an earlier leaf, `host[k]`, at depth `fork[k]`, and ends at depth
 * `depth[k]`. Leaf 1's branch starts at the root itself.
 *
 * Two leaves whose paths from the root part at depth m are
 * `depth[a] + depth[b] - 2m` apart, and m is the least fork on the way from
 * one to the other through hosts.
 */
export class Skeleton {
  readonly size: number;
  readonly depth: Float64Array;
  readonly host: Int32Array;
  readonly fork: Float64Array;
  /** Where each leaf's path parts from that of the leaf last traced. */
  readonly meet: Float64Array;

  /** Every leaf starts at the root. Needs `size` ≥ 3. */
  constructor(size: number) {
    this.size = size;
    this.depth = new Float64Array(size);
    this.host = new Int32Array(size).fill(1, 2);
    this.fork = new Float64Array(size);
    this.meet = new Float64Array(size);
  }

  /** Fills `meet` for `leaf` and the leaves before it, in O(leaf). */
  trace(leaf: number): void {
    const { host, fork, meet } = this;
    const lineage: number[] = [];
    meet[leaf] = this.depth[leaf];
    for (let k = leaf; k > 0; k = host[k]) {
      meet[host[k]] = Math.min(meet[k], fork[k]);
      lineage.push(k);
    }
    // Hosts come before their guests, so the gaps fill in from the left.
    for (const k of lineage.reverse()) this.traceOn(host[k] + 1, k);
  }

  /** Extends a trace over `[from, to)`, which holds no host of its leaf. */
  traceOn(from: number, to: number): void {
    const { host, fork, meet } = this;
    for (let k = from; k < to; k++) {
      const above = meet[host[k]];
      meet[k] = fork[k] < above ? fork[k] : above;
    }
  }

  /** The distance from `leaf` to every leaf, in O(n). Overwrites `meet`. */
  distancesFrom(leaf: number): Float64Array {
    this.trace(leaf);
    this.traceOn(leaf + 1, this.size);
    return this.depth.map((depth: number, k: number): number =>
      this.depth[leaf] + depth - 2 * this.meet[k]
    );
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
