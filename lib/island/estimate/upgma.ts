/**
 * Average linkage (UPGMA). The two closest clusters join, at half their mean
 * distance above the leaves. A join brings no other cluster nearer, so any two
 * that are each other's nearest can join at once, and following a chain of
 * nearest neighbours finds such a pair. Ties fall as they do in SciPy.
 */

import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import type { Tree } from "../tree/tree.ts";
import { allocate, type Triangle } from "./triangle.ts";

/**
 * The rooted tree. `round` rounds each node's height. O(n²) time, in a copy of
 * the triangle.
 */
export function joinByAverages(
  triangle: Triangle,
  round: (length: number) => number,
): Tree {
  const { size } = triangle;
  const cells = allocate(triangle.cells.length);
  cells.set(triangle.cells);
  const parent = new Int32Array(2 * size - 1).fill(-1);
  const heights = new Float64Array(2 * size - 1);
  /** Each cluster has a slot, which is its row. These are in use, in rising order. */
  const slots = Array.from(range(0, size));
  /** By slot: its cluster's node. */
  const nodeIn = range(0, size);
  /** By slot: how many leaves its cluster has. */
  const counts = new Float64Array(size).fill(1);

  /** A tie goes to `preferred`, so that the chain cannot run in a circle. */
  function nearestTo(a: number, preferred?: number): number {
    let nearest = preferred ?? a;
    let least = preferred === undefined
      ? Infinity
      : cells[triangle.indexOf(a, preferred)];
    for (let at = 0; at < slots.length; at++) {
      const b = slots[at];
      if (b === a) continue;
      const distance = cells[triangle.indexOf(a, b)];
      if (distance >= least) continue;
      least = distance;
      nearest = b;
    }
    return nearest;
  }

  function join(a: number, b: number, node: number): void {
    heights[node] = Math.max(
      round(cells[triangle.indexOf(a, b)] / 2),
      heights[nodeIn[a]],
      heights[nodeIn[b]],
    );
    parent[nodeIn[a]] = parent[nodeIn[b]] = node;
    nodeIn[b] = node;
    slots.splice(slots.indexOf(a), 1);
    const [ofA, ofB] = [counts[a], counts[b]];
    for (let at = 0; at < slots.length; at++) {
      const k = slots[at];
      if (k === b) continue;
      const toA = triangle.indexOf(k, a);
      const toB = triangle.indexOf(k, b);
      cells[toB] = (ofA * cells[toA] + ofB * cells[toB]) / (ofA + ofB);
    }
    counts[b] += ofA;
  }

  /** Each slot in the chain is the nearest to the one before it. */
  const chain: number[] = [];
  for (let node = size; slots.length > 1;) {
    const last = chain.pop() ?? slots[0];
    const nearest = nearestTo(last, chain.at(-1));
    if (nearest !== chain.at(-1)) chain.push(last, nearest);
    else {
      progress("joining", 1 - (slots.length / size) ** 2);
      chain.pop();
      join(Math.min(last, nearest), Math.max(last, nearest), node++);
    }
  }
  const length = heights.map((height, node) =>
    parent[node] < 0 ? 0 : heights[parent[node]] - height
  );
  return { size, parent, length, root: 2 * size - 2 };
}
