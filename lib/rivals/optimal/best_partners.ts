/**
 * The most pairs, and among those the least sum of gaps, without a list of all
 * the pairs (Cook and Rohe 1999). Solve on each student's few nearest rivals.
 * Then price the other pairs: look for those whose slack would be negative, add
 * them, and go on. When there are none, the duals prove the matching best.
 */

import { unexpected } from "../../input_error.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../wording.ts";
import type { Field } from "../index/kd_nearest.ts";
import { Pricing } from "./pricing.ts";
import { ALONE } from "./solver.ts";

/** The penalty rises by steps, so that all duals grow alike and searches stay short. */
const PENALTY_STEP = 2;

/** Each student's partner, or `ALONE`. Needs a `weightedSpace`. O(N) memory a round. */
export function bestPartners(field: Field): Int32Array {
  const { roster: { size }, space: { widest } } = field;
  if (size > LIMITS.optimalStudents) {
    throw unexpected(
      `${grouped(size)} students`,
      `no more than the limit of ${
        grouped(LIMITS.optimalStudents)
      } for the best matching`,
    );
  }
  if (size === 0) return new Int32Array(0);
  const pricing = new Pricing(field);
  const { solver, students } = pricing;
  pricing.addNearest();
  for (let penalty = 1; penalty < widest; penalty *= PENALTY_STEP) {
    solver.solve(penalty);
  }
  // Under the last, two students left alone cost more than all gaps together.
  for (
    const penalty of [
      widest + 1,
      Math.ceil(Math.max(1, size / 4) * (widest + 1)),
    ]
  ) {
    if (penalty > widest + 1 && solver.isPerfect) break;
    do solver.solve(penalty); while (pricing.addViolated() > 0);
  }
  const partners = new Int32Array(size);
  solver.finish().forEach((partner, node) => {
    partners[students[node]] = partner === ALONE ? ALONE : students[partner];
  });
  return partners;
}
