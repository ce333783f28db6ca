import { grow } from "../../arrays.ts";

/** Stands for no edge. */
export const NO_EDGE = -1;

/**
 * A weighted graph that only grows. Each edge is kept in both directions, and
 * `edge ^ 1` is the other one.
 */
export class Graph {
  /** By node, the first edge out of it. By edge, the next out of the same node. */
  readonly first: Int32Array;
  next: Int32Array = new Int32Array(0);
  #ends: Int32Array = new Int32Array(0);
  #weights: Float64Array = new Float64Array(0);
  #edges: number = 0;

  constructor(size: number) {
    this.first = new Int32Array(size).fill(NO_EDGE);
  }

  /** Returns the edge from `a` to `b`. Amortised O(1). */
  add(a: number, b: number, weight: number): number {
    const edge = this.#edges;
    this.#edges += 2;
    this.next = grow(this.next, edge + 2);
    this.#ends = grow(this.#ends, edge + 2);
    this.#weights = grow(this.#weights, edge / 2 + 1);
    this.#weights[edge / 2] = weight;
    this.#link(edge, a, b);
    this.#link(edge + 1, b, a);
    return edge;
  }

  /** O(the edges at `a`). */
  joins(a: number, b: number): boolean {
    let edge = this.first[a];
    while (edge !== NO_EDGE && this.to(edge) !== b) edge = this.next[edge];
    return edge !== NO_EDGE;
  }

  from(edge: number): number {
    return this.#ends[edge ^ 1];
  }

  to(edge: number): number {
    return this.#ends[edge];
  }

  weight(edge: number): number {
    return this.#weights[edge >> 1];
  }

  #link(edge: number, from: number, to: number): void {
    this.#ends[edge] = to;
    this.next[edge] = this.first[from];
    this.first[from] = edge;
  }
}
