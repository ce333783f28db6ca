/**
 * Compresses one subject's marks to small coordinates, for the two indexes that
 * lay a grid over them.
 *
 * Marks are first counted in steps above the lowest. A step is 1, unless the
 * caller needs a coarser axis. The margin, counted in steps, is the radius.
 *
 * No rivals lie across an empty stretch that is wider than the radius, so such a
 * stretch shrinks to just past it. With a margin of 10 and a step of 2, the
 * radius is 5:
 *
 *     mark        70  74  900
 *     value        0   2  415   whole steps above the lowest mark
 *     coordinate   0   2    8   with the stretch shrunk
 *     rank         0   1    2
 */

import { extremesOf, type Roster } from "../roster/roster.ts";

/** In a sparser grid most cells are empty, and the k-d tree is faster. */
const MOST_CELLS_PER_STUDENT = 200;
/** To limit its memory, a grid has at most this many cells, plus 4 for each student. */
const SPARE_CELLS = 2 ** 25;
/** A rank must fit in 16 bits. */
const MOST_VALUES = 2 ** 16;
const LARGEST_COORDINATE = 2 ** 24;

/** One subject's marks, compressed. */
export interface Axis {
  /** By rank: the distinct coordinates, rising from 0. */
  readonly coordinates: Int32Array;
  /** By student: the rank of their coordinate. */
  readonly ranks: Uint16Array;
  /**
   * How many of the roster's units make 1 on the axis. If more than 1,
   * different marks may share a coordinate.
   */
  readonly step: number;
  /** The margin on the axis: rivals' coordinates differ by no more. */
  readonly radius: number;
}

/** The distinct values in rising order, and each student's rank among them. */
type Ranking = [values: number[], ranks: Uint16Array];

/**
 * The axis, with a step that keeps its radius within `mostRadius`. Gives
 * nothing if it would have too many coordinates, or too large a one. Needs at
 * least one student. O(N).
 */
export function axisOf(
  roster: Roster,
  subject: number,
  margin: number,
  mostRadius: number = Infinity,
): Axis | undefined {
  const { marks, subjects, size } = roster;
  const [lowest, highest] = extremesOf(roster, subject);
  margin = Math.min(margin, highest - lowest);
  const step = Math.max(1, Math.ceil(margin / mostRadius));
  const radius = Math.ceil(margin / step);
  const valueOf = (student: number): number =>
    Math.floor((marks[student * subjects + subject] - lowest) / step);
  const ranking = highest - lowest < step * MOST_VALUES
    ? rankSmallValues(size, valueOf)
    : rankValues(size, valueOf);
  if (ranking === undefined) return;
  const [values, ranks] = ranking;
  const coordinates = new Int32Array(values.length);
  let coordinate = 0;
  for (let rank = 1; rank < values.length; rank++) {
    coordinate += Math.min(values[rank] - values[rank - 1], radius + 1);
    coordinates[rank] = coordinate;
  }
  if (coordinate > LARGEST_COORDINATE) return;
  return { coordinates, ranks, step, radius: Math.min(radius, coordinate) | 0 };
}

/** Gives nothing if there are more than `MOST_VALUES`. */
function rankValues(
  size: number,
  valueOf: (student: number) => number,
): Ranking | undefined {
  // Each value is first numbered as it is met, so that it is hashed only once.
  const numberOf = new Map<number, number>();
  const numbers = new Uint16Array(size);
  for (let student = 0; student < size; student++) {
    const value = valueOf(student);
    let number = numberOf.get(value);
    if (number === undefined) numberOf.set(value, number = numberOf.size);
    if (number === MOST_VALUES) return;
    numbers[student] = number;
  }
  const values = [...numberOf.keys()].sort((a, b) => a - b);
  const rankOf = new Uint16Array(values.length);
  values.forEach((value, rank) => rankOf[numberOf.get(value) as number] = rank);
  return [values, lookUp(numbers, rankOf)];
}

/** As `rankValues`, but faster. Each value must be below `MOST_VALUES`. */
function rankSmallValues(
  size: number,
  valueOf: (student: number) => number,
): Ranking {
  const values: number[] = [];
  const isSeen = new Uint8Array(MOST_VALUES);
  const byStudent = new Uint16Array(size);
  for (let student = 0; student < size; student++) {
    const value = byStudent[student] = valueOf(student);
    if (isSeen[value] === 0) values.push(value);
    isSeen[value] = 1;
  }
  const rankOf = new Uint16Array(MOST_VALUES);
  values.sort((a, b) => a - b).forEach((value, rank) => rankOf[value] = rank);
  return [values, lookUp(byStudent, rankOf)];
}

/** Replaces each key with its entry in the table, and returns the same array. */
function lookUp(keys: Uint16Array, table: Uint16Array): Uint16Array {
  for (let at = 0; at < keys.length; at++) keys[at] = table[keys[at]];
  return keys;
}

/** A grid's axes. They are always three, so that one set of loops serves fewer subjects too. */
export type Axes = readonly [x: Axis, y: Axis, z: Axis];

/**
 * Pads up to three axes to three. The extra ones go in front, and have everyone
 * at 0. Gives nothing if any given axis is undefined.
 */
export function padded(
  axes: readonly (Axis | undefined)[],
  { size }: Roster,
): Axes | undefined {
  const ranks = new Uint16Array(axes.length < 3 ? size : 0);
  const none = { coordinates: Int32Array.of(0), ranks, step: 1, radius: 0 };
  const [x, y, z] = [none, none, none, ...axes].slice(-3);
  return x && y && z && [x, y, z];
}

/** Whether a grid with this many cells for each class is worth its memory. */
export function isAffordable(
  cells: number,
  { size, classCount }: Roster,
): boolean {
  const most = Math.min(MOST_CELLS_PER_STUDENT * size, SPARE_CELLS + 4 * size);
  return classCount * cells <= most;
}
