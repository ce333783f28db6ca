/**
 * One partner each, closest pair first, without a list of the pairs.
 *
 * Two students who are each other's closest free rival will be matched whatever
 * else happens, so they can be matched at once. To find such a two, follow a
 * chain from any student to their closest, and on to theirs. Each step is
 * closer than the last, so the chain must end by turning back.
 */
import { range } from "../../arrays.ts";
import { option } from "../../options.ts";
import { progress } from "../../progress.ts";
import { listed, plural, quote } from "../../wording.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import type { Roster } from "../roster/roster.ts";
import { rangesOf } from "../rule.ts";
import {
  endOfNamesakes,
  inNameOrder,
  type Listing,
  named,
  type Query,
} from "./listing.ts";

const ALONE = -1;
const SHOWN_NAMES = 5;

/** The pairs, in the usual order, and who is left. */
export interface Matching extends Listing {
  /** In name order. */
  readonly unmatched: Int32Array;
}

/**
 * At most 3N searches, in O(N) memory. Everyone takes part, and `query.for`
 * only picks from the result. Refuses a bad query.
 */
export function matchPairs(
  given: Roster,
  query: Query,
): Matching {
  const ranges = rangesOf(query, given);
  const { roster, origins } = inNameOrder(given);
  const chosen = query.for === undefined
    ? undefined
    : new Set(named(roster, query.for));
  const isChosen = (student: number): boolean => chosen?.has(student) ?? true;
  const partners = findPartners(
    new KdNearest(roster, ranges, 1),
  );

  const everyone = range(0, roster.size);
  // The pairs of namesakes go by their partners.
  for (let from = 0, to; from < roster.size; from = to) {
    to = endOfNamesakes(roster, from);
    if (to - from === 1) continue;
    everyone.subarray(from, to).sort((a, b) => partners[a] - partners[b]);
  }
  const firsts = everyone.filter((k) =>
    k < partners[k] && (isChosen(k) || isChosen(partners[k]))
  );
  const batches = [{ firsts, seconds: firsts.map((k) => partners[k]) }];
  const unmatched = everyone.filter((k) =>
    partners[k] === ALONE && isChosen(k)
  );
  return { roster, origins, batches, unmatched };
}

/** How many are left, and the first few of them. */
export function noteOnUnmatched({ roster, unmatched }: Matching): string {
  const left = `left ${plural(unmatched.length, "student")} unmatched`;
  if (unmatched.length === 0) return left;
  const names = Array.from(
    unmatched.subarray(0, SHOWN_NAMES),
    (k) => quote(roster.names.text(k)),
  );
  const more = unmatched.length - names.length;
  if (more > 0) names.push(`${more} more, whom ${option("unmatched")} lists`);
  return `${left}: ${listed(names)}`;
}

function findPartners(free: KdNearest): Int32Array {
  // Where a chain starts changes nothing, and the tree's own order is fastest.
  const { students } = free.tree;
  const partners = new Int32Array(students.length).fill(ALONE);
  const chain: number[] = [];
  for (let at = 0; at < students.length; at++) {
    if (at % 2 ** 10 === 0) progress("matching", at / students.length);
    if (free.has(students[at])) chain.push(students[at]);
    for (let last; (last = chain.pop()) !== undefined;) {
      const closest = free.nearest(last).at(0);
      if (closest === undefined) free.remove(last);
      else if (closest !== chain.at(-1)) chain.push(last, closest);
      else {
        chain.pop();
        partners[last] = closest;
        partners[closest] = last;
        free.remove(last);
        free.remove(closest);
      }
    }
  }
  return partners;
}
