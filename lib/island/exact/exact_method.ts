/**
 * The one tree whose paths are the matrix's distances, or a refusal.
 *
 * Each row is seen once and then forgotten. `OnePass` grows the tree to fit
 * it, and tells how far its cells are off that tree. `Judge` decides whether
 * such a miss is allowed. After the last row, the forks become inner nodes.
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

  /** Takes the next row. Throws an `InputError` if a row so far does not fit. */
  add(row: Row): void {
    const judge = this.#judge;
    if (!judge.willRefuse) {
      judge.startRow(row);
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
