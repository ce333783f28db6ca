/** One subject's marks, for the two indexes that lay a grid over them. */
import { extremesOf, type Roster } from "../roster/roster.ts";

/** In a sparser grid most cells are empty, and the k-d tree is faster. */
const MOST_CELLS_A_STUDENT = 200;
const SPARE_CELLS = 2 ** 25;
const MOST_VALUES = 2 ** 16;
const MOST_PLACES = 2 ** 24;

/**
 * The distinct marks, each with a place on a line. No two rivals have an empty
 * stretch wider than the margin between them, so such a stretch shrinks to just
 * past it: with a margin of 5, the marks 70, 72 and 900 have the places 0, 2 and 8.
 */
export interface Axis {
  /** Rising from 0. */
  readonly places: Int32Array;
  /** By student: the index of their place. */
  readonly ranks: Uint16Array;
  /** How many units of the roster make one place. If 1, places are exact. */
  readonly step: number;
  /** Rivals are no more places apart than this. */
  readonly radius: number;
}

/** Always three, so that one set of loops serves fewer subjects too. */
export type Axes = readonly [x: Axis, y: Axis, z: Axis];

/** Makes up to three axes into three, with dummies in front. Gives nothing if one is missing. */
export function padded(
  axes: readonly (Axis | undefined)[],
  { size }: Roster,
): Axes | undefined {
  const ranks = new Uint16Array(axes.length < 3 ? size : 0);
  const none = { places: Int32Array.of(0), ranks, step: 1, radius: 0 };
  const [x, y, z] = [none, none, none, ...axes].slice(-3);
  return x && y && z && [x, y, z];
}

/** Whether a grid with this many cells for each class is worth its memory. */
export function isAffordable(
  cells: number,
  { size, classCount }: Roster,
): boolean {
  const most = Math.min(MOST_CELLS_A_STUDENT * size, SPARE_CELLS + 4 * size);
  return classCount * cells <= most;
}

/**
 * The axis, with a step that keeps its radius within `mostRadius`; or nothing if
 * the marks are too various. O(N). Needs at least one student.
 */
export function axisOf(
  roster: Roster,
  subject: number,
  margin: number,
  mostRadius: number = Infinity,
): Axis | undefined {
  const [lowest, highest] = extremesOf(roster, subject);
  margin = Math.min(margin, highest - lowest);
  const step = Math.max(1, Math.ceil(margin / mostRadius));
  const radius = Math.ceil(margin / step);
  const ranks = new Uint16Array(roster.size);
  const values = highest - lowest < step * MOST_VALUES
    ? numberLowMarks(roster, subject, lowest, step, ranks)
    : numberAnyMarks(roster, subject, lowest, step, ranks);
  if (values === undefined) return;
  const rising = [...values.keys()].sort((a, b) => a - b);
  const rankOf = new Uint16Array(MOST_VALUES);
  const places = new Int32Array(rising.length);
  for (let rank = 0, place = 0; rank < rising.length; rank++) {
    if (rank > 0) {
      place += Math.min(rising[rank] - rising[rank - 1], radius + 1);
    }
    if (place > MOST_PLACES) return;
    places[rank] = place;
    rankOf[values.get(rising[rank]) as number] = rank;
  }
  for (let k = 0; k < ranks.length; k++) ranks[k] = rankOf[ranks[k]];
  return {
    places,
    ranks,
    step,
    radius: Math.min(radius, places[places.length - 1]) | 0,
  };
}

/**
 * A student's value is how many whole steps their mark is above the lowest. This
 * numbers the distinct values, fills in each student's number, and returns the
 * numbers by value, or nothing if there are too many.
 */
function numberAnyMarks(
  { marks, subjects }: Roster,
  subject: number,
  lowest: number,
  step: number,
  numbers: Uint16Array,
): Map<number, number> | undefined {
  const values = new Map<number, number>();
  for (let k = 0; k < numbers.length; k++) {
    const above = marks[k * subjects + subject] - lowest;
    const value = (above - above % step) / step;
    let number = values.get(value);
    if (number === undefined) values.set(value, number = values.size);
    if (number === MOST_VALUES) return;
    numbers[k] = number;
  }
  return values;
}

/** As `numberAnyMarks`, but faster, where each value is small enough to be its own number. */
function numberLowMarks(
  { marks, subjects }: Roster,
  subject: number,
  lowest: number,
  step: number,
  numbers: Uint16Array,
): Map<number, number> {
  const values = new Map<number, number>();
  const isSeen = new Uint8Array(MOST_VALUES);
  for (let k = 0; k < numbers.length; k++) {
    const value = (marks[k * subjects + subject] - lowest) / step | 0;
    numbers[k] = value;
    if (isSeen[value] === 0) values.set(value, value);
    isSeen[value] = 1;
  }
  return values;
}
