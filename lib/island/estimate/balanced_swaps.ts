/**
 * Balanced minimum evolution, after Desper and Gascuel. It looks for the tree
 * with the least total length, where lengths come from balanced averages. Its
 * one move is the nearest-neighbour interchange (NNI), here called a swap. A node
 * trades places with its uncle, across the edge above its parent:
 *
 *     sibling       uncle        sibling       node
 *            \_____/        =>          \_____/
 *            /     \                    /     \
 *        node       rest           uncle       rest
 *
 * With Δ for the balanced average distance, that shortens the tree by a quarter of
 *
 *     Δ(sibling, node) + Δ(uncle, rest) - Δ(sibling, uncle) - Δ(node, rest).
 *
 * A round makes all the swaps that share no node, best first. Swaps made near
 * each other can cancel each other's gain, so a round that fails to shorten the
 * tree is taken back, and tried with them further apart. One swap alone never
 * fails.
 */

import { progress } from "../../progress.ts";
import type { Tree } from "../tree/tree.ts";
import { allocate, type Triangle } from "./triangle.ts";

/** A smaller gain, as a share of the largest distance, is floating-point noise. */
const LEAST_GAIN = 1e-12;

/** `node` trades places with its parent's sibling. */
interface Swap {
  readonly node: number;
  readonly gain: number;
}

/**
 * A tree that no one swap shortens, with balanced lengths, which may be
 * negative. Needs a binary tree that hangs from leaf 0's neighbour, as an
 * unrooted one does. O(n²) a round, in 4n² more bytes.
 */
export function swapToBalance(
  start: Tree,
  triangle: Triangle,
  largest: number,
): Tree {
  const { size } = start;
  if (size < 4) return start;
  const rows = new RowBlocks(triangle);
  let tree = new BalancedAverages(start.parent, rows);
  /** How far around itself a swap bars others in its round. At 0, only its two nodes. */
  let radius = 0;
  for (let round = 1;; round++) {
    progress(`swapping, round ${round}`);
    const gainful = gainfulSwaps(tree, LEAST_GAIN * largest);
    const swaps = spacedOut(tree, gainful, radius);
    if (swaps.length === 0) break;
    const next = new BalancedAverages(swapped(tree, swaps), rows);
    if (swaps.length === 1 || totalLength(next) < totalLength(tree)) {
      tree = next;
      radius = Math.floor(radius / 2);
    } else {
      radius = 2 * radius + 2;
    }
  }
  return { size, parent: tree.parent, length: tree.lengths() };
}

/** The swaps that would shorten the tree, best first. */
function gainfulSwaps(tree: BalancedAverages, leastGain: number): Swap[] {
  const { parent, sibling, top, toSibling, toUncle, toOutside } = tree;
  const swaps: Swap[] = [];
  for (let node = 1; node < parent.length; node++) {
    if (parent[node] < 0 || parent[node] === top) continue;
    const uncle = sibling[parent[node]];
    const siblingToNode = toSibling[sibling[node]];
    const uncleToRest = toOutside[uncle];
    const siblingToUncle = toUncle[sibling[node]];
    // What is outside the node's parent is half the uncle, and half the rest.
    const nodeToRest = 2 * toOutside[node] - toUncle[node];
    const gain = (siblingToNode + uncleToRest - siblingToUncle - nodeToRest) /
      4;
    if (gain > leastGain) swaps.push({ node, gain });
  }
  return swaps.sort((x, y) => y.gain - x.gain);
}

/** Keeps the swaps in order, but skips any within `radius` edges of one already kept. */
function spacedOut(
  tree: BalancedAverages,
  swaps: readonly Swap[],
  radius: number,
): Swap[] {
  const { parent } = tree;
  const isTaken = new Uint8Array(parent.length);
  const kept: Swap[] = [];
  for (const swap of swaps) {
    const edge = [parent[swap.node], parent[parent[swap.node]]];
    if (edge.some((end) => isTaken[end])) continue;
    takeAround(tree, edge, radius, isTaken);
    kept.push(swap);
  }
  return kept;
}

/** Marks the nodes within `radius` edges, and stops at those already marked. */
function takeAround(
  { parent, child, sibling }: BalancedAverages,
  nodes: number[],
  radius: number,
  isTaken: Uint8Array,
): void {
  for (; radius >= 0 && nodes.length > 0; radius--) {
    for (const node of nodes) isTaken[node] = 1;
    const neighbours = nodes.flatMap((node) => {
      return [parent[node], child[node], sibling[child[node]]];
    });
    nodes = neighbours.filter((next) => next > 0 && !isTaken[next]);
  }
}

