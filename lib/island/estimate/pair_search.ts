/**
 * Finds the pair to join, without the cubic search. Each row keeps a lower
 * bound on its least d(a,b) - u(b), and is scanned only if that could beat the
 * best pair so far. A join lowers every bound by the most that any u rose,
 * which holds with or without the triangle inequality.
 */
import type { JoinedMatrix } from "./joined_matrix.ts";

/** Slot a's row holds its pairs with later slots. O(n) memory. */
export class PairSearch {
  readonly #matrix: JoinedMatrix;
  readonly #tie: number;
  readonly #u: Float64Array;
  /** A row's bound is its entry here less `drift`. */
  readonly #bounds: Float64Array;
  #drift: number = 0;

  constructor(matrix: JoinedMatrix, tie: number) {
    this.#matrix = matrix;
    this.#tie = tie;
    this.#u = new Float64Array(matrix.sums.length);
    this.#bounds = new Float64Array(matrix.sums.length).fill(-Infinity);
    this.update();
  }

  /** Two slots in rising order. Needs three nodes left. */
  bestPair(): [number, number] {
    const u = this.#u;
    const bounds = this.#bounds;
    const { first } = this.#matrix;
    // The likeliest row goes first, so that it rules most of the others out.
    let row = first + 1;
    for (let a = row + 1; a < u.length - 1; a++) {
      if (bounds[a] - u[a] < bounds[row] - u[row]) row = a;
    }
    let column = this.#scan(row);
    let toBeat = bounds[row] - u[row] - this.#tie;
    for (let a = first; a < u.length - 1; a++) {
      if (bounds[a] - u[a] >= toBeat) continue;
      const nearest = this.#scan(a);
      if (bounds[a] - u[a] >= toBeat) continue;
      toBeat = bounds[a] - u[a] - this.#tie;
      row = a;
      column = nearest;
    }
    return [row, column];
  }

  /** Swaps a node that is about to be joined into slot `front`. */
  swap(front: number, slot: number): void {
    if (front === slot) return;
    const u = this.#u;
    const bounds = this.#bounds;
    const { cells, offset } = this.#matrix.triangle;
    // The node that makes way is now in the rows of the slots that it passes.
    const shift = this.#drift - u[front];
    for (let a = front + 1, start = offset[front]; a < slot; a++) {
      const value = cells[start + a] + shift;
      if (value < bounds[a]) bounds[a] = value;
    }
    u[slot] = u[front];
    bounds[slot] = bounds[front];
    this.#matrix.swap(front, slot);
  }

  /** Takes in the new sums after a join. */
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
    u[first] = sums[first] * share;
    this.#bounds[first] = -Infinity;
    this.#drift += rise;
  }

  /** Makes a row's bound exact, and returns the slot that gives it. */
  #scan(a: number): number {
    const u = this.#u;
    const { cells, offset } = this.#matrix.triangle;
    const start = offset[a];
    let least = Infinity;
    let nearest = 0;
    const size = u.length;
    for (let b = a + 1; b < size; b++) {
      // Few cells are a new least, so pass them four at a time.
      while (
        b + 4 < size && cells[start + b | 0] - u[b] >= least &&
        cells[start + b + 1 | 0] - u[b + 1 | 0] >= least &&
        cells[start + b + 2 | 0] - u[b + 2 | 0] >= least &&
        cells[start + b + 3 | 0] - u[b + 3 | 0] >= least
      ) b = b + 4 | 0;
      const value = cells[start + b | 0] - u[b];
      if (value >= least) continue;
      least = value;
      nearest = b;
    }
    this.#bounds[a] = least + this.#drift;
    return nearest;
  }
}
