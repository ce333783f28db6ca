/**
 * The cheapest matching in a graph, where a node that stays alone costs a
 * penalty. A large enough penalty gives the most pairs, and the least weight
 * among such matchings. Edges may be added between solutions, and the work so
 * far is kept.
 *
 * The duals (see blossom.ts) are the proof: with no slack negative, no height
 * above its node's penalty and every unmatched node at it, no matching can cost
 * less.
 */

import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import { ALONE } from "../pool.ts";
import { Blossoms } from "./blossoms.ts";
import { Graph, NO_EDGE } from "./graph.ts";
import { Search } from "./search.ts";

/** Exact for whole weights from 0 up, and whole penalties up to 2⁵⁰. */
export class Solver {
  readonly graph: Graph;
  readonly blossoms: Blossoms;
  readonly #search: Search;

  /** For nodes numbered from 0. O(size). */
  constructor(size: number) {
    this.graph = new Graph(size);
    this.blossoms = new Blossoms(this.graph);
    this.#search = new Search(this.graph, this.blossoms);
  }

  /**
   * Adds an edge between two different nodes, and lowers duals until its slack is
   * not negative. A matched edge that is no longer tight leaves the matching.
   */
  addEdge(a: number, b: number, weight: number): void {
    const { blossoms } = this;
    const edge = this.graph.add(a, b, weight);
    // Slack is known only between outermost blossoms, so any cycle that holds
    // both ends must expand.
    while (blossoms.areTogether(a, b)) this.#lower(a, Infinity);
    while (blossoms.slack(edge) < 0) {
      // The higher end falls by half the shortfall. That is rounded up, so that
      // every dual stays a multiple of ½, which is exact.
      const higher = blossoms.height(a) > blossoms.height(b) ? a : b;
      this.#lower(higher, Math.ceil(-blossoms.slack(edge)) / 2);
    }
  }

  /**
   * Makes the matching the cheapest. Needs each node's penalty, none lower than
   * before. Runs at most one search for each node.
   */
  solve(penalties: Float64Array): void {
    const { blossoms } = this;
    const { size } = this.graph;
    for (let node = 0; node < size; node++) {
      const root = blossoms.of(node);
      if (root.mateEdge !== NO_EDGE) continue;
      if (blossoms.height(root.base) === penalties[root.base]) continue;
      progress("matching", node / size);
      this.#search.run(root, penalties);
    }
  }

  /** Whether every node is matched, so that no penalty matters. O(N). */
  get isPerfect(): boolean {
    return this.blossoms.all().every(({ mateEdge }) => mateEdge !== NO_EDGE);
  }

  /** Each node's partner, or `ALONE`. It spoils the duals, so call it last. O(N log N). */
  finish(): Int32Array {
    const { blossoms, graph } = this;
    return range(0, graph.size).map((node) => {
      while (blossoms.of(node).isCycle) blossoms.expand(blossoms.of(node));
      const { mateEdge } = blossoms.of(node);
      return mateEdge === NO_EDGE ? ALONE : graph.to(mateEdge);
    });
  }

  /**
   * Lowers the dual of the node's outermost blossom by `amount`, which unmatches
   * it. If a cycle's dual would go below 0, it stops there and the cycle expands.
   */
  #lower(node: number, amount: number): void {
    const { blossoms } = this;
    const blossom = blossoms.of(node);
    const fall = blossom.isCycle ? Math.min(amount, blossom.dual) : amount;
    blossoms.raise(blossom, -fall);
    if (fall > 0 && blossom.mateEdge !== NO_EDGE) {
      blossoms.setMate(this.graph.to(blossom.mateEdge), NO_EDGE);
      blossom.mateEdge = NO_EDGE;
    }
    if (fall < amount) blossoms.expand(blossom);
  }
}
