/**
 * A quick test for the neighbour lists. A student's places on three axes fold
 * into a 16-bit code, and the difference of two codes says how far apart they
 * are on each axis. A table then says whether they can be rivals.
 */
import { extremesOf, type Roster } from "../roster/roster.ts";
import type { Ranges } from "../rule.ts";
import { type Axes, axisOf, padded } from "./axis.ts";

const CODES = 2 ** 16;
/** By the number of axes: the largest radius for which codes do not collide. */
const MOST_RADIUS = [0, 16_383, 63, 9];
const SAMPLE_SIZE = 500;

/** Lets every pair of rivals pass, and few others. */
export interface CodeFilter {
  readonly axes: Axes;
  /** 1 or 0, by the difference of two codes. It is valid for a student and those on their block's list. */
  readonly passes: Uint8Array;
  /** Whether only rivals pass. */
  readonly isExact: boolean;
}

/** The filter on the three subjects that rule out most pairs, if there is one. O(N). */
export function codeFilterFor(
  roster: Roster,
  ranges: Ranges,
): CodeFilter | undefined {
  if (roster.size === 0) return;
  const subjects = bySelectivity(roster, ranges);
  const chosen = subjects.slice(0, 3);
  const axes = padded(
    chosen.map((s) =>
      axisOf(roster, s, ranges.subjects[s], MOST_RADIUS[chosen.length])
    ),
    roster,
  );
  if (axes === undefined) return;
  // Coarse steps and the other subjects can change a total by this much, so the
  // filter allows that much more than the total's margin.
  let unseen = axes.reduce((sum, { step }) => sum + step - 1, 0);
  for (const s of subjects.slice(3)) {
    const [lowest, highest] = extremesOf(roster, s);
    unseen += Math.min(ranges.subjects[s], highest - lowest);
  }
  const isExact = unseen === 0 && roster.sides.length === 0 &&
    subjects.slice(3).every((s) => ranges.subjects[s] > 0);
  return { axes, passes: passing(axes, ranges.total + unseen), isExact };
}

/** A student's code. */
export function codeOf(axes: Axes, student: number): number {
  const { 0: x, 1: y, 2: z } = axes;
  return fold(
    axes,
    x.places[x.ranks[student]],
    y.places[y.ranks[student]],
    z.places[z.ranks[student]],
  );
}

/**
 * Three places as the digits of one number, so that the difference of two codes
 * is the code of the differences. A student and those on their block's list are
 * at most two radii apart, so each digit needs 4 × radius + 1 values.
 */
function fold(axes: Axes, x: number, y: number, z: number): number {
  const row = Math.imul(x, 4 * axes[1].radius + 1) + y;
  return Math.imul(row, 4 * axes[2].radius + 1) + z & CODES - 1;
}

/** The table `CodeFilter.passes`. */
function passing(axes: Axes, totalMargin: number): Uint8Array {
  const [x, y, z] = axes;
  const passes = new Uint8Array(CODES);
  for (let dx = -x.radius; dx <= x.radius; dx++) {
    for (let dy = -y.radius; dy <= y.radius; dy++) {
      const firstTwo = dx * x.step + dy * y.step;
      const middle = fold(axes, dx, dy, 0);
      for (let dz = -z.radius; dz <= z.radius; dz++) {
        passes[middle + dz & CODES - 1] =
          +(Math.abs(firstTwo + dz * z.step) <= totalMargin);
      }
    }
  }
  return passes;
}

/** The subjects, in order of how few of a sample of pairs are close in them. */
function bySelectivity(
  { marks, size, subjects }: Roster,
  ranges: Ranges,
): number[] {
  const close = ranges.subjects.map((margin, s) => {
    let count = 0;
    for (let n = 0; subjects > 3 && n < SAMPLE_SIZE; n++) {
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
