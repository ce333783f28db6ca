/**
 * One search of Edmonds' blossom method, in the words of blossom.ts.
 *
 * A tree grows from an unmatched blossom, its root, along tight edges that are
 * unmatched (───) and matched (═══) by turns:
 *
 *     root (even) ─── odd ═══ even ─── odd ═══ even
 *
 * Here "odd" and "even" tell a blossom's depth in the tree, and not its size.
 * The duals of the even blossoms rise, and those of the odd ones fall just as
 * fast. `EVEN`, `ODD` and `OUTSIDE` are those rates: 1, -1 and 0. So the tree's own
 * edges stay tight, while other edges out of its even blossoms lose their slack.
 * schedule.ts moves the duals until something happens, and this file changes the
 * tree to suit:
 *
 * - Grow. An edge to a matched pair outside the tree is tight. The pair joins it.
 * - Shrink. An edge between two even blossoms is tight. It closes a cycle, which
 *   becomes one even blossom.
 * - Expand. An odd cycle's dual is 0, and may fall no further. Its parts take its
 *   place.
 *
 * The search ends when an even node has a tight edge to another unmatched
 * blossom, or when its height reaches its penalty for staying alone. The path
 * from that node to the root then swaps its matched and unmatched edges.
 */

import type { Blossom } from "./blossom.ts";
import { type Blossoms, EVEN, ODD, OUTSIDE } from "./blossoms.ts";
import { type Graph, reverse } from "./graph.ts";
import { augment, cycleThrough, evenWayRound } from "./paths.ts";
import { Schedule } from "./schedule.ts";

/** A search costs about O(E log E), in the edges that its tree touches. */
export class Search {
  readonly #blossoms: Blossoms;
  readonly #schedule: Schedule;
  /** A node of each blossom that has been in the tree. */
  readonly #touched: number[] = [];

  constructor(graph: Graph, blossoms: Blossoms) {
    this.#blossoms = blossoms;
    this.#schedule = new Schedule(graph, blossoms);
  }

  /** Needs an unmatched outermost blossom, and no node higher than its penalty. */
  run(root: Blossom, penalties: Float64Array): void {
    const schedule = this.#schedule;
    schedule.start(penalties);
    this.#enterEven(root);
    for (let step = schedule.next(); step; step = schedule.next()) {
      if (step.kind === "grow") this.#grow(step.edge);
      else if (step.kind === "shrink") this.#shrink(step.edge);
      else this.#expand(step.cycle);
    }
    augment(this.#blossoms, schedule.endNode, schedule.endEdge);
    this.#takeTreeDown();
  }

  /** The blossom to which the edge leads joins the tree as odd, and its mate as even. */
  #grow(edge: number): void {
    const blossoms = this.#blossoms;
    const { mateEdge } = blossoms.atEndOf(edge);
    this.#enterOdd(edge);
    this.#enterEven(blossoms.atEndOf(mateEdge));
  }

  /** Makes one even blossom of the cycle that the edge closes. */
  #shrink(edge: number): void {
    const blossoms = this.#blossoms;
    const links = cycleThrough(blossoms, edge);
    for (const link of links) {
      const part = blossoms.atEndOf(link);
      // The even parts are watched already. The odd ones are about to become even,
      // and the schedule scans them once this step is over.
      if (blossoms.rate(part.leader) === ODD) this.#schedule.watchEven(part);
    }
    blossoms.setRate(blossoms.shrink(links), EVEN);
  }

  /**
   * Replaces an odd cycle with its parts. The tree keeps a path through them,
   * from where it enters to the base. The other parts leave, as matched pairs.
   * Here the cycle (a b c d e) is entered at c, and its base is a:
   *
   *     ─── c ═══ b ─── a ═══      c and a are odd, and b is even.
   *         '── d ═ e ──'          d and e leave the tree.
   */
  #expand(cycle: Blossom): void {
    const blossoms = this.#blossoms;
    const baseIndex = blossoms.expand(cycle);
    const entry = reverse(cycle.parentEdge);
    const entryIndex = cycle.parts.indexOf(blossoms.atEndOf(entry));
    const path = [entry, ...evenWayRound(cycle, entryIndex, baseIndex)];
    path.forEach((edge, at) => {
      if (at % 2 === 0) this.#enterOdd(edge);
      else this.#enterEven(blossoms.atEndOf(edge));
    });
    for (const part of cycle.parts) {
      const hasLeft = blossoms.rate(part.leader) === OUTSIDE;
      if (hasLeft) this.#schedule.watchOutside(part);
    }
  }

  #enterEven(blossom: Blossom): void {
    this.#blossoms.setRate(blossom, EVEN);
    this.#touched.push(blossom.leader);
    this.#schedule.watchEven(blossom);
  }

  /** The blossom to which the edge leads becomes odd. */
  #enterOdd(edge: number): void {
    const blossom = this.#blossoms.atEndOf(edge);
    blossom.parentEdge = reverse(edge);
    this.#blossoms.setRate(blossom, ODD);
    this.#touched.push(blossom.leader);
    this.#schedule.watchOdd(blossom);
  }

  /** Stops every dual where it is, so that the next search starts at time 0. */
  #takeTreeDown(): void {
    const blossoms = this.#blossoms;
    for (const node of this.#touched) {
      blossoms.setRate(blossoms.of(node), OUTSIDE);
    }
    blossoms.now = 0;
    this.#touched.length = 0;
  }
}
