/**
 * The solver's graph. The edges out of each node form a linked list, kept in
 * flat arrays so that adding an edge makes no object.
 */

import { grow } from "../../arrays.ts";

/** Stands for no edge. */
export const NO_EDGE = -1;

/** The same edge in the other direction: 6 gives 7, and 7 gives 6. */
export function reverse(edge: number): number {
  return edge ^ 1;
}

/** A weighted graph that only grows. Each edge has a number for each direction. */
export class Graph {
  /** How many nodes it has. */
  readonly size: number;
  /** By node: the first edge out of it. */
  readonly first: Int32Array;
  /** By edge: the next out of the same node. */
  next: Int32Array = new Int32Array(0);
  #ends: Int32Array = new Int32Array(0);
  /** One for both directions of an edge. */
  #weights: Float64Array = new Float64Array(0);
  #edges: number = 0;

  constructor(size: number) {
    this.size = size;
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

  /** Whether there is an edge between them. O(the edges at `a`). */
  joins(a: number, b: number): boolean {
    let edge = this.first[a];
    while (edge !== NO_EDGE && this.to(edge) !== b) edge = this.next[edge];
    return edge !== NO_EDGE;
  }

  from(edge: number): number {
    return this.#ends[reverse(edge)];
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
