/**
 * Tests with one look-up whether two students can be rivals, for
 * neighbour_lists.ts.
 *
 * A student with the coordinates x, y and z (see axis.ts) has the code
 * (x × base + y) × base + z. That is linear, so the difference of two codes is the
 * code of the three differences. In base 21, students who differ by (1, −2, 0)
 * have codes that differ by 21² − 2 × 21 = 399. A table says which differences
 * the rule allows.
 *
 * Far-off students may share a code, but they are never tested: a block is one
 * radius across, and its list reaches one radius further. So a difference lies
 * within two radii of 0, and has 4 × radius + 1 possible values. That is the base:
 * 21 for a radius of 5. Codes are kept modulo 2¹⁶, which is enough to tell all
 * those differences apart.
 */

import { extremesOf, type Roster } from "../roster/roster.ts";
import type { UnitMargins } from "../rule.ts";
import { type Axes, axisOf, padded } from "./axis.ts";

const CODES = 2 ** 16;
/** By the number of axes, n: the largest radius with (4 × radius + 1)ⁿ ≤ `CODES`. */
const MOST_RADIUS = [0, 16_383, 63, 9];
const SAMPLE_SIZE = 500;

/** Lets every pair of rivals pass. It tests only three subjects, so others may pass too. */
export interface CodeFilter {
  readonly axes: Axes;
  /**
   * By the difference of two codes, modulo 2¹⁶: 1 if the students can be
   * rivals, or else 0. They must be at most two radii apart on each axis.
   */
  readonly passes: Uint8Array;
  /** Whether only rivals pass. */
  readonly isExact: boolean;
}

/**
 * The filter on the three subjects that rule out most pairs, or nothing if one
 * of them has no axis. O(N).
 */
export function codeFilterFor(
  roster: Roster,
  margins: UnitMargins,
): CodeFilter | undefined {
  if (roster.size === 0) return;
  const subjects = bySelectivity(roster, margins);
  const [chosen, others] = [subjects.slice(0, 3), subjects.slice(3)];
  const axes = padded(
    chosen.map((s) =>
      axisOf(roster, s, margins.subjects[s], MOST_RADIUS[chosen.length])
    ),
    roster,
  );
  if (axes === undefined) return;
  // The codes miss the other subjects, and differences finer than a step. Those
  // can change a total by this much, so the filter adds it to the total's margin.
  let totalError = axes.reduce((sum, { step }) => sum + step - 1, 0);
  for (const s of others) {
    const [lowest, highest] = extremesOf(roster, s);
    totalError += Math.min(margins.subjects[s], highest - lowest);
  }
  // Another subject with a margin of 0 adds no error, yet the codes do not test it.
  const isExact = totalError === 0 && roster.sides.length === 0 &&
    others.every((s) => margins.subjects[s] > 0);
  return { axes, passes: passTable(axes, margins.total + totalError), isExact };
}

/** A student's code. */
export function codeOf(axes: Axes, student: number): number {
  const { 0: x, 1: y, 2: z } = axes;
  return encode(
    axes,
    x.coordinates[x.ranks[student]],
    y.coordinates[y.ranks[student]],
    z.coordinates[z.ranks[student]],
  );
}

/** The code of three coordinates, or of three differences. */
function encode(axes: Axes, x: number, y: number, z: number): number {
  const row = Math.imul(x, 4 * axes[1].radius + 1) + y;
  return (Math.imul(row, 4 * axes[2].radius + 1) + z) & (CODES - 1);
}

/** The table `CodeFilter.passes`. */
function passTable(axes: Axes, totalMargin: number): Uint8Array {
  const [x, y, z] = axes;
  const passes = new Uint8Array(CODES);
  for (let dx = -x.radius; dx <= x.radius; dx++) {
    for (let dy = -y.radius; dy <= y.radius; dy++) {
      const firstTwo = dx * x.step + dy * y.step;
      const middle = encode(axes, dx, dy, 0);
      for (let dz = -z.radius; dz <= z.radius; dz++) {
        passes[(middle + dz) & (CODES - 1)] =
          +(Math.abs(firstTwo + dz * z.step) <= totalMargin);
      }
    }
  }
  return passes;
}

/**
 * The subjects, starting with the one in which the fewest of a sample of pairs
 * are close. Up to three keep their order, as all will be used.
 */
function bySelectivity(
  { marks, size, subjects }: Roster,
  margins: UnitMargins,
): number[] {
  if (subjects <= 3) return [...margins.subjects.keys()];
  const close = margins.subjects.map((margin, s) => {
    let count = 0;
    for (let n = 0; n < SAMPLE_SIZE; n++) {
      // Irrational strides spread the sample evenly, with no random numbers.
      const [a, b] = [Math.SQRT2, Math.PI].map((stride) =>
        Math.floor(n * stride % 1 * size) * subjects + s
      );
      if (Math.abs(marks[a] - marks[b]) <= margin) count++;
    }
    return count;
  });
  return [...close.keys()].sort((a, b) => close[a] - close[b]);
}
