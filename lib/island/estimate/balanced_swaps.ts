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
import { BalancedAverages, RowBlocks } from "./balanced_averages.ts";
import type { Triangle } from "./triangle.ts";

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
