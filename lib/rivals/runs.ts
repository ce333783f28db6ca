import { grow } from "../grow.ts";

/** Told now and then what share of the work is done. */
export type OnProgress = (share: number) => void;

/** Some students, laid out so that anyone's rivals stand in a few runs. */
export interface Index {
  readonly students: Int32Array;
  /** Sets `runs` to those close to `student`, who is close to themselves. */
  findNear(student: number, runs: Runs): void;
  /** The number of close pairs among these students. */
  countPairs(onProgress?: OnProgress): number;
}

/** Disjoint ranges of an index's `students`. */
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

/** The students `[from, to)`. */
export function range(from: number, to: number): Int32Array {
  return new Int32Array(to - from).map((_: number, k: number): number =>
    from + k
  );
}
