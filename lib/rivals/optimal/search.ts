/**
 * One search of Edmonds' blossom method, in the words of blossom.ts.
 *
 * A tree grows from an unmatched blossom, its root, along tight edges that are
 * unmatched and matched by turns:
 *
 *     root (even) ─── odd ═══ even ─── odd ═══ even
 *
 * Here "odd" and "even" tell a blossom's depth in the tree, and not its size.
 * To make more edges tight, the duals of the even blossoms rise and those of the
 * odd ones fall, all at the same speed. How far they have moved is called the
 * time. It jumps from one event to the next:
 *
 * - An edge from an even blossom to a matched pair outside the tree becomes
 *   tight. The pair joins the tree, one odd and one even.
 * - An edge between two even blossoms becomes tight. It closes a cycle, which
 *   shrinks to one even blossom.
 * - A cycle at an odd depth has its dual fall to 0. It expands into its parts.
 *
 * The search ends when an even node gets a tight edge to another unmatched
 * blossom, or when its height reaches its penalty for staying alone. The path
 * from that node to the root then swaps its matched and unmatched edges.
 *
 * Every time is a multiple of ½, and so compares exactly. Tight edges of whole
 * weight join the tree's nodes, so their heights are all whole or all end in ½.
 * The slack between two even nodes is therefore whole, and can be halved.
 */

import type { Blossom } from "./blossom.ts";
import type { Blossoms } from "./blossoms.ts";
import { Events, TIGHT_EDGE, ZERO_DUAL } from "./events.ts";
import { type Graph, NO_EDGE, reverse } from "./graph.ts";
import { augment, cycleThrough, evenWayRound } from "./paths.ts";

// A blossom's place in the tree is told by the rate at which its dual rises.
const EVEN = 1;
const ODD = -1;
const OUTSIDE = 0;

/** A search costs about O(E log E), in the edges that its tree touches. */
export class Search {
  readonly #graph: Graph;
  readonly #blossoms: Blossoms;
  /** The tree may change before an event is due, so each is checked again then. */
  readonly #events: Events = new Events();
  /** A node of each blossom that has been in the tree. */
  readonly #touched: number[] = [];
  /** Blossoms that became even, and whose edges are yet to be looked at. */
  readonly #unscanned: Blossom[] = [];
  #penalties: Float64Array = new Float64Array(0);
  /**
   * The earliest end of the search that is known so far. At that time `endNode`
   * is matched by `endEdge` or, if that is `NO_EDGE`, is left alone.
   */
  #endTime: number = 0;
  #endNode: number = 0;
  #endEdge: number = NO_EDGE;

  constructor(graph: Graph, blossoms: Blossoms) {
    this.#graph = graph;
    this.#blossoms = blossoms;
  }

