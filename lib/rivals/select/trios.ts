import { range } from "../../arrays.ts";
import { distance } from "../gaps.ts";
import { KdFinder } from "../index/kd_finder.ts";
import type { Field } from "../index/kd_nearest.ts";
import { ALONE } from "../optimal/solver.ts";

/**
 * Lets each student who is left over join the pair to which their two gaps sum
 * least, if they are a rival of both. `next` must be a largest matching. No two
 * then want one pair, or the four would have made two. O(their rivals).
 */
export function formTrios(
  { roster, ranges, space, isAvoided }: Field,
  next: Int32Array,
): void {
  const left = range(0, roster.size).filter((student) =>
    next[student] === ALONE
  );
  if (left.length === 0) return;
  const finder = KdFinder.over(roster, ranges);
  const found = new Int32Array(roster.size + 1);
  for (const student of left) {
    const close = found.subarray(0, finder.gather(student, 0, found)).sort();
    const rivals = new Set(close.filter((one) => !isAvoided?.(student, one)));
    const gapTo = (one: number): number =>
      distance(space, roster.subjects, student, one);
    let [best, least] = [ALONE, Infinity];
    for (const one of rivals) {
      const sum = rivals.has(next[one])
        ? gapTo(one) + gapTo(next[one])
        : Infinity;
      if (sum < least) [best, least] = [one, sum];
    }
    if (best === ALONE) continue;
    next[student] = next[best];
    next[best] = student;
  }
}
