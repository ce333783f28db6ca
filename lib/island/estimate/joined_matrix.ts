import type { Triangle } from "./triangle.ts";

/**
 * The distances between the nodes that neighbour joining has left, which fill
 * the slots from `first` on.
 *
 * A join puts the mean of two rows in one of them, and half their difference
 * in the other, which is no longer needed. So every step can be undone, and the
 * report of fit needs no second copy of the matrix.
 */
export class JoinedMatrix {
  readonly triangle: Triangle;
  /** Of each slot's distances to the others. */
  readonly sums: Float64Array;
  first: number = 0;
  /** For each join, the two slots that its nodes came from. */
  readonly #origins: Int32Array;

  /** O(n²). Each step below is O(n). */
  constructor(triangle: Triangle) {
    const { size } = triangle;
    this.triangle = triangle;
    this.sums = new Float64Array(size);
    this.#origins = new Int32Array(2 * size);
    for (let slot = 0; slot < size; slot++) this.#addToSums(slot);
  }

  /** Swaps `front`, which is `first` or the slot after, with a later slot. */
  swap(front: number, slot: number): void {
    const { sums } = this;
    this.#origins[this.first + front] = slot;
    [sums[front], sums[slot]] = [sums[slot], sums[front]];
    this.#exchange(front, slot);
  }

  /** Replaces the first two nodes by their parent; returns their lengths. */
  joinFirstTwo(): [number, number] {
    const { sums, triangle: { size, cells, offset } } = this;
    const next = ++this.first;
    const [a, b] = [offset[next - 1], offset[next]];
    const half = cells[a + next] / 2;
    let sum = 0;
    let lead = 0;
    for (let k = next + 1; k < size; k++) {
      const mean = (cells[a + k] + cells[b + k]) / 2;
      lead += cells[a + k] = (cells[a + k] - cells[b + k]) / 2;
      sum += cells[b + k] = mean - half;
      sums[k] -= mean + half;
    }
    sums[next] = sum;
    lead /= Math.max(1, size - next - 1);
    return [half + lead, half - lead];
  }

  /** Undoes every join and swap, in O(n²). */
  restore(): void {
    while (this.first > 0) {
      this.#split(--this.first);
      for (const front of [this.first + 1, this.first]) {
        const slot = this.#origins[this.first + front];
        if (slot > 0) this.#exchange(front, slot);
      }
    }
  }

  #split(slot: number): void {
    const { size, cells, offset } = this.triangle;
    const [a, b] = [offset[slot], offset[slot + 1]];
    const half = cells[a + slot + 1] / 2;
    for (let k = slot + 2; k < size; k++) {
      const mean = cells[b + k] + half;
      cells[b + k] = mean - cells[a + k];
      cells[a + k] += mean;
    }
  }

  #exchange(front: number, slot: number): void {
    const { size, cells, offset } = this.triangle;
    const [a, b] = [offset[front], offset[slot]];
    if (front > this.first) {
      swapCells(cells, offset[this.first] + front, offset[this.first] + slot);
    }
    for (let k = front + 1; k < slot; k++) {
      swapCells(cells, a + k | 0, offset[k] + slot | 0);
    }
    for (let k = slot + 1; k < size; k++) {
      swapCells(cells, a + k | 0, b + k | 0);
    }
  }

  #addToSums(slot: number): void {
    const { sums, triangle: { size, cells, offset } } = this;
    let sum = 0;
    for (let k = slot + 1, start = offset[slot]; k < size; k++) {
      sum += cells[start + k];
      sums[k] += cells[start + k];
    }
    sums[slot] += sum;
  }
}

function swapCells(cells: Float64Array, a: number, b: number): void {
  const held = cells[a];
  cells[a] = cells[b];
  cells[b] = held;
}
