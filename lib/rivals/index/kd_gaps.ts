/**
 * Gaps in a k-d tree, for the nearest-rival search. A gap is the distance on the
 * tree's first axes, one for each subject. The other axes only test the rule. If
 * gaps.ts has scaled the marks into points, the tree needs both:
 *
 *     unscaled    marks  | total, class
 *     scaled      points | marks, total, class
 */

import type { Pool } from "../pool.ts";
import { axesOfRule, type KdAxes, type KdTree } from "./kd_tree.ts";

/** The axes of the gap all have a unit of 1, so that the nodes tend to be cubes. */
export function axesOfGaps(
  { roster, margins, space: { points } }: Pool,
): KdAxes {
  const { marks, subjects } = roster;
  const ofRule = axesOfRule(roster, margins);
  if (points === marks) {
    // The total spreads about as far as all the subjects together, so it gets a
    // larger unit.
    const units = ofRule.units.map((_, axis) => axis < subjects ? 1 : subjects);
    return { ...ofRule, units };
  }
  // A point has no margins. The other axes get infinite units, so that the tree
  // never splits on them.
  const byAxis = [...margins.subjects.map(() => Infinity), ...ofRule.margins];
  return {
    margins: byAxis,
    units: byAxis.map((_, axis) => axis < subjects ? 1 : Infinity),
    locate(student, target, at) {
      for (let s = 0; s < subjects; s++) {
        target[at + s] = points[student * subjects + s];
      }
      ofRule.locate(student, target, at + subjects);
    },
  };
}

/**
 * The least gap from the `query` coordinates to the node's box. It is infinite
 * if the whole box is outside the margins. O(axes).
 */
export function gapToBox(
  { boxes, margins }: KdTree,
  node: number,
  query: Float64Array,
  subjects: number,
): number {
  let gap = 0;
  let at = 2 * node * margins.length;
  for (let axis = 0; axis < margins.length; axis++) {
    const upToBox = boxes[at++] - query[axis];
    const downToBox = query[axis] - boxes[at++];
    const distance = positivePart(upToBox) + positivePart(downToBox);
    if (distance > margins[axis]) return Infinity;
    if (axis < subjects) gap += distance;
  }
  return gap;
}

/** Whether the student at this position is within every margin of the `query`. O(axes). */
export function isWithinMargins(
  { coordinates, margins }: KdTree,
  position: number,
  query: Float64Array,
): boolean {
  for (let axis = 0; axis < margins.length; axis++) {
    const coordinate = coordinates[position * margins.length + axis];
    if (Math.abs(coordinate - query[axis]) > margins[axis]) return false;
  }
  return true;
}

/** As `Math.max(0, value)`, without a branch that would often be mispredicted. */
function positivePart(value: number): number {
  return (value + Math.abs(value)) / 2;
}
