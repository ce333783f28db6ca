/**
 * The students as every search sees them: names, marks, classes and sides.
 *
 * Classes and sides limit who may pair. Partners must be in the same class, and
 * on different sides, such as tutors and pupils.
 */
import { Names } from "./names.ts";

/** Students in flat arrays. A student is known by their index in them. */
export interface Roster {
  readonly size: number;
  /** How many marks each student has. */
  readonly subjects: number;
  readonly names: Names;
  /** Student k's mark in subject s is at `k * subjects + s`. Each is scaled to a whole number. */
  readonly marks: Float64Array;
  /** The decimal places that the marks were scaled by: with 2, the mark 8.8 is held as 880. */
  readonly places: number;
  /** Whether the marks had to be rounded to that place. */
  readonly isRounded: boolean;
  /** Each student's class, from 0, or empty if there are none. A pair shares a class. */
  readonly classes: Int32Array;
  /** How many classes there are. It is 1 when `classes` is empty. */
  readonly classCount: number;
  /** Each student's side, from 0, or empty if there are none. A pair never shares a side. */
  readonly sides: Int32Array;
  /** Set when the names are line numbers, which must not be sorted as text. */
  readonly keepsOrder: boolean;
}

/** A roster of just the students in `order`, in that order. */
export function reordered(roster: Roster, order: Int32Array): Roster {
  const { subjects, names: { bytes, starts } } = roster;
  const size = order.length;
  const names = new Names();
  const marks = new Float64Array(size * subjects);
  for (let rank = 0; rank < size; rank++) {
    const k = order[rank];
    names.addBytes(bytes, starts[k], starts[k + 1]);
    for (let s = 0; s < subjects; s++) {
      marks[rank * subjects + s] = roster.marks[k * subjects + s];
    }
  }
  const [classes, sides] = [roster.classes, roster.sides].map((numbers) =>
    numbers.length > 0 ? order.map((k) => numbers[k]) : numbers
  );
  return { ...roster, size, names, marks, classes, sides };
}

/**
 * Makes each side of each class a class of its own. The result has no sides, and
 * allows just the pairs that this roster's sides forbid. Needs sides.
 */
export function splitBySide(roster: Roster): Roster {
  const numbers = new Map<number, number>();
  const classes = roster.sides.map((side, k) => {
    const key = side * roster.classCount + classOf(roster, k);
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key) as number;
  });
  return { ...withoutSides(roster), classes, classCount: numbers.size };
}

/** The same students, who may now pair on their own side too. */
export function withoutSides(roster: Roster): Roster {
  return { ...roster, sides: new Int32Array(0) };
}

/** A student's class, from 0. */
export function classOf({ classes }: Roster, student: number): number {
  return classes.length > 0 ? classes[student] : 0;
}

/** The lowest and the highest mark in a subject. */
export function extremesOf(
  { marks, size, subjects }: Roster,
  subject: number,
): [lowest: number, highest: number] {
  let lowest = marks[subject];
  let highest = lowest;
  for (let at = subject; at < size * subjects; at += subjects) {
    if (marks[at] < lowest) lowest = marks[at];
    if (marks[at] > highest) highest = marks[at];
  }
  return [lowest, highest];
}
