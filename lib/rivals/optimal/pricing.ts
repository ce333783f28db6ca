/**
 * Gives a solver the pairs that it needs, out of too many to list.
 *
 * A pair that the solver lacks could improve its matching only if the pair's
 * slack is negative. Pricing is the search for such pairs. For students a and b,
 *
 *     slack = gap − height(a) − height(b) + 2 × shared,
 *
 * where `shared` is the sum of the duals of the cycles that hold them both. So
 * the slack is negative when gap − height(b) < height(a) − 2 × shared. That is
 * a search for a's nearest rivals, with −height(b) as each one's handicap, and
 * with the right-hand side as the ceiling.
 *
 * One search has one ceiling, so all whom it can find must share the same
 * cycles with a. That holds for students in different parts of one cycle. So
 * each cycle's parts are taken in turn: the students of a part search the
 * index, which holds the parts before it, and then are put into it themselves.
 * The outermost blossoms are priced in the same way, with nothing shared.
 */

import { progress } from "../../progress.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { gapIn, type Pool } from "../pool.ts";
import { type Blossom, largestOf } from "./blossoms.ts";
import { Solver } from "./solver.ts";

/** The most rivals that one search finds. */
const NEAREST = 8;
/**
 * A student with this many new pairs leaves the index for the rest of the round.
 * Otherwise, a crowd with equal marks would all find the same few.
 */
const MOST_NEW_PAIRS = 2 * NEAREST;

/** The parts of one cycle, or all the outermost blossoms. */
interface Siblings {
  readonly parts: readonly Blossom[];
  /** The sum of the duals of the cycles that hold them all. */
  readonly shared: number;
}

/** O(N) memory, beside the solver's graph. The index is empty between rounds. */
export class Pricing {
  readonly solver: Solver;
  /** By node of the solver. This is the k-d tree's order, which keeps rivals close in memory. */
  readonly students: Int32Array;
  /** By student. */
  readonly #nodes: Int32Array;
  readonly #pool: Pool;
  readonly #index: KdNearest;
  /** The round's new pairs, two nodes each. They wait, as adding one moves the duals. */
  #newPairs: number[] = [];
  /** By node: how many of them it is in. */
  readonly #newPairCounts: Uint8Array;

  constructor(pool: Pool) {
    const { size } = pool.roster;
    this.#pool = pool;
    this.#index = new KdNearest(pool, NEAREST);
    this.solver = new Solver(size);
    this.students = this.#index.tree.students;
    this.#nodes = new Int32Array(size);
    this.students.forEach((student, node) => this.#nodes[student] = node);
    this.#newPairCounts = new Uint8Array(size);
  }

  /** The first round, which gives the solver each student's nearest rivals. */
  addNearest(): void {
    this.students.forEach((_, node) => this.#searchFrom(node, Infinity));
    this.students.forEach((_, node) => this.#remove(node));
    this.#addNewPairs();
  }

  /**
   * A later round, which gives the solver some pairs whose slack is negative.
   * Returns how many it found, which is 0 only if there are none.
   *
   * The largest part of a cycle never searches. Its own parts are priced first,
   * which leaves its students in the index for its siblings to find. The other
   * parts have at most half the cycle's students, so nobody searches more than
   * log₂ N times.
   */
  addViolated(): number {
    const { blossoms } = this.solver;
    const queue: Siblings[] = [{ parts: blossoms.all(), shared: 0 }];
    for (const outer of queue) {
      for (const siblings of nestedInLargest(outer).reverse()) {
        this.#priceSiblings(siblings, queue);
      }
      for (const part of outer.parts) {
        blossoms.forEachIn(part, (node) => this.#remove(node));
      }
    }
    return this.#addNewPairs();
  }

  /**
   * Prices the parts against each other, and leaves them all in the index. If
   * the largest is a cycle, it must be there already. Any other cycle joins the
   * `queue`, for its own parts to be priced later.
   */
  #priceSiblings({ parts, shared }: Siblings, queue: Siblings[]): void {
    const { blossoms } = this.solver;
    const largest = largestOf(parts);
    if (largest.size === 1) this.#insert(largest.first);
    for (const part of parts) {
      if (part === largest) continue;
      blossoms.forEachIn(part, (node) => {
        this.#searchFrom(node, blossoms.height(node) - 2 * shared);
      });
      blossoms.forEachIn(part, (node) => this.#insert(node));
      if (part.size > 1) queue.push(partsOf(part, shared));
    }
  }

  /** Pairs the node with its nearest in the index, below the `ceiling`. */
  #searchFrom(node: number, ceiling: number): void {
    if (node % 2 ** 8 === 0) progress("comparing students");
    for (const rival of this.#index.nearest(this.students[node], ceiling)) {
      const other = this.#nodes[rival];
      this.#newPairs.push(node, other);
      if (++this.#newPairCounts[other] >= MOST_NEW_PAIRS) this.#remove(other);
      if (++this.#newPairCounts[node] >= MOST_NEW_PAIRS) this.#remove(node);
    }
  }

  #insert(node: number): void {
    if (this.#newPairCounts[node] >= MOST_NEW_PAIRS) return;
    const height = this.solver.blossoms.height(node);
    this.#index.setHandicap(this.students[node], -height);
  }

  #remove(node: number): void {
    this.#index.remove(this.students[node]);
  }

  /** Ends the round, and returns how many pairs it found. */
  #addNewPairs(): number {
    const { solver, students } = this;
    const pairs = this.#newPairs;
    for (let at = 0; at < pairs.length; at += 2) {
      const [a, b] = [pairs[at], pairs[at + 1]];
      if (solver.graph.joins(a, b)) continue;
      solver.addEdge(a, b, gapIn(this.#pool, students[a], students[b]));
    }
    this.#newPairs = [];
    this.#newPairCounts.fill(0);
    return pairs.length / 2;
  }
}

/** These siblings, then the parts of their largest, and so on inward. */
function nestedInLargest(outer: Siblings): Siblings[] {
  const nested = [outer];
  for (const { parts, shared } of nested) {
    const largest = largestOf(parts);
    if (largest.size > 1) nested.push(partsOf(largest, shared));
  }
  return nested;
}

/** The parts of a cycle, which itself shares `shared` with its siblings. */
function partsOf(cycle: Blossom, shared: number): Siblings {
  return { parts: cycle.parts, shared: shared + cycle.dual };
}
