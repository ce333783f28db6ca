/**
 * Gives the solver the edges that it needs, as there are too many to give it
 * all. Read blossoms.ts first, for duals, heights, slack, and a cycle's parts.
 *
 * A missing edge can improve the matching only if it is violated, which means
 * that its slack is negative. Pricing is the search for such edges, and it runs
 * in rounds, between which the solver solves again. For students a and b,
 *
 *     slack = gap − height(a) − height(b) + 2 × shared,
 *
 * where `shared` is the sum of the duals of the cycles that hold them both. So
 * the edge is violated when
 *
 *     gap − height(b) < height(a) − 2 × shared.
 *
 * A search for a's nearest rivals finds such a b. The index adds −height(b) to
 * each gap, as b's handicap, and takes the right-hand side as its ceiling.
 *
 * One search has one ceiling, so `shared` must be the same for all whom it can
 * find. That is so for students in different parts of one cycle. So a cycle's
 * parts are taken in turn: the students of a part search the index, which holds
 * the earlier parts, and then join it. The outermost blossoms are priced in the
 * same way, with nothing shared.
 */

import { progress } from "../../progress.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { gapIn, type Pool } from "../pool.ts";
import { type Blossom, largestOf } from "./blossoms.ts";
import { Solver } from "./solver.ts";

/** The most rivals that one search finds. */
const NEAREST = 8;
/**
 * A student with this many new edges leaves the index for the rest of the round.
 * Otherwise, a crowd with equal marks would all find the same few.
 */
const MOST_NEW_EDGES = 2 * NEAREST;

/** The parts of one cycle, or all the outermost blossoms. */
interface Siblings {
  readonly parts: readonly Blossom[];
  /** The sum of the duals of the cycles that hold them all. */
  readonly shared: number;
}

/**
 * Call `addNearest` once, and then `addViolated` after each solution. Takes
 * O(N) memory, beside the solver's graph.
 */
export class Pricing {
  readonly solver: Solver;
  /**
   * The student at each node of the solver's graph. They are in the k-d tree's
   * order, which keeps rivals close in memory.
   */
  readonly students: Int32Array;
  /** Each student's node in the solver's graph. */
  readonly #nodes: Int32Array;
  readonly #pool: Pool;
  /** It starts with everyone in it, and each round leaves it empty. */
  readonly #index: KdNearest;
  /**
   * The round's new edges, as two nodes each. The solver gets them only when
   * the round ends, because adding one changes the duals.
   */
  #newEdges: number[] = [];
  /** By node: how many of the new edges it has. */
  readonly #newEdgeCounts: Uint8Array;

  constructor(pool: Pool) {
    const { size } = pool.roster;
    this.#pool = pool;
    this.#index = new KdNearest(pool, NEAREST);
    this.solver = new Solver(size);
    this.students = this.#index.tree.students;
    this.#nodes = new Int32Array(size);
    this.students.forEach((student, node) => this.#nodes[student] = node);
    this.#newEdgeCounts = new Uint8Array(size);
  }

  /**
   * The first round, which joins each student to their nearest rivals. N
   * searches.
   */
  addNearest(): void {
    this.students.forEach((_, node) => this.#searchFrom(node, Infinity));
    this.students.forEach((_, node) => this.#remove(node));
    this.#addNewEdges();
  }

  /**
   * A later round, which gives the solver some of the violated edges. Returns
   * how many it found, which is 0 only if there are none.
   *
   * The largest part of a cycle never searches. Its own parts are priced first,
   * which leaves its students in the index for its siblings to find. The other
   * parts each have at most half the cycle's students, so nobody searches more
   * than log₂ N times.
   */
  addViolated(): number {
    const { blossoms } = this.solver;
    const queue: Siblings[] = [{ parts: blossoms.all(), shared: 0 }];
    // The queue grows as the loop runs.
    for (const outer of queue) {
      for (const siblings of nestedInLargest(outer).reverse()) {
        this.#priceSiblings(siblings);
        for (const inner of insideSmallerCycles(siblings)) queue.push(inner);
      }
      for (const part of outer.parts) {
        blossoms.forEachIn(part, (node) => this.#remove(node));
      }
    }
    return this.#addNewEdges();
  }

  /**
   * Finds violated edges between the parts, and leaves them all in the index.
   * If the largest is a cycle, its students must be there already.
   */
  #priceSiblings({ parts, shared }: Siblings): void {
    const { blossoms } = this.solver;
    const largest = largestOf(parts);
    if (largest.size === 1) this.#insert(largest.first);
    for (const part of parts) {
      if (part === largest) continue;
      blossoms.forEachIn(part, (node) => {
        this.#searchFrom(node, blossoms.height(node) - 2 * shared);
      });
      blossoms.forEachIn(part, (node) => this.#insert(node));
    }
  }

  /**
   * Notes an edge from the node to each of its nearest in the index, below the
   * `ceiling`.
   */
  #searchFrom(node: number, ceiling: number): void {
    if (node % 2 ** 8 === 0) progress("comparing students");
    for (const rival of this.#index.nearest(this.students[node], ceiling)) {
      const other = this.#nodes[rival];
      this.#newEdges.push(node, other);
      if (++this.#newEdgeCounts[other] >= MOST_NEW_EDGES) this.#remove(other);
      if (++this.#newEdgeCounts[node] >= MOST_NEW_EDGES) this.#remove(node);
    }
  }

  #insert(node: number): void {
    if (this.#newEdgeCounts[node] >= MOST_NEW_EDGES) return;
    const height = this.solver.blossoms.height(node);
    this.#index.setHandicap(this.students[node], -height);
  }

  #remove(node: number): void {
    this.#index.remove(this.students[node]);
  }

  /** Ends the round, and returns how many edges it found. */
  #addNewEdges(): number {
    const { solver, students } = this;
    const ends = this.#newEdges;
    for (let at = 0; at < ends.length; at += 2) {
      const [a, b] = [ends[at], ends[at + 1]];
      if (solver.graph.joins(a, b)) continue;
      solver.addEdge(a, b, gapIn(this.#pool, students[a], students[b]));
    }
    this.#newEdges = [];
    this.#newEdgeCounts.fill(0);
    return ends.length / 2;
  }
}

/** These siblings, then the parts of their largest, and so on inward. */
function nestedInLargest(outer: Siblings): Siblings[] {
  const nested = [outer];
  // The list grows as the loop runs.
  for (const { parts, shared } of nested) {
    const largest = largestOf(parts);
    if (largest.size > 1) nested.push(partsOf(largest, shared));
  }
  return nested;
}

/** The parts of each cycle among these siblings, other than the largest. */
function insideSmallerCycles({ parts, shared }: Siblings): Siblings[] {
  const largest = largestOf(parts);
  return parts.filter((part) => part.size > 1 && part !== largest)
    .map((cycle) => partsOf(cycle, shared));
}

/** The parts of a cycle. `shared` is the sum of the duals of the cycles around it. */
function partsOf(cycle: Blossom, shared: number): Siblings {
  return { parts: cycle.parts, shared: shared + cycle.dual };
}
