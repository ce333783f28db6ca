/**
 * Counts pairs in up to three subjects whose marks take few values. There is a
 * cell for each combination of class and marks. Given the offsets in two
 * subjects, the rule narrows the third to one run of cells, so the default rule
 * costs 121 subtractions a cell and tests no pair.
 */
import { type Axes, axesOf, type Axis, isAffordable, placeOn } from "./axes.ts";
import type { OnProgress } from "./index.ts";
import type { Roster } from "../roster/roster.ts";
import type { Reach } from "../rule.ts";

const MOST_RUNS = 1024;

/** O(N + cells) to build. */
export class Lattice {
  readonly #axes: Axes;
  readonly #totalReach: number;
  /** How many students stand in the cells before each. */
  readonly #before: Int32Array;

  /** The lattice of the whole roster, unless it would be large or slow. */
  static ifSmall(roster: Roster, reach: Reach): Lattice | undefined {
    const axes = axesOf(roster, reach);
    if (axes === undefined) return;
    const [x, y, z] = axes;
    const runs = Math.min(x.span, 2 * x.reach + 1) *
      Math.min(y.span, 2 * y.reach + 1);
    const isSmall = runs <= MOST_RUNS &&
      isAffordable(x.span * y.span * z.span, roster);
    return isSmall ? new Lattice(roster, axes, reach.total) : undefined;
  }

  private constructor(roster: Roster, axes: Axes, totalReach: number) {
    const [x, y, z] = this.#axes = axes;
    this.#totalReach = Math.min(totalReach, x.reach + y.reach + z.reach) | 0;
    const cells = roster.groupCount * x.span * y.span * z.span;
    const before = this.#before = new Int32Array(cells + 1);
    for (let k = 0; k < roster.size; k++) {
      const slab = roster.groupOf(k) * x.span + placeOn(x, roster, k);
      const row = slab * y.span + placeOn(y, roster, k);
      before[row * z.span + placeOn(z, roster, k) + 1]++;
    }
    for (let cell = 0; cell < cells; cell++) before[cell + 1] += before[cell];
  }

  /** The number of close pairs, in O(cells + occupied cells × runs). */
  countPairs(onProgress?: OnProgress): number {
    const before = this.#before;
    let ordered = 0;
    for (let cell = 0; cell + 1 < before.length; cell++) {
      if (cell % 2 ** 16 === 0) onProgress?.(cell / before.length);
      const here = before[cell + 1] - before[cell];
      if (here > 0) ordered += here * (this.#countAround(cell) - 1);
    }
    return ordered / 2;
  }

  #countAround(cell: number): number {
    const { 0: x, 1: y, 2: z } = this.#axes;
    const before = this.#before;
    const total = this.#totalReach;
    const atX = (cell / (y.span * z.span) | 0) % x.span;
    const atY = (cell / z.span | 0) % y.span;
    const atZ = cell % z.span;
    const lowZ = back(z, atZ);
    const highZ = forth(z, atZ);
    let students = 0;
    for (let dx = back(x, atX); dx <= forth(x, atX); dx++) {
      const firstY = Math.max(back(y, atY), 0 - total - dx - highZ);
      const lastY = Math.min(forth(y, atY), total - dx - lowZ);
      for (let dy = firstY; dy <= lastY; dy++) {
        const middle = cell + (dx * y.span + dy) * z.span;
        students += before[middle + Math.min(highZ, total - dx - dy) + 1] -
          before[middle + Math.max(lowZ, 0 - total - dx - dy)];
      }
    }
    return students;
  }
}

/** The lowest offset from `at` that is within reach and inside the lattice. */
function back({ reach }: Axis, at: number): number {
  return 0 - Math.min(reach, at);
}

/** The highest such offset. */
function forth({ reach, span }: Axis, at: number): number {
  return Math.min(reach, span - 1 - at);
}
