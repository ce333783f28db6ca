/**
 * The balanced average distance between two subtrees gives half its weight to
 * each side of every fork. Swaps and branch lengths need only three such
 * averages for each node, and one sweep over each leaf's row gives its share of
 * all of them: the whole of it for itself, half for its parent, and so on.
 */
import { LANES, type RowBlocks } from "./row_blocks.ts";

/** A binary tree below leaf 0, with its inner nodes children first. */
export class BalancedAverages {
  readonly parent: Int32Array;
  readonly sibling: Int32Array;
  /** One child of each inner node. */
  readonly child: Int32Array;
  readonly root: number;
  /** From each node's subtree to that of its sibling. */
  readonly toSibling: Float64Array;
  /** To that of its parent's sibling. */
  readonly toUncle: Float64Array;
  /** To everything outside its parent's subtree. */
  readonly toOutside: Float64Array;
  /** Each inner node and its two children, children first. */
  readonly #forks: Int32Array;
  /** From each of the leaves in hand to each subtree, side by side. */
  readonly #below: Float64Array;
  readonly #path: Int32Array;

  /** O(n²) time and O(n) memory. `parent` is -1 for the root and unused nodes. */
  constructor(parent: Int32Array, rows: RowBlocks) {
    const nodes = parent.length;
    this.parent = parent;
    this.root = parent[0];
    this.sibling = new Int32Array(nodes);
    this.child = new Int32Array(nodes);
    this.toSibling = new Float64Array(nodes);
    this.toUncle = new Float64Array(nodes);
    this.toOutside = new Float64Array(nodes);
    this.#below = new Float64Array(nodes * LANES);
    this.#path = new Int32Array(nodes);
    this.#forks = this.#link(rows.size);
    for (let first = 1; first < rows.size; first += LANES) {
      rows.copy(first, this.#below);
      this.#sweep();
      const lanes = Math.min(LANES, rows.size - first);
      for (let lane = 0; lane < lanes; lane++) this.#share(first + lane, lane);
    }
  }

  /** The balanced length of the branch above each node. O(n). */
  lengths(): Float64Array {
    const { parent, sibling, child, toSibling, toOutside } = this;
    return toSibling.map((_, node) => {
      if (parent[node] < 0) return 0;
      // Leaf 0 is the outside of the root, so it takes a child's figures.
      const one = node === 0 ? child[this.root] : node;
      const [own, other] = [toOutside[one], toOutside[sibling[one]]];
      if (node === 0) return (own + other - toSibling[one]) / 2;
      return (toSibling[node] + own - other - toSibling[child[node]]) / 2;
    });
  }

  /** Fills `child` and `sibling`, and returns the forks. */
  #link(size: number): Int32Array {
    const { parent, sibling, child } = this;
    for (let node = 1; node < parent.length; node++) {
      if (parent[node] < 0) continue;
      const other = child[parent[node]];
      if (other === 0) child[parent[node]] = node;
      else [sibling[node], sibling[other]] = [other, node];
    }
    const inner = [this.root];
    const forks: number[] = [];
    for (const node of inner) {
      const children = [child[node], sibling[child[node]]];
      forks.push(...children, node);
      inner.push(...children.filter((next) => next >= size));
    }
    return Int32Array.from(forks).reverse();
  }

  /** The lanes are spelled out, since a loop over them would cost as much again. */
  #sweep(): void {
    const below = this.#below;
    const forks = this.#forks;
    for (let at = 0; at < forks.length; at += 3) {
      const node = forks[at] * LANES | 0;
      const left = forks[at + 1] * LANES | 0;
      const right = forks[at + 2] * LANES | 0;
      below[node] = (below[left] + below[right]) / 2;
      below[node + 1 | 0] = (below[left + 1 | 0] + below[right + 1 | 0]) / 2;
      below[node + 2 | 0] = (below[left + 2 | 0] + below[right + 2 | 0]) / 2;
      below[node + 3 | 0] = (below[left + 3 | 0] + below[right + 3 | 0]) / 2;
    }
  }

  /** Adds the leaf's share to itself and its ancestors, from the top down. */
  #share(leaf: number, lane: number): void {
    const { parent, sibling, toSibling, toUncle, toOutside } = this;
    const below = this.#below;
    const path = this.#path;
    let steps = 0;
    for (let node = leaf; node !== this.root; node = parent[node]) {
      path[steps++] = node;
    }
    let outside = below[lane];
    let uncle = 0;
    while (steps-- > 0) {
      const node = path[steps];
      const beside = below[sibling[node] * LANES + lane];
      if (steps < WEIGHTS.length) {
        toSibling[node] += WEIGHTS[steps] * beside;
        toUncle[node] += WEIGHTS[steps] * uncle;
        toOutside[node] += WEIGHTS[steps] * outside;
      }
      uncle = beside;
      outside = (outside + beside) / 2;
    }
  }
}

/** 1, 1/2, 1/4 and so on, until all the leaves together would add nothing. */
const WEIGHTS = Float64Array.from({ length: 80 }, (_, steps) => 0.5 ** steps);
