/**
 * The most pairs, and among those the least sum of gaps, without a list of all
 * the pairs (Cook and Rohe 1999). Solve on each student's few nearest rivals.
 * Then let pricing add the missing edges that could improve the matching,
 * and solve again. When there are none, the matching is the best.
 *
 * Rivals are students who may pair, and their gap is the distance between their
 * marks. No such gap is above `widest`.
 *
 * The solver charges a penalty for each student left alone. The penalty is
 * raised in steps, until one more pair is worth more than any saving in gaps.
 */

import { copyGroups, type Pool } from "../pool.ts";
import { EdgeFinder } from "./edge_finder.ts";
import { addImprovingEdges } from "./pricing.ts";
import { Solver } from "./solver.ts";

/** The best matching of a pool. O(N) memory for each round of pricing. */
export class BestPairs {
  readonly #solver: Solver;
  readonly #finder: EdgeFinder;

  /** Finds the matching. Needs gaps that sum exactly, and at least one student. */
  constructor(pool: Pool) {
    const { roster: { size }, space: { widest } } = pool;
    const solver = this.#solver = new Solver(size);
    this.#finder = new EdgeFinder(pool);
    this.#finder.addNearest(solver);
    const penalties = new Float64Array(size);
    // A small penalty ends each search early. Doubling it lets all the duals
    // grow at the same pace, which keeps the later searches short too.
    for (let penalty = 1; penalty < widest; penalty *= 2) {
      solver.solve(penalties.fill(penalty));
    }
    // Now any gap is worth paying. Often that matches everyone, and then no higher
    // penalty is needed.
    this.#solveAndPrice(penalties.fill(widest + 1));
    // A matching has at most N / 2 gaps. At this penalty, two students left
    // alone cost more than all of those, so more pairs always win.
    const finalPenalty = Math.ceil(size / 4 * (widest + 1));
    if (finalPenalty > widest + 1 && !solver.isPerfect) {
      this.#solveAndPrice(penalties.fill(finalPenalty));
    }
  }

  /**
   * Solves again, with each student's own penalty for being left alone. Each
   * must be a whole number, and no lower than before. The constructor's went up to
   * `widest` + 1 or N / 4 times that, whichever is more.
   */
  raisePenalties(penaltyOf: (student: number) => number): void {
    this.#solveAndPrice(Float64Array.from(this.#finder.students, penaltyOf));
  }

  /** Each student's height: the sum of the duals of their blossoms. */
  heights(): Float64Array {
    const { students } = this.#finder;
    const heights = new Float64Array(students.length);
    students.forEach((student, node) => {
      heights[student] = this.#solver.blossoms.height(node);
    });
    return heights;
  }

  /** Each student's partner, or `ALONE`. It spoils the duals, so call it last. */
  finish(): Int32Array {
    const { students } = this.#finder;
    const partners = new Int32Array(students.length);
    // From the solver's nodes back to students.
    copyGroups(this.#solver.finish(), students, partners);
    return partners;
  }

  #solveAndPrice(penalties: Float64Array): void {
    do {
      this.#solver.solve(penalties);
    } while (addImprovingEdges(this.#solver, this.#finder));
  }
}
