/**
 * Measures a tree against a matrix. Put the leaves in the order in which a
 * depth-first walk meets them. The paths from the top to two leaves then part
 * at the shallowest point that the walk passes between them. So one sweep
 * outward from a leaf gives its distance to every other.
 *
 * The tree comes as an island's: a border is an edge, and its toll is its length.
 */
import type { Border } from "../island.ts";
import type { Triangle } from "./triangle.ts";

/** How far the paths in a tree are from the distances. */
export interface Misses {
  readonly rms: number;
  readonly largest: number;
  /** The two leaves of the largest miss, in rising order. */
  readonly leaves: readonly [number, number];
}

/** The misses in one row of the triangle. */
interface RowMisses {
  readonly squares: number;
  readonly largest: number;
  /** Of the largest. */
  readonly column: number;
}

/** O(n²) time and O(n) memory. The borders must be in the order of a depth-first walk. */
export function measureMisses(
  borders: readonly Border[],
  triangle: Triangle,
): Misses {
  const { size } = triangle;
  const walk = new Walk(borders, size);
  let squares = 0;
  let largest = 0;
  let leaves: Misses["leaves"] = [0, Math.min(1, size - 1)];
  for (let leaf = 0; leaf < size - 1; leaf++) {
    const row = missesInRow(leaf, walk, triangle);
    squares += row.squares;
    if (row.largest <= largest) continue;
    largest = row.largest;
    leaves = [leaf, row.column];
  }
  const pairs = Math.max(1, size * (size - 1) / 2);
  return { rms: Math.sqrt(squares / pairs), largest, leaves };
}

function missesInRow(
  leaf: number,
  walk: Walk,
  { size, cells, offset }: Triangle,
): RowMisses {
  const { placeOf } = walk;
  const paths = walk.distancesFrom(leaf);
  const row = offset[leaf];
  let squares = 0;
  let largest = 0;
  let column = 0;
  for (let k = leaf + 1; k < size; k++) {
    const miss = Math.abs(paths[placeOf[k]] - cells[row + k | 0]);
    squares += miss * miss;
    if (miss <= largest) continue;
    largest = miss;
    column = k;
  }
  return { squares, largest, column };
}

/** The leaves in the order of the walk. */
class Walk {
  /** By leaf: its place in that order. The other arrays are by place. */
  readonly placeOf: Int32Array;
  readonly #depths: Float64Array;
  /** The depth at which each leaf's path parts from that of the one before. */
  readonly #partings: Float64Array;
  readonly #distances: Float64Array;

  constructor(borders: readonly Border[], size: number) {
    this.placeOf = new Int32Array(size);
    this.#depths = new Float64Array(size);
    this.#partings = new Float64Array(size).fill(Infinity);
    this.#distances = new Float64Array(size);
    // Borders number the nodes from 1, with the leaves first.
    const depth = new Float64Array(borders.length + 2);
    let place = 0;
    for (const { from, to, toll } of borders) {
      depth[to] = depth[from] + toll;
      this.#partings[place] = Math.min(this.#partings[place], depth[from]);
      if (to > size) continue;
      this.placeOf[to - 1] = place;
      this.#depths[place++] = depth[to];
    }
  }

  /** To each other leaf, by place. The next call overwrites them. */
  distancesFrom(leaf: number): Float64Array {
    const depths = this.#depths;
    const partings = this.#partings;
    const distances = this.#distances;
    const place = this.placeOf[leaf];
    const depth = depths[place];
    for (let at = place + 1, parting = depth; at < depths.length; at++) {
      if (partings[at] < parting) parting = partings[at];
      distances[at] = depth - 2 * parting + depths[at];
    }
    for (let at = place - 1, parting = depth; at >= 0; at--) {
      if (partings[at + 1] < parting) parting = partings[at + 1];
      distances[at] = depth - 2 * parting + depths[at];
    }
    return distances;
  }
}
