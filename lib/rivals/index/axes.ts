/** The space of marks, for the two indexes that lay a grid over it. */
import type { Roster } from "../roster/roster.ts";
import type { Reach } from "../rule.ts";

/** In a sparser grid most cells are empty, and the k-d tree is faster. */
const MOST_CELLS_A_STUDENT = 200;
const SPARE_CELLS = 2 ** 23;
/** An axis this short is cheap as it stands. */
const NARROW = 200;
const LONGEST = 2 ** 29;
const MOST_DISTINCT = 2 ** 16;

/** One subject's marks. Its places are 0 to `span - 1`. */
export interface Axis {
  /** Negative for a subject that is not there, which has one place. */
  readonly subject: number;
  readonly lowest: number;
  /** Each mark's place, if that is not simply its height above `lowest`. */
  readonly places: ReadonlyMap<number, number> | undefined;
  readonly span: number;
  readonly reach: number;
}

/** Always three, so that one set of loops serves fewer subjects too. */
export type Axes = readonly [x: Axis, y: Axis, z: Axis];

/** The axes, unless the marks can have no grid. O(N). */
export function axesOf(roster: Roster, reach: Reach): Axes | undefined {
  if (roster.size === 0 || roster.subjects > 3) return;
  const [x, y, z] = [3, 2, 1].map((fromLast) =>
    axisOf(roster, reach, roster.subjects - fromLast)
  );
  return x && y && z && [x, y, z];
}

/** Where a student stands on an axis. */
export function placeOn(
  { subject, lowest, places }: Axis,
  { marks, subjects }: Roster,
  student: number,
): number {
  if (subject < 0) return 0;
  const mark = marks[student * subjects + subject];
  return (places?.get(mark) ?? mark - lowest) | 0;
}

/** Whether a grid with this many cells for each class is worth its memory. */
export function isAffordable(
  cells: number,
  { size, groupCount }: Roster,
): boolean {
  const most = Math.min(MOST_CELLS_A_STUDENT * size, SPARE_CELLS + 4 * size);
  return groupCount * cells <= most;
}

function axisOf(
  roster: Roster,
  reach: Reach,
  subject: number,
): Axis | undefined {
  if (subject < 0) {
    return { subject, lowest: 0, places: undefined, span: 1, reach: 0 };
  }
  const { marks, size, subjects } = roster;
  let lowest = Infinity;
  let highest = 0;
  for (let at = subject; at < size * subjects; at += subjects) {
    if (marks[at] < lowest) lowest = marks[at];
    if (marks[at] > highest) highest = marks[at];
  }
  const margin = reach.subjects[subject];
  const places = highest - lowest > NARROW
    ? withGapsClosed(roster, subject, margin)
    : undefined;
  const last = places?.get(highest) ?? highest - lowest;
  if (last > LONGEST) return;
  // As 32-bit integers they keep the inner loops off floating point.
  return {
    subject,
    lowest,
    places,
    span: last + 1 | 0,
    reach: Math.min(margin, last) | 0,
  };
}

/**
 * No rivals stand across a gap wider than the margin, so it can shrink to just
 * past the margin. Then a mistyped mark does not stretch the grid.
 */
function withGapsClosed(
  { marks, size, subjects }: Roster,
  subject: number,
  margin: number,
): Map<number, number> | undefined {
  const places = new Map<number, number>();
  for (let at = subject; at < size * subjects; at += subjects) {
    if (places.set(marks[at], 0).size > MOST_DISTINCT) return;
  }
  const rising = Float64Array.from(places.keys()).sort();
  for (let at = 1, place = 0; at < rising.length; at++) {
    place += Math.min(rising[at] - rising[at - 1], margin + 1);
    places.set(rising[at], place);
  }
  return places;
}
