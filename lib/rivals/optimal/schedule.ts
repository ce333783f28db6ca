/**
 * Tells a search of the blossom method what happens next, as its duals move.
 *
 * How far they have moved is called the time. Each dual moves at a steady rate,
 * so the time of an event is known in advance, and the clock can jump to it. At
 * time 10, an edge out of an even blossom that has a slack of 4 becomes tight:
 *
 *     at 14    if its other end is outside the tree, and so stands still;
 *     at 12    if that end is even, and rises too;
 *     never    if that end is odd, and falls as fast as this one rises.
 *
 * The tree may change before an event is due, so each is checked again then. The
 * end of the search needs no such check: an even node stays even, and an unmatched
 * blossom outside the tree stands still.
 *
 * Times compare exactly, as all are multiples of ½. Halving a slack does not spoil
 * that. Tight edges of whole weight join any two nodes of the tree, so their heights
 * are both whole or both end in ½. Either way, the heights' sum and the slack are
 * whole.
 */

import { grow } from "../../arrays.ts";
import {
  type Blossom,
  type Blossoms,
  EVEN,
  type Graph,
  NO_EDGE,
  ODD,
  OUTSIDE,
  reverse,
} from "./blossom.ts";

/** What the search must do now. An `edge` is tight, and leads out of an even blossom. */
type Step =
  | { readonly kind: "grow"; readonly edge: number }
  | { readonly kind: "shrink"; readonly edge: number }
  | { readonly kind: "expand"; readonly cycle: Blossom };

/** O(log E) for each edge of a blossom that it watches. */
export class Schedule {
  /**
   * The earliest end of the search that is known so far. At `#endTime`, `endNode`
   * is matched by `endEdge` or, if that is `NO_EDGE`, is left alone.
   */
  endNode: number = 0;
  endEdge: number = NO_EDGE;
  #endTime: number = 0;
  readonly #graph: Graph;
  readonly #blossoms: Blossoms;
  readonly #events: Events = new Events();
  /** The blossoms that have become even, and how many of them have been scanned. */
  readonly #even: Blossom[] = [];
  #scanned: number = 0;
  #penalties: Float64Array = new Float64Array(0);

  constructor(graph: Graph, blossoms: Blossoms) {
    this.#graph = graph;
    this.#blossoms = blossoms;
  }

  /** Forgets the last search. */
  start(penalties: Float64Array): void {
    this.#penalties = penalties;
    this.#endTime = Infinity;
    this.#events.clear();
    this.#even.length = this.#scanned = 0;
  }

  /** Moves the time to the next step, or to the end of the search if no step comes first. */
  next(): Step | undefined {
    const events = this.#events;
    while (this.#scanned < this.#even.length) {
      this.#scan(this.#even[this.#scanned++]);
    }
    while (events.nextTime < this.#endTime) {
      this.#blossoms.now = events.nextTime;
      const event = events.take();
      const step = event >= 0
        ? this.#stepAtEdge(event)
        : this.#stepAtDual(~event);
      if (step) return step;
    }
    this.#blossoms.now = this.#endTime;
  }

  /** For a blossom that becomes even. Its scan waits until the step is complete. */
  watchEven(blossom: Blossom): void {
    this.#even.push(blossom);
  }

  /** For a blossom that has become odd. A single node's dual may fall below 0. */
  watchOdd({ isCycle, dual, leader }: Blossom): void {
    // A falling dual of 2 at time 5 is stored as 7, its value at time 0. That is
    // also the time at which it reaches 0.
    if (isCycle) this.#events.add(dual, ~leader);
  }

