/**
 * A tournament over a k-d tree. Each student has a key, and each node knows its
 * winner: the student in it with the lowest key, and then the lowest number.
 *
 * Where pairs go across sides, a winner is of no use to a student on the same
 * side. So each node also knows its runner-up: the best from any other side.
 */

import type { Roster } from "../roster/roster.ts";
import type { KdTree } from "./kd_tree.ts";

const NO_PARENT = -1;

/** O(N) to build, and O(log N) to set a key. */
export class Tournament {
  /**
   * By student. An extra student, number N, has an infinite key and stands for
   * nobody.
   */
  readonly keys: Float64Array;
  readonly #tree: KdTree;
  readonly #sides: Int32Array;
  /** By student: the leaf that holds them. */
  readonly #leaves: Int32Array;
  /** By node. */
  readonly #winners: Int32Array;
  readonly #runnersUp: Int32Array;
  readonly #parents: Int32Array;

  /** The tree may hold any of the roster. Keys start as `given`, or 0. */
  constructor(
    tree: KdTree,
    { size, sides }: Roster,
    given: ArrayLike<number> = [],
  ) {
    const { students, nodeCount, start, end, after } = tree;
    this.#tree = tree;
    this.#sides = sides;
    this.keys = new Float64Array(size + 1);
    this.keys.set(given);
    this.keys[size] = Infinity;
    this.#leaves = new Int32Array(size);
    this.#winners = new Int32Array(nodeCount);
    this.#runnersUp = new Int32Array(nodeCount);
    this.#parents = new Int32Array(nodeCount).fill(NO_PARENT);
    for (let node = nodeCount - 1; node >= 0; node--) {
      if (tree.isLeaf(node)) {
        for (let at = start[node]; at < end[node]; at++) {
          this.#leaves[students[at]] = node;
        }
      } else {
        this.#parents[node + 1] = node;
        this.#parents[after[node + 1]] = node;
      }
      this.#recompute(node);
    }
  }

  /** The node's best who is not on the student's side, or nobody. */
  bestFor(node: number, student: number): number {
    const winner = this.#winners[node];
    return this.areOnOneSide(winner, student) ? this.#runnersUp[node] : winner;
  }

  setKey(student: number, key: number): void {
    const isLower = key < this.keys[student];
    this.keys[student] = key;
    let node = this.#leaves[student];
    for (; node !== NO_PARENT; node = this.#parents[node]) {
      if (this.#isWinnerOrRunnerUp(node, student)) this.#recompute(node);
      else {
        if (isLower) this.#challenge(node, student);
        // A student who is neither here can be neither further up.
        if (!this.#isWinnerOrRunnerUp(node, student)) return;
      }
    }
  }

  /** False if there are no sides, or if either is nobody. */
  areOnOneSide(a: number, b: number): boolean {
    const sides = this.#sides;
    return a < sides.length && b < sides.length && sides[a] === sides[b];
  }

  #isWinnerOrRunnerUp(node: number, student: number): boolean {
    return this.#winners[node] === student || this.#runnersUp[node] === student;
  }

  /** Finds a node's winner and runner-up afresh, from its students or its children's. */
  #recompute(node: number): void {
    const { students, start, end, after } = this.#tree;
    const nobody = this.keys.length - 1;
    this.#winners[node] = this.#runnersUp[node] = nobody;
    if (this.#tree.isLeaf(node)) {
      for (let at = start[node]; at < end[node]; at++) {
        this.#challenge(node, students[at]);
      }
      return;
    }
    for (let child = node + 1; child < after[node]; child = after[child]) {
      this.#challenge(node, this.#winners[child]);
      this.#challenge(node, this.#runnersUp[child]);
    }
  }

  /** Makes the student the node's winner or runner-up, if they beat that one. */
  #challenge(node: number, student: number): void {
    const winner = this.#winners[node];
    const wins = this.#beats(student, winner);
    if (wins) this.#winners[node] = student;
    // The runner-up must be on another side than the winner.
    if (this.#sides.length === 0 || this.areOnOneSide(winner, student)) return;
    const loser = wins ? winner : student;
    if (this.#beats(loser, this.#runnersUp[node])) {
      this.#runnersUp[node] = loser;
    }
  }

  #beats(a: number, b: number): boolean {
    const { keys } = this;
    return keys[a] < keys[b] || (keys[a] === keys[b] && a < b);
  }
}
