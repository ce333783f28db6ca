/**
 * Finds the one tree whose path lengths are the matrix's distances, or refuses
 * the matrix. It sees each row once, and keeps only the tree.
 *
 * Root the tree at leaf 0, so that row 0 gives every leaf's depth. The paths
 * from the root to two leaves run together for a while, and then part:
 *
 *     (0)---1---+-------4-------+---2---(2)      d(0,2) = 7
 *               |               |                d(0,3) = 8
 *               '---2---(1)     '---3---(3)      d(2,3) = 5
 *
 * d(0,2) + d(0,3) counts the shared stretch twice, and the rest is d(2,3). So
 * leaves 2 and 3 part at depth (7 + 8 - 5) / 2 = 5. Every cell gives such a
 * depth, and those depths fix the tree.
 *
 * A miss is how far a cell is from the length of its path in the tree. If a
 * tree fits the matrix exactly, every miss is 0. Read on in this order:
 *
 * - `AdditiveTree` holds the tree, and compares it with a row in O(n).
 * - `OnePass` grows the tree to fit each row, and reports the misses.
 * - `Repair` keeps that going when cells are rounded, and bounds the harm.
 * - `Judge` says how large a miss may be, and refuses a larger one.
 * - A `Witness` is a few cells that prove that no tree fits. `examine` looks for
 *   one, and `refusal` words the message.
 * - `withInnerNodes` turns the result into an ordinary `Tree`.
 */
import type { Outline, Row, RowSink } from "../matrix.ts";
import type { Tree } from "../tree/tree.ts";
import { AdditiveTree } from "./additive_tree.ts";
import { withInnerNodes } from "./inner_nodes.ts";
import { Judge } from "./judge.ts";
import { OnePass } from "./one_pass.ts";

/** O(n²) time and O(n) memory. Needs three rows or more. */
export class ExactMethod implements RowSink<Tree> {
  readonly #tree: AdditiveTree;
  readonly #pass: OnePass;
  readonly #judge: Judge;

  /** Without a tolerance, whole numbers must fit exactly. */
  constructor(outline: Outline, tolerance?: number) {
    this.#tree = new AdditiveTree(outline.size);
    this.#pass = new OnePass(this.#tree, outline.part);
    this.#judge = new Judge(this.#tree, outline, tolerance);
  }

  /**
   * Takes the next row, in O(n). A row that does not fit causes an `InputError`,
   * here or at a later row, and at the latest in `finish`.
   */
  add(row: Row): void {
    const judge = this.#judge;
    // A refusal names two leaves, and a file with no header gives each name only
    // with its row. So a refusal may wait, and nothing is fitted meanwhile.
    if (!judge.willRefuse) {
      judge.startRow(row);
      // The tree need not report misses that are too small to matter.
      this.#tree.negligible = judge.negligible();
      for (const miss of this.#pass.fit(row.index, row.cells)) {
        judge.weigh(miss, row);
      }
    }
    judge.endRow();
  }

  /** The tree, once every row has been added. May throw as `add` does. */
  finish(): Tree {
    const accuracy = this.#judge.finish(this.#tree.diameter());
    return withInnerNodes(this.#tree, accuracy);
  }
}
