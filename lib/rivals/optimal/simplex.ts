/**
 * Network simplex for an assignment: each case takes one control, no control is
 * taken twice, and the gaps sum least.
 *
 * Each control has a price, which is 0 while nobody holds it. A case's outlay is
 * the gap to its control, plus that control's price. If no price is negative, and
 * no case could save by taking another control at its price, the assignment is the
 * best. (Prices and outlays are the method's potentials, and a saving is a negative
 * reduced cost.)
 *
 * A tree of cases fixes the prices. A parent could take its child's control at no
 * extra cost. The root is an imaginary case that offers 0 for anything, so its
 * children's controls cost 0. A pivot takes one pair with a saving, and brings that
 * saving to 0. Say that a holds x, b holds y, and all prices are 0:
 *
 *     gaps   x   y       root               root             root
 *       a    4   1       ├─ a: x at 0       └─ a: x at 0     └─ b: x at 0
 *       b    3   2       └─ b: y at 0          └─ b: y at 3     └─ a: y at 1
 *
 * 1. **Raise a price.** a would save 3 by taking y. So y's price rises by 3, and b
 *    hangs from a. Any prices below b would rise too, to keep their ties.
 * 2. **Swap.** b now pays 5, and would save 2 by taking x. But x's holder is above b,
 *    so to raise x would raise y as well. Instead b takes x, and a moves on to y,
 *    which suited it as well. a now hangs from b, so y falls by the saving, to 1.
 *    The gaps sum to 4, and not 6.
 *
 * A control that nobody holds is taken by a swap too. A price that falls below 0 gives
 * the root a saving, and so is raised again. Each pivot raises prices or lowers the
 * sum of gaps, so no tree comes twice, however many gaps tie: it is strongly feasible.
 */

import { range } from "../../arrays.ts";

const NOBODY = -1;
/** How many controls each case keeps in view as candidates for a pivot, its dummy included. */
const CANDIDATES = 16;
/** Each pivot is the best that this many cases have to offer. */
const BLOCK = 8;

/**
 * Cases and controls are each numbered from 0. Exact for whole gaps, and a whole
 * penalty up to 2⁵⁰. O(N) memory, and a pivot costs O(the cases above and below it).
 */
export class Simplex {
  /** By case: the control that it holds. */
  readonly held: Int32Array;
  /** By case. */
  readonly outlays: Float64Array;
  /** By control. */
  readonly prices: Float64Array;
  readonly #holders: Int32Array;

  /** A case's candidates, and its gaps to them, start at its number × `CANDIDATES`. */
  readonly #candidates: Int32Array;
  readonly #gaps: Float64Array;
  readonly #tree: Tree;
  /** The cases that may have a saving. */
  readonly #waiting: Queue;

  /**
   * Case k starts with a dummy control of its own, numbered `controls` + k, whose
   * gap is the `penalty` for staying unmatched.
   */
  constructor(cases: number, controls: number, penalty: number) {
    this.held = range(controls, controls + cases);
    this.outlays = new Float64Array(cases).fill(penalty);
    this.prices = new Float64Array(controls + cases);
    this.#holders = new Int32Array(controls + cases).fill(NOBODY);
    this.#holders.set(range(0, cases), controls);
    this.#candidates = new Int32Array(cases * CANDIDATES)
      .map((_, at) => controls + Math.floor(at / CANDIDATES));
    this.#gaps = new Float64Array(cases * CANDIDATES).fill(penalty);
    this.#tree = new Tree(cases);
    this.#waiting = new Queue(cases);
  }

  /**
   * It replaces the case's dearest candidate, but never the first, which is its dummy.
   * Even one in the tree may go, as the prices and outlays already hold its gap.
   */
  addCandidate(one: number, control: number, gap: number): void {
    const first = one * CANDIDATES;
    let dearest = first + 1;
    for (let at = first + 2; at < first + CANDIDATES; at++) {
      if (this.#outlayAt(at) > this.#outlayAt(dearest)) dearest = at;
    }
    this.#candidates[dearest] = control;
    this.#gaps[dearest] = gap;
  }

  /** Pivots until no price is negative, and no candidate offers a saving. */
  solve(): void {
    // A case waits again whenever its outlay rises. But a price that falls may give
    // any case a saving, so it takes a look at them all to be sure.
    for (let hasPivoted = true; hasPivoted;) {
      hasPivoted = false;
      this.held.forEach((_, one) => this.#waiting.add(one));
      while (this.#waiting.size > 0) {
        if (this.#pivotOnNextBlock()) hasPivoted = true;
      }
    }
  }

  /** Returns false if the next few cases have no saving. Those that have one wait again. */
  #pivotOnNextBlock(): boolean {
    const waiting = this.#waiting;
    let bestSaving = 0;
    let bidder = NOBODY;
    let control = NOBODY;
    for (let left = Math.min(BLOCK, waiting.size); left > 0; left--) {
      const one = waiting.take();
      // The root bids 0 for every control, so it would save on a negative price.
      const rootSaving = -this.prices[this.held[one]];
      let hasSaving = rootSaving > 0;
      if (rootSaving > bestSaving) {
        bestSaving = rootSaving;
        bidder = this.#tree.root;
        control = this.held[one];
      }
      const outlay = this.outlays[one];
      for (let at = one * CANDIDATES; at < (one + 1) * CANDIDATES; at++) {
        const saving = outlay - this.#outlayAt(at);
        if (saving <= 0) continue;
        hasSaving = true;
        if (saving <= bestSaving) continue;
        bestSaving = saving;
        bidder = one;
        control = this.#candidates[at];
      }
      if (hasSaving) waiting.add(one);
    }
    if (bestSaving > 0) this.#pivot(bidder, control, bestSaving);
    return bestSaving > 0;
  }

  /** What a case would pay for this candidate of its own. */
  #outlayAt(at: number): number {
    return this.#gaps[at] + this.prices[this.#candidates[at]];
  }

  #pivot(bidder: number, control: number, saving: number): void {
    const holder = this.#holders[control];
    const mustSwap = holder === NOBODY || this.#tree.isAbove(holder, bidder);
    if (mustSwap) {
      // Step 2 of the example, a swap.
      this.#take(bidder, control);
      this.#reprice(bidder, -saving);
      // That lowered the new control's price too. It must stay, as the switch
      // itself is what the bidder saves by.
      this.prices[control] += saving;
    } else {
      // Step 1, a price that rises.
      this.#tree.hang(holder, bidder);
      this.#reprice(holder, saving);
    }
  }

