/**
 * The distances between the nodes that neighbour joining has left. Each node
 * has a slot, which is a row and column of the triangle. Two nodes are swapped
 * to the front to be joined, so the slots in use are those from `first` on.
 *
 * Joining a and b writes their parent's distances over b's row. Row a is no
 * longer needed, and keeps half the difference of the two. If d(a,b) is 4:
 *
 *     d(a,k) = 9   becomes   (9 - 7) / 2 = 1
 *     d(b,k) = 7   becomes   (9 + 7 - 4) / 2 = 6, from the parent to k
 *
 * So every join can be undone, and the report of fit needs no copy of the matrix.
 */
import type { Triangle } from "./triangle.ts";

/** Works inside the triangle, in O(n) more memory. */
export class JoinedMatrix {
  readonly triangle: Triangle;
  /** By slot: the sum of its distances to the other slots in use. */
  readonly sums: Float64Array;
  /** The first slot in use, which is also how many joins there have been. */
  first: number = 0;
  /** The slots that the joined nodes came from: two for each join. */
  readonly #origins: Int32Array;
  #swaps: number = 0;

  /** O(n²). */
  constructor(triangle: Triangle) {
    const { size } = triangle;
    this.triangle = triangle;
    this.sums = new Float64Array(size);
    this.#origins = new Int32Array(2 * size);
    for (let slot = 0; slot < size; slot++) this.#addRowToSums(slot);
  }

  /**
   * Swaps the node in `slot` forward to `front`. Before each join it must be
   * called for `first`, and then for the slot after. O(n).
   */
  swap(front: number, slot: number): void {
    const { sums } = this;
    this.#origins[this.#swaps++] = slot;
    [sums[front], sums[slot]] = [sums[slot], sums[front]];
    this.triangle.swap(front, slot, this.first);
  }

  /** Replaces the first two nodes by their parent, and returns their branch lengths. O(n). */
  joinFirstTwo(): [number, number] {
    const { sums, triangle: { size, cells, offset } } = this;
    const second = ++this.first;
    const [rowA, rowB] = [offset[second - 1], offset[second]];
    const halfApart = cells[rowA + second] / 2;
    let sum = 0;
    let halfDifferences = 0;
    for (let k = second + 1; k < size; k++) {
      const mean = (cells[rowA + k] + cells[rowB + k]) / 2;
      const halfDifference = (cells[rowA + k] - cells[rowB + k]) / 2;
      const toParent = mean - halfApart;
      cells[rowA + k] = halfDifference;
      cells[rowB + k] = toParent;
      halfDifferences += halfDifference;
      sum += toParent;
      sums[k] -= mean + halfApart;
    }
    sums[second] = sum;
    // The node that is further from the others, on average, gets the longer branch.
    const excess = halfDifferences / Math.max(1, size - second - 1);
    return [halfApart + excess, halfApart - excess];
  }

  /** Undoes every join and swap, to within floating-point noise. O(n²). */
  restore(): void {
    while (this.first > 0) {
      const first = --this.first;
      this.#splitFirstTwo();
      this.triangle.swap(first + 1, this.#origins[--this.#swaps], first);
      this.triangle.swap(first, this.#origins[--this.#swaps], first);
    }
  }

  #splitFirstTwo(): void {
    const { first, triangle: { size, cells, offset } } = this;
    const [rowA, rowB] = [offset[first], offset[first + 1]];
    const halfApart = cells[rowA + first + 1] / 2;
    for (let k = first + 2; k < size; k++) {
      const mean = cells[rowB + k] + halfApart;
      const halfDifference = cells[rowA + k];
      cells[rowA + k] = mean + halfDifference;
      cells[rowB + k] = mean - halfDifference;
    }
  }

  #addRowToSums(slot: number): void {
    const { sums, triangle: { size, cells, offset } } = this;
    const row = offset[slot];
    let sum = 0;
    for (let k = slot + 1; k < size; k++) {
      sum += cells[row + k];
      sums[k] += cells[row + k];
    }
    sums[slot] += sum;
  }
}
