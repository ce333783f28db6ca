/**
 * Edmonds' blossom method finds the matching whose edges weigh least. It also finds
 * a lower bound on that weight, and is done when the two meet. These are its
 * words, which its solver and its pricing use.
 *
 * - A blossom is one node of the graph, or a cycle of an odd number of smaller
 *   blossoms, its parts. A cycle acts as one node: whichever of its nodes is
 *   matched outward, the others can pair up around it. That node is its base.
 * - A blossom's dual is a price for leaving it. An edge's weight must cover the
 *   sum of the duals of all the blossoms that it leaves or enters. A matching of
 *   every node has an edge out of each blossom, so it costs at least the sum of
 *   all the duals. A node's dual may be negative, but not a cycle's.
 * - A node's height is the sum of the duals of the blossoms that hold it.
 * - An edge's slack is its weight, less the duals of the blossoms that hold
 *   just one of its ends. No slack is negative. An edge with a slack of 0 is
 *   tight, as the edges of the matching and of the cycles always are.
 * - A node's penalty is the cost of leaving it unmatched. No height is above
 *   its node's penalty.
 * - An edge is a number, which also gives its direction. `reverse` turns it round.
 *
 * Say that a, b, c and d each have a dual of 1, and the cycle (a b c) has 3.
 * Then a's height is 4. The edge ab is tight if it weighs 2. The edge ad leaves
 * the cycle, so it is tight if it weighs 5.
 */

import { grow, range } from "../../arrays.ts";

/** One empty list, shared by all the blossoms that are a single node. */
const NONE: readonly never[] = [];

/** One node, or a cycle. */
export class Blossom {
  /** In order around the cycle. */
  parts: readonly Blossom[] = NONE;
  /** The edges of the cycle. `links[k]` leads from part k to the next. */
  links: readonly number[] = NONE;
  /** How many nodes it holds. */
  size: number = 1;
  /** Its nodes run from `first` to `last` in the linked list `Blossoms.next`. */
  first: number;
  last: number;
  /** The node that stands for it in `Blossoms`. */
  leader: number;
  /** While it is outermost: its base, and the matched edge out of that node. */
  base: number;
  mateEdge: number = NO_EDGE;
  /** While it is at an odd depth in a search's tree: its edge toward the root. */
  parentEdge: number = NO_EDGE;
  /** While a search moves the dual, this is its value at time 0. */
  dual: number = 0;

  constructor(node: number) {
    this.first = node;
    this.last = node;
    this.leader = node;
    this.base = node;
  }

  get isCycle(): boolean {
    return this.size > 1;
  }
}

/** The largest, or the first of those that tie. Needs at least one. */
export function largestOf(blossoms: readonly Blossom[]): Blossom {
  return blossoms.reduce((a, b) => b.size > a.size ? b : a);
}

// A search grows a tree of blossoms. Each blossom is at an even
// depth in it, at an odd depth, or outside it. Its dual rises at these rates.
export const EVEN = 1;
export const ODD = -1;
export const OUTSIDE = 0;

/**
 * The outermost blossoms, which hold the matching and its duals. Two devices
 * spare it from updating every node of a large blossom.
 *
 * - One node, the leader, stands for each outermost blossom. Only the leader's
 *   height is kept, and the other nodes keep their offsets from that. A new
 *   cycle takes the leader of its largest part, whose nodes need no change. If
 *   that leader's height is 4, a node that joins at 6 gets an offset of 2.
 * - During a search, many duals rise and fall as time passes. Each is kept as a
 *   rate, and the value that it would have had at time 0. A dual of 5 that
 *   starts to rise at time 2 is kept as 3, with a rate of 1.
 *
 * O(N) memory. To shrink or expand takes O(the nodes outside the largest part).
 */
export class Blossoms {
  /** Time in a search, with which the duals of its tree rise and fall. */
  now: number = 0;
  /** By node: the next in its blossom. */
  readonly next: Int32Array;
  readonly #graph: Graph;
  /** By node: its leader, and its height less the leader's. */
  readonly #leaders: Int32Array;
  readonly #offsets: Float64Array;
  /** By leader: its outermost blossom, its own height at time 0, and the rate at which that rises. */
  readonly #outermost: Blossom[];
  readonly #heights: Float64Array;
  readonly #rates: Int8Array;

  constructor(graph: Graph) {
    const length = graph.size;
    this.#graph = graph;
    this.next = new Int32Array(length);
    this.#leaders = range(0, length);
    this.#offsets = new Float64Array(length);
    this.#outermost = Array.from({ length }, (_, node) => new Blossom(node));
    this.#heights = new Float64Array(length);
    this.#rates = new Int8Array(length);
  }

  /** The outermost blossom that holds the node. */
  of(node: number): Blossom {
    return this.#outermost[this.#leaders[node]];
  }

