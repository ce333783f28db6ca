/**
 * One partner each, closest pair first, without a list of the pairs.
 *
 * Two students who are each other's closest free rival will be matched whatever
 * else happens, so they can be matched at once. To find two such students,
 * follow a nearest-neighbour chain: from any student to their closest, and on
 * to theirs. No step is longer than the last, and ties go to the lower number,
 * so the chain cannot circle. It must end by turning back.
 */

import { progress } from "../../progress.ts";
import { KdNearest } from "../index/kd_nearest.ts";
import { ALONE, type Pool } from "../pool.ts";

/** Each student's partner, or `ALONE`. At most 3N searches, in O(N) memory. */
export function closestFirst(pool: Pool): Int32Array {
  const free = new KdNearest(pool, 1);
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
