/**
 * The entry to this folder, which finds the partners with the least sum of
 * gaps. No pair spans two classes, so each class is solved by itself, and
 * nothing outside it can change how its ties are broken.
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
import { withTrios } from "./trios.ts";

/**
 * Returns the groups as a `next` array (see pool.ts). There are trios only if
 * `everyone` is to have a partner. Needs a `weightedSpace`.
 */
export function bestPartners(pool: Pool, everyone: boolean): Int32Array {
  const { size } = pool.roster;
  const next = new Int32Array(size).fill(ALONE);
  for (const members of classesOf(pool.roster)) {
    if (members.length > 2) {
      const classmates = members.length === size ? pool : poolOf(pool, members);
      const pairs = new BestPairs(classmates).finish();
      const groups = everyone ? withTrios(classmates, pairs) : pairs;
      copyGroups(groups, members, next);
    } else if (members.length === 2) {
      // There is nothing to choose, and a solver takes time to set up.
      const [a, b] = members;
      if (mayPair(pool, a, b)) [next[a], next[b]] = [b, a];
    }
  }
  return next;
}