function swapped(
  { parent, sibling }: BalancedAverages,
  swaps: readonly Swap[],
): Int32Array {
  const next = parent.slice();
  for (const { node } of swaps) {
    next[node] = parent[parent[node]];
    next[sibling[parent[node]]] = parent[node];
  }
  return next;
}

function totalLength(tree: BalancedAverages): number {
  return tree.lengths().reduce((sum, length) => sum + length);
}

/** How many rows are swept at once, as a block. */
const LANES = 4;

/**
 * By steps above a leaf: its weight there, 1, 1/2, 1/4 and so on. Beyond 80
 * steps, all the leaves together would add less than a double can show.
 */
const WEIGHTS = Float64Array.from({ length: 80 }, (_, steps) => 0.5 ** steps);

/**
 * The balanced average distance from a leaf to a subtree is the mean of those
 * to the subtree's two halves, however many leaves each has. Between two
 * subtrees it is defined likewise. Swaps and branch lengths need only three
 * such averages for each node:
 *
 *               |                toSibling   from node to sibling
 *          grandparent           toUncle     from node to uncle
 *           /       \            toOutside   from node to all that is not
 *        parent    uncle                     below parent, uncle included
 *        /    \
 *      node  sibling
 *
 * That outside counts as a subtree too. Its two halves are the uncle, and what is
 * outside the grandparent.
 *
 * Leaf 0 is in no subtree. Its parent is the top of the tree, and it is all
 * that is outside the top. So it is nobody's child, and in `child` the number 0
 * means none.
 *
 * One sweep up the tree turns a leaf's row into its average to every subtree.
 * The average between subtrees X and Y then follows from those of X's leaves:
 *
 *     average(X,Y) = the sum of average(x,Y) / 2^(steps from leaf x up to X)
 *
 * For speed, one sweep serves four leaves. Each of the four has a lane, which is
 * its place in every group of four numbers.
 */
class BalancedAverages {
  readonly parent: Int32Array;
  readonly sibling: Int32Array;
  /**
   * One child of each inner node; the other is that child's sibling. A leaf has
   * 0, which is safe to look up, since node 0's averages are all 0.
   */
  readonly child: Int32Array;
  readonly top: number;
  /** From each node's subtree to that of its sibling. */
  readonly toSibling: Float64Array;
  /** To that of its parent's sibling. */
  readonly toUncle: Float64Array;
  /** To everything outside its parent's subtree. */
  readonly toOutside: Float64Array;
  /** Triples of an inner node and its two children, each after those below it. */
  readonly #families: Int32Array;
  /** At `node * LANES + lane`: from that lane's leaf to that node's subtree. */
  readonly #toSubtree: Float64Array;
  /** Room for the nodes from a leaf up to the top. */
  readonly #path: Int32Array;

  /** O(n²) time and O(n) memory. `parent` is -1 for the top and unused nodes. */
  constructor(parent: Int32Array, rows: RowBlocks) {
    const nodes = parent.length;
    this.parent = parent;
    this.top = parent[0];
    this.sibling = new Int32Array(nodes);
    this.child = new Int32Array(nodes);
    this.toSibling = new Float64Array(nodes);
    this.toUncle = new Float64Array(nodes);
    this.toOutside = new Float64Array(nodes);
    this.#toSubtree = new Float64Array(nodes * LANES);
    this.#path = new Int32Array(nodes);
    this.#linkChildren();
    this.#families = this.#familiesFromBelow(rows.size);
    for (let first = 1; first < rows.size; first += LANES) {
      rows.copy(first, this.#toSubtree);
      this.#sweep();
      const lanes = Math.min(LANES, rows.size - first);
      for (let lane = 0; lane < lanes; lane++) {
        this.#addTerms(first + lane, lane);
      }
    }
  }

  /** The balanced length of the branch above each node. O(n). */
  lengths(): Float64Array {
    const { parent, sibling, child, toSibling, toOutside } = this;
    return toSibling.map((_, node) => {
      if (parent[node] < 0) return 0;
      if (node === 0) {
        // Leaf 0 is all that is outside the top.
        const [a, b] = [child[this.top], sibling[child[this.top]]];
        return (toOutside[a] + toOutside[b] - toSibling[a]) / 2;
      }
      // Three subtrees meet at the parent. As with three leaves, the distance
      // from a to where they meet is (d(a,b) + d(a,c) - d(b,c)) / 2.
      const twiceToParent = toSibling[node] + toOutside[node] -
        toOutside[sibling[node]];
      // Averages are measured from the node's leaves, so take off the part below
      // the node, which is half the distance between its children.
      const betweenChildren = toSibling[child[node]];
      return (twiceToParent - betweenChildren) / 2;
    });
  }

  /** Fills `child` and `sibling`. */
  #linkChildren(): void {
    const { parent, sibling, child } = this;
    for (let node = 1; node < parent.length; node++) {
      if (parent[node] < 0) continue;
      const other = child[parent[node]];
      if (other === 0) child[parent[node]] = node;
      else [sibling[node], sibling[other]] = [other, node];
    }
  }

