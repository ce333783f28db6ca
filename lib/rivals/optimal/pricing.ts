/** Finds the pairs that a solver needs, out of too many to list. */

import { progress } from "../../progress.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { gapIn, type Pool } from "../pool.ts";
import { type Blossom, largestOf } from "./blossoms.ts";
import { Solver } from "./solver.ts";

const NEAREST = 8;
/** In one round. Else a crowd with equal marks would all name the same few. */
const MOST_EDGES = 2 * NEAREST;

/** The solver's nodes are the students in the k-d tree's order. O(N) memory. */
export class Pricing {
  readonly solver: Solver;
  readonly students: Int32Array;
  readonly #nodes: Int32Array;
  readonly #pool: Pool;
  readonly #index: KdNearest;
  readonly #edgeCounts: Uint8Array;
  /** The round's edges, as pairs of nodes. They wait, as adding them moves the duals. */
  #found: number[] = [];

  constructor(pool: Pool) {
    const { size } = pool.roster;
    this.#pool = pool;
    this.#index = new KdNearest(pool, NEAREST);
    this.solver = new Solver(size);
    this.students = this.#index.tree.students;
    this.#nodes = new Int32Array(size);
    this.students.forEach((student, node) => this.#nodes[student] = node);
    this.#edgeCounts = new Uint8Array(size);
  }

  /** The first round: each student's nearest rivals. */
  addNearest(): void {
    this.students.forEach((_, node) => this.#ask(node, Infinity));
    this.students.forEach((_, node) => this.#hide(node));
    this.#endRound();
  }

  /**
   * Returns how many it found. Two students' slack is their gap, less their
   * heights, plus twice the duals that they share. So each cycle's parts are
   * priced against each other, with heights as handicaps. The largest part goes
   * first and stays in the index, so that a student is asked O(log N) times.
   */
  addViolated(): number {
    const { blossoms } = this.solver;
    const pending: Level[] = [{ parts: blossoms.all(), shared: 0 }];
    for (const outermost of pending) {
      const levels = [outermost];
      for (const level of levels) {
        const { parts, dual } = largestOf(level.parts);
        if (parts.length > 0) {
          levels.push({ parts, shared: level.shared + dual });
        }
      }
      this.#show(largestOf(levels[levels.length - 1].parts).first);
      for (const { parts, shared } of levels.reverse()) {
        const largest = largestOf(parts);
        for (const part of parts) {
          if (part === largest) continue;
          blossoms.forEachIn(
            part,
            (node) => this.#ask(node, blossoms.height(node) - 2 * shared),
          );
          blossoms.forEachIn(part, (node) => this.#show(node));
          if (part.size > 1) {
            pending.push({ parts: part.parts, shared: shared + part.dual });
          }
        }
      }
      for (const part of outermost.parts) {
        blossoms.forEachIn(part, (node) => this.#hide(node));
      }
    }
    return this.#endRound();
  }

  #ask(node: number, ceiling: number): void {
    if (node % 2 ** 8 === 0) progress("comparing students");
    for (const student of this.#index.nearest(this.students[node], ceiling)) {
      const other = this.#nodes[student];
      this.#found.push(node, other);
      if (++this.#edgeCounts[other] >= MOST_EDGES) this.#hide(other);
      if (++this.#edgeCounts[node] >= MOST_EDGES) this.#hide(node);
    }
  }

  #show(node: number): void {
    if (this.#edgeCounts[node] >= MOST_EDGES) return;
    this.#index.setHandicap(
      this.students[node],
      -this.solver.blossoms.height(node),
    );
  }

  #hide(node: number): void {
    this.#index.setHandicap(this.students[node], Infinity);
  }

  #endRound(): number {
    const { solver, students } = this;
    const found = this.#found;
    for (let at = 0; at < found.length; at += 2) {
      const [a, b] = [found[at], found[at + 1]];
      if (solver.graph.joins(a, b)) continue;
      solver.addEdge(a, b, gapIn(this.#pool, students[a], students[b]));
    }
    this.#found = [];
    this.#edgeCounts.fill(0);
    return found.length / 2;
  }
}

/** The parts of one cycle, and the sum of the duals that hold them all. */
interface Level {
  readonly parts: readonly Blossom[];
  readonly shared: number;
}
