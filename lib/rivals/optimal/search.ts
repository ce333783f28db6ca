/**
 * One stage of Edmonds' blossom method. A tree of alternating paths grows from
 * an unmatched blossom, its root. A blossom in the tree is even or odd by its
 * distance from the root. As time runs, the duals of the even ones rise and
 * those of the odd ones fall, and three things may happen on the way:
 *
 * - an edge to a matched pair loses its slack, and the pair joins the tree;
 * - an edge between two even blossoms does, and its cycle shrinks to one;
 * - an odd cycle's dual falls to 0, and it expands again.
 *
 * The stage ends when the tree reaches another unmatched blossom, or when a
 * node's height reaches its penalty, and it stays alone in the root's place.
 */

import type { Blossom, Blossoms } from "./blossoms.ts";
import { Events, SPENT_CYCLE, TIGHT_EDGE } from "./events.ts";
import { type Graph, NO_EDGE, reverse } from "./graph.ts";

// A blossom's place in the tree is kept as the rate at which its dual rises.
const EVEN = 1;
const ODD = -1;
const OUTSIDE = 0;

/** A stage costs about O(E log E), in the edges that its tree touches. */
export class Search {
  readonly #graph: Graph;
  readonly #blossoms: Blossoms;
  /** None is ever withdrawn, so each is checked again when it comes up. */
  readonly #events: Events = new Events();
  /** A node of each blossom that has been in the tree. */
  readonly #touched: number[] = [];
  /** Blossoms that became even, and whose edges are yet to be looked at. */
  readonly #unscanned: Blossom[] = [];
  #penalties: Float64Array = new Float64Array(0);
  /**
   * The earliest ending that has been seen. At that time the even node is
   * matched by the edge or, if that is `NO_EDGE`, is left alone.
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
    for (let scanned = 0; blossoms.now < this.#endTime;) {
      if (scanned < this.#unscanned.length) {
        this.#scan(this.#unscanned[scanned++]);
      } else if (events.nextTime < this.#endTime) {
        blossoms.now = events.nextTime;
        if (events.nextKind === TIGHT_EDGE) this.#onTightEdge(events.take());
        else this.#onSpentCycle(events.take());
      } else blossoms.now = this.#endTime;
    }
    this.#augment();
    this.#clear();
  }

  /** For an edge out of an even blossom. */
  #onTightEdge(edge: number): void {
    const blossoms = this.#blossoms;
    const to = this.#graph.to(edge);
    if (blossoms.areTogether(this.#graph.from(edge), to)) return;
    if (blossoms.slack(edge) > 0) return;
    if (blossoms.rate(to) === EVEN) this.#shrink(edge);
    else if (blossoms.rate(to) === OUTSIDE) {
      const { mate } = this.#enterOdd(edge);
      this.#enterEven(this.#across(mate));
    }
  }

  #onSpentCycle(node: number): void {
    const blossoms = this.#blossoms;
    const cycle = blossoms.of(node);
    // An odd blossom's dual is now `cycle.dual - blossoms.now`.
    const isSpent = blossoms.rate(node) === ODD && cycle.dual === blossoms.now;
    if (isSpent && cycle.size > 1) this.#expand(cycle);
  }

