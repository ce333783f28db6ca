/**
 * Measures a tree against a matrix. With the leaves in the order of a walk,
 * the paths to two of them part at the shallowest point passed in between. So
 * one sweep outward from a leaf gives its distance to every other.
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

/** O(n²) time and O(n) memory. The borders must be a depth-first walk. */
export function measureMisses(
  borders: readonly Border[],
  triangle: Triangle,
): Misses {
  const { size } = triangle;
  const walk = new Walk(borders, size);
  const tally = {
    squares: 0,
    largest: 0,
    leaves: [0, Math.min(1, size - 1)] as [number, number],
  };
  for (let leaf = 0; leaf < size - 1; leaf++) {
    compare(leaf, walk.distancesFrom(leaf), triangle, tally);
  }
  const { squares, largest, leaves } = tally;
  return {
    rms: Math.sqrt(squares / Math.max(1, size * (size - 1) / 2)),
    largest,
    leaves,
  };
}

function compare(
  leaf: number,
  paths: Float64Array,
  { size, cells, offset }: Triangle,
  tally: { squares: number; largest: number; leaves: [number, number] },
): void {
  let { largest } = tally;
  let squares = 0;
  let furthest = 0;
  for (let k = leaf + 1, start = offset[leaf]; k < size; k++) {
    const miss = Math.abs(paths[k] - cells[start + k | 0]);
    squares += miss * miss;
    if (miss <= largest) continue;
    largest = miss;
    furthest = k;
  }
  tally.squares += squares;
  tally.largest = largest;
  if (furthest > 0) tally.leaves = [leaf, furthest];
}

/** The leaves by their place in the walk. */
class Walk {
  readonly #leaves: Int32Array;
  readonly #placeOf: Int32Array;
  readonly #depths: Float64Array;
  /** The depth at which each leaf's path parts from that of the one before. */
  readonly #partings: Float64Array;
  readonly #distances: Float64Array;

  constructor(borders: readonly Border[], size: number) {
    this.#leaves = new Int32Array(size);
    this.#placeOf = new Int32Array(size);
    this.#depths = new Float64Array(size);
    this.#partings = new Float64Array(size).fill(Infinity);
    this.#distances = new Float64Array(size);
    const depth = new Float64Array(borders.length + 2);
    let place = 0;
    for (const { from, to, toll } of borders) {
      depth[to] = depth[from] + toll;
      this.#partings[place] = Math.min(this.#partings[place], depth[from]);
      if (to > size) continue;
      this.#leaves[place] = to - 1;
      this.#placeOf[to - 1] = place;
      this.#depths[place++] = depth[to];
    }
  }

  /** By leaf. The next call overwrites them. */
  distancesFrom(leaf: number): Float64Array {
    const leaves = this.#leaves;
    const depths = this.#depths;
    const partings = this.#partings;
    const distances = this.#distances;
    const own = this.#placeOf[leaf];
    const depth = depths[own];
    for (let at = own + 1, top = depth; at < leaves.length; at++) {
      if (partings[at] < top) top = partings[at];
      distances[leaves[at]] = depth - 2 * top + depths[at];
    }
    for (let at = own - 1, top = depth; at >= 0; at--) {
      if (partings[at + 1] < top) top = partings[at + 1];
      distances[leaves[at]] = depth - 2 * top + depths[at];
    }
    return distances;
  }
}
