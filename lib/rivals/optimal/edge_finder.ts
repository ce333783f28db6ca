/**
 * Finds edges for the solver, by searching an index for each student's nearest
 * rivals. It works in rounds. The solver gets a round's edges only when the
 * round ends, because adding one changes the duals.
 *
 * The index ranks a node by its gap plus its handicap. That is 0 at first, and
 * pricing sets it to minus the node's height.
 *
 * The solver knows the students as nodes. These are numbered in the k-d tree's
 * order, which keeps rivals close in memory.
 */

import { progress } from "../../progress.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { gapIn, type Pool } from "../pool.ts";
import { closestFirst } from "../select/closest_first.ts";
import type { Solver } from "./solver.ts";

/** The most rivals that one search finds. */
const NEAREST = 8;
/**
 * A node with this many new edges leaves the index for the rest of the round.
 * Otherwise, a crowd with equal marks would all find the same few. No edge is lost
 * by that: another round follows, until one finds nothing and so drops no node.
 */
const ENOUGH_NEW_EDGES = 2 * NEAREST;

export class EdgeFinder {
  /** By node: its student. */
  readonly students: Int32Array;
  /** By student: their node. */
  readonly #nodes: Int32Array;
  readonly #pool: Pool;
  readonly #index: KdNearest;
  /** The round's edges, as two nodes each. */
  #newEdges: number[] = [];
  /** By node: how many of those it has. */
  readonly #newEdgeCounts: Uint8Array;

  /** The index starts with every node in it, each with no handicap. */
  constructor(pool: Pool) {
    const { size } = pool.roster;
    this.#pool = pool;
    this.#index = new KdNearest(pool, NEAREST);
    this.students = this.#index.tree.students;
    this.#nodes = new Int32Array(size);
    this.students.forEach((student, node) => this.#nodes[student] = node);
    this.#newEdgeCounts = new Uint8Array(size);
  }

  /**
   * The first round, which joins each node to its nearest rivals, and leaves
   * the index empty. N searches.
   */
  addNearest(solver: Solver): void {
    // In a crowd with equal marks, the edges to the nearest on other sides may leave
    // many unpaired, and each would cost a search of the whole crowd. So the edges of
    // a quick matching come too.
    if (this.#pool.roster.sides.length > 0) {
      closestFirst(this.#pool).forEach((other, one) => {
        if (other > one) {
          this.#newEdges.push(this.#nodes[one], this.#nodes[other]);
        }
      });
    }
    this.students.forEach((_, node) => this.searchFrom(node, Infinity));
    this.students.forEach((_, node) => this.remove(node));
    this.endRound(solver);
  }

  /**
   * Notes an edge from the node to each of the few in the index whose gap plus
   * handicap is least, if that is below the `ceiling`.
   */
  searchFrom(node: number, ceiling: number): void {
    if (node % 2 ** 8 === 0) progress("comparing students");
    for (const rival of this.#index.nearest(this.students[node], ceiling)) {
      const other = this.#nodes[rival];
      this.#newEdges.push(node, other);
      if (++this.#newEdgeCounts[other] >= ENOUGH_NEW_EDGES) this.remove(other);
      if (++this.#newEdgeCounts[node] >= ENOUGH_NEW_EDGES) this.remove(node);
    }
  }

  /** Puts the node in the index, unless it has enough new edges. */
  insert(node: number, handicap: number): void {
    if (this.#newEdgeCounts[node] >= ENOUGH_NEW_EDGES) return;
    this.#index.setHandicap(this.students[node], handicap);
  }

  remove(node: number): void {
    this.#index.remove(this.students[node]);
  }

  /**
   * Gives the solver the round's edges, and returns whether there were any. The
   * solver's own edges never have a negative slack, so a round of pricing finds only
   * new ones, and the rounds come to an end.
   */
  endRound(solver: Solver): boolean {
    const { students } = this;
    const ends = this.#newEdges;
    for (let at = 0; at < ends.length; at += 2) {
      const [a, b] = [ends[at], ends[at + 1]];
      if (solver.graph.joins(a, b)) continue;
      solver.addEdge(a, b, gapIn(this.#pool, students[a], students[b]));
    }
    this.#newEdges = [];
    this.#newEdgeCounts.fill(0);
    return ends.length > 0;
  }
}