  /** Foresees what the rise of a new even blossom will lead to. */
  #scan(blossom: Blossom): void {
    const { first, next } = this.#graph;
    const blossoms = this.#blossoms;
    let node = blossom.first;
    for (let left = blossom.size; left > 0; left--) {
      // A blossom may hold most of the nodes, so stop once the end is due.
      if (blossoms.now >= this.#endTime) return;
      const untilPenalty = this.#penalties[node] - blossoms.height(node);
      this.#offerEnding(blossoms.now + untilPenalty, node, NO_EDGE);
      for (let edge = first[node]; edge !== NO_EDGE; edge = next[edge]) {
        if (!blossoms.areTogether(node, this.#graph.to(edge))) {
          this.#schedule(edge);
        }
      }
      node = blossoms.next[node];
    }
  }

  /** Foresees when an edge out of an even blossom will lose its slack. */
  #schedule(edge: number): void {
    const blossoms = this.#blossoms;
    const rate = blossoms.rate(this.#graph.to(edge));
    // One end falls as fast as the other rises, so the slack stays.
    if (rate === ODD) return;
    const time = blossoms.now + blossoms.slack(edge) / (EVEN + rate);
    if (time >= this.#endTime) return;
    if (rate === OUTSIDE && this.#across(edge).mate === NO_EDGE) {
      this.#offerEnding(time, this.#graph.from(edge), edge);
    } else this.#events.add(time, TIGHT_EDGE, edge);
  }

  #offerEnding(time: number, node: number, edge: number): void {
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
    const blossom = this.#across(edge);
    this.#blossoms.setRate(blossom, ODD);
    this.#touched.push(blossom.leader);
    blossom.entry = reverse(edge);
    if (blossom.size > 1) {
      this.#events.add(blossom.dual, SPENT_CYCLE, blossom.leader);
    }
    return blossom;
  }

  /** Makes one even blossom of the cycle that an edge between even ones closes. */
  #shrink(edge: number): void {
    const links = this.#cycleThrough(edge);
    for (const link of links) {
      if (this.#blossoms.rate(this.#graph.to(link)) === ODD) {
        this.#unscanned.push(this.#across(link));
      }
    }
    this.#blossoms.setRate(this.#blossoms.shrink(links), EVEN);
  }

  /**
   * The cycle's edges in order, from the blossom where the paths from the
   * edge's two ends to the root meet. The two paths climb by turns, so the cost
   * follows the length of the cycle, and not the depth of the tree.
   */
  #cycleThrough(edge: number): number[] {
    const paths = [[reverse(edge)], [edge]];
    const topOf = (path: number[]): Blossom =>
      this.#across(path[path.length - 1]);
    const seen = new Set(paths.map(topOf));
    let meeting: Blossom | undefined;
    for (let turn = 0; meeting === undefined; turn = 1 - turn) {
      const { mate } = topOf(paths[turn]);
      if (mate === NO_EDGE) continue; // This path has reached the root.
      paths[turn].push(mate, this.#across(mate).entry);
      const top = topOf(paths[turn]);
      if (seen.has(top)) meeting = top;
      seen.add(top);
    }
    // One path may have climbed past the meeting before the other got there.
    for (const path of paths) while (topOf(path) !== meeting) path.length -= 2;
    const [down, up] = paths;
    return [...down.reverse().map(reverse), ...up.slice(1)];
  }

  /**
   * Opens an odd cycle. Of the two ways round it from its entry to its base,
   * the one with an even number of links stays in the tree, and the other leaves.
   */
  #expand(cycle: Blossom): void {
    const { parts, links, entry } = cycle;
    const { length } = parts;
    const blossoms = this.#blossoms;
    const base = blossoms.expand(cycle);
    let at = parts.indexOf(this.#enterOdd(reverse(entry)));
    const linksForward = (base - at + length) % length;
    const isForward = linksForward % 2 === 0;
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

  /** A node that has left the tree no longer falls, so the even ones can reach it. */
  #scheduleInto(node: number): void {
    const { first, next } = this.#graph;
    for (let edge = first[node]; edge !== NO_EDGE; edge = next[edge]) {
      if (this.#blossoms.rate(this.#graph.to(edge)) === EVEN) {
        this.#schedule(reverse(edge));
      }
    }
  }

  /** Swaps the matched and unmatched edges from the ending up to the root. */
  #augment(): void {
    const blossoms = this.#blossoms;
    let { mate } = blossoms.of(this.#endNode);
    if (this.#endEdge === NO_EDGE) blossoms.setMate(this.#endNode, NO_EDGE);
    else blossoms.match(this.#endEdge);
    while (mate !== NO_EDGE) {
      const { entry } = this.#across(mate);
      mate = this.#across(entry).mate;
      blossoms.match(entry);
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
  #across(edge: number): Blossom {
    return this.#blossoms.of(this.#graph.to(edge));
  }
}
