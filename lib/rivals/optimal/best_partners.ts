/**
 * The entry to this folder, which finds the partners with the least sum of
 * gaps. No pair spans two classes, so each class is solved by itself, and
 * nothing outside it can change how its ties are broken.
 *
 * Two sides go to the network simplex. Any other class goes to the blossom method,
 * and then gets its trio.
 */

import {
  ALONE,
  classesOf,
  copyGroups,
  mayPair,
  type Pool,
  poolOf,
} from "../pool.ts";
import { BestPairs } from "./best_pairs.ts";
import { pairOffEquals } from "./equal_marks.ts";
import { withTrios } from "./trios.ts";
import { pairsAcross } from "./two_sides.ts";

/**
 * Returns each student's next around their group. There are trios only if
 * `everyone` is to have a partner, and there are no sides. Needs a `weightedSpace`.
 */
export function bestPartners(pool: Pool, everyone: boolean): Int32Array {
  const { size, sides } = pool.roster;
  const hasTrios = everyone && sides.length === 0;
  const largestGroup = hasTrios ? 3 : 2;
  const next = new Int32Array(size).fill(ALONE);
  for (const members of classesOf(pool.roster)) {
    const { length } = members;
    if (length === 1) continue;
    if (length <= largestGroup && mayAllPair(pool, members)) {
      // The class is one group, and a solver would take time to set up.
      members.forEach((one, k) => next[one] = members[(k + 1) % length]);
    } else if (length > 2) {
      const classmates = length === size ? pool : poolOf(pool, members);
      const pairs = bestPairsOf(classmates);
      const groups = hasTrios ? withTrios(classmates, pairs) : pairs;
      copyGroups(groups, members, next);
    }
  }
  return next;
}

function bestPairsOf(classmates: Pool): Int32Array {
  const sideCount = new Set(classmates.roster.sides).size;
  if (sideCount === 2) return pairsAcross(classmates);
  if (sideCount > 0) return new BestPairs(classmates).finish();
  const { partners, rest } = pairOffEquals(classmates);
  copyGroups(new BestPairs(poolOf(classmates, rest)).finish(), rest, partners);
  return partners;
}

function mayAllPair(pool: Pool, members: Int32Array): boolean {
  return members.every((a) =>
    members.every((b) => a >= b || mayPair(pool, a, b))
  );
}
