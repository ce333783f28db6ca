/**
 * The entry to this folder, which finds the partners with the least sum of
 * gaps. No pair spans two classes, so each class is solved by itself, and
 * nothing outside it can change how its ties are broken.
 *
 * Two sides go to the network simplex. Any other class goes to the blossom method,
 * and under `everyone`, with no sides, then gets its trio.
 */

import { range } from "../../arrays.ts";
import {
  ALONE,
  aloneIn,
  classesOf,
  copyGroups,
  mayPair,
  type Pool,
  poolOf,
} from "../pool.ts";
import { BestPairs } from "./best_pairs.ts";
import { withTrios } from "./trios.ts";
import { pairsAcross } from "./two_sides.ts";

/**
 * Returns the groups as cycles: by student, the next one in their group. There are
 * trios only if `everyone` is set and there are no sides. Needs a `weightedSpace`.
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
  // Equals can be paired off only where there are no sides.
  if (sideCount > 0) return new BestPairs(classmates).finish();
  const partners = pairOffEquals(classmates);
  const rest = aloneIn(partners);
  copyGroups(new BestPairs(poolOf(classmates, rest)).finish(), rest, partners);
  return partners;
}

function mayAllPair(pool: Pool, members: Int32Array): boolean {
  return members.every((a) =>
    members.every((b) => a >= b || mayPair(pool, a, b))
  );
}

/**
 * Pairs off most of each crowd with equal marks, on which the blossom method is slow.
 *
 * Say that a and a′ have equal marks, and the partners x and y. To pair a with a′,
 * and x with y, costs no more, as gap(x, y) ≤ gap(x, a) + gap(a′, y). So in some best
 * matching, only a few of a crowd have partners outside it. How few depends on what
 * can forbid that exchange:
 *
 * - Margins. x and y are within a margin of each other if both are above a, or both
 *   below. So m margins part the outsiders into 2ᵐ sets, and forbid nothing within a set.
 * - History. If nobody has met more than h others, a pair is barred from exchanging
 *   with at most 2h pairs. So each set keeps at most 2h + 1.
 *
 * At most h + 1 more are alone, as they must all have met. A reserve of 2h + 2 beyond
 * those can stand in for whichever they are: each outsider finds someone new, and the
 * rest are each new to half of the others, so they can pair up (Dirac 1952). With no
 * margins and no history, that makes 1 + 1 + 2 students of each crowd.
 *
 * Needs a pool of one class with no sides. O(N log N), and O(N h) tests of history.
 */
function pairOffEquals(pool: Pool): Int32Array {
  const { roster: { size }, margins, haveMet, mostMet: h = 0 } = pool;
  const m = [...margins.subjects, margins.total].filter(Number.isFinite).length;
  const pairedOutside = 2 ** m * (2 * h + 1);
  const [alone, reserve] = [h + 1, 2 * h + 2];
  const kept = pairedOutside + alone + reserve;
  const partners = new Int32Array(size).fill(ALONE);
  for (const crowd of crowdsOf(pool)) {
    while (crowd.length >= kept + 2) {
      const one = crowd.pop() as number;
      const at = crowd.findLastIndex((other) => !haveMet?.(one, other));
      const [other] = crowd.splice(at, 1);
      partners[one] = other;
      partners[other] = one;
    }
  }
  return partners;
}

/** The students, in lists of those whose marks are all equal. */
function* crowdsOf({ roster }: Pool): Generator<number[]> {
  const { size, marks, subjects } = roster;
  const compare = (a: number, b: number): number => {
    for (let s = 0; s < subjects; s++) {
      const difference = marks[a * subjects + s] - marks[b * subjects + s];
      if (difference !== 0) return difference;
    }
    return 0;
  };
  let crowd: number[] = [];
  for (const student of Array.from(range(0, size)).sort(compare)) {
    if (crowd.length > 0 && compare(crowd[0], student) !== 0) {
      yield crowd;
      crowd = [];
    }
    crowd.push(student);
  }
  yield crowd;
}
