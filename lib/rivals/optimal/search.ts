/**
 * One stage of Edmonds' blossom method. A tree of alternating paths grows from
 * an unmatched blossom. As time runs, the duals of its even blossoms rise and
 * those of its odd ones fall, and three things may happen on the way:
 *
 * - an edge to a matched pair loses its slack, and the pair joins the tree;
 * - an edge between two even blossoms does, and its cycle shrinks to one;
 * - an odd cycle's dual falls to 0, and it expands again.
 *
 * The stage ends when the tree reaches another unmatched blossom, or when a
 * node's height reaches the penalty, and it stays alone in the root's place.
 */

import type { Blossom, Blossoms } from "./blossoms.ts";
import { Events } from "./events.ts";
import { type Graph, NO_EDGE } from "./graph.ts";

const EVEN = 1;
const ODD = -1;
const OUTSIDE = 0;

/** A stage costs about O(E log E), in the edges that its tree touches. */
export class Search {
  readonly #graph: Graph;
  readonly #blossoms: Blossoms;
  /** Each is an edge out of an even node, or `~node` for an odd cycle. */
  readonly #events: Events = new Events();
  /** A node of each blossom that has been in the tree. */
  readonly #touched: number[] = [];
  /** Blossoms that became even, and whose edges are yet to be looked at. */
  readonly #unscanned: Blossom[] = [];
  /** The first ending in sight: an edge to an unmatched blossom, or `~node`. */
  #ending: number = 0;
  #deadline: number = 0;
  #penalties: Float64Array = new Float64Array(0);

  constructor(graph: Graph, blossoms: Blossoms) {
    this.#graph = graph;
    this.#blossoms = blossoms;
  }

  /** Needs an unmatched outermost blossom, and no height above the penalty. */
  run(root: Blossom, penalties: Float64Array): void {
    const blossoms = this.#blossoms;
    const events = this.#events;
    this.#penalties = penalties;
    this.#deadline = Infinity;
    this.#enterEven(root);
    for (let scanned = 0; blossoms.now < this.#deadline;) {
      if (scanned < this.#unscanned.length) {
        this.#scan(this.#unscanned[scanned++]);
      } else if (events.nextTime < this.#deadline) {
        blossoms.now = events.nextTime;
        this.#handle(events.take());
      } else blossoms.now = this.#deadline;
    }
    this.#augment();
    for (const node of this.#touched) {
      blossoms.setRate(blossoms.of(node), OUTSIDE);
    }
    blossoms.now = this.#touched.length = this.#unscanned.length = 0;
    events.clear();
  }

  /** Events are never withdrawn, so each is checked when it comes up. */
  #handle(event: number): void {
    const blossoms = this.#blossoms;
    if (event < 0) {
      const cycle = blossoms.of(~event);
      const isSpent = blossoms.rate(~event) === ODD &&
        cycle.dual === blossoms.now;
      if (isSpent && cycle.size > 1) this.#expand(cycle);
      return;
    }
    const to = this.#graph.to(event);
    if (
      blossoms.areTogether(this.#graph.from(event), to) ||
      blossoms.slack(event) > 0
    ) return;
    if (blossoms.rate(to) === EVEN) this.#shrink(event);
    else if (blossoms.rate(to) === OUTSIDE) {
      this.#enterEven(this.#across(this.#enterOdd(event).mate));
    }
  }