  /**
   * The bidder takes the control, its parent takes the one that it held, and so on
   * up to the control's holder or, if it had none, to the top of the tree. That
   * path turns upside down, so that the bidder is above the others.
   */
  #take(bidder: number, control: number): void {
    const tree = this.#tree;
    const holder = this.#holders[control];
    const end = holder === NOBODY ? tree.root : tree.parents[holder];
    let newParent = end;
    let wanted = control;
    for (let one = bidder; one !== end;) {
      const oldParent = tree.parents[one];
      const released = this.held[one];
      this.held[one] = wanted;
      this.#holders[wanted] = one;
      tree.hang(one, newParent);
      newParent = one;
      wanted = released;
      one = oldParent;
    }
    // The last to be released was at the top, so its price is 0 already.
    if (holder === NOBODY) this.#holders[wanted] = NOBODY;
  }

  /** Adds to the outlay of the case and of all below it, and to their controls' prices. */
  #reprice(top: number, by: number): void {
    const { held, outlays, prices } = this;
    const { found } = this.#tree;
    const count = this.#tree.findSubtree(top);
    for (let at = 0; at < count; at++) {
      const one = found[at];
      outlays[one] += by;
      prices[held[one]] += by;
      if (by > 0) this.#waiting.add(one);
    }
  }
}

/** A rooted tree, in which each node's children are a doubly linked list. */
class Tree {
  readonly root: number;
  readonly parents: Int32Array;
  /** Where `findSubtree` puts its nodes. */
  readonly found: Int32Array;
  readonly #firstChildren: Int32Array;
  readonly #nextSiblings: Int32Array;
  readonly #previousSiblings: Int32Array;

  /** The nodes below `size` all hang from the root, whose number is `size`. */
  constructor(size: number) {
    this.root = size;
    this.parents = new Int32Array(size).fill(this.root);
    this.found = new Int32Array(size);
    this.#firstChildren = new Int32Array(size + 1).fill(NOBODY);
    this.#nextSiblings = new Int32Array(size).fill(NOBODY);
    this.#previousSiblings = new Int32Array(size).fill(NOBODY);
    for (let node = 0; node < size; node++) this.#link(node, this.root);
  }

  isAbove(upper: number, lower: number): boolean {
    const { parents, root } = this;
    let node = lower;
    while (node !== upper && node !== root) node = parents[node];
    return node === upper;
  }

  /** Puts the node and all below it in `found`, and returns how many they are. */
  findSubtree(top: number): number {
    const { found } = this;
    const nextSiblings = this.#nextSiblings;
    found[0] = top;
    let count = 1;
    for (let at = 0; at < count; at++) {
      let child = this.#firstChildren[found[at]];
      while (child !== NOBODY) {
        found[count++] = child;
        child = nextSiblings[child];
      }
    }
    return count;
  }

  /** Moves the node, with all below it, to a new parent. */
  hang(node: number, parent: number): void {
    const next = this.#nextSiblings[node];
    const previous = this.#previousSiblings[node];
    if (next !== NOBODY) this.#previousSiblings[next] = previous;
    if (previous !== NOBODY) this.#nextSiblings[previous] = next;
    else this.#firstChildren[this.parents[node]] = next;
    this.#link(node, parent);
  }

  #link(node: number, parent: number): void {
    const first = this.#firstChildren[parent];
    if (first !== NOBODY) this.#previousSiblings[first] = node;
    this.#nextSiblings[node] = first;
    this.#previousSiblings[node] = NOBODY;
    this.#firstChildren[parent] = node;
    this.parents[node] = parent;
  }
}

/** First in, first out, for the numbers below a limit. It holds none twice. */
class Queue {
  size: number = 0;
  readonly #ring: Int32Array;
  readonly #isQueued: Uint8Array;
  #head: number = 0;
  #tail: number = 0;

  constructor(limit: number) {
    this.#ring = new Int32Array(limit);
    this.#isQueued = new Uint8Array(limit);
  }

  add(number: number): void {
    if (this.#isQueued[number]) return;
    this.#isQueued[number] = 1;
    this.#ring[this.#tail++] = number;
    if (this.#tail === this.#ring.length) this.#tail = 0;
    this.size++;
  }

  take(): number {
    const number = this.#ring[this.#head++];
    if (this.#head === this.#ring.length) this.#head = 0;
    this.#isQueued[number] = 0;
    this.size--;
    return number;
  }
}
