/**
 * Compresses one subject's marks to small coordinates, for the two indexes that
 * lay a grid over them: neighbour_lists.ts and prefix_sums.ts.
 *
 * No rivals lie across an empty stretch that is wider than the margin, so such
 * a stretch shrinks to just past the margin. With a margin of 5, the marks 70,
 * 72 and 900 have the ranks 0, 1 and 2, and the coordinates 0, 2 and 8.
 */

import { extremesOf, type Roster } from "../roster/roster.ts";

/** In a sparser grid most cells are empty, and the k-d tree is faster. */
const MOST_CELLS_PER_STUDENT = 200;
/**
 * To limit its memory, a grid has at most this many cells, plus 4 for each
 * student.
 */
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

/** Always three, so that one set of loops serves fewer subjects too. */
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
  const [lowest, highest] = extremesOf(roster, subject);
  margin = Math.min(margin, highest - lowest);
  const step = Math.max(1, Math.ceil(margin / mostRadius));
  const radius = Math.ceil(margin / step);
  // To save memory, this first holds each student's label, and then their rank.
  const ranks = new Uint16Array(roster.size);
  const labelOf = highest - lowest < step * MOST_VALUES
    ? labelSmallValues(roster, subject, lowest, step, ranks)
    : labelValues(roster, subject, lowest, step, ranks);
  if (labelOf === undefined) return;
  const rising = [...labelOf.keys()].sort((a, b) => a - b);
  const rankOf = new Uint16Array(MOST_VALUES);
  const coordinates = new Int32Array(rising.length);
  for (let rank = 0, coordinate = 0; rank < rising.length; rank++) {
    if (rank > 0) {
      coordinate += Math.min(rising[rank] - rising[rank - 1], radius + 1);
    }
    if (coordinate > LARGEST_COORDINATE) return;
    coordinates[rank] = coordinate;
    rankOf[labelOf.get(rising[rank]) as number] = rank;
  }
  for (let k = 0; k < ranks.length; k++) ranks[k] = rankOf[ranks[k]];
  return {
    coordinates,
    ranks,
    step,
    radius: Math.min(radius, coordinates[coordinates.length - 1]) | 0,
  };
}

/**
 * A student's value is how many whole steps their mark is above the lowest.
 * This gives each distinct value a 16-bit label, and writes each student's in
 * `labels`. Returns the labels by value, or nothing if there are too many.
 */
function labelValues(
  { marks, subjects }: Roster,
  subject: number,
  lowest: number,
  step: number,
  labels: Uint16Array,
): Map<number, number> | undefined {
  const labelOf = new Map<number, number>();
  for (let k = 0; k < labels.length; k++) {
    const above = marks[k * subjects + subject] - lowest;
    const value = (above - above % step) / step;
    let label = labelOf.get(value);
    if (label === undefined) labelOf.set(value, label = labelOf.size);
    if (label === MOST_VALUES) return;
    labels[k] = label;
  }
  return labelOf;
}

/**
 * As `labelValues`, but faster, where each value is small enough to be its own
 * label.
 */
function labelSmallValues(
  { marks, subjects }: Roster,
  subject: number,
  lowest: number,
  step: number,
  labels: Uint16Array,
): Map<number, number> {
  const labelOf = new Map<number, number>();
  const isSeen = new Uint8Array(MOST_VALUES);
  for (let k = 0; k < labels.length; k++) {
    const value = (marks[k * subjects + subject] - lowest) / step | 0;
    labels[k] = value;
    if (isSeen[value] === 0) labelOf.set(value, value);
    isSeen[value] = 1;
  }
  return labelOf;
}
