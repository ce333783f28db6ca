import { grow } from "../../arrays.ts";

/** Disjoint ranges of an array of students. */
export class Runs {
  /** A start and an end for each. */
  bounds: Int32Array = new Int32Array(64);
  length: number = 0;
  /** How many students they hold. */
  students: number = 0;

  /** Empties it, keeping its memory. */
  clear(): void {
    this.length = this.students = 0;
  }

  /** Adds `[from, to)`. */
  add(from: number, to: number): void {
    if (this.length === this.bounds.length) {
      this.bounds = grow(this.bounds, this.length + 2);
    }
    this.bounds[this.length++] = from;
    this.bounds[this.length++] = to;
    this.students += to - from;
  }
}
