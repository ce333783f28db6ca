/** One subject's marks, for the two indexes that lay a grid over them. */
import { extremesOf, type Roster } from "../roster/roster.ts";

/** In a sparser grid most cells are empty, and the k-d tree is faster. */
const MOST_CELLS_A_STUDENT = 200;
const SPARE_CELLS = 2 ** 25;
const MOST_VALUES = 2 ** 16;
const LONGEST = 2 ** 24;

/**
 * The distinct marks, each with a place on a line. No rivals stand across a gap
 * wider than the margin, so such a gap shrinks to just past it: with a margin
 * of 5, the marks 70, 72 and 900 have the places 0, 2 and 8.
 */
export interface Axis {
  /** Rising from 0. */
  readonly places: Int32Array;
  /** By student: which of them is theirs. */
  readonly ranks: Uint16Array;
  /** How many units of the roster make one place. If 1, places are exact. */
  readonly step: number;
  /** Rivals are no more places apart than this. */
  readonly radius: number;
}

/** Always three, so that one set of loops serves fewer subjects too. */
export type Axes = readonly [x: Axis, y: Axis, z: Axis];

/** Puts axes with one place before up to three real ones, if all could be made. */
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
  const heights = highest - lowest < step * MOST_VALUES
    ? numberLowMarks(roster, subject, lowest, step, ranks)
    : numberAnyMarks(roster, subject, lowest, step, ranks);
  if (heights === undefined) return;
  const rising = [...heights.keys()].sort((a, b) => a - b);
  const rankOf = new Uint16Array(MOST_VALUES);
  const places = new Int32Array(rising.length);
  for (let rank = 0, place = 0; rank < rising.length; rank++) {
    if (rank > 0) {
      place += Math.min(rising[rank] - rising[rank - 1], radius + 1);
    }
    if (place > LONGEST) return;
    places[rank] = place;
    rankOf[heights.get(rising[rank]) as number] = rank;
  }
  for (let k = 0; k < ranks.length; k++) ranks[k] = rankOf[ranks[k]];
  return {
    places,
    ranks,
    step,
    radius: Math.min(radius, places[places.length - 1]) | 0,
  };
}

/** Gives each student's height a number, and returns the heights' numbers. */
function numberAnyMarks(
  { marks, subjects }: Roster,
  subject: number,
  lowest: number,
  step: number,
  numbers: Uint16Array,
): Map<number, number> | undefined {
  const heights = new Map<number, number>();
  for (let k = 0; k < numbers.length; k++) {
    const above = marks[k * subjects + subject] - lowest;
    const height = (above - above % step) / step;
    let number = heights.get(height);
    if (number === undefined) heights.set(height, number = heights.size);
    if (number === MOST_VALUES) return;
    numbers[k] = number;
  }
  return heights;
}

/** The same, where a height is small enough to be its own number. */
function numberLowMarks(
  { marks, subjects }: Roster,
  subject: number,
  lowest: number,
  step: number,
  numbers: Uint16Array,
): Map<number, number> {
  const heights = new Map<number, number>();
  const isSeen = new Uint8Array(MOST_VALUES);
  for (let k = 0; k < numbers.length; k++) {
    const height = numbers[k] =
      (marks[k * subjects + subject] - lowest) / step | 0;
    if (isSeen[height] === 0) heights.set(height, height);
    isSeen[height] = 1;
  }
  return heights;
}