  #familiesFromBelow(size: number): Int32Array {
    const { sibling, child } = this;
    const inner = [this.top];
    const families: number[] = [];
    for (const node of inner) {
      const children = [child[node], sibling[child[node]]];
      families.push(...children, node);
      inner.push(...children.filter((next) => next >= size));
    }
    // Reversed, each family reads node, child, child, and comes after those below it.
    return Int32Array.from(families).reverse();
  }

  /**
   * Fills `#toSubtree` from the leaves up, for four rows at once. The four
   * lanes are written out, since a loop over them would double the time.
   */
  #sweep(): void {
    const mean = this.#toSubtree;
    const families = this.#families;
    for (let at = 0; at < families.length; at += 3) {
      const node = families[at] * LANES | 0;
      const left = families[at + 1] * LANES | 0;
      const right = families[at + 2] * LANES | 0;
      mean[node] = (mean[left] + mean[right]) / 2;
      mean[node + 1 | 0] = (mean[left + 1 | 0] + mean[right + 1 | 0]) / 2;
      mean[node + 2 | 0] = (mean[left + 2 | 0] + mean[right + 2 | 0]) / 2;
      mean[node + 3 | 0] = (mean[left + 3 | 0] + mean[right + 3 | 0]) / 2;
    }
  }

  /**
   * Adds the leaf's term of the sum above this class to the three averages of
   * each node on its path, from the top down.
   */
  #addTerms(leaf: number, lane: number): void {
    const { parent, sibling, toSibling, toUncle, toOutside } = this;
    const toSubtree = this.#toSubtree;
    const path = this.#path;
    let steps = 0;
    for (let node = leaf; node !== this.top; node = parent[node]) {
      path[steps++] = node;
    }
    // The leaf's averages to what is outside each node's parent, and to its uncle.
    // At the top, only leaf 0 is outside.
    let outside = toSubtree[0 * LANES + lane];
    let uncle = 0;
    while (steps-- > 0) {
      const node = path[steps];
      const beside = toSubtree[sibling[node] * LANES + lane];
      if (steps < WEIGHTS.length) {
        toSibling[node] += WEIGHTS[steps] * beside;
        toUncle[node] += WEIGHTS[steps] * uncle;
        toOutside[node] += WEIGHTS[steps] * outside;
      }
      // One step down, this sibling is the uncle, and is half of what is outside.
      uncle = beside;
      outside = (outside + beside) / 2;
    }
  }
}

/**
 * Whole rows of a triangle, a block of four at a time, for sweeps that do the
 * same sums for each row. The rows are interleaved, and each is called a lane.
 * The block of rows 1 to 4 reads:
 *
 *     d(1,0) d(2,0) d(3,0) d(4,0)   d(1,1) d(2,1) d(3,1) d(4,1)   d(1,2) ...
 *
 * A row's cells to the left of the diagonal are a column of the triangle, which
 * is slow to read. So they are gathered once and kept, in another 4n² bytes.
 * The triangle must not change while this is in use.
 */
class RowBlocks {
  readonly size: number;
  readonly #triangle: Triangle;
  /** By a block's first row: its cells as far as its last row's diagonal. */
  readonly #lefts: Map<number, Float64Array> = new Map();

  constructor(triangle: Triangle) {
    this.size = triangle.size;
    this.#triangle = triangle;
  }

  /** Puts d(first + lane, k) at `k * LANES + lane`, in O(n). */
  copy(first: number, block: Float64Array): void {
    const { size, offset, cells } = this.#triangle;
    const lanes = Math.min(LANES, size - first);
    block.set(this.#lefts.get(first) ?? this.#gatherLeft(first, lanes));
    for (let lane = 0; lane < lanes; lane++) {
      const start = offset[first + lane];
      for (let k = first + lanes; k < size; k++) {
        block[k * LANES + lane | 0] = cells[start + k | 0];
      }
    }
  }

  #gatherLeft(first: number, lanes: number): Float64Array {
    const triangle = this.#triangle;
    const left = allocate((first + lanes) * LANES);
    for (let k = 0; k < first + lanes; k++) {
      for (let lane = 0; lane < lanes; lane++) {
        left[k * LANES + lane] = triangle.distance(first + lane, k);
      }
    }
    this.#lefts.set(first, left);
    return left;
  }
}
