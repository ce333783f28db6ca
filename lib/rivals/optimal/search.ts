/**
 * One stage of Edmonds' blossom method. Read blossoms.ts first, for duals,
 * heights, slack and tight edges.
 *
 * A tree grows from an unmatched blossom, its root, along tight edges that are
 * unmatched and matched by turns. A blossom in the tree is even or odd by its
 * distance from the root. To make more edges tight, the duals of the even
 * blossoms rise and those of the odd ones fall, all at the same speed. How far
 * they have moved is called the time. It jumps from one event to the next:
 *
 * - An edge from an even blossom to a matched pair outside the tree becomes
 *   tight. The pair joins the tree, one odd and one even.
 * - An edge between two even blossoms becomes tight. It closes a cycle, which
 *   shrinks to one even blossom.
 * - An odd cycle's dual falls to 0. The cycle expands into its parts.
 *
 * The stage ends when an even node gets a tight edge to another unmatched
 * blossom, or when its height reaches its penalty for staying alone. The path
 * from that node to the root then swaps its matched and unmatched edges.
 */

import type { Blossom, Blossoms } from "./blossoms.ts";
import { Events, TIGHT_EDGE, ZERO_DUAL } from "./events.ts";
import { type Graph, NO_EDGE, reverse } from "./graph.ts";

// Each label is also the rate at which the blossom's dual rises.
const EVEN = 1;
const ODD = -1;
const OUTSIDE = 0;

