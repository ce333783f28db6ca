/**
 * Builds a `Roster` one student at a time. For each student, add the name to
 * `names`, and then call `add` with the marks. If there are classes or sides,
 * add the student's value to those too. Call `finish` after the last student.
 */
import { grow } from "../../arrays.ts";
import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../wording.ts";
import { Marks, type Precision } from "./marks.ts";
import { Names } from "./names.ts";
import type { Roster } from "./roster.ts";

/** Gathers students into a `Roster`, whose arrays grow only as they arrive. */
export class RosterBuilder {
  readonly subjects: number;
  readonly names: Names = new Names();
  readonly marks: Marks;
  /** Each of these holds a value for every student, or is empty. */
  readonly classes: Partition = new Partition();
  readonly sides: Partition = new Partition();
  size: number = 0;

  /** Refuses a number of subjects outside the limits. */
  constructor(subjects: number, precision: Precision) {
    if (subjects < 1 || subjects > LIMITS.subjects) {
      const wanted = `1 up to the limit of ${LIMITS.subjects}`;
      throw unexpected(`${subjects} subjects`, wanted);
    }
    this.subjects = subjects;
    this.marks = new Marks(precision);
  }

  /** Completes the student whose name was just added to `names`. */
  add(marks: ArrayLike<number>, line?: number): void {
    const size = ++this.size;
    if (size > LIMITS.students || size * this.subjects > LIMITS.marks) {
      const [students, marks] = [LIMITS.students, LIMITS.marks].map(grouped);
      throw unexpected(
        "too many students",
        `no more than the limit of ${students}, with ${marks} marks in all`,
        line,
      );
    }
    this.marks.add(marks, line);
  }

  /** Nothing may be added afterwards. `keepsOrder` is for names that are line numbers. */
  finish(keepsOrder: boolean = false): Roster {
    const { size, subjects, names } = this;
    return {
      size,
      subjects,
      names,
      ...this.marks.finish(),
      classes: this.classes.numbers(),
      classCount: Math.max(1, this.classes.count),
      sides: this.sides.numbers(),
      keepsOrder,
    };
  }
}

/** Lets a reader refuse too many students for the best matching, before it holds them all. */
export function requireRoomToMatch(students: number, line?: number): void {
  if (students <= LIMITS.optimalStudents) return;
  const limit = grouped(LIMITS.optimalStudents);
  const wanted = `no more than the limit of ${limit} for the best matching`;
  throw unexpected("too many students", wanted, line);
}

/** Numbers the students' values in one column, in the order that they appear. */
export class Partition {
  readonly #byKey: Map<unknown, number> = new Map();
  #numbers: Int32Array = new Int32Array(0);
  #size: number = 0;

  /** How many different values there are. */
  get count(): number {
    return this.#byKey.size;
  }

  /** Takes the next student's value, and returns its number. */
  add(key: unknown, line?: number): number {
    let number = this.#byKey.get(key);
    if (number === undefined) {
      number = this.count;
      this.#byKey.set(key, number);
    }
    if (number === LIMITS.groups) {
      const wanted = `no more than the limit of ${grouped(LIMITS.groups)}`;
      throw unexpected("too many classes or sides", wanted, line);
    }
    this.#numbers = grow(this.#numbers, this.#size + 1);
    this.#numbers[this.#size++] = number;
    return number;
  }

  /** Each student's number. */
  numbers(): Int32Array {
    return this.#numbers.subarray(0, this.#size);
  }
}
