/**
 * Counts pairs without testing any, where up to three subjects vary and their
 * marks take few values.
 *
 * A grid has a cell for each class and each combination of ranks on the axes x, y
 * and z. A row is the cells that differ only in z. Take a cell, and a row that is
 * within range of it in x and y. The margins of z and of the total leave one run
 * of cells in that row, and the number of students in a run is the difference of
 * two prefix sums.
 *
 * With margins of 5 and 10, a row whose x and y are each 4 higher leaves the run
 * from z − 5 to z + 2.
 */

import { accumulate } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import type { UnitMargins } from "../query.ts";
import { classOf, type Roster } from "../roster/roster.ts";
import { type Axes, type Axis, axisOf, isAffordable, padded } from "./axis.ts";

/** With more runs than this for each student, the k-d tree is faster. */
const MOST_RUNS = 10_000;

/** Nothing, if the grid does not suit the roster. O(N + cells + occupied cells × rows within range). */
export function countOnGrid(
  roster: Roster,
  margins: UnitMargins,
): number | undefined {
  const axes = axesOfGrid(roster, margins);
  if (axes === undefined) return;
  const [x, y, z] = axes;
  const [sizeX, sizeY, sizeZ] = sizesOf(axes);
  const totalMargin = Math.min(margins.total, x.radius + y.radius + z.radius) |
    0;
  const before = studentsBefore(roster, axes);
  // At `c + z.radius`: how many of z's coordinates are below c. The offset lets
  // c be negative.
  const ranksBelow = new Int32Array(
    z.coordinates[sizeZ - 1] + 2 * z.radius + 2,
  );
  for (const coordinate of z.coordinates) {
    ranksBelow[coordinate + z.radius + 1]++;
  }
  accumulate(ranksBelow);
  // For each occupied cell of the current row: its z, and how many students it has.
  const coordinates = new Int32Array(sizeZ);
  const counts = new Int32Array(sizeZ);

  /** Makes this the current row, and returns how many occupied cells it has. */
  function loadRow(row: number): number {
    let occupied = 0;
    for (let rank = 0, cell = row * sizeZ; rank < sizeZ; rank++, cell++) {
      coordinates[occupied] = z.coordinates[rank];
      counts[occupied] = before[cell + 1] - before[cell];
      if (counts[occupied] > 0) occupied++;
    }
    return occupied;
  }

  /** The pairs between the current row and another, whose x + y is greater by `excess`. */
  function countInto(row: number, excess: number, occupied: number): number {
    const { radius } = z;
    const start = row * sizeZ;
    // A rival's z is from z − down to z + up. Where x and y alone exceed the
    // total's margin, one of these is negative, as z must make up for them.
    const down = Math.min(radius, totalMargin + excess);
    const up = Math.min(radius, totalMargin - excess);
    // The same ends, plus the offset of `ranksBelow`. `high` is just past the run.
    const low = radius - down;
    const high = radius + up + 1;
    if (low >= high || before[start] === before[start + sizeZ]) return 0;
    let pairs = 0;
    for (let at = 0; at < occupied; at++) {
      // `| 0` keeps V8 to 32-bit integers.
      const run = before[start + ranksBelow[coordinates[at] + high | 0] | 0] -
        before[start + ranksBelow[coordinates[at] + low | 0] | 0];
      pairs += counts[at] * run;
    }
    return pairs;
  }

  /** The pairs within a row of this many students, and between it and later rows. */
  function countFrom(row: number, students: number): number {
    const atX = (row / sizeY | 0) % sizeX;
    const atY = row % sizeY;
    const occupied = loadRow(row);
    // Within one row, each finds themselves, and each pair is found twice.
    let pairs = (countInto(row, 0, occupied) - students) / 2;
    const lowestY = y.coordinates[atY] - y.radius;
    let firstY = atY;
    while (firstY > 0 && y.coordinates[firstY - 1] >= lowestY) firstY--;
    for (let toX = atX; toX < sizeX; toX++) {
      const dx = x.coordinates[toX] - x.coordinates[atX];
      if (dx > x.radius) break;
      // With the same x, only a higher y makes a later row.
      for (let toY = dx === 0 ? atY + 1 : firstY; toY < sizeY; toY++) {
        const dy = y.coordinates[toY] - y.coordinates[atY];
        if (dy > y.radius) break;
        const other = row + (toX - atX) * sizeY + toY - atY;
        pairs += countInto(other, dx + dy, occupied);
      }
    }
    return pairs;
  }

  let pairs = 0;
  for (let row = 0; row < roster.classCount * sizeX * sizeY; row++) {
    const students = before[(row + 1) * sizeZ] - before[row * sizeZ];
    if (students === 0) continue;
    progress("counting", before[row * sizeZ] / roster.size);
    pairs += countFrom(row, students);
  }
  return pairs;
}

/** Nothing, if more than three subjects vary, or the grid would be too large or slow. */
function axesOfGrid(roster: Roster, margins: UnitMargins): Axes | undefined {
  if (roster.size === 0) return;
  const varying: Axis[] = [];
  for (const [subject, margin] of margins.subjects.entries()) {
    const axis = axisOf(roster, subject, margin);
    if (axis === undefined) return;
    if (axis.coordinates.length > 1) varying.push(axis);
    if (varying.length > 3) return;
  }
  // The longest axis becomes z, which makes the fewest rows.
  varying.sort((a, b) => a.coordinates.length - b.coordinates.length);
  const axes = padded(varying, roster) as Axes;
  const [sizeX, sizeY, sizeZ] = sizesOf(axes);
  const cells = sizeX * sizeY * sizeZ;
  // Each occupied cell looks up one run in each row that is within range.
  const occupied = Math.min(roster.size, roster.classCount * cells);
  const runs = occupied * widestWindow(axes[0]) * widestWindow(axes[1]);
  if (runs <= MOST_RUNS * roster.size && isAffordable(cells, roster)) {
    return axes;
  }
}

/** The prefix sums. By cell: how many students are in the cells before it. */
function studentsBefore(roster: Roster, axes: Axes): Int32Array {
  const [x, y, z] = axes;
  const [sizeX, sizeY, sizeZ] = sizesOf(axes);
  const counts = new Int32Array(roster.classCount * sizeX * sizeY * sizeZ + 1);
  for (let k = 0; k < roster.size; k++) {
    const row = (classOf(roster, k) * sizeX + x.ranks[k]) * sizeY + y.ranks[k];
    counts[row * sizeZ + z.ranks[k] + 1]++;
  }
  return accumulate(counts);
}

/** How many ranks each axis has. */
function sizesOf(axes: Axes): number[] {
  return axes.map(({ coordinates }) => coordinates.length);
}

/** The most coordinates that are within range of one. */
function widestWindow({ coordinates, radius }: Axis): number {
  let widest = 0;
  for (let low = 0, high = 0; high < coordinates.length; high++) {
    while (coordinates[high] - coordinates[low] > 2 * radius) low++;
    widest = Math.max(widest, high - low + 1);
  }
  return widest;
}