  /** For an odd blossom that has left the tree, so that edges into it can now become tight. */
  watchOutside(blossom: Blossom): void {
    const { first, next } = this.#graph;
    this.#blossoms.forEachIn(blossom, (node) => {
      for (let edge = first[node]; edge !== NO_EDGE; edge = next[edge]) {
        const other = this.#graph.to(edge);
        if (this.#blossoms.rate(other) !== EVEN) continue;
        this.#watchEdge(reverse(edge), this.#blossoms.height(other));
      }
    });
  }

  /** Notes when each node of an even blossom will reach its penalty, and watches its edges. */
  #scan(blossom: Blossom): void {
    const { first, next } = this.#graph;
    const blossoms = this.#blossoms;
    let node = blossom.first;
    for (let left = blossom.size; left > 0; left--) {
      // A blossom may hold most of the nodes, so stop once the end is due.
      if (blossoms.now >= this.#endTime) return;
      const height = blossoms.height(node);
      const untilPenalty = this.#penalties[node] - height;
      this.#endNoLaterThan(blossoms.now + untilPenalty, node, NO_EDGE);
      for (let edge = first[node]; edge !== NO_EDGE; edge = next[edge]) {
        if (!blossoms.areTogether(node, this.#graph.to(edge))) {
          this.#watchEdge(edge, height);
        }
      }
      node = blossoms.next[node];
    }
  }

  /** Notes when an edge will be tight. It leads out of an even node, of this `height`. */
  #watchEdge(edge: number, height: number): void {
    const blossoms = this.#blossoms;
    const to = this.#graph.to(edge);
    const rate = blossoms.rate(to);
    if (rate === ODD) return;
    // This is `blossoms.slack`, but with one height worked out once for all its edges.
    const slack = this.#graph.weight(edge) - height - blossoms.height(to);
    // The slack falls at the sum of its two ends' rates, which is 1 or 2.
    const time = blossoms.now + slack / (1 + rate);
    if (time >= this.#endTime) return;
    if (rate === OUTSIDE && blossoms.atEndOf(edge).mateEdge === NO_EDGE) {
      this.#endNoLaterThan(time, this.#graph.from(edge), edge);
    } else this.#events.add(time, edge);
  }

  #endNoLaterThan(time: number, node: number, edge: number): void {
    if (time >= this.#endTime) return;
    this.#endTime = time;
    this.endNode = node;
    this.endEdge = edge;
  }

  /** The step for an edge that was due to be tight now, unless the tree has changed. */
  #stepAtEdge(edge: number): Step | undefined {
    const blossoms = this.#blossoms;
    const to = this.#graph.to(edge);
    if (blossoms.areTogether(this.#graph.from(edge), to)) return;
    const rate = blossoms.rate(to);
    if (rate === ODD || blossoms.slack(edge) > 0) return;
    return { kind: rate === EVEN ? "shrink" : "grow", edge };
  }

  /** The same for a node whose cycle was due to have a dual of 0 now. */
  #stepAtDual(node: number): Step | undefined {
    const blossoms = this.#blossoms;
    const cycle = blossoms.of(node);
    // As in `watchOdd`, a falling dual is stored as the time at which it is 0.
    const isZero = blossoms.rate(node) === ODD && cycle.dual === blossoms.now;
    if (isZero && cycle.isCycle) return { kind: "expand", cycle };
  }
}

/**
 * A binary heap of events, in order of time. An event is an edge that will be tight
 * or, as the negative number `~node`, a node whose cycle's dual will fall to 0.
 */
class Events {
  #times: Float64Array = new Float64Array(64);
  #events: Int32Array = new Int32Array(64);
  #size: number = 0;

  /** When the first is due, or `Infinity` if there is none. */
  get nextTime(): number {
    return this.#size > 0 ? this.#times[0] : Infinity;
  }

  clear(): void {
    this.#size = 0;
  }

  add(time: number, event: number): void {
    let at = this.#size++;
    if (at === this.#times.length) {
      this.#times = grow(this.#times, at + 1);
      this.#events = grow(this.#events, at + 1);
    }
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (time >= this.#times[parent]) break;
      this.#move(parent, at);
      at = parent;
    }
    this.#times[at] = time;
    this.#events[at] = event;
  }

  /** Removes the first, which must exist, and returns its event. */
  take(): number {
    const times = this.#times;
    const event = this.#events[0];
    const last = --this.#size;
    const lastTime = times[last];
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && times[child + 1] < times[child]) child++;
      if (times[child] >= lastTime) break;
      this.#move(child, at);
    }
    this.#move(last, at);
    return event;
  }

  #move(from: number, to: number): void {
    this.#times[to] = this.#times[from];
    this.#events[to] = this.#events[from];
  }
}
