/**
 * Saitou and Nei's neighbour joining. It starts with the leaves, and replaces
 * two nodes by a new parent until one node is left.
 *
 * With m nodes left, let u(a) be the sum of a's distances, divided by m - 2.
 * The pair to join is the one with the least d(a,b) - u(a) - u(b): close to
 * each other, and far from the rest. `PairSearch` finds that pair, and
 * `JoinedMatrix` works out its branch lengths and its parent's distances.
 */
import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import { type Tree, unrooted } from "../tree/tree.ts";
import { JoinedMatrix } from "./joined_matrix.ts";
import { PairSearch } from "./pair_search.ts";
import type { Triangle } from "./triangle.ts";

/** Pairs this close, as a share of the largest distance, are tied. */
const TIE = 1e-13;

/**
 * The binary tree, whose lengths may be negative. O(n²) time on distances that
 * are like a tree's, O(n³) at worst, and O(n) memory. It works inside
 * `triangle`, and puts it back to within floating-point noise.
 */
export function joinNeighbours(triangle: Triangle, largest: number): Tree {
  const { size } = triangle;
  const matrix = new JoinedMatrix(triangle);
  const search = new PairSearch(matrix, TIE * largest);
  const parent = new Int32Array(2 * size).fill(-1);
  const length = new Float64Array(2 * size);
  /** By slot of the matrix: the node that is there now. */
  const nodeIn = range(0, size);
  for (let first = 0; first < size - 1; first++) {
    progress("joining", 1 - (1 - first / size) ** 2);
    const pair = first < size - 2 ? search.bestPair() : [first, first + 1];
    // Bring the pair to the front. The search swaps the matrix too.
    for (const [k, slot] of pair.entries()) {
      const front = first + k;
      search.swapToFront(front, slot);
      [nodeIn[front], nodeIn[slot]] = [nodeIn[slot], nodeIn[front]];
    }
    const [a, b] = [nodeIn[first], nodeIn[first + 1]];
    [length[a], length[b]] = matrix.joinFirstTwo();
    parent[a] = parent[b] = nodeIn[first + 1] = size + first;
    search.update();
  }
  matrix.restore();
  return unrooted({ size, parent, length, root: 2 * size - 2 });
}
