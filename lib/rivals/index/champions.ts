import type { KdTree } from "./kd_tree.ts";

/**
 * For each node of a k-d tree, its student with the lowest key, and the lowest
 * on any other side than that one's. Ties go to the lower number. A student
 * whose key is infinite is as good as gone.
 */
export class Champions {
  /** By student, and one more for nobody, who loses to all. */
  readonly keys: Float64Array;
  readonly #tree: KdTree;
  readonly #sides: Int32Array;
  readonly #first: Int32Array;
  readonly #second: Int32Array;
  readonly #leafOf: Int32Array;
  readonly #parents: Int32Array;

  /** The tree must hold the whole roster. Keys start as `given`, or 0. O(N). */
  constructor(tree: KdTree, sides: Int32Array, given: ArrayLike<number> = []) {
    const { students, nodeCount, start, end, after } = tree;
    this.#tree = tree;
    this.#sides = sides;
    this.keys = new Float64Array(students.length + 1).fill(Infinity, -1);
    this.keys.set(given);
    this.#first = new Int32Array(nodeCount);
    this.#second = new Int32Array(nodeCount);
    this.#leafOf = new Int32Array(students.length);
    this.#parents = new Int32Array(nodeCount).fill(-1);
    for (let node = nodeCount - 1; node >= 0; node--) {
      if (after[node] > node + 1) {
        this.#parents[node + 1] = this.#parents[after[node + 1]] = node;
      } else {for (let at = start[node]; at < end[node]; at++) {
          this.#leafOf[students[at]] = node;
        }}
      this.#refresh(node);
    }
  }

  /** The node's best who is not on the student's side. O(1). */
  facing(node: number, student: number): number {
    const first = this.#first[node];
    return this.areOnOneSide(first, student) ? this.#second[node] : first;
  }

  /** O(log N). */
  setKey(student: number, key: number): void {
    const isBetter = key < this.keys[student];
    this.keys[student] = key;
    for (
      let node = this.#leafOf[student];
      node >= 0;
      node = this.#parents[node]
    ) {
      const wasChampion = this.#isChampion(node, student);
      if (wasChampion) this.#refresh(node);
      else if (isBetter) this.#offer(node, student);
      if (!wasChampion && !this.#isChampion(node, student)) break;
    }
  }

  areOnOneSide(a: number, b: number): boolean {
    const sides = this.#sides;
    return a < sides.length && b < sides.length && sides[a] === sides[b];
  }

  #isChampion(node: number, student: number): boolean {
    return this.#first[node] === student || this.#second[node] === student;
  }

  #refresh(node: number): void {
    const { students, start, end, after } = this.#tree;
    this.#first[node] = this.#second[node] = students.length;
    if (after[node] === node + 1) {
      for (let at = start[node]; at < end[node]; at++) {
        this.#offer(node, students[at]);
      }
      return;
    }
    for (let child = node + 1; child < after[node]; child = after[child]) {
      this.#offer(node, this.#first[child]);
      this.#offer(node, this.#second[child]);
    }
  }

  #offer(node: number, student: number): void {
    const first = this.#first[node];
    const wins = this.#beats(student, first);
    if (wins) this.#first[node] = student;
    if (this.#sides.length === 0 || this.areOnOneSide(first, student)) return;
    const loser = wins ? first : student;
    if (this.#beats(loser, this.#second[node])) this.#second[node] = loser;
  }

  #beats(a: number, b: number): boolean {
    const { keys } = this;
    return keys[a] < keys[b] || (keys[a] === keys[b] && a < b);
  }
}
