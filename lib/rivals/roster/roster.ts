import { grow } from "../../arrays.ts";
import { type InputError, unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../wording.ts";
import {
  EXACT_NUMBER,
  formatUnits,
  placesOf,
  TENS,
  toUnits,
} from "./decimal.ts";
import { Names } from "./names.ts";

/** Students in flat arrays, which grow only as students arrive. */
export class Roster {
  readonly subjects: number;
  readonly names: Names = new Names();
  size: number = 0;
  /** Student by student, as whole numbers of the finest decimal place. */
  marks: Float64Array = new Float64Array(1024);
  /** How many decimal places that is. */
  places: number = 0;
  /** Each student's class, numbered from 0. Empty if there are no classes. */
  groups: Int32Array = new Int32Array(0);
  /** Set when the names are line numbers, whose order is the file's. */
  keepsOrder: boolean = false;
  #groupNumbers: Map<unknown, number> = new Map();
  #highestTotal: number = 0;

  /** Refuses a number of subjects outside the limits. */
  constructor(subjects: number) {
    if (subjects < 1 || subjects > LIMITS.subjects) {
      throw unexpected(
        `${subjects} subjects`,
        `1 up to the limit of ${LIMITS.subjects}`,
      );
    }
    this.subjects = subjects;
  }

  /** Completes the student whose name was just added to `names`. */
  add(scores: ArrayLike<number>, line?: number): void {
    const { subjects } = this;
    const start = this.size * subjects;
    if (this.size === LIMITS.students || start + subjects > LIMITS.marks) {
      const [students, marks] = [LIMITS.students, LIMITS.marks].map(grouped);
      throw unexpected(
        "too many students",
        `no more than the limit of ${students}, with ${marks} marks in all`,
        line,
      );
    }
    if (start + subjects > this.marks.length) {
      this.marks = grow(this.marks, start + subjects);
    }
    const { marks } = this;
    let total = 0;
    for (let subject = 0; subject < subjects; subject++) {
      const score = scores[subject];
      const own = placesOf(score);
      if (own < 0) throw unexpected(`the mark ${score}`, EXACT_NUMBER, line);
      if (own > this.places) total *= this.#refine(own, start + subject);
      const units = this.places === 0
        ? score
        : toUnits(score, own, this.places);
      total += marks[start + subject] = units;
    }
    this.#highestTotal = Math.max(this.#highestTotal, total);
    if (this.#highestTotal > Number.MAX_SAFE_INTEGER) throw this.#inexact(line);
    this.size++;
  }

  /** Puts the last student in the class `key`. Needed for all, or for none. */
  setGroup(key: unknown, line?: number): void {
    const numbers = this.#groupNumbers;
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    if (numbers.size > LIMITS.groups) {
      throw unexpected(
        "too many classes",
        `no more than the limit of ${grouped(LIMITS.groups)}`,
        line,
      );
    }
    this.groups = grow(this.groups, this.size);
    this.groups[this.size - 1] = numbers.get(key) as number;
  }

  /** How many classes there are: one, if no student has been put in any. */
  get groupCount(): number {
    return Math.max(1, this.#groupNumbers.size);
  }

  /** A student's class, from 0. */
  groupOf(student: number): number {
    return this.groups.length > 0 ? this.groups[student] : 0;
  }

  /** A copy, not to be added to, whose student k is student `order[k]`. O(N). */
  reordered(order: Int32Array): Roster {
    const { subjects, names, marks, groups } = this;
    const copy = new Roster(subjects);
    copy.size = this.size;
    copy.places = this.places;
    copy.#groupNumbers = this.#groupNumbers;
    copy.marks = new Float64Array(this.size * subjects);
    if (groups.length > 0) {
      copy.groups = order.map((k) => groups[k]);
    }
    for (let rank = 0; rank < order.length; rank++) {
      const k = order[rank];
      copy.names.addBytes(names.bytes, names.starts[k], names.starts[k + 1]);
      for (let s = 0; s < subjects; s++) {
        copy.marks[rank * subjects + s] = marks[k * subjects + s];
      }
    }
    return copy;
  }

  /** Moves the first `count` marks to a finer unit; returns the factor. */
  #refine(places: number, count: number): number {
    const factor = TENS[places - this.places];
    for (let at = 0; at < count; at++) this.marks[at] *= factor;
    this.#highestTotal *= factor;
    this.places = places;
    return factor;
  }

  #inexact(line?: number): InputError {
    const total = (this.#highestTotal / TENS[this.places]).toPrecision(3);
    const limit = formatUnits(Number.MAX_SAFE_INTEGER, this.places);
    return unexpected(
      `marks with ${this.places} decimal places and a total near ${total}`,
      `totals within the limit of ${limit}, to stay exact: round the marks`,
      line,
    );
  }
}