  /** Needs an unmatched outermost blossom, and no node higher than its penalty. */
  run(root: Blossom, penalties: Float64Array): void {
    const blossoms = this.#blossoms;
    const events = this.#events;
    this.#penalties = penalties;
    this.#endTime = Infinity;
    this.#enterEven(root);
    // Every even blossom is scanned before time moves on, so no event is missed.
    for (let scanned = 0; blossoms.now < this.#endTime;) {
      if (scanned < this.#unscanned.length) {
        this.#scan(this.#unscanned[scanned++]);
      } else if (events.nextTime < this.#endTime) {
        blossoms.now = events.nextTime;
        if (events.nextKind === TIGHT_EDGE) this.#onTightEdge(events.take());
        else this.#onZeroDual(events.take());
      } else blossoms.now = this.#endTime;
    }
    augment(blossoms, this.#endNode, this.#endEdge);
    this.#clear();
  }

  /** Grows the tree or shrinks a cycle, unless the event is out of date. */
  #onTightEdge(edge: number): void {
    const blossoms = this.#blossoms;
    const to = this.#graph.to(edge);
    if (blossoms.areTogether(this.#graph.from(edge), to)) return;
    if (blossoms.slack(edge) > 0) return;
    if (blossoms.rate(to) === EVEN) this.#shrink(edge);
    else if (blossoms.rate(to) === OUTSIDE) {
      this.#enterOdd(edge);
      this.#enterEven(blossoms.atEndOf(blossoms.of(to).mateEdge));
    }
  }

  /** Expands the node's cycle, unless the event is out of date. */
  #onZeroDual(node: number): void {
    const blossoms = this.#blossoms;
    const cycle = blossoms.of(node);
    // An odd blossom's dual is now `cycle.dual - blossoms.now`.
    const isZero = blossoms.rate(node) === ODD && cycle.dual === blossoms.now;
    if (isZero && cycle.isCycle) this.#expand(cycle);
  }

  /**
   * For each node of a new even blossom, works out when it will reach its
   * penalty, and when its edges will be tight.
   */
  #scan(blossom: Blossom): void {
    const { first, next } = this.#graph;
    const blossoms = this.#blossoms;
    let node = blossom.first;
    for (let left = blossom.size; left > 0; left--) {
      // A blossom may hold most of the nodes, so stop once the end is due.
      if (blossoms.now >= this.#endTime) return;
      const untilPenalty = this.#penalties[node] - blossoms.height(node);
      this.#endNoLaterThan(blossoms.now + untilPenalty, node, NO_EDGE);
      for (let edge = first[node]; edge !== NO_EDGE; edge = next[edge]) {
        if (!blossoms.areTogether(node, this.#graph.to(edge))) {
          this.#schedule(edge);
        }
      }
      node = blossoms.next[node];
    }
  }

  /** Notes when an edge out of an even blossom will be tight. */
  #schedule(edge: number): void {
    const blossoms = this.#blossoms;
    const rate = blossoms.rate(this.#graph.to(edge));
    // One end falls as fast as the other rises, so the slack stays.
    if (rate === ODD) return;
    // The slack falls at the sum of its two ends' rates, which is 1 or 2.
    const time = blossoms.now + blossoms.slack(edge) / (1 + rate);
    if (time >= this.#endTime) return;
    if (rate === OUTSIDE && blossoms.atEndOf(edge).mateEdge === NO_EDGE) {
      this.#endNoLaterThan(time, this.#graph.from(edge), edge);
    } else this.#events.add(time, TIGHT_EDGE, edge);
  }

  #endNoLaterThan(time: number, node: number, edge: number): void {
    if (time >= this.#endTime) return;
    this.#endTime = time;
    this.#endNode = node;
    this.#endEdge = edge;
  }

  #enterEven(blossom: Blossom): void {
    this.#blossoms.setRate(blossom, EVEN);
    this.#touched.push(blossom.leader);
    this.#unscanned.push(blossom);
  }

  /** The blossom to which the edge leads becomes odd. */
  #enterOdd(edge: number): void {
    const blossom = this.#blossoms.atEndOf(edge);
    this.#blossoms.setRate(blossom, ODD);
    this.#touched.push(blossom.leader);
    blossom.parentEdge = reverse(edge);
    if (blossom.isCycle) {
      // `setRate` has dated the dual back to time 0. A dual of 2 at time 5 is
      // stored as 7, which is also the time at which it reaches 0.
      this.#events.add(blossom.dual, ZERO_DUAL, blossom.leader);
    }
  }

  /** Makes one even blossom of the cycle that an edge between even ones closes. */
  #shrink(edge: number): void {
    const blossoms = this.#blossoms;
    const links = cycleThrough(blossoms, edge);
    // The odd parts become even, so their edges now need a scan.
    for (const link of links) {
      if (blossoms.rate(this.#graph.to(link)) === ODD) {
        this.#unscanned.push(blossoms.atEndOf(link));
      }
    }
    blossoms.setRate(blossoms.shrink(links), EVEN);
  }

  /**
   * Replaces an odd blossom with its parts. The tree keeps a path through them,
   * from where it enters to the base. The other parts leave, as matched pairs.
   */
  #expand(cycle: Blossom): void {
    const blossoms = this.#blossoms;
    const basePart = blossoms.expand(cycle);
    const entry = reverse(cycle.parentEdge);
    const entryPart = cycle.parts.indexOf(blossoms.atEndOf(entry));
    // An even number of links makes the path end, as it starts, at an odd depth.
    const path = [entry, ...evenWayRound(cycle, entryPart, basePart)];
    path.forEach((edge, step) => {
      if (step % 2 === 0) this.#enterOdd(edge);
      else this.#enterEven(blossoms.atEndOf(edge));
    });
    for (const part of cycle.parts) {
      if (blossoms.rate(part.leader) === OUTSIDE) {
        blossoms.forEachIn(part, (node) => this.#scheduleInto(node));
      }
    }
  }

  /**
   * Schedules the edges from even blossoms to a node that has left the tree.
   * Its height no longer falls, so they can now become tight.
   */
  #scheduleInto(node: number): void {
    const { first, next } = this.#graph;
    for (let edge = first[node]; edge !== NO_EDGE; edge = next[edge]) {
      if (this.#blossoms.rate(this.#graph.to(edge)) === EVEN) {
        this.#schedule(reverse(edge));
      }
    }
  }

  /** Stops every dual where it is, and takes the tree down. */
  #clear(): void {
    const blossoms = this.#blossoms;
    for (const node of this.#touched) {
      blossoms.setRate(blossoms.of(node), OUTSIDE);
    }
    blossoms.now = 0;
    this.#touched.length = 0;
    this.#unscanned.length = 0;
    this.#events.clear();
  }
}
