/**
 * The cheapest matching in a graph, where a node that stays alone costs a
 * penalty. A large enough penalty gives the most pairs, and the least weight
 * among such matchings. Edges may be added between solutions, and the work so
 * far is kept.
 *
 * The duals are the proof: with no slack negative, no height above its node's
 * penalty and every unmatched node at it, no matching can cost less.
 *
 * A search grows a tree from an unmatched blossom, its root, along tight edges
 * that are unmatched (───) and matched (═══) by turns:
 *
 *     root (even) ─── odd ═══ even ─── odd ═══ even
 *
 * Here "odd" and "even" tell a blossom's depth in the tree, and not its size.
 * The duals of the even blossoms rise, and those of the odd ones fall just as
 * fast. `EVEN`, `ODD` and `OUTSIDE` are those rates: 1, -1 and 0. So the tree's own
 * edges stay tight, while other edges out of its even blossoms lose their slack.
 * The schedule moves the duals until something happens, and the search changes the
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
 *
 * A search costs about O(E log E), in the edges that its tree touches.
 */

import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import { ALONE } from "../pool.ts";
import {
  type Blossom,
  Blossoms,
  EVEN,
  Graph,
  NO_EDGE,
  ODD,
  OUTSIDE,
  reverse,
} from "./blossom.ts";
import { Schedule } from "./schedule.ts";

/** Exact for whole weights from 0 up, and whole penalties up to 2⁵⁰. */
export class Solver {
  readonly graph: Graph;
  readonly blossoms: Blossoms;
  readonly #schedule: Schedule;
  /** A node of each blossom that has been in this search's tree. */
  readonly #touched: number[] = [];

  /** For nodes numbered from 0. */
  constructor(size: number) {
    this.graph = new Graph(size);
    this.blossoms = new Blossoms(this.graph);
    this.#schedule = new Schedule(this.graph, this.blossoms);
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
      this.#search(root, penalties);
    }
  }

  /** Whether every node is matched, so that no penalty matters. */
  get isPerfect(): boolean {
    return this.blossoms.all().every(({ mateEdge }) => mateEdge !== NO_EDGE);
  }

  /** Each node's partner, or `ALONE`. It spoils the duals, so call it last. */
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

  /** Needs an unmatched outermost blossom, and no node higher than its penalty. */
  #search(root: Blossom, penalties: Float64Array): void {
    const { blossoms } = this;
    const schedule = this.#schedule;
    schedule.start(penalties);
    this.#enterEven(root);
    for (let step = schedule.next(); step; step = schedule.next()) {
      if (step.kind === "grow") this.#grow(step.edge);
      else if (step.kind === "shrink") this.#shrink(step.edge);
      else this.#expand(step.cycle);
    }
    augment(blossoms, schedule.endNode, schedule.endEdge);
    // Every dual stops where it is, so that the next search starts at time 0.
    for (const node of this.#touched) {
      blossoms.setRate(blossoms.of(node), OUTSIDE);
    }
    blossoms.now = 0;
    this.#touched.length = 0;
  }

  /** The blossom to which the edge leads joins the tree as odd, and its mate as even. */
  #grow(edge: number): void {
    const { blossoms } = this;
    const { mateEdge } = blossoms.atEndOf(edge);
    this.#enterOdd(edge);
    this.#enterEven(blossoms.atEndOf(mateEdge));
  }

  /** Makes one even blossom of the cycle that the edge closes. */
  #shrink(edge: number): void {
    const { blossoms } = this;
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
    const { blossoms } = this;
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
    this.blossoms.setRate(blossom, EVEN);
    this.#touched.push(blossom.leader);
    this.#schedule.watchEven(blossom);
  }

  /** The blossom to which the edge leads becomes odd. */
  #enterOdd(edge: number): void {
    const blossom = this.blossoms.atEndOf(edge);
    blossom.parentEdge = reverse(edge);
    this.blossoms.setRate(blossom, ODD);
    this.#touched.push(blossom.leader);
    this.#schedule.watchOdd(blossom);
  }
}

// A path is a list of edges, each of which leads to the blossom that the next one
// leaves. The way up the tree takes two edges at a time: an even blossom's `mateEdge`
// leads to an odd one, whose `parentEdge` leads to an even one again. The root has
// no `mateEdge`.

/**
 * The cycle that an edge between two even blossoms closes. It leads from their
 * common ancestor down to one end, over the edge, and up again. For an edge from
 * u to v:
 *
 *     paths[0]    v → u → ... → ancestor
 *     paths[1]    u → v → ... → ancestor
 *     the cycle   the first backward, and then the second from v on
 *
 * The two ends climb by turns, so it costs O(the cycle's length), however deep
 * the tree is.
 */
function cycleThrough(blossoms: Blossoms, edge: number): number[] {
  const paths = [[reverse(edge)], [edge]];
  const topOf = (path: number[]): Blossom =>
    blossoms.atEndOf(path[path.length - 1]);
  const seen = new Set(paths.map(topOf));
  let ancestor: Blossom | undefined;
  for (let turn = 0; ancestor === undefined; turn = 1 - turn) {
    const { mateEdge } = topOf(paths[turn]);
    if (mateEdge === NO_EDGE) continue; // This path has reached the root.
    paths[turn].push(mateEdge, blossoms.atEndOf(mateEdge).parentEdge);
    const top = topOf(paths[turn]);
    if (seen.has(top)) ancestor = top;
    seen.add(top);
  }
  // One path may have climbed past the ancestor before the other got there.
  for (const path of paths) while (topOf(path) !== ancestor) path.length -= 2;
  return [...backward(paths[0]), ...paths[1].slice(1)];
}

/**
 * Of the two ways round a cycle from one part to another, the one with an even
 * number of links. With parts 0 to 4, it leads from 3 to 0 through 4, and from
 * 2 to 0 through 1.
 */
function evenWayRound({ links }: Blossom, from: number, to: number): number[] {
  const round = [...links.slice(from), ...links.slice(0, from)];
  const ahead = (to - from + links.length) % links.length;
  return ahead % 2 === 0 ? round.slice(0, ahead) : backward(round.slice(ahead));
}

/**
 * Swaps the matched and unmatched edges from an even node up to the root. That
 * frees the node, which is then matched by `edge`, or left alone if that is
 * `NO_EDGE`.
 */
function augment(blossoms: Blossoms, node: number, edge: number): void {
  // Each `mateEdge` is the way up, so it is read before `match` overwrites it.
  let { mateEdge } = blossoms.of(node);
  if (edge === NO_EDGE) blossoms.setMate(node, NO_EDGE);
  else blossoms.match(edge);
  while (mateEdge !== NO_EDGE) {
    const { parentEdge } = blossoms.atEndOf(mateEdge);
    mateEdge = blossoms.atEndOf(parentEdge).mateEdge;
    blossoms.match(parentEdge);
  }
}

function backward(path: readonly number[]): number[] {
  return path.map(reverse).reverse();
}
