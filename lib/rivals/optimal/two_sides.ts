/**
 * The best matching between two sides, without a list of all the pairs. The
 * students of the smaller side are called cases, and the others controls.
 *
 * The simplex sets a price on each control, and is done when no case could lower
 * its outlay, which is gap plus price. It knows only some candidate pairs, so the
 * work goes in rounds:
 *
 * 1. Put each control in a nearest-neighbour index, with its price as a handicap.
 * 2. Let each case find the few controls for which it would pay least, if that is
 *    below its outlay. With an outlay of 9, it finds a control priced 2 at any gap
 *    under 7.
 * 3. Make those pairs candidates, and solve again.
 *
 * When no case finds any, the prices prove the matching best among all pairs.
 */

import { range } from "../../arrays.ts";
import { progress } from "../../progress.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { ALONE, gapIn, type Pool } from "../pool.ts";
import { Simplex } from "./simplex.ts";

/** The most controls that a case finds in a round. */
const NEAREST = 8;
/**
 * A control that this many cases have found leaves the index for the rest of the
 * round, or they would all find the same few. The last round finds none, and so
 * drops none.
 */
const ENOUGH_CASES = 12;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * Each student's partner, or `ALONE`: the most pairs, with the least sum of gaps.
 * Needs a pool of one class with two sides, whose gaps sum exactly. O(N) memory.
 * Most jobs take under ten rounds, and margins that force long chains take more.
 */
export function pairsAcross(pool: Pool): Int32Array {
  const { roster: { size, sides }, space: { widest } } = pool;
  const [smaller, controls] = smallerSideFirst(range(0, size), sides);
  const index = new KdNearest(pool, NEAREST, controls);
  const cases = scattered(smaller);
  // The index has reordered the controls, so they can be numbered only now.
  const numbers = new Int32Array(size);
  controls.forEach((student, control) => numbers[student] = control);

  // One more pair is worth more than all the gaps.
  const penalty = cases.length * (widest + 1);
  const simplex = new Simplex(cases.length, controls.length, penalty);
  const { held, outlays, prices } = simplex;
  const addCandidates = (): boolean => {
    // This also brings back the controls that left the index in the last round.
    controls.forEach((student, k) => index.setHandicap(student, prices[k]));
    const finds = new Uint8Array(controls.length);
    cases.forEach((student, one) => {
      if (one % 2 ** 8 === 0) progress("comparing students");
      for (const other of index.nearest(student, outlays[one])) {
        const control = numbers[other];
        simplex.addCandidate(one, control, gapIn(pool, student, other));
        if (++finds[control] === ENOUGH_CASES) index.remove(other);
      }
    });
    return finds.some((count) => count > 0);
  };
  while (addCandidates()) simplex.solve();

  const partners = new Int32Array(size).fill(ALONE);
  held.forEach((control, one) => {
    const isDummy = control >= controls.length;
    if (isDummy) return;
    partners[cases[one]] = controls[control];
    partners[controls[control]] = cases[one];
  });
  return partners;
}

/** On a tie, student 0's side comes first. The sides' own numbers depend on the order of rows. */
function smallerSideFirst(
  students: Int32Array,
  sides: Int32Array,
): Int32Array[] {
  return [
    students.filter((student) => sides[student] === sides[0]),
    students.filter((student) => sides[student] !== sides[0]),
  ].sort((one, other) => one.length - other.length);
}

/**
 * The same students in a fixed, well-mixed order. Names may follow the marks, and if
 * cases with close marks searched in a row, the first would drop all the controls
 * near them. That can take three times the rounds.
 */
function scattered(students: Int32Array): Int32Array {
  const keys = Float64Array.from(students, (_, at) => at * GOLDEN_RATIO % 1);
  return students.map((_, at) => at).sort((a, b) => keys[a] - keys[b])
    .map((at) => students[at]);
}
