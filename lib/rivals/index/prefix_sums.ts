/**
 * Counts pairs where up to three subjects vary, and their marks take few
 * values. A grid has a cell for each class and combination of marks, and a row
 * is the cells that differ only in the last subject. Between two rows, the rule
 * narrows that subject to one run of cells, whose students are the difference
 * of two prefix sums. So no pair is tested.
 */
import { accumulate } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import { classOf, type Roster } from "../roster/roster.ts";
import type { Ranges } from "../rule.ts";
import { type Axes, type Axis, axisOf, isAffordable, padded } from "./axis.ts";
import type { Counter } from "./index.ts";

/** With more runs than this for each student, the k-d tree is faster. */
const MOST_RUNS = 10_000;

/** O(N + cells) to build. */
export class PrefixSums implements Counter {
  readonly #axes: Axes;
  readonly #totalMargin: number;
  /** How many students stand in the cells before each. */
  readonly #before: Int32Array;
  /** At `place + z.radius`: how many of the last axis's places are below it. */
  readonly #ranksBelow: Int32Array;
  /** For each occupied cell of the current row: its place, and how many students it has. */
  readonly #places: Int32Array;
  readonly #counts: Int32Array;

  /** Nothing, if more than three subjects vary, or the grid would be too large or slow. */
  static over(
    roster: Roster,
    ranges: Ranges,
  ): PrefixSums | undefined {
    if (roster.size === 0) return;
    const varying: Axis[] = [];
    for (const [subject, margin] of ranges.subjects.entries()) {
      const axis = axisOf(roster, subject, margin);
      if (axis === undefined) return;
      if (axis.places.length > 1 && varying.push(axis) > 3) return;
    }
    varying.sort((a, b) => a.places.length - b.places.length);
    const axes = padded(varying, roster) as Axes;
    const cells = axes.reduce((cells, { places }) => cells * places.length, 1);
    const occupied = Math.min(1, roster.classCount * cells / roster.size);
    const runs = occupied * widestWindow(axes[0]) * widestWindow(axes[1]);
    if (runs > MOST_RUNS || !isAffordable(cells, roster)) return;
    return new PrefixSums(roster, axes, ranges.total);
  }

  private constructor(roster: Roster, axes: Axes, totalMargin: number) {
    const [x, y, z] = this.#axes = axes;
    const [slabs, rows, cells] = axes.map(({ places }) => places.length);
    this.#totalMargin = Math.min(totalMargin, x.radius + y.radius + z.radius) |
      0;
    this.#places = new Int32Array(cells);
    this.#counts = new Int32Array(cells);
    const before = new Int32Array(roster.classCount * slabs * rows * cells + 1);
    for (let k = 0; k < roster.size; k++) {
      const row = (classOf(roster, k) * slabs + x.ranks[k]) * rows + y.ranks[k];
      before[row * cells + z.ranks[k] + 1]++;
    }
    this.#before = accumulate(before);
    const below = new Int32Array(z.places[cells - 1] + 2 * z.radius + 2);
    for (const place of z.places) below[place + z.radius + 1]++;
    this.#ranksBelow = accumulate(below);
  }

  /** O(cells + occupied cells × rows within range). */
  countPairs(): number {
    const [slabs, rows, cells] = this.#axes.map(({ places }) => places.length);
    const before = this.#before;
    let pairs = 0;
    for (let row = 0; row * cells < before.length - 1; row++) {
      if (before[row * cells] === before[(row + 1) * cells]) continue;
      progress("counting", before[row * cells] / before[before.length - 1]);
      pairs += this.#countFrom(row, (row / rows | 0) % slabs, row % rows);
    }
    return pairs;
  }

  /** The pairs within a row, and between it and later rows. */
  #countFrom(row: number, atX: number, atY: number): number {
    const [x, y, z] = this.#axes;
    const [rows, cells] = [y.places.length, z.places.length];
    const occupied = this.#listCells(row);
    const students = this.#before[(row + 1) * cells] -
      this.#before[row * cells];
    // Within one row, each finds themselves, and each pair is found twice.
    let pairs = (this.#countInto(row, 0, occupied) - students) / 2;
    let firstY = atY;
    while (firstY > 0 && y.places[atY] - y.places[firstY - 1] <= y.radius) {
      firstY--;
    }
    for (let toX = atX; toX < x.places.length; toX++) {
      const dx = x.places[toX] - x.places[atX];
      if (dx > x.radius) break;
      for (let toY = dx === 0 ? atY + 1 : firstY; toY < rows; toY++) {
        const dy = y.places[toY] - y.places[atY];
        if (dy > y.radius) break;
        const other = row + (toX - atX) * rows + toY - atY;
        pairs += this.#countInto(other, dx + dy, occupied);
      }
    }
    return pairs;
  }

  /** Makes this the current row, and returns how many of its cells are occupied. */
  #listCells(row: number): number {
    const { places } = this.#axes[2];
    const before = this.#before;
    let count = 0;
    for (
      let rank = 0, cell = row * places.length;
      rank < places.length;
      rank++
    ) {
      this.#places[count] = places[rank];
      this.#counts[count] = before[cell + rank + 1] - before[cell + rank];
      if (this.#counts[count] > 0) count++;
    }
    return count;
  }

  /** The pairs between the current row and one whose first two marks sum to `excess` more. */
  #countInto(row: number, excess: number, occupied: number): number {
    const { radius, places: { length } } = this.#axes[2];
    const before = this.#before;
    const ranksBelow = this.#ranksBelow;
    const places = this.#places;
    const counts = this.#counts;
    const start = row * length;
    // `0 - x` and `| 0` keep the compiler to integers, where `-x` could be -0.
    const low = radius + Math.max(0 - radius, 0 - this.#totalMargin - excess);
    const high = radius + Math.min(radius, this.#totalMargin - excess) + 1;
    if (low >= high || before[start] === before[start + length]) return 0;
    let pairs = 0;
    for (let at = 0; at < occupied; at++) {
      const run = before[start + ranksBelow[places[at] + high | 0] | 0] -
        before[start + ranksBelow[places[at] + low | 0] | 0];
      pairs += counts[at] * run;
    }
    return pairs;
  }
}

/** The most places that are within range of one. */
function widestWindow({ places, radius }: Axis): number {
  let widest = 0;
  for (let low = 0, high = 0; high < places.length; high++) {
    while (places[high] - places[low] > 2 * radius) low++;
    widest = Math.max(widest, high - low + 1);
  }
  return widest;
}
