/** The best few students by gap and then number: a heap with the worst on top. */
export class Shortlist {
  /** Only a gap below this makes the list. */
  ceiling: number = Infinity;
  readonly #gaps: Float64Array;
  readonly #students: Int32Array;
  #size: number = 0;

  constructor(most: number) {
    this.#gaps = new Float64Array(most);
    this.#students = new Int32Array(most);
  }

  /** No larger gap would make the list. */
  get worst(): number {
    return this.#size < this.#gaps.length ? this.ceiling : this.#gaps[0];
  }

  /** Whether such a student would make the list. O(1). */
  wouldTake(gap: number, student: number): boolean {
    if (gap >= this.ceiling) return false;
    return this.#size < this.#gaps.length || this.#isBefore(gap, student, 0);
  }

  /** Adds one whom it would take, in O(log most). */
  add(gap: number, student: number): void {
    if (this.#size === this.#gaps.length) return this.#replaceTop(gap, student);
    let at = this.#size++;
    for (
      ;
      at > 0 && !this.#isBefore(gap, student, at - 1 >> 1);
      at = at - 1 >> 1
    ) {
      this.#put(at, this.#gaps[at - 1 >> 1], this.#students[at - 1 >> 1]);
    }
    this.#put(at, gap, student);
  }

  /** Empties it into a list, best first, which the next `add` overwrites. */
  drain(): Int32Array {
    const count = this.#size;
    while (this.#size > 0) {
      const [worst, last] = [this.#students[0], --this.#size];
      this.#replaceTop(this.#gaps[last], this.#students[last]);
      this.#students[last] = worst;
    }
    return this.#students.subarray(0, count);
  }

  #replaceTop(gap: number, student: number): void {
    const gaps = this.#gaps;
    const students = this.#students;
    let at = 0;
    for (let child = 1; child < this.#size; at = child, child = 2 * at + 1) {
      const isRightWorse = child + 1 < this.#size &&
        this.#isBefore(gaps[child], students[child], child + 1);
      if (isRightWorse) child++;
      if (!this.#isBefore(gap, student, child)) break;
      this.#put(at, gaps[child], students[child]);
    }
    this.#put(at, gap, student);
  }

  #isBefore(gap: number, student: number, at: number): boolean {
    return gap < this.#gaps[at] ||
      (gap === this.#gaps[at] && student < this.#students[at]);
  }

  #put(at: number, gap: number, student: number): void {
    this.#gaps[at] = gap;
    this.#students[at] = student;
  }
}