/** A stage costs about O(E log E), in the edges that its tree touches. */
export class Search {
  readonly #graph: Graph;
  readonly #blossoms: Blossoms;
  /**
   * An event stays here even if the tree changes, so each is checked again when
   * it is due.
   */
  readonly #events: Events = new Events();
  /** A node of each blossom that has been in the tree. */
  readonly #touched: number[] = [];
  /** Blossoms that became even, and whose edges are yet to be looked at. */
  readonly #unscanned: Blossom[] = [];
  #penalties: Float64Array = new Float64Array(0);
  /**
   * The earliest end of the stage that is known so far. At that time `endNode`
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
    // Every even blossom is scanned before time moves on, so no event is
    // missed.
    for (let scanned = 0; blossoms.now < this.#endTime;) {
      if (scanned < this.#unscanned.length) {
        this.#scan(this.#unscanned[scanned++]);
      } else if (events.nextTime < this.#endTime) {
        blossoms.now = events.nextTime;
        if (events.nextKind === TIGHT_EDGE) this.#onTightEdge(events.take());
        else this.#onZeroDual(events.take());
      } else blossoms.now = this.#endTime;
    }
    this.#augment();
    this.#clear();
  }

  /**
   * Grows the tree or shrinks a cycle, unless the event is out of date. The
   * edge leads out of an even blossom.
   */
  #onTightEdge(edge: number): void {
    const blossoms = this.#blossoms;
    const to = this.#graph.to(edge);
    if (blossoms.areTogether(this.#graph.from(edge), to)) return;
    if (blossoms.slack(edge) > 0) return;
    if (blossoms.rate(to) === EVEN) this.#shrink(edge);
    else if (blossoms.rate(to) === OUTSIDE) {
      const { mateEdge } = this.#enterOdd(edge);
      this.#enterEven(this.#blossomAfter(mateEdge));
    }
  }

  /** Expands the node's cycle, unless the event is out of date. */
  #onZeroDual(node: number): void {
    const blossoms = this.#blossoms;
    const cycle = blossoms.of(node);
    // An odd blossom's dual is now `cycle.dual - blossoms.now`.
    const isZero = blossoms.rate(node) === ODD && cycle.dual === blossoms.now;
    if (isZero && cycle.size > 1) this.#expand(cycle);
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

  /**
   * Works out when an edge out of an even blossom will be tight, and notes the
   * event.
   */
  #schedule(edge: number): void {
    const blossoms = this.#blossoms;
    const rate = blossoms.rate(this.#graph.to(edge));
    // One end falls as fast as the other rises, so the slack stays.
    if (rate === ODD) return;
    // The slack falls at the sum of the two rates: 2 if both ends are even, or
    // else 1.
    const time = blossoms.now + blossoms.slack(edge) / (EVEN + rate);
    if (time >= this.#endTime) return;
    if (rate === OUTSIDE && this.#blossomAfter(edge).mateEdge === NO_EDGE) {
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

  /** The blossom to which the edge leads becomes odd, and is returned. */
  #enterOdd(edge: number): Blossom {
    const blossom = this.#blossomAfter(edge);
    this.#blossoms.setRate(blossom, ODD);
    this.#touched.push(blossom.leader);
    blossom.parentEdge = reverse(edge);
    if (blossom.size > 1) {
      // Its dual falls by 1 in each unit of time, from this value at time 0.
      this.#events.add(blossom.dual, ZERO_DUAL, blossom.leader);
    }
    return blossom;
  }

  /** Makes one even blossom of the cycle that an edge between even ones closes. */
  #shrink(edge: number): void {
    const links = this.#cycleThrough(edge);
    // The odd parts become even, so their edges now need a scan.
    for (const link of links) {
      if (this.#blossoms.rate(this.#graph.to(link)) === ODD) {
        this.#unscanned.push(this.#blossomAfter(link));
      }
    }
    this.#blossoms.setRate(this.#blossoms.shrink(links), EVEN);
  }

  /**
   * The edges of the cycle that this edge closes, in order. They lead from the
   * common ancestor of its two ends down to one end, over the edge, and up
   * again.
   *
   * The two paths climb by turns, so the cost follows the length of the cycle,
   * and not the depth of the tree.
   */
  #cycleThrough(edge: number): number[] {
    // A path is a list of edges. Its first leads to one end of `edge`, and each
    // climb adds two: up to an odd blossom, and on to an even one.
    const paths = [[reverse(edge)], [edge]];
    const topOf = (path: number[]): Blossom =>
      this.#blossomAfter(path[path.length - 1]);
    const seen = new Set(paths.map(topOf));
    let ancestor: Blossom | undefined;
    for (let turn = 0; ancestor === undefined; turn = 1 - turn) {
      const { mateEdge } = topOf(paths[turn]);
      if (mateEdge === NO_EDGE) continue; // This path has reached the root.
      paths[turn].push(mateEdge, this.#blossomAfter(mateEdge).parentEdge);
      const top = topOf(paths[turn]);
      if (seen.has(top)) ancestor = top;
      seen.add(top);
    }
    // One path may have climbed past the ancestor before the other got there.
    for (const path of paths) while (topOf(path) !== ancestor) path.length -= 2;
    const [down, up] = paths;
    return [...down.reverse().map(reverse), ...up.slice(1)];
  }

  /**
   * Replaces an odd cycle in the tree with its parts. Two ways lead round it,
   * from the part where the tree enters to the part with the base. The way with
   * an even number of links stays in the tree, and the other parts leave.
   *
   * With parts 0 to 4, entered at 3 and with the base in 0, the tree keeps 3
   * (odd), 4 (even) and 0 (odd). Parts 1 and 2 leave as a matched pair.
   */
  #expand(cycle: Blossom): void {
    const { parts, links, parentEdge } = cycle;
    const { length } = parts;
    const blossoms = this.#blossoms;
    const base = blossoms.expand(cycle);
    let at = parts.indexOf(this.#enterOdd(reverse(parentEdge)));
    const linksForward = (base - at + length) % length;
    const isForward = linksForward % 2 === 0;
    // Modulo `length`, a step of `length - 1` is one step back.
    const step = isForward ? 1 : length - 1;
    while (at !== base) {
      const even = (at + step) % length;
      at = (even + step) % length;
      this.#enterEven(parts[even]);
      this.#enterOdd(isForward ? links[even] : reverse(links[at]));
    }
    for (const part of parts) {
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

  /** Swaps the matched and unmatched edges from `endNode` up to the root. */
  #augment(): void {
    const blossoms = this.#blossoms;
    let { mateEdge } = blossoms.of(this.#endNode);
    if (this.#endEdge === NO_EDGE) blossoms.setMate(this.#endNode, NO_EDGE);
    else blossoms.match(this.#endEdge);
    while (mateEdge !== NO_EDGE) {
      const { parentEdge } = this.#blossomAfter(mateEdge);
      mateEdge = this.#blossomAfter(parentEdge).mateEdge;
      blossoms.match(parentEdge);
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

  /** The outermost blossom to which the edge leads. */
  #blossomAfter(edge: number): Blossom {
    return this.#blossoms.of(this.#graph.to(edge));
  }
}
