/**
 * Finds the pair that neighbour joining joins next, without trying them all.
 * That is the pair with the least d(a,b) - u(a) - u(b), where u(a) is the sum
 * of a's distances, divided by two less than the number of nodes left.
 *
 * A slot is a node's place in the matrix, and slot a's row holds its pairs with
 * later slots b. Each row keeps a lower bound on its least d(a,b) - u(b), and
 * is scanned only if that could beat the best pair so far. A scan makes the
 * bound exact.
 *
 * A join changes every u, but no distance between the other nodes. So if no u
 * rose by more than r, no d(a,b) - u(b) fell by more, and every bound holds
 * again once it is lowered by r. That needs no triangle inequality.
 */
import type { JoinedMatrix } from "./joined_matrix.ts";

/** O(n) memory. */
export class PairSearch {
  readonly #matrix: JoinedMatrix;
  readonly #tie: number;
  /** By slot: the sum of its distances, over the number of nodes left less 2. */
  readonly #u: Float64Array;
  /**
   * By slot: its row's bound plus `#lowered`. Adding to `#lowered` thus lowers
   * every bound in O(1). Where two rows are compared, it cancels out.
   */
  readonly #shiftedBounds: Float64Array;
  /** How far all the joins so far have lowered the bounds. */
  #lowered: number = 0;

  /** A pair must be better by more than `tie` to beat one found before it. */
  constructor(matrix: JoinedMatrix, tie: number) {
    this.#matrix = matrix;
    this.#tie = tie;
    this.#u = new Float64Array(matrix.sums.length);
    this.#shiftedBounds = new Float64Array(matrix.sums.length).fill(-Infinity);
    this.update();
  }

  /** Two slots in rising order. Needs three nodes left. O(n), and as much for each scan. */
  bestPair(): [number, number] {
    const u = this.#u;
    const shiftedBounds = this.#shiftedBounds;
    // The likeliest row goes first, so that it rules most of the others out.
    let row = this.#likeliestRow();
    let column = this.#tightenBound(row);
    let toBeat = shiftedBounds[row] - u[row] - this.#tie;
    for (let a = this.#matrix.first; a < u.length - 1; a++) {
      if (shiftedBounds[a] - u[a] >= toBeat) continue;
      const partner = this.#tightenBound(a);
      // The bound is exact now, and may have risen.
      if (shiftedBounds[a] - u[a] >= toBeat) continue;
      toBeat = shiftedBounds[a] - u[a] - this.#tie;
      row = a;
      column = partner;
    }
    return [row, column];
  }

  /**
   * Swaps the node in `slot` with the one at `front`. The node that comes to the
   * front is about to be joined, so its u and its bound are not kept. O(n).
   */
  swapToFront(front: number, slot: number): void {
    const u = this.#u;
    const shiftedBounds = this.#shiftedBounds;
    const { cells, offset } = this.#matrix.triangle;
    // A row holds only pairs with later slots. So as the front node moves back to
    // `slot`, its pair with each a in between moves from its own row to a's. Its
    // own bound still holds, but a's must now cover d(a,front) - u(front).
    const row = offset[front];
    const shift = this.#lowered - u[front];
    for (let a = front + 1; a < slot; a++) {
      const value = cells[row + a] + shift;
      if (value < shiftedBounds[a]) shiftedBounds[a] = value;
    }
    u[slot] = u[front];
    shiftedBounds[slot] = shiftedBounds[front];
    this.#matrix.swap(front, slot);
  }

  /** Works out u from the matrix's sums, at the start and after each join. O(n). */
  update(): void {
    const u = this.#u;
    const { first, sums } = this.#matrix;
    const share = 1 / Math.max(1, u.length - first - 2);
    let rise = -Infinity;
    for (let a = first + 1; a < u.length; a++) {
      const next = sums[a] * share;
      if (next - u[a] > rise) rise = next - u[a];
      u[a] = next;
    }
    this.#lowered += rise;
    // The new node has the first slot, so all its pairs are in its own row, of
    // which nothing is known yet.
    u[first] = sums[first] * share;
    this.#shiftedBounds[first] = -Infinity;
  }

  /** The row with the lowest bound on a pair. The new node's has none, so it is left out. */
  #likeliestRow(): number {
    const u = this.#u;
    const shiftedBounds = this.#shiftedBounds;
    let row = this.#matrix.first + 1;
    let least = shiftedBounds[row] - u[row];
    for (let a = row + 1; a < u.length - 1; a++) {
      if (shiftedBounds[a] - u[a] < least) {
        least = shiftedBounds[a] - u[a];
        row = a;
      }
    }
    return row;
  }

  /** Scans a row to make its bound exact, and returns the slot that gives it. */
  #tightenBound(a: number): number {
    const u = this.#u;
    const { size, cells, offset } = this.#matrix.triangle;
    const row = offset[a];
    let least = Infinity;
    let partner = 0;
    for (let b = a + 1; b < size; b++) {
      // Few cells are a new least, so pass them four at a time.
      while (
        b + 4 < size && cells[row + b | 0] - u[b] >= least &&
        cells[row + b + 1 | 0] - u[b + 1 | 0] >= least &&
        cells[row + b + 2 | 0] - u[b + 2 | 0] >= least &&
        cells[row + b + 3 | 0] - u[b + 3 | 0] >= least
      ) b = b + 4 | 0;
      const value = cells[row + b | 0] - u[b];
      if (value >= least) continue;
      least = value;
      partner = b;
    }
    this.#shiftedBounds[a] = least + this.#lowered;
    return partner;
  }
}