  /** Stops as soon as an ending is at hand, since a blossom may hold most nodes. */
  #scan({ first: start, size }: Blossom): void {
    const { first, next } = this.#graph;
    const blossoms = this.#blossoms;
    for (
      let node = start;
      size-- > 0 && blossoms.now < this.#deadline;
      node = blossoms.next[node]
    ) {
      this.#mayEnd(
        blossoms.now + this.#penalties[node] - blossoms.height(node),
        ~node,
      );
      for (let edge = first[node]; edge !== NO_EDGE; edge = next[edge]) {
        if (!blossoms.areTogether(node, this.#graph.to(edge))) {
          this.#schedule(edge);
        }
      }
    }
  }

  /** For an edge out of an even blossom. */
  #schedule(edge: number): void {
    const blossoms = this.#blossoms;
    const rate = blossoms.rate(this.#graph.to(edge));
    if (rate === ODD) return;
    const time = blossoms.now + blossoms.slack(edge) / (EVEN + rate);
    if (time >= this.#deadline) return;
    if (rate === OUTSIDE && this.#across(edge).mate === NO_EDGE) {
      this.#mayEnd(time, edge);
    } else this.#events.add(time, edge);
  }

  #mayEnd(time: number, ending: number): void {
    if (time >= this.#deadline) return;
    this.#deadline = time;
    this.#ending = ending;
  }

  #enterEven(blossom: Blossom): void {
    this.#blossoms.setRate(blossom, EVEN);
    this.#touched.push(blossom.leader);
    this.#unscanned.push(blossom);
  }

  /** The blossom to which the edge leads becomes odd. */
  #enterOdd(edge: number): Blossom {
    const blossom = this.#across(edge);
    this.#blossoms.setRate(blossom, ODD);
    this.#touched.push(blossom.leader);
    blossom.entry = edge ^ 1;
    if (blossom.size > 1) this.#events.add(blossom.dual, ~blossom.leader);
    return blossom;
  }

  /** Climbs from both ends of the edge in turn, so the cost is the cycle's. */
  #shrink(edge: number): void {
    const paths = [[edge ^ 1], [edge]];
    const tipOf = (path: number[]): Blossom =>
      this.#across(path[path.length - 1]);
    const seen = new Set(paths.map(tipOf));
    let meeting: Blossom | undefined;
    for (let turn = 0; meeting === undefined; turn ^= 1) {
      const { mate } = tipOf(paths[turn]);
      if (mate === NO_EDGE) continue;
      paths[turn].push(mate, this.#across(mate).entry);
      const tip = tipOf(paths[turn]);
      if (seen.has(tip)) meeting = tip;
      seen.add(tip);
    }
    for (const path of paths) while (tipOf(path) !== meeting) path.length -= 2;
    const links = [
      ...paths[0].reverse().map((link) => link ^ 1),
      ...paths[1].slice(1),
    ];
    for (const link of links) {
      if (this.#blossoms.rate(this.#graph.to(link)) === ODD) {
        this.#unscanned.push(this.#across(link));
      }
    }
    this.#blossoms.setRate(this.#blossoms.shrink(links), EVEN);
  }

  /** The even path around from the entry to the base stays in the tree. */
  #expand(cycle: Blossom): void {
    const { parts, links, entry } = cycle;
    const { length } = parts;
    const blossoms = this.#blossoms;
    const base = blossoms.expand(cycle);
    let at = parts.indexOf(this.#enterOdd(entry ^ 1));
    const isForward = (at - base + length) % length % 2 === 1;
    const step = isForward ? 1 : length - 1;
    while (at !== base) {
      const even = (at + step) % length;
      at = (even + step) % length;
      this.#enterEven(parts[even]);
      this.#enterOdd(isForward ? links[even] : links[at] ^ 1);
    }
    for (const part of parts) {
      if (blossoms.rate(part.leader) === OUTSIDE) {
        blossoms.forEachIn(part, this.#scanInward);
      }
    }
  }

  readonly #scanInward: (node: number) => void = (node) => {
    const { first, next } = this.#graph;
    for (let edge = first[node]; edge !== NO_EDGE; edge = next[edge]) {
      if (this.#blossoms.rate(this.#graph.to(edge)) === EVEN) {
        this.#schedule(edge ^ 1);
      }
    }
  };

  /** Swaps the matched and unmatched edges from the ending up to the root. */
  #augment(): void {
    const blossoms = this.#blossoms;
    const ending = this.#ending;
    let { mate } = blossoms.of(ending < 0 ? ~ending : this.#graph.from(ending));
    if (ending < 0) blossoms.setMate(~ending, NO_EDGE);
    else blossoms.match(ending);
    while (mate !== NO_EDGE) {
      const { entry } = this.#across(mate);
      mate = this.#across(entry).mate;
      blossoms.match(entry);
    }
  }

  #across(edge: number): Blossom {
    return this.#blossoms.of(this.#graph.to(edge));
  }
}
