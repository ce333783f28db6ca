/**
 * Counts pairs in a k-d tree, by comparing each leaf with itself and the later
 * nodes. A node wholly within range of the leaf adds the product of their
 * sizes, and one out of range adds nothing. An inner node that is partly within
 * range is left to its children. Two leaves that are partly within range are
 * compared by leaf_pairs.ts.
 */

import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import type { Roster } from "../roster/roster.ts";
import type { UnitMargins } from "../rule.ts";
import type { Counter } from "./index.ts";
import { axesOfRule, KdTree } from "./kd_tree.ts";
import { LEAF_SIZE, LeafPairs } from "./leaf_pairs.ts";

const OUT_OF_RANGE = -1;

/** O(N log N) to build, in O(N) memory. */
export class KdCounter implements Counter {
  readonly #tree: KdTree;
  readonly #leafPairs: LeafPairs;
  /** The axes that may allow some pairs between two nodes, and forbid others. */
  readonly #openAxes: Int32Array;

  /** It suits any roster. */
  static over(roster: Roster, margins: UnitMargins): KdCounter {
    const axes = axesOfRule(roster, margins);
    return new KdCounter(new KdTree(axes, range(0, roster.size), LEAF_SIZE));
  }

  private constructor(tree: KdTree) {
    this.#tree = tree;
    this.#leafPairs = new LeafPairs(tree);
    this.#openAxes = new Int32Array(tree.margins.length);
  }

  /** Most of the time goes on pairs of leaves that are partly within range. */
  countPairs(): number {
    const tree = this.#tree;
    const { after, nodeCount } = tree;
    let pairs = 0;
    // `setCurrent` sorts a leaf, and `countWith` needs the later leaf sorted
    // already. So the loop runs backward.
    for (let leaf = nodeCount - 1; leaf >= 0; leaf--) {
      if (!tree.isLeaf(leaf)) continue;
      progress("counting", 1 - leaf / nodeCount);
      this.#leafPairs.setCurrent(leaf);
      // Within one leaf, each finds themselves, and each pair is found twice.
      pairs += (this.#countBetween(leaf, leaf) - tree.sizeOf(leaf)) / 2;
      for (let node = after[leaf]; node < nodeCount; node = after[node]) {
        pairs += this.#countBetween(leaf, node);
      }
    }
    return pairs;
  }

  /** The pairs between the current leaf and any node. */
  #countBetween(leaf: number, node: number): number {
    const tree = this.#tree;
    const openCount = this.#findOpenAxes(leaf, node);
    if (openCount === OUT_OF_RANGE) return 0;
    if (openCount === 0) return tree.sizeOf(leaf) * tree.sizeOf(node);
    if (tree.isLeaf(node)) {
      return this.#leafPairs.countWith(node, this.#openAxes, openCount);
    }
    return this.#countBetween(leaf, node + 1) +
      this.#countBetween(leaf, tree.after[node + 1]);
  }

  /**
   * Lists the `openAxes` of two nodes, and returns how many there are. That is
   * 0 if all their pairs are close, and `OUT_OF_RANGE` if none can be.
   */
  #findOpenAxes(a: number, b: number): number {
    const { boxes, margins } = this.#tree;
    let count = 0;
    for (let axis = 0; axis < margins.length; axis++) {
      // On this axis, a spans boxes[i] to boxes[i + 1], and b likewise from j.
      const i = 2 * (a * margins.length + axis);
      const j = 2 * (b * margins.length + axis);
      const least = Math.max(boxes[i] - boxes[j + 1], boxes[j] - boxes[i + 1]);
      const most = Math.max(boxes[i + 1] - boxes[j], boxes[j + 1] - boxes[i]);
      if (least > margins[axis]) return OUT_OF_RANGE;
      if (most > margins[axis]) this.#openAxes[count++] = axis;
    }
    return count;
  }
}
