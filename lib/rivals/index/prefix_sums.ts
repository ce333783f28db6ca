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
import { classOf, type Roster } from "../roster/roster.ts";
import type { UnitMargins } from "../rule.ts";
import { type Axes, type Axis, axisOf, isAffordable, padded } from "./axis.ts";

/** With more runs than this for each student, the k-d tree is faster. */
const MOST_RUNS = 10_000;

/** O(N + cells) to build. */
export class PrefixSums {
  readonly #axes: Axes;
  readonly #totalMargin: number;
  /** The prefix sums. By cell: how many students are in the cells before it. */
  readonly #before: Int32Array;
  /**
   * At `c + z.radius`: how many of z's coordinates are below c. The offset lets
   * c be negative.
   */
  readonly #ranksBelow: Int32Array;
  /** For each occupied cell of the current row: its coordinate, and how many students it has. */
  readonly #coordinates: Int32Array;
  readonly #counts: Int32Array;

  /** Nothing, if more than three subjects vary, or the grid would be too large or slow. */
  static over(roster: Roster, margins: UnitMargins): PrefixSums | undefined {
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
    const occupiedPerStudent = Math.min(
      1,
      roster.classCount * cells / roster.size,
    );
    const runs = occupiedPerStudent * widestWindow(axes[0]) *
      widestWindow(axes[1]);
    if (runs > MOST_RUNS || !isAffordable(cells, roster)) return;
    return new PrefixSums(roster, axes, margins.total);
  }

  private constructor(roster: Roster, axes: Axes, totalMargin: number) {
    const [x, y, z] = this.#axes = axes;
    const [sizeX, sizeY, sizeZ] = sizesOf(axes);
    const widestTotal = x.radius + y.radius + z.radius;
    this.#totalMargin = Math.min(totalMargin, widestTotal) | 0;
    this.#coordinates = new Int32Array(sizeZ);
    this.#counts = new Int32Array(sizeZ);
    const before = new Int32Array(
      roster.classCount * sizeX * sizeY * sizeZ + 1,
    );
    for (let k = 0; k < roster.size; k++) {
      const row = (classOf(roster, k) * sizeX + x.ranks[k]) * sizeY +
        y.ranks[k];
      before[row * sizeZ + z.ranks[k] + 1]++;
    }
    this.#before = accumulate(before);
    const below = new Int32Array(z.coordinates[sizeZ - 1] + 2 * z.radius + 2);
    for (const coordinate of z.coordinates) below[coordinate + z.radius + 1]++;
    this.#ranksBelow = accumulate(below);
  }

  /** O(cells + occupied cells × rows within range). */
  countPairs(): number {
    const [sizeX, sizeY, sizeZ] = sizesOf(this.#axes);
    const before = this.#before;
    let pairs = 0;
    for (let row = 0; row * sizeZ < before.length - 1; row++) {
      if (before[row * sizeZ] === before[(row + 1) * sizeZ]) continue;
      progress("counting", before[row * sizeZ] / before[before.length - 1]);
      pairs += this.#countFrom(row, (row / sizeY | 0) % sizeX, row % sizeY);
    }
    return pairs;
  }

  /**
   * The pairs within a row, and between it and later rows. `atX` and `atY` are
   * its ranks.
   */
  #countFrom(row: number, atX: number, atY: number): number {
    const [x, y, z] = this.#axes;
    const [sizeY, sizeZ] = [y.coordinates.length, z.coordinates.length];
    const occupied = this.#loadRow(row);
    const students = this.#before[(row + 1) * sizeZ] -
      this.#before[row * sizeZ];
    // Within one row, each finds themselves, and each pair is found twice.
    let pairs = (this.#countInto(row, 0, occupied) - students) / 2;
    const lowestY = y.coordinates[atY] - y.radius;
    let firstY = atY;
    while (firstY > 0 && y.coordinates[firstY - 1] >= lowestY) firstY--;
    for (let toX = atX; toX < x.coordinates.length; toX++) {
      const dx = x.coordinates[toX] - x.coordinates[atX];
      if (dx > x.radius) break;
      // With the same x, only a higher y makes a later row.
      for (let toY = dx === 0 ? atY + 1 : firstY; toY < sizeY; toY++) {
        const dy = y.coordinates[toY] - y.coordinates[atY];
        if (dy > y.radius) break;
        const other = row + (toX - atX) * sizeY + toY - atY;
        pairs += this.#countInto(other, dx + dy, occupied);
      }
    }
    return pairs;
  }

  /**
   * Makes this the current row, by listing its occupied cells in `coordinates`
   * and `counts`. Returns how many there are.
   */
  #loadRow(row: number): number {
    const { coordinates } = this.#axes[2];
    const before = this.#before;
    const start = row * coordinates.length;
    let count = 0;
    for (let rank = 0; rank < coordinates.length; rank++) {
      this.#coordinates[count] = coordinates[rank];
      this.#counts[count] = before[start + rank + 1] - before[start + rank];
      if (this.#counts[count] > 0) count++;
    }
    return count;
  }

  /**
   * The pairs between the current row's `occupied` cells and another row, whose
   * x + y is greater by `excess`.
   */
  #countInto(row: number, excess: number, occupied: number): number {
    const { radius, coordinates: { length } } = this.#axes[2];
    const before = this.#before;
    const ranksBelow = this.#ranksBelow;
    const coordinates = this.#coordinates;
    const counts = this.#counts;
    const start = row * length;
    // A rival's z is from z − down to z + up. Where x and y alone exceed the
    // total's margin, one of these is negative, as z must make up for them.
    const down = Math.min(radius, this.#totalMargin + excess);
    const up = Math.min(radius, this.#totalMargin - excess);
    // The same ends, plus the offset of `ranksBelow`. `high` is just past the run.
    const low = radius - down;
    const high = radius + up + 1;
    if (low >= high || before[start] === before[start + length]) return 0;
    let pairs = 0;
    for (let at = 0; at < occupied; at++) {
      // `| 0` keeps V8 to 32-bit integers.
      const run = before[start + ranksBelow[coordinates[at] + high | 0] | 0] -
        before[start + ranksBelow[coordinates[at] + low | 0] | 0];
      pairs += counts[at] * run;
    }
    return pairs;
  }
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