  /** The outermost blossom to which the edge leads. */
  atEndOf(edge: number): Blossom {
    return this.of(this.#graph.to(edge));
  }

  /** Every outermost blossom. */
  all(): Blossom[] {
    return this.#outermost.filter((_, node) => this.#leaders[node] === node);
  }

  forEachIn({ first, size }: Blossom, visit: (node: number) => void): void {
    let node = first;
    for (let left = size; left > 0; left--) {
      visit(node);
      node = this.next[node];
    }
  }

  /** Whether one outermost blossom holds both nodes. */
  areTogether(a: number, b: number): boolean {
    return this.#leaders[a] === this.#leaders[b];
  }

  /** The rate at which the node's height rises: `EVEN`, `ODD` or `OUTSIDE`. */
  rate(node: number): number {
    return this.#rates[this.#leaders[node]];
  }

  /** The sum, now, of the duals of all the blossoms that hold the node. */
  height(node: number): number {
    const leader = this.#leaders[node];
    return this.#offsets[node] + this.#heights[leader] +
      this.#rates[leader] * this.now;
  }

  /** Needs an edge between two different outermost blossoms. */
  slack(edge: number): number {
    const graph = this.#graph;
    return graph.weight(edge) - this.height(graph.from(edge)) -
      this.height(graph.to(edge));
  }

  /** From now on, an outermost blossom's dual moves at this rate. */
  setRate(blossom: Blossom, rate: number): void {
    // The value at time 0 changes to suit the new rate, so the value now stays.
    this.raise(blossom, (this.#rates[blossom.leader] - rate) * this.now);
    this.#rates[blossom.leader] = rate;
  }

  /** Adds to an outermost blossom's dual. */
  raise(blossom: Blossom, by: number): void {
    blossom.dual += by;
    this.#heights[blossom.leader] += by;
  }

  /** Matches the two outermost blossoms that the edge joins. */
  match(edge: number): void {
    this.setMate(this.#graph.from(edge), edge);
    this.setMate(this.#graph.to(edge), reverse(edge));
  }

  /** Makes the node its outermost blossom's base, with this edge or `NO_EDGE`. */
  setMate(node: number, edge: number): void {
    const blossom = this.of(node);
    blossom.base = node;
    blossom.mateEdge = edge;
  }

  /** Joins the outermost blossoms along `links` into a cycle, with the first one's base. */
  shrink(links: readonly number[]): Blossom {
    const parts = links.map((link) => this.of(this.#graph.from(link)));
    const { leader } = largestOf(parts);
    const cycle = new Blossom(parts[0].first);
    cycle.parts = parts;
    cycle.links = links;
    cycle.leader = leader;
    cycle.size = 0;
    // Every part stops before any joins the leader, as `#setLeader` needs.
    for (const part of parts) this.setRate(part, OUTSIDE);
    for (const part of parts) {
      if (part.leader !== leader) this.#setLeader(part, leader);
      if (cycle.size > 0) this.next[cycle.last] = part.first;
      cycle.last = part.last;
      cycle.size += part.size;
    }
    this.#outermost[leader] = cycle;
    this.setMate(parts[0].base, parts[0].mateEdge);
    return cycle;
  }

  /**
   * Undoes `shrink` for an outermost cycle, and matches its parts around its
   * base. Returns the index of the part that holds the base. The heights stay right
   * only if the cycle's dual is 0.
   */
  expand(cycle: Blossom): number {
    const { parts, links, base } = cycle;
    this.setRate(cycle, OUTSIDE);
    for (const part of parts) {
      this.#outermost[part.leader] = part;
      if (part.leader === cycle.leader) continue;
      // The part's old leader gets its height back. Until `#setLeader`, `height`
      // works that out from the cycle's leader and an offset: 4 + 2 in the example.
      this.#heights[part.leader] = this.height(part.leader);
      // `shrink` left the part's own rate at 0, as `#setLeader` needs.
      this.#setLeader(part, part.leader);
    }
    this.setMate(base, cycle.mateEdge);
    const start = parts.indexOf(this.of(base));
    // After the part with the base, every second link matches two parts.
    for (let step = 1; step < parts.length; step += 2) {
      this.match(links[(start + step) % parts.length]);
    }
    return start;
  }

  /**
   * Gives the part's nodes a new leader, and keeps their heights as they are.
   * Needs that leader's rate to be 0, so that its kept height is its height now.
   */
  #setLeader(part: Blossom, leader: number): void {
    this.forEachIn(part, (node) => {
      this.#offsets[node] = this.height(node) - this.#heights[leader];
      this.#leaders[node] = leader;
    });
  }
}

export const NO_EDGE = -1;

/** The same edge in the other direction: 6 gives 7, and 7 gives 6. */
export function reverse(edge: number): number {
  return edge ^ 1;
}

/**
 * A weighted graph that only grows. Each edge has a number for each direction. The
 * edges out of each node form a linked list, kept in flat arrays so that adding an
 * edge makes no object.
 */
export class Graph {
  /** How many nodes it has. */
  readonly size: number;
  /** By node: the first edge out of it. */
  readonly first: Int32Array;
  /** By edge: the next out of the same node. */
  next: Int32Array = new Int32Array(0);
  #ends: Int32Array = new Int32Array(0);
  /** One for both directions of an edge. */
  #weights: Float64Array = new Float64Array(0);
  #edges: number = 0;

  constructor(size: number) {
    this.size = size;
    this.first = new Int32Array(size).fill(NO_EDGE);
  }

  /** Returns the edge from `a` to `b`. */
  add(a: number, b: number, weight: number): number {
    const edge = this.#edges;
    this.#edges += 2;
    this.next = grow(this.next, edge + 2);
    this.#ends = grow(this.#ends, edge + 2);
    this.#weights = grow(this.#weights, edge / 2 + 1);
    this.#weights[edge / 2] = weight;
    this.#link(edge, a, b);
    this.#link(edge + 1, b, a);
    return edge;
  }

  joins(a: number, b: number): boolean {
    let edge = this.first[a];
    while (edge !== NO_EDGE && this.to(edge) !== b) edge = this.next[edge];
    return edge !== NO_EDGE;
  }

  from(edge: number): number {
    return this.#ends[reverse(edge)];
  }

  to(edge: number): number {
    return this.#ends[edge];
  }

  weight(edge: number): number {
    return this.#weights[edge >> 1];
  }

  #link(edge: number, from: number, to: number): void {
    this.#ends[edge] = to;
    this.next[edge] = this.first[from];
    this.first[from] = edge;
  }
}
