/**
 * Gaps in a k-d tree, for kd_nearest.ts. The tree's first axes, one for each
 * subject, are the points of the pool's space, and a gap is the distance on
 * those. Any other axes are there to test the rule.
 */

import type { Pool } from "../pool.ts";
import { axesOfRule, type KdAxes, type KdTree } from "./kd_tree.ts";

/** The points' axes all have a unit of 1, so that the nodes tend to be cubes. */
export function axesOfGaps(
  { roster, ranges, space: { points } }: Pool,
): KdAxes {
  const { marks, subjects } = roster;
  const ofRule = axesOfRule(roster, ranges);
  if (points === marks) {
    // The rule's first axes serve as the points'. The total spreads about as far
    // as all the subjects together, so it gets a larger unit.
    const units = ofRule.units.map((_, axis) => axis < subjects ? 1 : subjects);
    return { ...ofRule, units };
  }
  // The points' axes have no margins. The rule's follow, with infinite units
  // so that the splits go by the points.
  const margins = [...ranges.subjects.map(() => Infinity), ...ofRule.margins];
  return {
    margins,
    units: margins.map((_, axis) => axis < subjects ? 1 : Infinity),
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
