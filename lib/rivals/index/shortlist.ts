/** The best few students, by score and then number: a binary heap with the worst on top. */
export class Shortlist {
  /** Only a score below this makes the list. */
  ceiling: number = Infinity;
  readonly #scores: Float64Array;
  readonly #students: Int32Array;
  #size: number = 0;

  constructor(most: number) {
    this.#scores = new Float64Array(most);
    this.#students = new Int32Array(most);
  }

  /** No larger score would make the list. */
  get worst(): number {
    return this.#size < this.#scores.length ? this.ceiling : this.#scores[0];
  }

  /** Whether such a student would make the list. O(1). */
  wouldTake(score: number, student: number): boolean {
    if (score >= this.ceiling) return false;
    return this.#size < this.#scores.length ||
      this.#isBefore(score, student, 0);
  }

  /** Adds a student whom it `wouldTake`, in O(log most). */
  add(score: number, student: number): void {
    if (this.#size === this.#scores.length) {
      return this.#replaceTop(score, student);
    }
    let at = this.#size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (this.#isBefore(score, student, parent)) break;
      this.#put(at, this.#scores[parent], this.#students[parent]);
      at = parent;
    }
    this.#put(at, score, student);
  }

  /** Empties it into a list, best first, which the next `add` overwrites. */
  drain(): Int32Array {
    const count = this.#size;
    while (this.#size > 0) {
      const [worst, last] = [this.#students[0], --this.#size];
      this.#replaceTop(this.#scores[last], this.#students[last]);
      this.#students[last] = worst;
    }
    return this.#students.subarray(0, count);
  }

  #replaceTop(score: number, student: number): void {
    const scores = this.#scores;
    const students = this.#students;
    let at = 0;
    for (let child = 1; child < this.#size; at = child, child = 2 * at + 1) {
      const isRightWorse = child + 1 < this.#size &&
        this.#isBefore(scores[child], students[child], child + 1);
      if (isRightWorse) child++;
      if (!this.#isBefore(score, student, child)) break;
      this.#put(at, scores[child], students[child]);
    }
    this.#put(at, score, student);
  }

  #isBefore(score: number, student: number, at: number): boolean {
    return score < this.#scores[at] ||
      (score === this.#scores[at] && student < this.#students[at]);
  }

  #put(at: number, score: number, student: number): void {
    this.#scores[at] = score;
    this.#students[at] = student;
  }
}
